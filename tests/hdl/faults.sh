# shellcheck shell=bash
# Shows that the comparison with the C model notices faults in the RTL.

# catches_faults SCENE: exports the scene, which must match; then each "FILE|RIGHT|WRONG" on standard input,
# put into the RTL by itself, must give a mismatch.
catches_faults() {
    local file right wrong original
    expect 0 rendercli "$1" -o golden
    expect 0 rendercli export "$1" -o design
    expect 0 rendercli sim design/bench.json -o out --golden golden
    while IFS='|' read -r file right wrong; do
        original=$(<"design/rtl/$file")
        [[ $original == *"$right"* ]] || fail "$file has no \"$right\""
        echo "${original/"$right"/"$wrong"}" >"design/rtl/$file"
        echo "with $wrong:"
        expect 1 rendercli sim design/bench.json -o out --golden golden </dev/null
        echo "$original" >"design/rtl/$file"
    done
}
