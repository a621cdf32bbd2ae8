# shellcheck shell=bash
# "power_up": "random": a missing reset under Verilator.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

VIDEO='"video": {"red": "r", "green": "g", "blue": "b", "hsync": "hs", "vsync": "vs", "enable": "de", "size": [8, 6]}'
STREAM='"stream": {"valid": "valid", "ready": "ready", "gray": "data", "size": [8, 6], "stall": 0.3}'

# forgetful FAULT [KEYS [DECODER]]
forgetful() {
    cp "$ROOT/tests/sim/forgetful.sv" .
    cat >bench.json <<END
{"top": "forgetful", "sources": ["forgetful.sv"], "reset": {"port": "rst"}, "frames": 2, "simulator": "verilator",
 "power_up": "random", "inputs": {"fault": $1}, ${2:+$2,} ${3:-$VIDEO}}
END
}

# blames STATUS "PATH..." [FLAG...]
blames() {
    expect "$1" rendercli sim bench.json --json report.json "${@:3}"
    equal "$2" "$(jq -r '[.. | .unknown_registers?, .unknown_memories? | arrays | .[].path] | unique | join(" ")' report.json)"
}

test_verilator_finds_the_pixels_that_depend_on_power_up() {
    forgetful 0
    shows "3 3" --strict
    expect 0 rendercli sim bench.json -o golden
    forgetful 1
    blames 1 forgetful.tint -o out --golden golden --html report.html
    said "6 unknown" "(2, 0)" forgetful.tint
    equal "6 6" "$(jq -r '[.frames[].unknown] | join(" ")' report.json)"
    grep -q forgetful.tint report.html
    expect 1 rendercli diff golden out
    said "6 unknown"
    forgetful 1 '"unknown": "ignore"'
    expect 0 rendercli sim bench.json --golden golden
    said "12 left out"
    forgetful 1 '"unknown": "zero"'
    shows "3 3"
    said "12 pixels differ"
    forgetful 1
    blames 0 "" --golden golden --ignore 2,0,1x6
    forgetful 1 '"initial": {"tint": 0}'
    shows "3 3"
}

test_verilator_names_what_power_up_leaves_unknown() {
    forgetful 2
    blames 1 forgetful.words
    said memories
    forgetful 3
    blames 1 ""
    said "an x in the source"
    forgetful 8
    blames 1 "forgetful.lane[1].part.wide"
}

test_verilator_lets_a_frame_start_at_another_clock_after_power_up() {
    local seed
    for seed in {0..9}; do
        forgetful 4 "\"seed\": $seed"
        shows "3 3"
        said "first pixel comes"
    done
}

test_verilator_fails_syncs_and_handshakes_that_depend_on_power_up() {
    forgetful 5 '"unknown": "ignore"'
    blames 1 forgetful.mode
    said_in_order "all ones" timing.horizontal 19 18
    forgetful 7
    blames 3 forgetful.mode
    said "all ones" "no such mode"
    forgetful 0 "" "$STREAM"
    blames 0 "" --strict
    forgetful 9 "" "$STREAM"
    blames 1 forgetful.valid
}

test_power_up_in_a_suite_under_each_simulator() {
    echo '{"golden": "golden", "cases": [{"name": "a", "bench": "bench.json"}]}' >suite.json
    forgetful 0
    expect 0 rendercli test suite.json --update --strict
    forgetful 1
    expect 1 rendercli test suite.json --update
    said forgetful.tint
    forgetful 5
    expect 1 rendercli test suite.json
    said "all ones" forgetful.mode
    forgetful 0
    expect 0 rendercli test suite.json --simulator icarus
    said_in_order note power_up Verilator
}

slow_power_up_fails_if_verilator_starts_every_variable_at_0() {
    forgetful 1
    VERILATOR_TEST_FLAGS='--x-initial 0' expect 3 rendercli sim bench.json
    said_in_order power_up --x-initial
}

slow_verilator_fails_a_design_that_hangs_after_some_power_up() {
    forgetful 6 '"unknown": "ignore"'
    blames 1 forgetful.mode
    said "all ones"
}

test_power_up_under_each_simulator() {
    forgetful 1
    expect 1 rendercli sim bench.json --simulator icarus
    said_in_order note power_up icarus
    # Icarus takes an unknown condition for false.
    sed -i 's/given + tint/shade/; /assert/d; s/^  assign de/  reg [7:0] shade; always @(posedge clk) if (tint) shade <= 4; else shade <= 3;\n&/' forgetful.sv
    expect 0 rendercli sim bench.json --simulator icarus
    blames 1 forgetful.tint --simulator both
    sed -i 's/"power_up": "random",//' bench.json
    expect 0 rendercli sim bench.json
    said_in_order note power_up random
}

# shellcheck disable=SC2016 # Verilog's own
slow_verilator_gives_the_same_random_numbers_after_each_power_up() {
    top_with 'reg [7:0] n, unused; always @(posedge clk) n <= $urandom; assign r = de ? n : 0, g = 0, b = 0;' >top.v
    tiny '"top.v"'
    sed -i 's/^{/{"power_up": "random", "frames": 9, /' bench.json
    expect 0 rendercli sim bench.json --simulator verilator
}

# shellcheck disable=SC2016 # Verilog's own
slow_verilator_finds_an_x_in_a_memory_file_by_power_up() {
    top_with 'reg [7:0] rom[0:1]; initial $readmemh("rom.hex", rom); assign r = rom[0], g = rom[1], b = 0;' >top.v
    tiny '"top.v"'
    sed -i 's/^{/{"power_up": "random", "simulator": "verilator", /' bench.json
    echo 01 02 >rom.hex
    pixel "1 2 0"
    echo 01 0x >rom.hex
    blames 1 ""
    said "memory file"
    echo 01 >rom.hex
    blames 1 top.rom
}

slow_sound_designs_pass_any_power_up_under_verilator() {
    local bench scene
    cp -r "$ROOT"/tests/sim/benches/* .
    for scene in classic cube; do
        expect 0 rendercli export "$ROOT/scenes/$scene.json" --size 64x48 -o $scene
        jq '.frames = 2 | .changes |= map(select(.frame < 2))' $scene/bench.json >$scene/short.json
    done
    for bench in *.json {classic,cube}/short.json; do
        [[ $bench != @(dumped|careless|unreset).json ]] || continue
        jq '.power_up = "random"' "$bench" >"$bench.random"
        expect 0 rendercli sim "$bench" --simulator verilator -o "${bench%.json}.frames"
        mv "$bench.random" "$bench"
        expect 0 rendercli sim "$bench" --simulator verilator --golden "${bench%.json}.frames"
    done
    jq '.power_up = "random"' unreset.json >bench.json
    blames 1 unreset.frame --simulator verilator
}
