# shellcheck shell=bash
# Modules that a bench leaves empty.
source "$ROOT/tests/sim/lib.sh"

STUBS='"SB_PLL40_CORE", "EHXPLLL", "ODDRX1F", "OBUFDS", "OBUF", "altera_pll", "described", "sized", "old_style"'

# board STUBS: writes bench.json, whose colours are read at the ports of stubs.
board() {
    cp "$ROOT"/tests/sim/{card,vendor_board}.sv .
    cat >vendor_clocks.vh <<'END'
wire slow, slower;
altera_pll #(.reference_clock_frequency("50.0 MHz"), .number_of_clocks(2)) intel (.outclk({slow, slower}), .refclk(clk));
END
    cat >bench.json <<END
{"top": "vendor_board", "sources": ["vendor_board.sv", "card.sv"], "reset": {"port": "rst"}, "stubs": [$1],
 "video": {"red": "described.in", "green": "sized.in", "blue": "old.a[7:0]", $ENABLE}}
END
}

test_vendor_blocks_under_both_simulators() {
    board "$STUBS"
    shows 0
    equal "" "$(grep -i warning stderr || true)"
    shows 0 --simulator verilator
    cmp vendor_board.sv "$ROOT/tests/sim/vendor_board.sv"
}

test_a_comma_may_follow_the_last_port_of_a_stub() {
    board "$STUBS"
    sed -i 's/.refclk(clk))/.refclk(clk), )/' vendor_clocks.vh
    shows 0
}

test_a_missing_module_is_named_under_both_simulators() {
    local simulator
    board "${STUBS/'"OBUFDS", '/}"
    for simulator in icarus verilator; do
        expect 3 rendercli sim bench.json --simulator "$simulator"
        said '"stubs": ["OBUFDS"]'
    done
}

test_a_stub_that_nothing_instantiates_is_named() {
    board "$STUBS, \"OBUFSD\", \"OBUF\""
    shows 0
    said OBUFSD
    equal 1 "$(grep -c instantiates stderr)"
}

test_the_top_cannot_be_a_stub() {
    board "$STUBS, \"vendor_board\""
    expect 2 rendercli sim bench.json
    said stubs
}

test_a_stub_drives_nothing() {
    board "$STUBS"
    sed -i 's/"described.in"/"taps"/' bench.json
    expect 1 rendercli sim bench.json
    said unknown
}

test_a_module_in_an_included_file_is_emptied_and_lines_stay() {
    board "$STUBS, \"deep\""
    mkdir parts
    echo '`include "parts/inner.vh"' >outer.vh
    cat >parts/inner.vh <<'END'
module deep (input wire a);
  SECRET secret (
    .a(a));
endmodule
module checked (input wire clk);
  deep deep (clk);
`ifdef COMPLAIN
  initial #500 $error("too late");
`endif
endmodule
END
    echo '`include "outer.vh"' >>card.sv
    sed -i 's/^  old_style old/  checked checked (clk);\n&/' vendor_board.sv
    shows 0
    cp parts/inner.vh before.vh
    expect 2 rendercli sim bench.json --json parts/inner.vh
    cmp before.vh parts/inner.vh
    sed -i 's/"stubs"/"defines": {"COMPLAIN": 1}, &/' bench.json
    expect 3 rendercli sim bench.json
    said parts/inner.vh:8
}

slow_stubs_are_part_of_the_verilator_cache_key() {
    board "$STUBS"
    sed -i 's/"old.a\[7:0\]"/"shade"/' bench.json
    sed -i 's/^  old_style old/  wire [7:0] shade;\n  nine nine (shade);\n&/' vendor_board.sv
    echo 'module nine (output wire [7:0] out); assign out = 9; endmodule' >>card.sv
    shows 9 --simulator verilator
    sed -i 's/"stubs": \[/&"nine", /' bench.json
    shows 0 --simulator verilator
}
