# shellcheck shell=bash
# Timing is measured, reported and checked.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

# reported TEXT...: report.json, without its white space, holds each.
reported() {
    tr -d ' \t\n' <report.json >stdout
    : >stderr
    said "$@"
}

test_the_report_holds_the_timing() {
    bench "$SYNCS" '"parameters": {"BLANKS": 1}'
    shows 1 --frames 0 --json report.json
    said_in_order colour 0 7 0 5
    reported '"horizontal":{"total":17,"visible":8,"front_porch":2,"sync":3,"back_porch":4,"polarity":"negative",' \
        '"vertical":{"total":12,"visible":6,"front_porch":1,"sync":2,"back_porch":3,"polarity":"negative",' \
        '"color_first":0,"color_last":7' '"warnings":[]'
}

test_stray_colour_gives_the_delay_that_fits() {
    local delay video
    for delay in -2 1; do
        for video in "$SYNCS" "$ENABLE"; do
            bench "$video" "\"parameters\": {\"BLANKS\": 1, \"DELAY\": $delay}, \"inputs\": {\"tint\": 1}"
            expect 0 rendercli sim bench.json --json report.json
            said_in_order warning "\"color_delay\": $delay"
            reported "\"fitting_color_delay\":$delay"
        done
    done
    bench "${SYNCS/4, 3/4, 2}" '"parameters": {"BLANKS": 1}'
    expect 0 rendercli sim bench.json
    said_in_order warning 1 6 '"back_porch": [4, 3]'
    bench
    shows "1 2"
    said_in_order black blanking
}

test_stated_timing_is_checked() {
    local timing='"timing": {"horizontal": {"total": 17, "polarity": "negative"}, "vertical": {"sync": 2}}'
    bench "$SYNCS" "$timing"
    expect 0 rendercli sim bench.json -o golden
    bench "$SYNCS" "$timing"', "parameters": {"POSITIVE": 1, "H_FRONT": 3}'
    expect 1 rendercli sim bench.json --golden golden --json report.json
    said_in_order horizontal.total 18 17
    said_in_order horizontal.polarity positive negative
    reported '{"version":1,"status":"mismatch",' '"differences":["timing.horizontal.total'
    bench "$ENABLE" '"timing": {"vertical": {"total": 12}}'
    shows 0 --frames 0
    bench "$SYNCS" '"timing": {"mode": "640x481@60"}'
    expect 2 rendercli sim bench.json
    said 640x480@60
}

slow_a_design_that_misses_its_mode_is_a_mismatch() {
    sed 's/x == 800 - 1/x == 800/; s/h_level = ~/h_level = /' "$ROOT/tests/sim/benches/tt_um_vga.v" >vga.v
    echo '{"top": "tt_um_vga", "sources": ["vga.v"], "preset": "tinyvga", "timing": {"mode": "640x480@60"}}' >bench.json
    expect 1 rendercli sim bench.json --simulator verilator
    said_in_order horizontal.total 801 800
    said_in_order horizontal.polarity positive
}

slow_a_mode_with_the_wrong_polarity_draws_a_warning() {
    sed 's/v_level = ~/v_level = /' "$ROOT/tests/sim/benches/tt_um_vga.v" >tt_um_vga.v
    cp "$ROOT/tests/sim/benches/tt_um_vga.json" .
    expect 0 rendercli sim tt_um_vga.json --simulator verilator --json report.json
    said_in_order warning vsync high 640x480@60 low
    reported '"mode":"640x480@60"'
}

test_a_dead_hsync_beside_enable_draws_a_warning() {
    bench "$ENABLE, \"hsync\": \"third\""
    shows "0 1"
    said_in_order warning hsync pulse
}

