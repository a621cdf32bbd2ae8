# shellcheck shell=bash
# rendercli test, with HDL: benches, and the project's own cores.
# shellcheck source=tests/cli/suites.sh
source "$ROOT/tests/cli/suites.sh"
# shellcheck source=tests/report/lib.sh
source "$ROOT/tests/report/lib.sh"

card_suite() {
    bench
    suite '"name": "card", "bench": "bench.json"'
    expect 0 rendercli test suite.json --update
}

test_a_fault_in_a_design_is_shown() {
    card_suite
    expect 0 rendercli sim bench.json --golden golden/card
    expect 0 rendercli test suite.json
    said "card: 2 frames" "1 passed"
    sed -i "s|{8'(x), 8'(y / REPEATS), blue}|{8'(y / REPEATS), 8'(x), blue}|" card.sv
    expect 1 rendercli test suite.json --html report.html --junit report.xml -o out
    local text
    for text in frame_0001.png "first at (1, 0)" "red and green are swapped"; do
        said "$text"
        grep -qF "$text" report.html || fail "the page lacks \"$text\""
        grep -qF "$text" report.xml || fail "the XML lacks \"$text\""
    done
    equal "frame_0000.png frame_0001.png" "$(listed out/card/sim)"
    expect 0 rendercli test suite.json --update
    said "2 written"
    expect 0 rendercli test suite.json
}

test_a_fault_in_a_core_is_shown_and_never_approved() {
    room room.json 2
    suite '"name": "room", "scene": "room.json", "run": ["render", "sim"]'
    expect 0 rendercli test suite.json --update
    expect 0 rendercli export room.json -o design
    expect 0 rendercli test suite.json --rtl design/rtl
    sed -i 's/{red_o, green_o, blue_o}/{blue_o, green_o, red_o}/' design/rtl/rc_raycast_core.sv
    expect 1 rendercli test suite.json --rtl design/rtl --html report.html
    never_said "render: "
    local text
    for text in frame_0001.png "first at (" "red and blue are swapped"; do
        said "$text"
        grep -qF "$text" report.html || fail "the page lacks \"$text\""
    done
    rm golden/room/frame_0000.png
    touch golden/room/frame_0005.png
    local before
    before=$(state golden)
    expect 1 rendercli test suite.json --rtl design/rtl --update --tolerance 255
    said "not updated" disagree
    equal "$before" "$(state golden)"
    suite '"name": "room", "scene": "room.json"'
    refused '--rtl|sim' test suite.json --rtl design/rtl
}

test_shards_of_a_walk_by_keys_match_the_whole() {
    suite "\"name\": \"walk\", \"scene\": \"$ROOT/tests/hdl/walk.json\", \"run\": [\"render\", \"sim\"]"
    expect 0 rendercli "$ROOT/tests/hdl/walk.json" -o golden/walk
    expect 0 rendercli test suite.json --shard 1/2
    said "walk: 3 frames" render sim
    expect 0 rendercli test suite.json --shard 2/2
    said "walk: 2 frames"
}

test_unknown_pixels_never_become_goldens() {
    card_suite
    local before
    before=$(state golden)
    bench "" '"defines": {"UNRESET": 1}'
    expect 1 rendercli test suite.json
    said "unknown (X or Z)" card.frame
    expect 1 rendercli test suite.json --update
    said "not updated"
    bench "" '"defines": {"UNRESET": 1}, "unknown": "ignore"'
    expect 1 rendercli test suite.json --update
    equal "$before" "$(state golden)"
    bench "" '"defines": {"UNRESET": 1}, "unknown": "zero"'
    expect 0 rendercli test suite.json --update
}

test_ignored_pixels_keep_a_golden_but_make_none() {
    design none '"unknown": "ignore"'
    suite '"name": "a", "bench": "bench.json"'
    expect 0 rendercli test suite.json --update
    local before
    before=$(state golden)
    design unknown '"unknown": "ignore"'
    expect 0 rendercli test suite.json --update
    equal "$before" "$(state golden)"
    expect 0 rendercli test suite.json --json r.json
    equal "true 2304" "$(jq -r '.counts | "\(.pixels_ignored > 0) \(.pixels_ignored + .pixels_compared)"' r.json)"
    said "$(jq .counts.pixels_ignored r.json) left out"
    rm -r golden
    expect 1 rendercli test suite.json --update
    said "frame 0" unknown
    [[ ! -e golden ]] || fail "took unknown pixels"
}

test_a_wrong_timing_fails_the_case() {
    card_suite
    bench "" '"timing": {"mode": "640x480@60"}'
    expect 1 rendercli test suite.json
    said "FAIL    card" "timing.horizontal.total is 17"
    expect 1 rendercli test suite.json --update
}

test_broken_designs_give_status_3_and_the_rest_still_run() {
    card_suite
    room room.json 2
    echo "module card(" >broken.sv
    sed 's/card.sv/broken.sv/' bench.json >broken.json
    sed 's/"frames"/"defines": {"HANG": 1}, &/' bench.json >hangs.json
    sed 's/"level"/"samples": 2, &/' room.json >smooth.json
    suite '"name": "broken", "bench": "broken.json"' '"name": "hangs", "bench": "hangs.json"' \
        '"name": "smooth", "scene": "smooth.json", "run": "sim"' '"name": "mixed", "scene": "bench.json"' \
        '"name": "new", "scene": "room.json"' '"name": "card", "bench": "bench.json"'
    watch_scratch
    expect 3 rendercli test suite.json --timeout 2
    said "broken.sv:" "timed out" samples '"bench"' "FAIL    new" "ok      card" \
        "6 cases" "1 passed" "1 failed"
    left_nothing
    expect 2 rendercli check suite.json
    said "cases[2]: " samples
}

test_the_flag_replaces_a_cases_simulator() {
    card_suite
    suite '"name": "card", "bench": "bench.json", "simulator": "verilator"'
    VERILATOR=absent expect 3 rendercli test suite.json
    said "absent: cannot run"
    VERILATOR=absent expect 0 rendercli test suite.json --simulator icarus
}

slow_both_simulators_must_agree_to_update() {
    bench
    suite '"name": "card", "bench": "bench.json", "simulator": "both"'
    expect 0 rendercli test suite.json --update
    expect 0 rendercli test suite.json --update --simulator verilator
    said "warning: Verilator" unknown
    rm -r golden
    # shellcheck disable=SC2016 # the backticks are Verilog's
    sed -i 's/= frame + tint/= frame\n`ifdef VERILATOR\n+ 1\n`endif\n+ tint/' card.sv
    expect 1 rendercli test suite.json --update
    said "verilator against icarus" "not updated"
    [[ ! -e golden ]] || fail "took frames on which the simulators disagree"
}

test_an_interrupted_run_leaves_nothing() {
    bench "" '"defines": {"HANG": 1}'
    suite '"name": "a", "bench": "bench.json"' '"name": "b", "bench": "bench.json"' '"name": "c", "bench": "bench.json"'
    watch_scratch
    rendercli test suite.json --update -j 2 --json report.json 2>stderr &
    local pid=$! status=0
    until compgen -G 'scratch/*/*' >/dev/null; do
        kill -0 "$pid"
        sleep 0.05
    done
    kill -INT "$pid"
    wait "$pid" || status=$?
    equal 130 "$status"
    grep -q interrupted stderr
    [[ ! -e golden ]] || fail "an interrupted run wrote goldens"
    equal error "$(jq -r .status report.json)"
    left_nothing
}
