# shellcheck shell=bash
# A run that gives no frames says why, and leaves nothing behind.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

# fails STATUS TEXT VIDEO_KEYS [OTHER_KEYS [FLAG...]]
fails() {
    bench "$3" "${4:-}"
    expect "$1" rendercli sim bench.json "${@:5}"
    said "$2"
}

test_bad_benches() {
    fails 2 "video.ready: cannot read" "$SYNCS, \"ready\": \"odd; initial\""
    fails 2 "Verilog name" "$SYNCS" '"parameters": {"A(1)": 1}'
    fails 2 "a register's path" "$SYNCS" '"initial": {"x = 1; y": 1}'
    fails 2 'needs "enable" or "hsync"' '"vsync": "vs"'
    fails 2 "sample_phase" "$SYNCS, \"sample_phase\": 1"
    fails 2 "8 bits" "$SYNCS" '"inputs": {"tint": 256}'
    fails 2 "has 24 bits" "$SYNCS, \"ready\": \"rgb\""
    fails 2 "is a bench" "$SYNCS" "" --size 4x4
    expect 0 rendercli check bench.json
    said bench "2 frames"
    rm card.sv
    expect 2 rendercli check bench.json
    said "sources[0]"
}

test_bench_and_design_disagree() {
    fails 3 '"de"; its ports are clk, rst' '"enable": "de"'
    fails 3 "1 to 24" "$SYNCS, \"ready\": \"rgb[0]\""
    fails 3 "not an input" "$SYNCS" '"inputs": {"odd": 1}'
    fails 3 "no such parameter" "$SYNCS" '"parameters": {"DEPTH": 1}'
    fails 3 "has 7 pixels, not 8" "$ENABLE" '"parameters": {"WIDTH": 7}'
    fails 3 "more than 8 pixels" "$ENABLE" '"parameters": {"WIDTH": 9}'
    fails 3 "after 5 of" "$ENABLE, \"vsync\": \"vs\"" '"parameters": {"HEIGHT": 5}'
    fails 3 "more than 6 lines" "$ENABLE, \"vsync\": \"vs\"" '"parameters": {"HEIGHT": 7}'
}

test_designs_that_fail() {
    watch_scratch
    fails 3 "ended early" "$SYNCS" '"defines": {"FINISH": 1}'
    fails 3 "error signal, third" "$SYNCS, \"error\": \"third\"" '"parameters": {"START_Y": 8}'
    fails 3 "memory file" "$SYNCS" '"parameters": {"MEMORY": "m.hex"}'
    echo 'not hex' >m.hex
    fails 3 "memory file" "$SYNCS" '"parameters": {"MEMORY": "m.hex"}'
    fails 3 "timed out" "$SYNCS" '"defines": {"HANG": 1}' --timeout 0.3
    echo 'module broken(' >>card.sv
    fails 3 "card.sv:" "$SYNCS"
    fails 3 "card.sv:" "$SYNCS" "" --simulator verilator
    left_nothing
}

test_a_still_signal_ends_the_run() {
    echo 'module still (input clk, output v); assign v = 0; endmodule' >still.v
    echo '{"top": "still", "sources": ["still.v"],
           "video": {"red": "v", "green": "v", "blue": "v", "enable": "v", "size": [640, 480]}}' >bench.json
    expect 3 rendercli sim bench.json
    said "enable (v) stayed low"
}

test_missing_simulators() {
    bench
    IVERILOG=./none expect 3 rendercli sim bench.json
    said "apt install iverilog"
    VVP=./none expect 3 rendercli sim bench.json
    said "apt install iverilog"
    VERILATOR=./none expect 3 rendercli sim bench.json --simulator verilator
    said "apt install verilator"
    VVP=true expect 3 rendercli sim bench.json
    said "ended early"
}

test_signals_leave_nothing() {
    local signal
    watch_scratch
    bench "$SYNCS" '"defines": {"HANG": 1}'
    for signal in INT=130 TERM=143; do
        expect "${signal#*=}" timeout --preserve-status -s "${signal%=*}" 0.5 rendercli sim bench.json
        left_nothing
    done
    XDG_CACHE_HOME=$PWD/cache expect 143 timeout --preserve-status 1.5 rendercli sim bench.json --simulator verilator
    left_nothing
}

test_goldens() {
    bench
    expect 0 rendercli sim bench.json -o golden
    expect 0 rendercli sim bench.json --golden golden
    expect 2 rendercli sim bench.json --golden golden -o golden/
    expect 2 rendercli sim bench.json --golden golden --json golden/frame_0000.png
    expect 2 rendercli sim bench.json --json card.sv
    mv golden/frame_0001.png golden/frame_0002.png
    expect 1 rendercli sim bench.json --golden golden
    said "1 missing, 1 extra"
    expect 0 rendercli sim bench.json --golden golden --frames 0
    mkdir empty
    expect 2 rendercli sim bench.json --golden empty
}
