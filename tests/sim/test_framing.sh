# shellcheck shell=bash
# Pins become frames by the rules of docs/reference/video.md.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

test_card_passes_lint() {
    verilator --lint-only -Wall "$ROOT/tests/sim/card.sv"
}

test_syncs_of_either_polarity() {
    bench
    shows "1 2" --json report.json
    said_in_order 17x12 "front porch 2" "sync 3" "back porch 4" low "front porch 1" "sync 2" "back porch 3"
    grep -q '"total":.17' report.json
    bench "$SYNCS" '"parameters": {"POSITIVE": 1}'
    shows "1 2"
    said "active high"
}

test_frame_0_follows_the_first_whole_pulse() {
    local start
    for start in 6=1 7=2 8=2 9=2; do
        bench "$SYNCS" "\"parameters\": {\"START_Y\": ${start%=*}}"
        shows "${start#*=}" --frames 0
        bench "$ENABLE, \"vsync\": \"vs\"" "\"parameters\": {\"START_Y\": ${start%=*}}"
        shows "${start#*=}" --frames 0
    done
}

test_enable_alone_starts_at_reset() {
    bench "$ENABLE"
    shows "0 1"
}

test_color_delay() {
    local delay
    for delay in -2 -1 1 2; do
        bench "$SYNCS, \"color_delay\": $delay" "\"parameters\": {\"DELAY\": $delay}"
        shows "1 2"
        bench "$ENABLE, \"color_delay\": $delay" "\"parameters\": {\"DELAY\": $delay}"
        shows "0 1"
    done
}

test_slow_pixels_and_repeated_lines() {
    local slow='"clocks_per_pixel": 3, "lines_per_pixel": 2' design='"parameters": {"CLOCKS": 3, "REPEATS": 2}'
    bench "$SYNCS, $slow" "$design"
    shows "1 2"
    said '51x18; across: visible 24, front porch 6, sync 9, back porch 12' 'down: visible 12' # in clocks and lines
    bench "$ENABLE, $slow, \"sample_phase\": 2" "$design"
    shows "32 33"
    bench "$ENABLE, $slow, \"vsync\": \"vs\"" "$design"
    shows "1 2"
}

test_ready_picks_the_frames() {
    bench "$SYNCS, \"ready\": \"odd\"" '"changes": [{"frame": 1, "inputs": {"tint": 10}}]'
    shows "1 13"
}

test_changes_come_just_after_the_last_pixel() {
    local stimulus='"inputs": {"tint": 5}, "changes": [{"frame": 1, "inputs": {"tint": 20, "wide": -1}}]'
    bench "$SYNCS" "$stimulus"
    shows "6 23"
    shows "23" --frames 1
}

test_narrow_and_wide_channels() {
    bench "$SYNCS" '"inputs": {"tint": 1}'
    sed -i 's/"rgb\[8:1\]"/"rgb[2:1]"/; s/"rgb\[24:17\]"/"{rgb[24:17], ~odd, 1'"'"'b1}"/' bench.json
    shows "170 255"
}

test_memory_paths_start_in_the_directory() {
    mkdir 'dé "x"'
    echo 10 >'dé "x"/m.hex'
    bench "$SYNCS" '"directory": "dé \"x\"", "parameters": {"MEMORY": "m.hex"}'
    shows "17 18"
}

test_unknown_pixels() {
    bench
    expect 0 rendercli sim bench.json -o golden
    bench "$SYNCS" '"defines": {"UNRESET": 1}'
    expect 1 rendercli sim bench.json
    said "48 unknown"
    expect 1 rendercli sim bench.json --golden golden --tolerance 255
    bench "$SYNCS" '"defines": {"UNRESET": 1}, "unknown": "ignore"'
    expect 1 rendercli sim bench.json --golden golden --json report.json
    equal "48 0" "$(jq -r '.frames[0] | "\(.unknown) \(.compared)"' report.json)"
    bench "$SYNCS" '"defines": {"UNRESET": 1}, "unknown": "zero"'
    shows "0 0"
    bench "$SYNCS" '"defines": {"UNRESET": 1}, "initial": {"card.frame": 7}'
    shows "8 9"
}

test_other_timing_needs_a_size() {
    bench '"hsync": "hs", "vsync": "vs"'
    expect 3 rendercli sim bench.json
    said "no standard mode" "17x12"
    bench '"vsync": "vs", "enable": "~blank"'
    expect 3 rendercli sim bench.json
    said "no standard mode" "rendercli init"
}

# One build serves all of it, as framing and stimulus are no part of a build.
test_verilator_recognises_a_standard_mode() {
    local pins='"hsync": "hs", "vsync": "vs"' vga='"parameters": {"WIDTH": 640, "H_FRONT": 16, "H_SYNC": 96,
        "H_BACK": 48, "HEIGHT": 480, "V_FRONT": 10, "V_SYNC": 2, "V_BACK": 33}'
    own_cache
    bench "$pins, \"size\": [640, 480], \"back_porch\": [48, 33]" "$vga"
    expect 0 rendercli sim bench.json --simulator verilator -o golden
    bench "$pins" "$vga"
    expect 0 rendercli sim bench.json --simulator verilator --golden golden
    said "800x525"
    bench "$pins" "$vga, \"changes\": [{\"frame\": 1, \"inputs\": {\"wide\": -1}}]"
    expect 1 rendercli sim bench.json --simulator verilator --golden golden
    said "mismatch in 1 of 2" "frame_0001.png: 307200 pixels"
    equal 1 "$(cached_designs)"
}

slow_both_simulators_are_compared() {
    bench
    shows "1 2" --simulator both
    # shellcheck disable=SC2016 # the backticks are Verilog's
    sed -i 's/if (MEMORY == "") memory\[0\] = 0;/if (MEMORY == "") memory[0] = `ifdef VERILATOR 1 `else 0 `endif;/' card.sv
    expect 1 rendercli sim bench.json --simulator both
    said "verilator against icarus"
}

# Its enable is registered, so reset makes the first line a pixel longer.
slow_projf_preset_needs_no_size() {
    cat >sdl.sv <<'END'
module sdl (input clk_pix, sim_rst, output logic sdl_de, output logic [7:0] sdl_r, sdl_g, sdl_b);
  logic [9:0] x, y;
  always @(posedge clk_pix) begin
    x <= sim_rst || x == 799 ? 0 : x + 1;
    y <= sim_rst ? 0 : x != 799 ? y : y == 524 ? 0 : y + 1;
    {sdl_de, sdl_r, sdl_g, sdl_b} <= {x < 640 && y < 480, x[7:0], y[7:0], 8'd0};
  end
endmodule
END
    echo '{"top": "sdl", "sources": ["sdl.sv"], "preset": "projf-sdl", "frames": 2}' >bench.json
    expect 0 rendercli sim bench.json -o out
    said "800x525" "640x480"
    expect 0 rendercli diff out/frame_0000.png out/frame_0001.png
}
