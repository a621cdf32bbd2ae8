# shellcheck shell=bash
# Several clocks, clocks that the design makes, driven inner nets, lists of resets, and changes by cycle.

BENCHES=$ROOT/tests/sim/benches
simulator=icarus

# A line of four pixels shows what the design has counted: red the edges of `fast`, green those of `slow`, and blue an
# inner net. `half` is a clock made from `fast`, which stands still in reset.
counters() {
    cat >counters.sv <<'END'
module pll (input in, output out, output [7:0] setting);
endmodule

module counters (input fast, slow, rst, slow_rst_n, input [3:0] mode, output logic [7:0] red, green, output [7:0] blue);
  wire made;
  pll pll (fast, made, blue);
  logic half, enable, made_enable;
  logic [7:0] made_count;
  always @(posedge fast) {red, half} <= rst ? 0 : {red + 8'd1, !half && mode != 2};
  always @(posedge slow or negedge slow_rst_n) green <= slow_rst_n ? green + 1 : 0;
  always @(posedge made) made_count <= rst ? 0 : made_count + 1;
  always @(posedge slow) if (mode == 1 && green == 40) $error("forty");
  assign enable = green[5:2] == 1, made_enable = made_count[5:2] == 1;
  wire half_enable = red[6:3] == 1;
endmodule
END
    jq -n '{top: "counters", sources: ["counters.sv"], clock: "slow", clocks: {fast: 125.875, slow: 25.175, made: 50},
            reset: [{port: "rst", cycles: 4}, {port: "slow_rst_n", active: 0, cycles: 6}], inputs: {"pll.setting": 7},
            video: {red: "red", green: "green", blue: "blue", enable: "enable", size: [4, 1]}}
           | '"${1:-.}" >bench.json
}

# shows "RED GREEN BLUE ..." [FLAG...]: of the last frame.
shows() {
    expect 0 rendercli sim bench.json --simulator "$simulator" -o - "${@:2}"
    equal "$1" "$(tail -c 12 stdout | od -An -tu1 | xargs)"
}

# Edge N of `slow` comes with edge 5 N + 4 of `fast`. Each counter starts after its own reset.
clocks_keep_their_ratio() {
    counters
    shows "34 4 7 39 5 7 44 6 7 49 7 7" --strict
    counters '.frames = 257'
    shows "34 4 7 39 5 7 44 6 7 49 7 7" --frames 256
    counters '.clocks.fast = 50.35'
    shows "13 4 7 15 5 7 17 6 7 19 7 7"
    counters '.changes = [{cycle: 11, inputs: {"pll.setting": 9}}, {frame: 1, inputs: {mode: 0}}, {cycle: 13, inputs: {"pll.setting[7:4]": 1}}]'
    shows "34 4 7 39 5 9 44 6 9 49 7 25"
}

complaints_have_their_clock() {
    counters '.inputs.mode = 1 | .frames = 2'
    expect 3 rendercli sim bench.json --simulator "$simulator"
    said "clock 46:" forty
}

an_inner_net_is_the_clock() {
    counters '.clock = "made" | .video += {enable: "made_enable", red: "made_count", green: "8'"'"'b0"} | .reset[1].cycles = 4'
    shows "4 0 7 5 0 7 6 0 7 7 0 7" --strict
}

the_design_makes_the_clock() {
    local made='.clock = "half" | .video += {enable: "half_enable", green: "8'"'"'b0"} | .reset[1].cycles = 4'
    counters "$made"
    shows "8 0 7 10 0 7 12 0 7 14 0 7" --strict
    counters "$made | .inputs.mode = 2"
    expect 3 rendercli sim bench.json --simulator "$simulator"
    said half "no edge"
}

test_clocks_keep_their_ratio() {
    clocks_keep_their_ratio
    complaints_have_their_clock
}

test_an_inner_net_is_the_clock() {
    an_inner_net_is_the_clock
}

test_the_design_makes_the_clock() {
    the_design_makes_the_clock
    counters '.clock = "half" | del(.clocks)'
    expect 3 rendercli sim bench.json
    said half clocks
}

test_clocks_under_verilator() {
    simulator=verilator
    clocks_keep_their_ratio
    complaints_have_their_clock
    the_design_makes_the_clock
}

slow_an_inner_net_is_the_clock_under_verilator() {
    simulator=verilator
    an_inner_net_is_the_clock
}

test_a_board_top_under_both_simulators() {
    expect 0 rendercli sim "$BENCHES/two_clocks.json" --simulator both --golden "$BENCHES/two_clocks" --strict
}

test_a_waveform_counts_the_sampling_clock() {
    counters
    expect 0 rendercli sim bench.json --pixel 2,0 --wave w.vcd
    said "clock 12"
}

test_a_clock_that_is_held_still_draws_a_warning() {
    counters 'del(.clocks.fast) | .video.red = "green"'
    expect 0 rendercli sim bench.json
    said warning fast clocks
    expect 1 rendercli sim bench.json --strict
    counters '.clocks.made = 1'
    expect 0 rendercli sim bench.json
    said warning "1 MHz" cycles
}

# Its ROM takes 45 ns, which is longer than a clock of 25 MHz.
test_a_slower_clock_gives_a_model_its_time() {
    echo 'module rom (input clk, output reg de = 0, output [7:0] word); reg [7:0] address = 0;
          always @(posedge clk) {de, address} <= {!de, address + 8'"'"'d1}; assign #45 word = address; endmodule' >rom.v
    jq -n '{top: "rom", sources: ["rom.v"], clocks: {clk: 10}, video: {gray: "word", enable: "de", size: [1, 4]}}' >bench.json
    shows "1 1 1 3 3 3 5 5 5 7 7 7" --strict
    jq 'del(.clocks)' bench.json >quick.json
    expect 1 rendercli sim quick.json
}

test_bad_stimulus() {
    local row
    for row in '2|clocks.fast|.clocks.fast = 0' '3|fast|.clocks.fats = 1' '2|one bit|.clocks.mode = 1' '3|red|.clocks["red[0]"] = 1' \
        '2|is a clock|.inputs.fast = 1' '2|cycle 9|.changes = [{cycle: 9, inputs: {}}, {cycle: 8, inputs: {}}]' \
        '2|cycle|.changes = [{inputs: {}}]' '2|cycle|.changes = [{cycle: 1, frame: 1, inputs: {}}]' '2|port|.reset = [{active: 0}]' \
        '2|8 bits|.inputs["pll.setting"] = 256' '2|cannot read|.inputs["a; b"] = 1'; do
        counters "${row#*|*|}"
        expect "${row%%|*}" rendercli sim bench.json
        row=${row#*|}
        said "${row%%|*}"
    done
}
