# shellcheck shell=bash
# From a bad pixel to its cause: unknown registers, and waveforms.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

# A card whose `tint` comes by a function, a condition and an instance from a register with no reset.
nested() {
    bench "$SYNCS" "${1:-}"
    sed -i 's/"top": "card", "sources": \[/"top": "nest", "sources": ["nest.sv", /' bench.json
    cat >nest.sv <<'END'
module counter (input clk, output reg [7:0] count);
  always @(posedge clk) count <= count;
endmodule
module nest (input clk, rst, output [24:1] rgb, output hs, vs);
  reg idle, late, was_reset;
  reg [7:0] tint, memory[0:0];
  wire [7:0] count;
  function [7:0] twice(input [7:0] value); twice = value + value; endfunction
  for (genvar i = 0; i < 1; i++) begin : lane
    counter counter (clk, count);
  end
  always @(posedge clk) begin
    if (idle) idle <= 0;
    late <= rst;
    was_reset <= rst ? 0 : was_reset ^ idle;
  end
  always @* tint = late ? 0 : twice(count) + memory[0];
`ifndef UNFILLED
  initial memory[0] = 0;
`endif
  initial begin $dumpfile("own.vcd"); $dumpvars; end
  card card (.clk, .rst, .tint, .wide(72'd0), .rgb, .hs, .vs);
endmodule
END
}

# marked NAME FILE: the value of the first variable NAME in FILE.vcd, at the marker of FILE.gtkw.
marked() {
    local bits
    bits=$(awk -v name="$1" -v mark="$(awk '/^\*/ { print $2 }' "$2.gtkw")" '
        $1 == "$var" && $5 == name && code == "" { code = $4 "" }
        /^#/ && substr($0, 2) + 0 > mark + 0 { exit }
        /^b/ && $2 "" == code { value = substr($1, 2) }
        END { print value }' "$2.vcd")
    [[ $bits == *x* ]] && echo x || echo $((2#$bits))
}

test_registers_behind_unknown_pixels() {
    watch_scratch
    nested
    expect 1 rendercli sim bench.json --json report.json
    said_in_order feeding "nest.lane[0].counter.count"
    said_in_order "no path" nest.idle
    said '"initial": {"nest.lane[0].counter.count": 0}'
    tr -d ' \t\n' <report.json |
        grep -qF '"unknown_registers":[{"path":"nest.lane[0].counter.count","feeds_video":true},{"path":"nest.idle",'
    [[ ! -e own.vcd ]] || fail "the design wrote its own waveform"
    left_nothing

    nested '"initial": {"nest.lane[0].counter.count": 0}'
    shows "1 2"
    nested '"initial": {"nest.lane[0].counter.count": 0}, "defines": {"UNFILLED": 1}'
    expect 1 rendercli sim bench.json
    said_in_order memories feeding nest.memory
}

test_sources_come_before_the_registers_that_they_feed() {
    bench
    sed -i 's/"top": "card", "sources": \[/"top": "chain", "sources": ["chain.sv", /' bench.json
    cat >chain.sv <<'END'
module chain (input clk, rst, output [24:1] rgb, output hs, vs);
  reg [7:0] a, z, m;
  wire [7:0] nets[0:1];
  wire [7:0] undriven;
  assign nets[0] = z;
  assign nets[1] = 0;
  always @(posedge clk) a <= m;
  always @(posedge clk) m <= nets[rst] + nets[!rst];
  always @(negedge clk) z <= z + 1;
  card card (.clk, .rst, .tint(a), .wide(72'd0), .rgb, .hs, .vs);
endmodule
END
    expect 1 rendercli sim bench.json
    said_in_order feeding chain.z chain.m chain.a
    said '{"chain.z": 0}'
    sed -i 's/tint(a)/tint(undriven)/' chain.sv
    expect 1 rendercli sim bench.json
    said "no register"
    said_in_order "no path" chain.a
}

test_registers_behind_an_unknown_sync() {
    bench
    sed -i '/^      x <= 0;/d; s/int x, y, phase;/integer x, y, phase;/' card.sv
    expect 3 rendercli sim bench.json --timeout 1 --json report.json
    said_in_order feeding card.x
    grep -qF '"card.x"' report.json
    grep -q '"status":.*"error"' report.json
}

test_register_that_holds_ready_low() {
    bench "$SYNCS, \"ready\": \"odd\"" '"parameters": {"WIDTH": 1, "HEIGHT": 1, "H_BACK": 1, "V_BACK": 1}, "defines": {"UNRESET": 1}'
    sed -i 's/8, 6/1, 1/; s/4, 3/1, 1/' bench.json
    expect 3 rendercli sim bench.json
    said_in_order feeding card.frame
    sed -i 's/assign odd = .*/always @(posedge clk) if (frame) odd <= 1; else odd <= 0;/' card.sv
    expect 3 rendercli sim bench.json
    said ready odd
    said_in_order feeding card.frame
}

test_waveform_of_a_named_pixel() {
    watch_scratch
    bench "$SYNCS, \"color_delay\": 2" '"parameters": {"DELAY": 2}, "changes": [{"frame": 1, "inputs": {"tint": 40}}]'
    expect 0 rendercli sim bench.json --frames 1 --pixel 7,5 --wave 'new/a "b.vcd'
    equal "7 5 42" "$(for pin in red green blue; do marked $pin 'new/a "b'; done | xargs)"
    said "at clock $(marked cycle 'new/a "b'):"
    grep -qxF 'rc_driver.harness.red[7:0]' 'new/a "b.gtkw'
    expect 0 rendercli sim bench.json --pixel 0,0 --wave w.fst
    equal 00 "$(od -An -tx1 -N1 w.fst | xargs)"
    left_nothing
}

# first_bad_pixel_is_marked VIDEO_KEYS PARAMETERS [FLAG...]: pixel 3, 2 alone turns blue 99.
first_bad_pixel_is_marked() {
    rm -rf card.sv golden
    bench "$1" "\"parameters\": {$2}"
    expect 0 rendercli sim bench.json -o golden "${@:3}"
    sed -i 's/= frame + tint/= x == 3 \&\& y \/ REPEATS == 2 ? 99 : frame + tint/' card.sv
    expect 1 rendercli sim bench.json --golden golden --wave w.vcd --json report.json "${@:3}"
    equal "3 2 99" "$(for pin in red green blue; do marked $pin w; done | xargs)"
    equal "$(marked cycle w)" "$(jq '.frames[0].first.cycle' report.json)"
}

test_the_reported_clock_shows_the_bad_pixel_with_any_framing() {
    first_bad_pixel_is_marked "$ENABLE" ''
    first_bad_pixel_is_marked "$ENABLE, \"color_delay\": -2" '"DELAY": -2'
    first_bad_pixel_is_marked "$SYNCS, \"color_delay\": -1" '"DELAY": -1'
    first_bad_pixel_is_marked "$SYNCS, \"lines_per_pixel\": 2" '"REPEATS": 2'
    first_bad_pixel_is_marked "$SYNCS, \"clocks_per_pixel\": 3, \"sample_phase\": 2" '"CLOCKS": 3'
    equal 2 "$(marked phase w)"
    first_bad_pixel_is_marked "$SYNCS" '' --full-raster
    first_bad_pixel_is_marked "$SYNCS, \"color_delay\": 2" '"DELAY": 2' --full-raster
}

test_waveform_of_a_design_that_ends_with_its_last_pixel() {
    local ending
    # shellcheck disable=SC2016 # Verilog's dollar
    for ending in '$finish' 'x <= 0'; do
        rm -f card.sv
        bench "$ENABLE"
        sed -i "s/^endmodule/always @(negedge clk) if (frame == 1 \&\& y == 5 \&\& x == 9) $ending;\n&/" card.sv
        expect 0 rendercli sim bench.json --frames 1 --pixel 7,5 --wave w.vcd
        equal "7 5 1" "$(for pin in red green blue; do marked $pin w; done | xargs)"
    done
}

test_waveform_of_the_first_bad_pixel() {
    bench
    expect 0 rendercli sim bench.json -o golden --wave w.vcd
    said "no pixel is bad"
    [[ ! -e w.vcd ]] || fail "wrote a waveform"
    sed -i 's/= frame + tint/= (frame == 1 \&\& x == 3 \&\& y == 2 ? 8'"'"'d99 : frame) + tint/' card.sv
    expect 1 rendercli sim bench.json --golden golden --wave w.vcd --json report.json
    equal "3 2 99" "$(for pin in red green blue; do marked $pin w; done | xargs)"
    grep -qE "\"cycle\":\s*$(marked cycle w)\b" report.json
}

# Only Verilator compiles an `inside`, and the design asks for a dump of its own.
test_waveform_under_verilator() {
    bench
    expect 0 rendercli sim bench.json -o golden
    # shellcheck disable=SC2016 # Verilog's dollars
    sed -i 's/= frame + tint/= (frame == 2 \&\& x inside {3} \&\& y == 2 ? 99 : frame) + tint/
            s/^endmodule/initial begin $dumpfile("own.vcd"); $dumpvars(0, card); end\n&/' card.sv
    expect 1 rendercli sim bench.json --simulator verilator --golden golden --wave w.vcd --json report.json
    said_in_order Verilator unknown 0
    equal "3 2 99" "$(for pin in red green blue; do marked $pin w; done | xargs)"
    equal "$(marked cycle w)" "$(jq '.frames[1].first.cycle' report.json)"
    [[ ! -e own.vcd ]] || fail "the design wrote its own waveform"
    expect 0 rendercli sim bench.json --simulator verilator --frames 1 --pixel 7,5 --wave w.vcd
    equal "7 5 2" "$(for pin in red green blue; do marked $pin w; done | xargs)"
}

slow_gtkwave_reads_the_fst_of_each_simulator() {
    local simulator
    bench
    for simulator in icarus verilator; do
        expect 0 rendercli sim bench.json --simulator $simulator --pixel 6,4 --wave w.fst
        fst2vcd w.fst >w.vcd
        equal "6 4 1" "$(for pin in red green blue; do marked $pin w; done | xargs)"
    done
}

test_waveform_of_a_scene() {
    echo '{"size": [16, 12], "objects": [{"triangles": [[[3,-9,-9],[3,-9,9],[3,9,0]]], "material": "#123456"}],
           "shading": false, "camera": {"position": [0, 0, 0], "yaw": 0}}' >scene.json
    expect 0 rendercli sim scene.json --pixel 8,6 --wave w.vcd
    equal "18 52 86" "$(for pin in red green blue; do marked $pin w; done | xargs)"
}

test_bad_waveform_requests() {
    bench
    expect 2 rendercli sim bench.json --wave w.txt
    said ".vcd or .fst"
    expect 2 rendercli sim bench.json --wave w.vcd --pixel 8,0
    said "8x6"
    expect 2 rendercli sim bench.json --wave w.vcd --pixel 8
    expect 2 rendercli sim bench.json --pixel 1,1
    expect 2 rendercli sim bench.json --wave w.vcd --json w.gtkw
    ln -s card.sv w.gtkw
    expect 2 rendercli sim bench.json --wave w.vcd --pixel 1,1
    expect 3 rendercli sim bench.json --wave card.sv/w.vcd --pixel 1,1
}
