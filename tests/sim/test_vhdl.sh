# shellcheck shell=bash
# VHDL designs under GHDL.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

# card [JQ]: writes bench.json for vhdl/card.vhd, changed by that filter. Each source comes before those that it uses.
card() {
    [[ -e card.vhd ]] || cp "$ROOT"/tests/sim/vhdl/{card,counter,types}.vhd .
    jq "${1:-.}" >bench.json <<'END'
{"top": "card", "sources": ["card.vhd", "counter.vhd", "types.vhd"], "reset": {"port": "rst"}, "frames": 2,
 "video": {"red": "pixel.red", "green": "pixel.green", "blue": "pixel.blue", "enable": "de", "vsync": "vs",
           "size": [8, 6]}}
END
}

# faulty FAULT [JQ]
faulty() {
    card ".parameters.FAULT = \"$1\" | ${2:-.}"
}

# refused STATUS JQ FACT...
refused() {
    card "$2"
    expect "$1" rendercli sim bench.json
    said "${@:3}"
}

# `force` is a name only before VHDL-2008.
make_vhdl_93() {
    sed -i 's/\bidle\b/force/g' card.vhd
}

test_each_decoder_gives_in_vhdl_the_goldens_of_verilog() {
    cp -r "$ROOT/tests/compat/v1.1" released
    cp "$ROOT/tests/sim/vhdl/decoders.vhd" released
    sed -i -E 's/designs\.v/decoders.vhd/; s/"(in|out)\[/"data_\1[/g; s/, "simulator": "icarus"//' released/*.json
    expect 0 rendercli test released/suite.json --json report.json
    equal 519 "$(jq .counts.pixels_compared report.json)"
    sed -i 's/"cycle": 13/"cycle": 14/' released/painter.json
    expect 1 rendercli test released/suite.json painter
}

test_vhdl_generics_of_each_type_and_records_as_ports() {
    echo 64 >rom.txt
    card '.parameters = {one: true, Two: 1, BITS: 4, GAIN: 0.8, SPAN: "16 ns", NAME: "\"; --é", ROM: "rom.txt"} |
          .inputs["set.tint"] = 20 | .changes = [{frame: 1, inputs: {"SET.TINT": 30}}]'
    shows "123 134"
    said ghdl
    expect 2 rendercli sim bench.json --json rom.txt
    equal 64 "$(cat rom.txt)"
}

test_vhdl_93_as_editors_save_it_with_inner_signals() {
    card '.video.red = "chain[0].counter.value" | .video.green = "card.counts[1]" | .sources[1] = "My Counter.VHD"'
    make_vhdl_93
    { printf -- '-- caf\xe9 \x85\n' && tr '[:lower:]' '[:upper:]' <counter.vhd && printf '\x1a'; } | sed 's/$/\r/' >"My Counter.VHD"
    sed -i '1s/^/\xef\xbb\xbf-- \xe2\x80\x94 \xe4\xb8\x80\n/' types.vhd
    sed -i 's/entity video.counter/work.counter/' card.vhd
    shows "1 2"
    refused 3 '.inputs.blue = 1' blue VHDL-2008 card.vhd:
}

test_vhdl_libraries_tell_units_of_one_name_apart() {
    card
    sed 's/EXTRA : natural := 0/EXTRA : natural := 40/' types.vhd >other.vhd
    refused 3 '.sources += ["other.vhd"]' types.vhd:5 other.vhd:5 libraries
    card '.libraries.video = ["other.vhd", "counter.vhd"]'
    shows "41 42"
}

test_vhdl_unknown_values_fail_and_their_registers_are_named() {
    faulty unreset
    expect 1 rendercli sim bench.json --json report.json
    equal '[["card.chain[2].counter.value",true],["card.idle",false]]' \
        "$(jq -c '[.unknown_registers[] | [.path, .feeds_video]]' report.json)"
    faulty unreset '.initial["card.chain[2].counter.value"] = 7'
    shows "8 9"
    faulty weak
    shows "5 5"
}

slow_vhdl_unknown_values_of_other_kinds() {
    faulty unfilled
    expect 1 rendercli sim bench.json --json report.json
    equal card.memory "$(jq -r '.unknown_memories[].path' report.json)"
    for fault in undriven two_drivers; do
        faulty $fault
        expect 1 rendercli sim bench.json
        said "48 unknown"
    done
    faulty undriven '.unknown = "zero"'
    shows "0 0"
    faulty no_sync
    expect 3 rendercli sim bench.json
    said 'card.chain[1].counter.value'
}

test_vhdl_assertions_and_failed_checks_end_the_run() {
    faulty complains
    expect 3 rendercli sim bench.json
    said "clock 129" "a <complaint>" "card.vhd:$(grep -n complaint card.vhd | cut -d: -f1):"
    faulty complains '.assertions = "ignore"'
    shows "1 2"
    said_in_order warning "clock 129"
    faulty fails '.assertions = "ignore"'
    expect 3 rendercli sim bench.json
    said "a failure"
    faulty overflows
    expect 3 rendercli sim bench.json
    said "bound check" "card.vhd:$(grep -n 'small + 1' card.vhd | cut -d: -f1)"
}

test_vhdl_waveform_has_the_marked_pixel() {
    card
    expect 0 rendercli sim bench.json --frames 1 --pixel 5,3 --wave wave.vcd
    said "clock 291"
    local mark name code values=()
    mark=$(awk '/^\*/ {print $2}' wave.gtkw)
    for name in pin_cycle pin_red pin_green value; do
        code=$(awk -v name="$name" '$1 == "$var" && $5 ~ "^" name {print $4; exit}' wave.vcd)
        values+=($((2#$(CODE=$code awk -v mark="$mark" '/^#/ && substr($1, 2) + 0 > mark + 0 {exit}
            /^b/ && $2 "" == ENVIRON["CODE"] {value = substr($1, 2)} END {print value}' wave.vcd))))
    done
    equal "291 5 3 5" "${values[*]}"
}

test_vhdl_dump_from_ghdl_gives_the_live_frames() {
    card
    cat >tb.vhd <<'END'
library ieee;
use ieee.std_logic_1164.all;
use work.types.all;
entity tb is end;
architecture tb of tb is
  signal clk, rst : std_logic := '1';
  signal pixel : color;
  signal red, green, blue : level;
  signal de, vs : std_logic;
begin
  clk <= not clk after 5 ns;
  rst <= '0' after 32 ns;
  dut : entity work.card port map (clk, rst, (0, '0'), pixel, de, vs);
  red <= pixel.red; green <= pixel.green; blue <= pixel.blue;
end;
END
    ghdl -a --work=video types.vhd counter.vhd card.vhd tb.vhd
    ghdl --elab-run --work=video tb --stop-time=5us --vcd=tb.vcd --fst=tb.fst >/dev/null
    card '.video += {red: "red", green: "green", blue: "blue"}'
    shows "1 2" --dump tb.vcd --top tb
    shows "1 2" --dump tb.fst --top tb
    card '.video += {red: "small", green: "blue", blue: "blue"}'
    expect 3 rendercli sim bench.json --dump tb.fst --top tb.dut
    said small --vcd
}

test_what_ghdl_cannot_do_is_refused_by_name() {
    refused 2 '.defines.SIM = 1' defines
    refused 2 '.include = ["."]' include
    cp "$ROOT/tests/sim/card.sv" .
    refused 2 '.sources += ["card.sv"]' card.sv card.vhd
    refused 2 '.sources = ["card.sv"] | .libraries.video = ["types.vhd"]' libraries
    refused 2 '.sources = ["card.sv"] | .simulator = "ghdl"' Verilog ghdl
    refused 2 '.simulator = "both"' VHDL ghdl
    refused 3 '.top = "cart"' cart counter
    refused 3 '.top = "counter"' LAST parameters
    refused 3 '.parameters.WIDE = 1' WIDE WIDTH
    refused 2 '.parameters.WIDTH = 1.5' WIDTH
    refused 3 '.parameters.FAULT = "nine"' "generic FAULT"
    refused 3 '.parameters.ROM = "none.txt"' none.txt directory
    ! grep generic stderr || fail "blames a generic"
    refused 3 '.parameters.BITS = 256' BITS "8 bits"
    refused 2 '.inputs["set.tint"] = 100' "0 to 99"
    refused 3 '.video.red = "pixel.rod"' pixel.red
    refused 3 '.sources -= ["counter.vhd"]' '"stubs": ["counter"]'
    card
    expect 3 env GHDL=no-such-ghdl rendercli sim bench.json
    said "apt install ghdl"
    sed -i 's/value + 1/valve + 1/' counter.vhd
    refused 3 . counter.vhd:18 valve
}

test_vhdl_ports_and_signals_of_each_type() {
    cp "$ROOT/tests/sim/vhdl/kinds.vhd" .
    jq -n '{top: "kinds", sources: ["kinds.vhd"], inputs: {"words[1]": 5, "lanes[1].data": -2, state: 2, offset: -3},
            stream: {valid: "valid", size: [1, 1], depth: 16, red: "{nibbles[0], grid[1][2], lane}",
                     green: "{sum, fixed}", blue: "{chosen.inner, down[2].index, state_out, held}"}}' >bench.json
    expect 0 rendercli sim bench.json -o -
    equal " 59 fe fb 28 3a 2b" "$(tail -c 6 stdout | od -An -tx1)"
    said_in_order warning gain default
    said_in_order warning empty rtl
    sed -i 's/chosen.inner/cases.inner/' bench.json
    expect 3 rendercli sim bench.json
    said cases.inner "case generate"
}

# styles [JQ]: writes bench.json for vhdl/styles.vhd.
styles() {
    cp "$ROOT/tests/sim/vhdl/styles.vhd" .
    jq -n '{top: "styles", sources: ["styles.vhd"], stream: {valid: "valid", size: [4, 1], gray: "gray"}} | '"${1:-.}" >bench.json
}

# gives PIXELS [JQ]
gives() {
    styles "${2:-.}"
    expect 0 rendercli sim bench.json -o -
    equal "$1" "$(tail -c 12 stdout | od -An -tu1 -w3 -v | awk '{print $1}' | xargs)"
}

test_vhdl_matching_case_and_what_a_run_leaves_out() {
    gives "20 21 22 23"
    said_in_order warning bias first second
    said_in_order warning configuration with_first
    said_in_order warning enable default
    ! grep spare stderr || fail "warns of the default 'X'"
    gives "26 27 28 33" '.top = "with_first" | .parameters.BASE = "x\"1_0\"" | .inputs = {enable: 0, "set.mode": 1}'
    ! grep warning stderr || fail "warns of what the bench has chosen"
}

test_vhdl_assertion_after_an_unfinished_line_and_a_loop_end_the_run() {
    for trouble in "1 Größe" "2 combinational"; do
        styles ".parameters.TROUBLE = ${trouble% *}"
        expect 3 rendercli sim bench.json
        said "${trouble#* }"
    done
}

# Its pixel clock is that of a vendor's PLL, which has no source.
board() {
    card
    cat >board.vhd <<'END'
library ieee, unisim;
use ieee.std_logic_1164.all;
use unisim.vcomponents.all;
use work.types.all;
entity board is
  port (clk_50m : in std_logic; vga_r, vga_g, vga_b : out level; vga_de, vga_vs : out std_logic);
end;
architecture rtl of board is
  signal clk_pix, ready, rst : std_logic;
  signal pixel : color;
begin
  pll : PLLE2_BASE generic map (CLKIN1_PERIOD => 20.0) port map (CLKIN1 => clk_50m, CLKOUT0 => clk_pix, LOCKED => ready);
  rst <= not ready;
  card : entity work.card generic map (ROM => "data/rom.txt") port map (clk_pix, rst, (0, '0'), pixel, vga_de, vga_vs);
  vga_r <= pixel.red; vga_g <= pixel.green; vga_b <= pixel.blue;
end;
END
    mkdir -p project/data
    echo 9 >project/data/rom.txt
}

test_init_writes_a_bench_for_vhdl() {
    board
    rm bench.json
    echo 'entity tb is end;' >tb.vhd
    expect 0 rendercli init . --top board tb.vhd board.vhd card.vhd
    equal '[["board.vhd","card.vhd","counter.vhd","types.vhd"],["PLLE2_BASE"],"project","clk_pix","ready",[8,6]]' \
        "$(jq -c '[(.sources | sort), .stubs, .directory, .clock, .reset.port, .video.size]' bench.json)"
    shows 10
    expect 2 rendercli init other --top board -D SIM ./*.vhd
    said --define
}

test_init_feeds_a_vhdl_filter_pictures_of_the_size_in_its_generics() {
    expect 0 rendercli init . --top invert -P G_IMG_WIDTH=24 "$ROOT/tests/sim/vhdl/invert.vhd"
    equal '[24,12]' "$(jq -c .stream.size bench.json)"
    rendercli input/scene.json --frames 0 -o - | tail -c 864 | od -An -v -tu1 -w1 | awk '{print 255 - $1}' >inverted
    expect 0 rendercli sim bench.json -o -
    tail -c 864 stdout | od -An -v -tu1 -w1 | tr -d ' ' | cmp - inverted
}

slow_vhdl_clock_that_the_design_divides() {
    board
    sed -i "/pll :/c clk_pix <= not clk_pix when rising_edge(clk_50m); ready <= '0', '1' after 200 ns;" board.vhd
    sed -i "s/signal clk_pix, ready, rst : std_logic/& := '0'/" board.vhd
    card '.top = "board" | .sources += ["board.vhd"] | .directory = "project" | del(.reset) |
          .clock = "clk_pix" | .clocks.clk_50m = 50 |
          .video += {red: "vga_r", green: "vga_g", blue: "vga_b", enable: "vga_de", vsync: "vga_vs"}'
    shows "10 11"
    sed -i 's/not clk_pix when/clk_pix when/' board.vhd
    expect 3 rendercli sim bench.json
    said clk_pix "no edge"
}