# rasters BLUE...: cards with their blanking, as a PPM stream.
rasters() {
    local blue x y h v pixel
    for blue; do
        printf 'P6\n17 12\n255\n'
        for y in {0..11}; do
            for x in {0..16}; do
                h=$((x >= 10 && x < 13)) v=$((y >= 7 && y < 9))
                printf -v pixel '\\x%02x' 32 $((h ? 128 : 32)) $((v ? 160 : 32))
                ((x >= 8 || y >= 6)) || printf -v pixel '\\x%02x' "$x" "$y" "$blue"
                printf %b "$pixel"
            done
        done
    done
}

test_full_raster() {
    bench "$SYNCS" '"parameters": {"BLANKS": 1}, "changes": [{"frame": 1, "inputs": {"tint": 5}}]'
    expect 0 rendercli sim bench.json --full-raster -o -
    rasters 1 7 | cmp - stdout
    bench "$ENABLE"', "hsync": "hs", "vsync": "vs", "clocks_per_pixel": 2, "color_delay": -1' \
        '"parameters": {"BLANKS": 1, "POSITIVE": 1, "CLOCKS": 2, "DELAY": -1}'
    expect 0 rendercli sim bench.json --full-raster -o -
    rasters 1 2 | cmp - stdout
}

# 200 of these frames would take 180 MB, and their samples 670 MB.
slow_memory_does_not_grow_with_the_frames() {
    cp "$ROOT/tests/sim/benches/tt_um_vga.v" .
    echo '{"top": "tt_um_vga", "sources": ["tt_um_vga.v"], "preset": "tinyvga", "frames": 200}' >bench.json
    expect 0 rendercli sim bench.json --simulator verilator --frames 0
    (ulimit -d 100000 && expect 0 rendercli sim bench.json --simulator verilator -j 1 --full-raster -o out)
    equal 200 "$(find out -name '*.png' | wc -l)"
}

# unsteady STATUS FAULT [OTHER_KEYS [FLAG...]]
unsteady() {
    echo "{\"top\": \"unsteady\", \"sources\": [\"$ROOT/tests/sim/unsteady.sv\"], \"reset\": {\"port\": \"rst\"},
           \"inputs\": {\"fault\": $2}, \"frames\": 2, ${3:+$3,} \"video\": {\"red\": \"lit\", \"green\": \"lit\",
           \"blue\": \"lit\", \"hsync\": \"hs\", \"vsync\": \"vs\", \"enable\": \"de\"}}" >bench.json
    expect "$1" rendercli sim bench.json --simulator verilator --json report.json "${@:4}"
}

test_every_line_and_frame_is_checked_under_verilator() {
    local fault mode='"timing": {"mode": "640x480@60"}'
    local odd=("" "horizontal sync 52 0 20" "vertical total 519 1 null" "horizontal total 801 0 500" "horizontal total 1600 1 6"
        "horizontal total 7344 1 515" "vertical sync 3 0 null")
    unsteady 0 0 "$mode" --strict
    for fault in {1..6}; do
        unsteady 1 "$fault" "$mode"
        equal "${odd[fault]}" "$(jq -r '.timing.first_odd | "\(.axis) \(.figure) \(.value) \(.frame) \(.line)"' report.json)"
        said "clock $(jq .timing.first_odd.cycle report.json)"
    done
    unsteady 0 1
    said warning 52 96
    unsteady 0 3
    said warning 801 "line 500"
    unsteady 1 1 "" --strict
}

test_a_sync_that_goes_unknown_is_a_mismatch() {
    bench "$ENABLE"', "hsync": "hs"' '"parameters": {"BLANKS": 1}'
    sed -i "s/\^ {~POSITIVE,/^ {frame == 1 \&\& y == 7 \&\& x == 2 ? 1'bx : ~POSITIVE,/" card.sv
    expect 1 rendercli sim bench.json
    said hsync "clock $((10 + 17 * (12 + 7) + 2))"
}

test_surplus_lines_in_the_last_frame_fail() {
    bench "$ENABLE"', "vsync": "vs"' '"parameters": {"HEIGHT": 7}'
    expect 3 rendercli sim bench.json --frames 0
    said "6 lines" video.size
}
