# shellcheck shell=bash
# rendercli init: the bench that it writes, and the picture that this gives.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

# wrap PORTS BODY [PARAMETERS]: top.sv, which has card.sv's pins as c, r, color, h, v and off.
wrap() {
    cp "$ROOT/tests/sim/card.sv" .
    cat >top.sv <<END
module top ($1);
  wire c, r, h, v, off;
  wire [23:0] color;
  card #(${3:-}) card (.clk(c), .rst(r), .tint(8'd0), .wide(72'd0), .rgb(color), .hs(h), .vs(v), .blank(off));
  $2
endmodule
END
}

VGA='.WIDTH(640), .H_FRONT(16), .H_SYNC(96), .H_BACK(48), .HEIGHT(480), .V_FRONT(10), .V_BACK(33)'
PLAIN='input clk, rst, output [23:0] rgb, output de'
PLAIN_BODY='assign {c, r, rgb, de} = {clk, rst, color, ~off};'

# draft [ARGUMENT...]: writes a new t/bench.json.
draft() {
    rm -rf t
    expect 0 rendercli init t --top top --simulator icarus "${@:-top.sv}"
}

# has TEXT...: the bench holds each, wherever its lines break.
has() {
    local text bench
    bench=$(tr -s ' \n' ' ' <t/bench.json)
    for text; do
        [[ $bench == *"$text"* ]] || fail "no $text in: $bench"
    done
}

gives_the_card() {
    expect 0 rendercli sim t/bench.json -o -
    cards "${BLUE:-0}" | cmp - stdout || fail "not the card: $(cat t/bench.json)"
}

test_init_measures_an_enabled_picture() {
    wrap "$PLAIN" "$PLAIN_BODY"
    draft
    said "rendercli sim t/bench.json -o t/out/"
    has '"sources": ["../top.sv", "../card.sv"]' '"size": [8, 6]'
    gives_the_card
}

test_init_takes_all_between_unusual_syncs() {
    wrap 'input clk, rst, output [23:0] rgb, output hsync, vsync' \
        "assign {c, r, rgb, hsync, vsync} = {clk, rst, color, h, v};" '.POSITIVE(1)'
    draft
    has '"size": [14, 9], "back_porch": [0, 1]'
    expect 0 rendercli sim t/bench.json
    sed -i 's/\[14, 9\]/[8, 6]/; s/\[0, 1\]/[4, 3]/' t/bench.json
    BLUE=1 gives_the_card
}

test_init_finds_a_divided_clock() {
    wrap 'input CLK100MHZ, CPU_RESETN, output [3:0] VGA_R, VGA_G, VGA_B, output VGA_HS, VGA_VS' \
        'assign {c, r, VGA_HS, VGA_VS} = {CLK100MHZ, ~CPU_RESETN, h, v};' "$VGA, .CLOCKS(4)"
    draft
    has '"clock": "CLK100MHZ"' '{"port": "CPU_RESETN", "active": 0}' \
        '{"red": "VGA_R", "green": "VGA_G", "blue": "VGA_B", "hsync": "VGA_HS", "vsync": "VGA_VS", "clocks_per_pixel": 4}'
}

test_init_knows_the_presets() {
    wrap 'input [7:0] ui_in, uio_in, output [7:0] uo_out, uio_out, uio_oe, input ena, clk, rst_n' \
        "assign {c, r, uo_out} = {clk, ~(rst_n & ena), h, 3'd0, v, 3'd0};" "$VGA"
    draft
    has '"preset": "tinyvga", "inputs": {"ui_in": 0, "uio_in": 0}, "frames"'
    ! grep -q trial stdout || fail "$(cat stdout)"

    local reset
    for reset in sim_rst rst_pix; do
        wrap "input clk_pix, $reset, output sdl_de, output [7:0] sdl_r, sdl_g, sdl_b" \
            "assign {c, r, sdl_r, sdl_g, sdl_b, sdl_de} = {clk_pix, $reset, color, ~off};"
        draft
        has '"preset": "projf-sdl"'
        gives_the_card
    done
}

test_init_knows_usual_names() {
    wrap 'input i_Clk, i_rst_n, en, cs_n, input [1:0] mode, output [7:0] vgaRed, o_VGA_Grn, blue_o, output blank' \
        'assign {c, r, vgaRed, o_VGA_Grn, blue_o, blank} = {i_Clk, ~(i_rst_n & en & cs_n), color, off};'
    draft
    has '"inputs": {"en": 1, "cs_n": 1, "mode": 0}' '"enable": "~blank"'
    gives_the_card

    wrap 'input clock, reset, output r0, r1, g0, g1, b0, b1, h_sync, v_sync, hblank, vblank' \
        'assign {c, r, hblank, vblank} = {clock, reset, off, off};'
    draft
    has '"red": "{r1, r0}"' '"blue": "{b1, b0}"' '"hsync": "h_sync"' '"enable": "!{hblank, vblank}"'
}

test_init_splits_packed_colours() {
    local port wanted
    while IFS='|' read -r port wanted; do
        wrap "input clk, rst, output $port, output de" 'assign {c, r, de} = {clk, rst, ~off};'
        draft
        has "$wanted"
    done <<'END'
[2:0] rgb|"red": "rgb[2]", "green": "rgb[1]", "blue": "rgb[0]"
[6:1] bgr|"red": "bgr[2:1]", "green": "bgr[4:3]", "blue": "bgr[6:5]"
[7:0] o_rgb|"red": "o_rgb[7:5]", "green": "o_rgb[4:2]", "blue": "o_rgb[1:0]"
[15:0] pixel|"red": "pixel[15:11]", "green": "pixel[10:5]", "blue": "pixel[4:0]"
END
}

