# shellcheck shell=bash
# Warnings reach every report, once, and --strict makes them fail.
# shellcheck source=tests/report/lib.sh
source "$ROOT/tests/report/lib.sh"
# shellcheck source=tests/cli/suites.sh
source "$ROOT/tests/cli/suites.sh"

REPORTS=(--json r.json --junit r.xml --html r.html)

# warned_once STATUS WORD: the console and each report have one such warning, and agree with the exit status.
warned_once() {
    local words=(match mismatch)
    equal 1 "$(grep -c "warning: .*$2" stderr)"
    equal 1 "$(jq -r '.warnings[]' r.json | grep -c "$2")"
    equal 1 "$(xpath r.xml '//system-err' | grep -c "$2")"
    equal 1 "$(results_of r.html | jq -r '.warnings[], .cases[].warnings[]' | grep -c "$2")"
    equal "${words[$1]} ${words[$1]} $1" \
        "$(jq -r .status r.json) $(results_of r.html | jq -r .status) $(xpath r.xml 'count(//failure)')"
}

# warns WORD ARGUMENT...: whole and in shards, with and without --strict.
warns() {
    local i
    expect 0 rendercli "${@:2}" "${REPORTS[@]}"
    warned_once 0 "$1"
    expect 1 rendercli "${@:2}" --strict "${REPORTS[@]}"
    warned_once 1 "$1"
    for i in 1 2; do
        expect 0 rendercli "${@:2}" --shard "$i/2" --json "shards/$i.json"
    done
    expect 0 rendercli merge shards/*.json "${REPORTS[@]}"
    warned_once 0 "$1"
    expect 1 rendercli merge shards/*.json --strict "${REPORTS[@]}"
    warned_once 1 "$1"
}

test_a_missing_texture_is_in_every_report() {
    suite_with_a_warning
    warns lost.png test suite.json --update
    warns lost.png test suite.json
    warns simulator test suite.json plain --simulator icarus
    expect 0 rendercli test suite.json plain --strict
}

test_a_strict_update_approves_nothing_of_a_case_with_a_warning() {
    suite_with_a_warning
    expect 1 rendercli test suite.json --update --strict
    equal "plain plain/frame_0000.png" "$(listed golden)"
    bench "$SYNCS" '"parameters": {"DELAY": 1, "BLANKS": 1}'
    suite '"name": "card", "bench": "bench.json"'
    rm -r golden
    expect 1 rendercli test suite.json --update --strict
    [[ ! -e golden ]] || fail "approved a design with a warning"
    expect 0 rendercli test suite.json --update
}

test_warnings_of_a_simulation_and_of_a_comparison() {
    bench "$SYNCS" '"parameters": {"DELAY": 1, "BLANKS": 1}'
    warns color_delay sim bench.json
    flat a/ '#f00' 4x2 0-1 && flat a/deeper/ '#f00' && flat b/ '#f00' 4x2 0-1
    warns deeper diff a b
    warns "same file" diff b b
}

test_strict_is_for_every_command() {
    suite_with_a_warning
    room room.json 2
    sed -i 's/"level"/"engine": "trace", "objects": [{"file": "lost.obj"}], &/' plain.json
    local command words
    for command in 'lost.obj --size 8x8 -o out' 'check lost.obj' 'check suite.json' 'export plain.json -o core'; do
        read -ra words <<<"$command"
        expect 0 rendercli "${words[@]}"
        expect 1 rendercli "${words[@]}" --strict
        said lost.png
    done
    for command in 'room.json -o room' 'check room.json' 'export room.json -o room_core' 'schema scene'; do
        read -ra words <<<"$command"
        expect 0 rendercli "${words[@]}" --strict
    done
    expect 2 rendercli check absent.json lost.obj --strict
}
