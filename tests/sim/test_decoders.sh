# shellcheck shell=bash
# Pixel enables, TMDS, framebuffers and LCDs in the simulators, as they are and with a planted fault.

BENCHES=$ROOT/tests/sim/benches

# copy NAME [SED_SCRIPT [JQ_FILTER]]: makes bench.json of that design, with those changes.
copy() {
    NAME=$1
    sed -E "${2:-}" "$BENCHES/$1.v" >"$1.v"
    [[ -z ${2:-} ]] || ! cmp -s "$BENCHES/$1.v" "$1.v" || fail "changes nothing: $2"
    jq "${3:-.}" "$BENCHES/$1.json" >bench.json
}

# simulate STATUS [FLAG...]
simulate() {
    expect "$1" rendercli sim bench.json --golden "$BENCHES/$NAME" --json report.json "${@:2}"
}

# matches [FLAG...]
matches() {
    simulate 0 --strict "$@"
    equal 2 "$(jq '[.frames[] | select(.status == "match")] | length' report.json)"
}

# first_bad "X Y CYCLE": of frame 0, whose waveform is then written.
first_bad() {
    simulate 1 --wave bad.vcd
    equal "$1" "$(jq -r '.frames[0].first | "\(.x) \(.y) \(.cycle)"' report.json)"
    said "clock ${1##* }"
    grep -q enddefinitions bad.vcd
}

all_give_their_frames() {
    local name
    for name in pixel_enable tmds painter spi_lcd; do
        copy "$name"
        matches --simulator "$1"
    done
    copy painter "" '.framebuffer |= del(.x, .y) + {address: "address"}'
    matches --simulator "$1"
}

test_each_decoder_under_icarus() {
    all_give_their_frames icarus
}

slow_each_decoder_under_verilator() {
    all_give_their_frames verilator
}

# Reset takes 10 clocks, and two pixels take five.
test_a_signal_with_swapped_letters_is_offered() {
    copy two_clocks "" '.video.red = "video.rbg[23:16]"'
    simulate 3
    said_in_order video.rbg video.rgb
}

test_a_bad_pixel_behind_a_pixel_enable_has_its_real_clock() {
    copy pixel_enable 's/rgb = \{r, g, b\}/rgb = {r, g, b ^ {8{x == 8 \&\& y == 3}}}/'
    first_bad "8 3 $((10 + (74 * 54 + 74 * 3 + 8) * 5 / 2 + 1))"
}

test_swapped_tmds_colors_are_the_cause() {
    copy tmds "" '.video.tmds = ["ch0", "ch2", "ch1"] | .frames = 1'
    first_bad "0 0 $((10 + 74 * 54 + 1))"
    said swapped
}

test_a_tmds_encoder_that_does_not_balance_is_a_mismatch() {
    copy tmds 's/invert = balance == 0 .*/invert = !m[8];/'
    simulate 1
    said "TMDS channel" disparity
    equal 2 "$(jq '[.frames[] | select(.status == "match")] | length' report.json)"
}

# The first box starts at (8, 6), two clocks after `start`.
test_a_framebuffer_has_causes_and_cycles() {
    copy painter "" '.framebuffer.palette |= map("#" + .[5:7] + .[3:5] + .[1:3])'
    first_bad "8 6 21"
    said swapped
}

test_an_unknown_ink_is_traced_to_its_register() {
    copy painter 's/reg next;/reg next; reg [1:0] brush; always @(posedge clk) brush <= brush + 1;/; s/ink = n\[1:0\]/ink = brush/'
    simulate 1
    said painter.brush
}

# Fifteen bytes of set-up come before the pixels, and a byte takes 16 clocks.
test_an_lcd_has_causes_and_cycles() {
    copy spi_lcd 's/colour = \{r\[7:3\], g\[7:2\], b\[7:3\]\}/colour = {b[7:3], g[7:2], r[7:3]}/'
    first_bad "4 4 $((10 + 17 * 16 - 1))"
    said swapped
}

# A bit takes one clock. Data changes at the edge of the clock at which sck falls.
sck_as_fast_as_the_clock() {
    local fast="s/tick \\+ 4'd1/tick + 4'd2/; s/tick == 15/tick == 14/"
    copy spi_lcd "$fast; s/sck = tick\\[0\\]/sck = ~clk \\& ~rst/"
    matches --simulator "$1"
    copy spi_lcd "$fast; s/assign sck = tick\\[0\\], mosi = (.*), dc = word\\[8\\], cs_n = rst;/reg [2:0] out = 4; assign sck = clk, {cs_n, dc, mosi} = out; always @(negedge clk) out <= {rst, word[8], \\1};/"
    matches --simulator "$1"
}

test_sck_may_be_the_clock_under_icarus() {
    sck_as_fast_as_the_clock icarus
}

slow_sck_may_be_the_clock_under_verilator() {
    sck_as_fast_as_the_clock verilator
}

slow_a_design_that_stops_is_named() {
    copy painter "" 'del(.changes)'
    simulate 3
    said "(drawing)" "(done)"
    copy spi_lcd 's/    else begin/    else if (y < 6) begin/'
    simulate 3
    said "(sck)" 102 1887
    copy pixel_enable 's/ce_pix = .*;/ce_pix = 0;/'
    simulate 3
    said "(ce_pix)"
    copy tmds "" '.video.tmds |= reverse'
    simulate 3
    said "(ch2)" "blue, green, red"
}