test_init_finds_the_level_of_a_reset() {
    wrap "$PLAIN" 'assign {c, r, rgb, de} = {clk, ~rst, color, ~off};'
    draft
    said "runs only if rst is active low"
    gives_the_card
}

test_init_says_what_it_cannot_tell() {
    wrap 'input tick, output [4:0] pins' ''
    draft
    said 'which port is the clock' 'Its outputs: pins[4:0]' 'Fill in each "?"'
    expect 2 rendercli sim t/bench.json
    said '"?"'

    wrap "$PLAIN" "assign {c, r, rgb, de} = {clk, rst, color, ~off & 1'bx};"
    draft
    said "unknown (X)"
}

# An old-style header, a parameter, a macro of the user's, an include, a borrowed macro and a memory file.
test_init_gathers_a_scattered_design() {
    mkdir -p "my rtl" "it's/include" data
    cp "$ROOT/tests/sim/card.sv" "it's/"
    echo '`define BITS 8' >"it's/include/bits.vh"
    echo 2a >data/tint.hex
    cat >"my rtl/a pass.v" <<'END'
`define TOP_BIT (`BITS - 1)
module pass (input [`TOP_BIT:0] a, output [`TOP_BIT:0] b); assign b = a; endmodule
END
    cat >"my rtl/top.v" <<'END'
`include "bits.vh"
// module card is elsewhere; `include "nothing.vh"
module top (clk, reset, red, green, blue, blank);
  parameter WIDTH = `WIDE;
  input clk, reset;
  output [WIDTH-1:0] red, green, blue;
  output blank;
  wire [7:0] inner;
  card #(.MEMORY("tint.hex")) card (.clk(clk), .rst(reset), .tint(8'd0), .wide(72'd0),
                                    .rgb({red, green, inner}), .blank(blank));
  pass pass (inner, blue);
endmodule
END
    draft -D WIDE=8 "my rtl"/*.v
    has '["../my rtl/top.v", "../it'\''s/card.sv", "../my rtl/a pass.v"]' '"directory": "../data"' '{"WIDE": "8"}'
    BLUE=42 gives_the_card
}

test_init_leaves_out_files_that_do_not_compile() {
    wrap "$PLAIN" "$PLAIN_BODY"
    echo 'module old_bench; top dut (; endmodule' >old.v
    draft old.v top.sv card.sv
    said "left out"
    has '"sources": ["../top.sv", "../card.sv"]'
    gives_the_card
}

test_init_refuses_bad_input_and_keeps_files() {
    wrap "$PLAIN" "$PLAIN_BODY"
    expect 2 rendercli init t top.sv
    said "top module"
    expect 2 rendercli init t --top top
    expect 2 rendercli init t --top top missing.v
    said "missing.v: cannot read"
    expect 2 rendercli init t --top 'a;b' top.sv
    expect 2 rendercli init t --top top -D 1x top.sv
    expect 2 rendercli init --top top card.sv top.sv
    said "card.sv: is not a folder"
    expect 3 rendercli init t --top other --simulator icarus top.sv
    said other
    [[ ! -e t ]] || fail "a refusal wrote something"

    mkdir t
    echo mine >t/bench.json
    expect 2 rendercli init t --top top top.sv
    said "exists already"
    expect 2 rendercli init t
    said "exists already"
    equal "bench.json mine" "$(ls -A t) $(cat t/bench.json)"
}

slow_init_turns_to_verilator() {
    wrap "$PLAIN" "reg started; always @(posedge clk) if (!started) started <= 1;
                   assign {c, r, rgb, de} = {clk, rst, color, ~off & started};"
    expect 0 rendercli init t --top top top.sv
    said "--simulator verilator" "has no reset"
    expect 0 rendercli sim t/bench.json --simulator verilator
}

test_init_writes_a_starter() {
    expect 0 rendercli init "my starter"
    said "rendercli test 'my starter/suite.json'"
    diff -r -x golden "$ROOT/scenes/starter" "my starter"
    expect 0 rendercli test "my starter/suite.json"
    said "2 passed, 0 failed"
    ! grep warning stderr || fail "the starter has a warning"
}

# shellcheck disable=SC2016 # the backticks are Markdown's
test_the_page_on_your_design_works() {
    local page=$ROOT/docs/guide/hardware.md line count=0
    mkdir src
    cp "$ROOT/scenes/starter/sunset.v" src/
    while read -r line; do
        expect "$([[ $line == *"exits with 1" ]] && echo 1 || echo 0)" bash -c "$line"
        count=$((count + 1))
    done < <(sed -n '/^```sh/,/^```/{/^```/!p}' "$page")
    equal 6 "$count"
    sed -n '/^```json/,/^```/{/^```/!p}' "$page" | diff - test/bench.json
}

test_init_shows_the_refusal_of_each_simulator() {
    echo 'module top (input clk, output v); assign v = ; endmodule' >top.v
    expect 3 rendercli init made --top top top.v
    said iverilog verilator "%Error" top.v:1
}

test_init_says_what_it_is_waiting_for() {
    printf '#!/bin/sh\n[ -e %s ] || { touch %s; sleep 2.5; }\nexec iverilog "$@"\n' "$PWD/slept"{,} >slow
    chmod +x slow
    IVERILOG=$PWD/slow expect 0 rendercli init made --top card "$ROOT/tests/sim/card.sv"
    grep -q 'icarus.*[0-9] s' stderr
}

test_init_slices_an_ascending_port_its_own_way() {
    echo 'module top (input clk, output de, output [0:5] rgb); endmodule' >top.v
    expect 0 rendercli init made --top top top.v --simulator icarus
    equal "rgb[0:1] rgb[2:3] rgb[4:5]" "$(jq -r '.video | "\(.red) \(.green) \(.blue)"' made/bench.json)"
}
