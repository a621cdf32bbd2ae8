# shellcheck shell=bash
# What CI publishes after a run that went wrong.
# shellcheck source=tests/faults/lib.sh
source "$ROOT/tests/faults/lib.sh"

REPORTS=(--json r/r.json --junit r/r.xml --html r/r.html)

test_a_refused_run_leaves_no_earlier_success() {
    project
    rendercli test suite.json room "${REPORTS[@]}" && mv r passed
    echo '{"cases": [' >broken.json
    local command words
    for command in 'test broken.json' 'test suite.json nobody' 'sim broken.json' 'sim bench.json --golden none' \
        'diff other none' 'diff other' 'merge none.json'; do
        read -ra words <<<"$command"
        cp -r passed/. r
        expect 2 rendercli "${words[@]}" "${REPORTS[@]}"
        equal "" "$(listed r)"
    done
    cp -r passed/. r
    expect 3 within 0 rendercli diff other golden/room "${REPORTS[@]}"
    equal "" "$(listed r)"

    ln -s passed/r.xml link.xml
    expect 2 rendercli test broken.json --junit link.xml
    [[ -L link.xml && ! -s passed/r.xml ]] || fail "the link still leads to a success"
}

test_a_log_that_gets_a_report_loses_nothing() {
    project
    ln -s /dev/stdout link.json
    local flag path
    for flag in --json --junit --html --stats; do
        local command=(diff other other)
        [[ $flag != --stats ]] || command=(room.json -o out)
        for path in /dev/stdout /dev/stderr /dev/fd/7 /proc/self/fd/7 link.json ci.log; do
            echo earlier >ci.log
            case $path in
            /dev/stderr) rendercli "${command[@]}" "$flag" "$path" 2>>ci.log ;;
            */7) rendercli "${command[@]}" "$flag" "$path" 7>>ci.log ;;
            *) rendercli "${command[@]}" "$flag" "$path" >>ci.log ;;
            esac
            equal earlier "$(head -1 ci.log)"
            grep -q version= ci.log || grep -qE '"version"|</html>' ci.log || fail "no report: $flag $path"
        done
    done
    { echo earlier && rendercli diff other other --json /dev/stdout && echo later; } >ci.log
    equal "earlier match later" "$(head -1 ci.log) $(sed '1d; $d' ci.log | jq -r .status) $(tail -1 ci.log)"
}

test_a_waveform_that_cannot_be_written_fails_the_report_too() {
    project
    ln -s /dev/full full.vcd
    expect 3 rendercli sim bench.json --golden golden/card --wave full.vcd --pixel 1,1 --json r.json
    equal "error 3" "$(jq -r '"\(.status) \(.exit)"' r.json)"
}

test_a_wrong_timing_shows_in_each_report_of_a_suite() {
    project
    bench "" '"timing": {"horizontal": {"total": 18}}'
    expect 1 rendercli test suite.json "${REPORTS[@]}"
    equal "mismatch" "$(jq -r .status r/r.json)"
    [[ $(xmllint --xpath 'string(//failure/@message)' r/r.xml) == *"timing.horizontal.total is 17"* ]]
    grep -q '"message":"timing.horizontal.total is 17' r/r.html
}

test_a_suites_reports_speak_of_goldens() {
    project
    mv golden/room/frame_000{2,7}.png
    expect 1 rendercli test suite.json room --shard 1/1 --json shard.json
    expect 1 rendercli merge shard.json "${REPORTS[@]}"
    local file
    for file in stderr r/*; do
        equal "has no golden|is stale" "$(grep -oE 'has no golden|is stale|only among' "$file" | sort -u | paste -sd '|')"
    done
}

test_init_has_its_own_help_for_the_simulator() {
    expect 0 rendercli init --help
    said "first"
    never_said "or both"
}
