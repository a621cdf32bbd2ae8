# shellcheck shell=bash
# Shows that the comparison with the C model, and the cores' own assertions, notice faults in the RTL.

# run_faults STATUS SCENE: exports the scene, which must match; then each "FILE|RIGHT|WRONG[|TEXT]" on standard input,
# put into the RTL by itself, must give that exit status and say the text.
run_faults() {
    local file right wrong text original
    expect 0 rendercli "$2" -o golden
    expect 0 rendercli export "$2" -o design
    expect 0 rendercli sim design/bench.json -o out --golden golden
    while IFS='|' read -r file right wrong text; do
        original=$(<"design/rtl/$file")
        [[ $original == *"$right"* ]] || fail "$file has no \"$right\""
        echo "${original/"$right"/"$wrong"}" >"design/rtl/$file"
        echo "with $wrong:"
        expect "$1" rendercli sim design/bench.json -o out --golden golden </dev/null
        [[ -z $text ]] || said "$text"
        echo "$original" >"design/rtl/$file"
    done
}

catches_faults() {
    run_faults 1 "$1"
}

fails_assertions() {
    run_faults 3 "$1"
}
