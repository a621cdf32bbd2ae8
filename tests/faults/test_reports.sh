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
    said "the first that accepts it"
    never_said "compares the two"
}
