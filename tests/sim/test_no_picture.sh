# shellcheck shell=bash
# Each way to show no picture is exit 3 with its reason, under either simulator.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

simulator=icarus

# One build has every fault, chosen by an input.
write_faulty() {
    cp "$ROOT/tests/sim/card.sv" .
    cat >faulty.sv <<'END'
module faulty (input clk, rst, input [3:0] fault, output [24:1] rgb, output hs, vs, blank);
  wire h, v, b;
  logic [7:0] memory[0:0];
  int cycle = 0;
  card card (.clk(clk && !(fault == 7 && cycle == 250)), .rst(rst || fault == 1), .tint(8'd0), .wide(72'd0), .rgb,
             .hs(h), .vs(v), .blank(b));
  assign hs = fault == 2 ? 1'b1 : fault == 3 ? 1'bx : fault == 6 ? v : h;
  assign vs = fault == 4 ? 1'b1 : fault == 5 ? 1'bx : fault == 6 ? h : v;
  assign blank = b;
  always @(negedge clk) cycle <= cycle + 1;
  always @(posedge clk)
    if (cycle == 100)
      case (fault)
        8: $finish;
        9: $stop;
        10: $fatal(1, "gave up");
        11: $readmemh("absent.hex", memory);
      endcase
endmodule
END
}

# reason FAULT VIDEO_KEYS TEXT...
reason() {
    bench "$2" "\"inputs\": {\"fault\": $1}"
    sed -i 's/"card", "sources": \["card.sv"/"faulty", "sources": ["card.sv", "faulty.sv"/' bench.json
    expect 3 rendercli sim bench.json --simulator "$simulator" -o out
    said "${@:3}"
    [[ ! -e out/frame_0000.png ]] || fail "fault $1 gave a frame"
}

quick_reasons() {
    local unsized='"hsync": "hs", "vsync": "vs"'
    write_faulty
    reason 2 "$SYNCS" "hsync (hs) stayed high while vsync (vs) moved"
    reason 2 "$unsized" "hsync (hs) stayed high while vsync (vs) moved"
    reason 3 "$SYNCS" "hsync (hs) stayed $1"
    reason 6 "$SYNCS" "swapped?"
    reason 6 "$unsized" "swapped?"
    reason 6 '"enable": "~blank", "vsync": "vs"' "swapped?"
    reason 1 "$ENABLE" "enable (~blank) stayed high"
    reason 7 "$SYNCS" "lines of unequal length" "took 18 clocks"
    reason 8 "$SYNCS" "ended early" "\$finish"
    reason 9 "$SYNCS" "ended early"
    reason 10 "$SYNCS" "ended early" "gave up"
    reason 11 "$SYNCS" "memory file" "absent.hex"
    reason 0 '"enable": "de"' '"de"; its ports are clk, rst'
}

# These take the 3 million clocks, or the 15 seconds.
still_reasons() {
    write_faulty
    reason 1 "$SYNCS" "hsync (hs) stayed high for"
    reason 4 "$SYNCS" "vsync (vs) stayed high for"
    reason 5 "$SYNCS" "vsync (vs) stayed $1 for"
}

test_reasons_under_icarus() {
    quick_reasons unknown
}

slow_still_syncs_under_icarus() {
    still_reasons unknown
}

slow_reasons_under_verilator() {
    simulator=verilator
    quick_reasons low
    still_reasons low
}

slow_a_design_that_hangs_is_stopped_without_a_timeout() {
    bench "$SYNCS" '"defines": {"HANG": 1}'
    expect 3 rendercli sim bench.json
    said "no picture" "15 s"
}
