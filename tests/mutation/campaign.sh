# shellcheck shell=bash
# Mutation testing of the verdict. Each trial copies a passing design with its goldens, plants one seeded change, and
# asks both rendercli and oracle.sh whether it still passes. Some changes are harmless, and the oracle alone says which.
# SEED=N gives other trials. VERBOSE=1 shows the counts.

MUTATION=$ROOT/tests/mutation
# shellcheck source=tests/mutation/oracle.sh
source "$MUTATION/oracle.sh"
# shellcheck source=tests/mutation/faults.sh
source "$MUTATION/faults.sh"

# draw N: puts a number below N in $drawn. Bash's own generator differs between its versions.
draw() {
    state=$(((state * 1103515245 + 12345) % (1 << 31)))
    drawn=$(((state >> 8) % $1))
}

# choose WORD...: puts one of them in $chosen.
choose() {
    draw $#
    chosen=${*:drawn+1:1}
}

# Gives each design a folder, with goldens that come from the plain testbench.
prepare() {
    local design timed=0 frame libraries
    top=$PWD convert=$PWD/convert
    read -ra libraries < <(pkg-config --cflags --libs libpng zlib)
    cc -o "$convert" "$MUTATION/convert.c" "${libraries[@]}"
    for design in bars tiles ramp; do
        mkdir -p "$top/$design/golden" "$top/$design/cases"
        cd "$top/$design" || return
        cp "$MUTATION"/designs/{"$design".{sv,vh},raster.sv,palette.hex} .
        cp "$MUTATION/designs/$design.json" timed.json
        jq 'del(.timing)' timed.json >bench.json
        echo '{"golden": "cases", "cases": [{"name": "a", "bench": "bench.json"}]}' >suite.json
        ln -s ../golden cases/a
        plain_simulation >clocks || fail "$design: $(cat clocks)"
        for frame in 0 1 2; do "$convert" encode 0 <simulated/$frame >golden/frame_000$frame.png; done
        rm plain.*
    done
    cd "$top" || return
}

# start_with DESIGN...: makes the current folder a copy of one of them, with or without its stated timing.
start_with() {
    choose "$@"
    design=$chosen
    cp -a "$top/$design/." .
    choose 0 1 1
    timed=$chosen
    [[ $design != ramp ]] || timed=0
    ((timed == 0)) || cp timed.json bench.json
}

# Prints pass or fail. A crash is neither, and nor is a report that contradicts the exit status.
our_verdict() {
    local status=0 matches=0
    rendercli "$@" --json report.json >ours.log 2>&1 || status=$?
    [[ ! -e report.json ]] || [[ $(jq -r .status report.json) != match ]] || matches=1
    case $status,$matches in
    0,1) echo pass ;;
    [123],0) echo fail ;;
    *) echo "exit-$status-and-match-$matches" ;;
    esac
}

# judge "ORACLE [ARGUMENT...]" ARGUMENT...: records both verdicts, and explains a disagreement.
judge() {
    local plain=pass ours why limit=()
    why=$($1 2>&1) || plain=fail
    # rendercli would wait for millions of clocks. It makes these pictures in a hundredth of a second.
    [[ $why != "no picture"* || $2 == merge ]] || limit=(--timeout 0.5)
    ours=$(our_verdict "${@:2}" "${limit[@]}")
    echo "$kind $plain $ours" >>"$top/verdicts"
    [[ $plain != "$ours" ]] || return 0
    echo "$kind $trial on $design, timed $timed: rendercli ${*:2}: $ours, but the oracle: $plain: $why"
    diff -r -x bench.json -x simulated "$top/$design" . | grep -av '^Only in \.\|^---\|tick <=\|int tick' | head -n 8 || true
    tail -n 3 ours.log | cut -c 1-300
}

# passes_first ARGUMENT...: the run before the change, which leaves its caches, outputs and report behind.
passes_first() {
    [[ $(our_verdict "$@") != pass ]] || return 0
    echo "unchanged pass fail" >>"$top/verdicts"
    echo "$kind $trial on $design: rendercli $* fails before any change: $(tail -n 1 ours.log)"
}

print_counts() {
    awk '{
        for (i = 0; i < 2; i++) {
            row = i ? "~all" : $1
            trials[row]++; passes[row] += $2 == "pass"
            false_passes[row] += $2 == "fail" && $3 == "pass"; other[row] += $2 != $3 && $3 != "pass"
        }
    }
    END {
        print "kind                 trials harmless  harmful  false passes  other disagreements"
        fflush()
        for (row in trials)
            printf "%-20s %6d %8d %8d %13d %20d\n", row, trials[row], passes[row], trials[row] - passes[row],
                false_passes[row], other[row] | "LC_ALL=C sort | tr -d \"~\""
    }' "$top/verdicts"
}

# campaign LEAST_HARMLESS LEAST_HARMFUL FAMILY:KIND:TRIALS...: plant_FAMILY plants each fault.
campaign() {
    local entry family variety trials trial kind design timed state drawn chosen
    prepare
    for entry in "${@:3}"; do
        IFS=: read -r family variety trials <<<"$entry"
        kind=$family:$variety
        for ((trial = 0; trial < trials; trial++)); do
            state=$(cksum <<<"${SEED:-0} $kind $trial")
            state=${state% *}
            mkdir trial
            cd trial || return
            "plant_$family" "$variety"
            cd "$top" || return
            rm -rf trial
        done
    done
    print_counts
    equal 0 "$(awk '$2 != $3' verdicts | wc -l)"
    (($(grep -c ' pass pass$' verdicts) >= $1)) || fail "fewer than $1 changes were harmless"
    (($(grep -c ' fail fail$' verdicts) >= $2)) || fail "fewer than $2 changes were harmful"
}
