# shellcheck shell=bash
# Feeds and streams. relay.sv passes its pixels on, so the frames must be the pictures that were fed.

BENCHES=$ROOT/tests/sim/benches
EXAMPLE=$ROOT/scenes/outline
simulator=icarus

# relay [JQ_FILTER]: a bench that feeds the two pictures of in/, of 56x44.
relay() {
    [[ -e in ]] || cp -r "$BENCHES/stream_filter-in" in
    jq -n --arg source "$ROOT/tests/sim/relay.sv" '
        def side(p): {valid: "\(p)_valid", ready: "\(p)_ready", first: "\(p)_first", last: "\(p)_last",
                      red: "\(p)_data[23:16]", green: "\(p)_data[15:8]", blue: "\(p)_data[7:0]"};
        def stalls: (.feeds[0], .stream).stall = 0.3;
        def unmarked: del((.feeds[0], .stream) | .first, .last);
        def gray(bits): .parameters.BITS = bits | del((.feeds[0], .stream) | .red, .green, .blue)
            | .feeds[0].gray = "s_data" | .stream.gray = "m_data";
        def fault(kind; beat): .inputs = {fault: kind, at: beat};
        {top: "relay", sources: [$source], reset: {port: "rst"}, frames: 2,
         feeds: [side("s") + {pictures: "in"}], stream: (side("m") + {size: [56, 44]})} | '"${1:-.}" >bench.json
}

# run STATUS [FLAG...]
run() {
    expect "$1" rendercli sim bench.json --simulator "$simulator" --json report.json "${@:2}"
}

reported() {
    equal "$1" "$(jq -c "$2" report.json)"
}

# The channels of a PPM stream of 56x44 pictures, a pixel a line.
pixels() {
    split -b $((13 + 56 * 44 * 3)) --filter='tail -c +14' "$1" | od -An -v -tu1 -w3
}

acceptance_benches() {
    local name
    for name in stream_filter camera_filter; do
        expect 0 rendercli sim "$BENCHES/$name.json" --simulator "$1" --golden "$BENCHES/$name" --strict
    done
    expect 1 rendercli sim "$BENCHES/careless.json" --simulator "$1" --json report.json
    said m_tdata "clock 13"
    reported '"mismatch"' .status
}

test_stream_benches_under_icarus() {
    acceptance_benches icarus
}

slow_stream_benches_under_verilator() {
    acceptance_benches verilator
}

pixels_pass_whatever_the_stalls() {
    relay
    run 0 --golden in --strict
    reported '{"latency":1,"pixels_per_clock":1,"skipped":0}' .stream
    relay '.feeds[0].stall = 0.5'
    run 0 --golden in --strict
    reported true '.stream.pixels_per_clock | . > 0.47 and . < 0.53'
    relay '.stream.stall = 0.75'
    run 0 --golden in --strict
    reported true '.stream.pixels_per_clock | . > 0.23 and . < 0.27'
    relay 'stalls | .clocks.clk = 148.5'
    run 0 --golden in --strict
    mv report.json first.json
    run 0 --golden in
    reported "$(jq -c .stream first.json)" .stream
    relay 'stalls | .clocks.clk = 148.5 | .seed = 5'
    run 0 --golden in
    [[ $(jq -c .stream first.json) != "$(jq -c .stream report.json)" ]] || fail "the seed changes no stall"
}

breaches_are_named() {
    local at=$((56 * 3 + 7))
    relay 'stalls | fault(3; 0)'
    run 1
    said m_valid falls clock
    relay 'stalls | fault(4; 0)'
    run 1
    said "m_data[7:0]" changes clock
    relay "fault(5; $at)"
    run 1 --golden in
    said m_first "(7, 3)" "clock $((12 + at))"
    relay "fault(6; 55)"
    run 1 --golden in
    said m_last low "(55, 0)" "clock $((12 + 55))"
}

too_few_and_too_many_pixels() {
    relay 'unmarked | fault(1; 100)'
    run 3
    said m_valid "2463 of its 2464" "clock $((12 + 2 * 2464))"
    relay 'unmarked | fault(2; 4000)'
    run 1
    said m_valid "too many" "clock $((12 + 2 * 2464))"
    relay 'fault(7; 3000)'
    run 3
    said s_ready low "536 of its 2464"
}

test_pixels_pass_whatever_the_stalls() {
    pixels_pass_whatever_the_stalls
}

test_breaches_of_the_handshake_and_marks_are_named() {
    breaches_are_named
    relay 'fault(8; 9)'
    run 1
    said m_valid unknown "clock 21"
}

test_too_few_and_too_many_pixels() {
    too_few_and_too_many_pixels
}

test_streams_under_verilator() {
    simulator=verilator
    pixels_pass_whatever_the_stalls
    breaches_are_named
    too_few_and_too_many_pixels
}

test_the_causes_of_a_stream() {
    relay 'unmarked | fault(1; 1000) | .frames = 1'
    run 1 --golden in --frames 0 --wave w.vcd
    reported '["dropped-pixels",1013]' '.frames[0] | [.cause.kind, .first.cycle]'
    grep -q m_valid w.vcd
    relay 'unmarked | fault(2; 1000) | .frames = 1'
    run 1 --golden in --frames 0
    reported '"repeated-pixels"' '.frames[0].cause.kind'
    relay 'stalls | fault(9; 0)'
    run 1 --golden in
    reported '["stalls","stalls"]' '[.frames[].cause.kind]'
}

test_a_run_in_can_be_skipped() {
    echo '{"level": {"rows": ["111", "1.1", "111"], "walls": {"1": "#c04020"}}, "size": [8, 2]}' >scene.json
    relay '.frames = 2'
    expect 0 rendercli scene.json -o in/frame_0000.png
    cp "$BENCHES/stream_filter-in/frame_0000.png" in/frame_0002.png
    mkdir golden && cp in/frame_0001.png golden/frame_0000.png && cp in/frame_0002.png golden/frame_0001.png
    relay '.stream.first = "relay.late_first"'
    run 1
    said '"skip": 16'
    relay '.stream += {first: "relay.late_first", skip: 16}'
    run 0 --golden golden --strict
    reported 16 .stream.skipped
}

# It takes its channels from an array, in each clock in which it shows a pixel.
test_a_design_may_pull_its_pixels_under_verilator() {
    echo 'module sink (input clk, input [7:0] pixel[3], output de, output [23:0] rgb); int x = 0;
          always @(posedge clk) x <= (x + 1) % 60; assign de = x < 56, rgb = {pixel[0], pixel[1], pixel[2]}; endmodule' >sink.sv
    relay '{top: "sink", sources: ["sink.sv"], frames: 2, simulator: "verilator",
            feeds: [{pictures: "in", valid: "1\u0027b1", ready: "de", red: "pixel[0]", green: "pixel[1]", blue: "pixel[2]"}],
            video: {red: "rgb[23:16]", green: "rgb[15:8]", blue: "rgb[7:0]", enable: "de", size: [56, 44]}}'
    expect 0 rendercli sim bench.json --golden in --strict
    said verilator
}

test_the_flag_then_the_case_then_the_bench_names_the_simulator() {
    relay '.simulator = "verilator"'
    export VERILATOR=./none
    expect 3 rendercli sim bench.json
    expect 0 rendercli sim bench.json --simulator icarus
    mkdir golden && cp -r in golden/relay
    echo '{"cases": [{"name": "relay", "bench": "bench.json"}]}' >suite.json
    expect 3 rendercli test suite.json
    expect 0 rendercli test suite.json --simulator icarus
    echo '{"cases": [{"name": "relay", "bench": "bench.json", "simulator": "icarus"}]}' >suite.json
    expect 0 rendercli test suite.json
}

test_a_breach_has_a_waveform() {
    relay 'fault(5; 500)'
    run 1 --wave w.vcd
    said "clock 512" w.gtkw
    grep -q '^b1000000000 ' w.vcd
}

# shellcheck disable=SC2016 # these are awk programs
test_fed_channels_take_the_top_bits_the_luma_or_a_mosaic() {
    relay
    run 0 -o -
    pixels stdout >colors
    relay 'gray(8)'
    run 0 -o -
    diff <(awk '{ print int((299 * $1 + 587 * $2 + 114 * $3 + 500) / 1000) }' colors) <(pixels stdout | awk '{ print $2 }')
    relay 'gray(4) | .feeds[0].bayer = "grbg"'
    run 0 -o -
    diff <(awk '{ x = (NR - 1) % 2; y = int((NR - 1) / 56) % 2; print 17 * int((x == y ? $2 : x ? $1 : $3) / 16) }' colors) \
        <(pixels stdout | awk '{ print $1 }')
    relay '.feeds[0] += {red: "~s_data[7:0]", blue: "{s_data[19:16], s_data[23:20]}"}
           | .stream += {red: "~m_data[7:0]", blue: "{m_data[19:16], m_data[23:20]}"}'
    run 0 --golden in
}

test_pictures_of_16_bits_pass_whole() {
    relay 'gray(16) | .stream.depth = 16'
    run 0 -o deep
    relay 'gray(16) | .stream.depth = 16 | .feeds[0].pictures = "deep"'
    run 0 --golden deep --strict
    reported 16 '.frames[0].depth'
}

several_pixels_a_beat() {
    # 56 pixels do not fill their last beat of three.
    relay 'stalls | .parameters.BITS = 96 | (.feeds[0], .stream).pixels_per_beat = 3'
    run 0 --golden in --strict
    relay '.parameters.BITS = 96 | (.feeds[0], .stream) += {pixels_per_beat: 2, pixel_stride: 32}'
    run 0 --golden in --strict
    reported 2 .stream.pixels_per_clock
    relay '.parameters.BITS = 96 | (.feeds[0], .stream).pixels_per_beat = 2 | .feeds[0].pixel_stride = 32'
    run 1 --golden in
    relay '.parameters.BITS = 96 | .stream.pixels_per_beat = 5'
    run 3
    said m_data "96 bits" "5 pixels"
}

test_several_pixels_a_beat() {
    several_pixels_a_beat
}

slow_several_pixels_a_beat_under_verilator() {
    simulator=verilator
    several_pixels_a_beat
}

test_pictures_come_from_a_scene_an_animation_or_a_file() {
    echo '{"level": {"rows": ["111", "1.1", "111"], "walls": {"1": "#c04020"}}, "size": [56, 44],
           "camera": {"keyframes": [{"frame": 0, "position": [1.5, 0.5, 1.5]}, {"frame": 2, "yaw": 50}]}}' >scene.json
    expect 0 rendercli scene.json -o drawn
    expect 0 rendercli scene.json -o drawn.apng
    relay '.feeds[0].pictures = "scene.json" | .frames = 3'
    run 0 --golden drawn --strict
    run 2 -o - --json scene.json
    cp drawn/frame_0000.png drawn/frame_0003.png
    relay '.feeds[0] += {pictures: "drawn.apng", repeat: true} | .frames = 4'
    run 0 --golden drawn --strict
    relay '.feeds[0] += {pictures: "drawn/frame_0000.png", repeat: true} | .frames = 4'
    run 0 --golden drawn --frames 0,3
    run 2 -o drawn
    run 2 -o drawn/frame_0000.png --frames 1
}

# The decoder of rasters is the check on the camera's.
test_a_camera_feed_has_its_blanking_and_syncs() {
    echo 'module wires (input clk, href, hs, vs, input [7:0] raw); endmodule' >wires.v
    relay 'gray(8)'
    run 0 -o gray
    echo '{"top": "wires", "sources": ["wires.v"], "frames": 2,
           "feeds": [{"pictures": "gray", "gray": "raw", "valid": "href", "hsync": "hs", "vsync": "vs", "blanking": [6, 3], "repeat": true}],
           "video": {"gray": "raw", "enable": "href", "hsync": "hs", "vsync": "vs", "size": [56, 44]},
           "timing": {"horizontal": {"total": 62, "front_porch": 0, "sync": 1, "polarity": "positive"},
                      "vertical": {"total": 47, "front_porch": 0, "sync": 1, "back_porch": 2, "polarity": "positive"}}}' >bench.json
    run 0 --golden gray --strict
}

test_bad_feeds_and_streams() {
    local row
    for row in '2|feeds[0].pictures|.feeds[0].pictures = "none.png"' '2|gray|.feeds[0].gray = "s_data[7:0]"' \
        '2|blanking|.feeds[0].vsync = "at[0]"' '2|ready|del(.stream.ready) | .stream.stall = 0.5' '2|size|del(.stream.size)' \
        '2|twice|.feeds[0].first = "s_valid"' '2|feeds[0].ready|.feeds[0].ready = "m_ready"' '3|m_first|.feeds[0].first = "m_first"' \
        '2|stall|.stream += {ready: "s_ready", stall: 0.5}' '3|m_valid|.stream.valid = "m_vaild"' '2|timing|.timing.mode = "640x480@60"' \
        '2|framebuffer|del(.stream)'; do
        relay "${row#*|*|}"
        run "${row%%|*}"
        row=${row#*|}
        said "${row%%|*}"
    done
}

# shellcheck disable=SC2016 # this is an awk program
test_the_example_filter_draws_the_outlines_of_its_scene() {
    expect 0 rendercli test "$EXAMPLE/suite.json" --strict
    rendercli "$EXAMPLE/scene.json" --frames 0 -o - | tail -c +16 | od -An -v -tu1 -w3 | awk '
        function distance(a, b) { return a > b ? a - b : b - a }
        function sum(a, b, c) { return level[a] + 2 * level[b] + level[c] }
        { n = NR - 1; color[n] = $1 " " $2 " " $3; level[n] = $1 + 2 * $2 + $3; middle = n - 321
          across = distance(sum(middle - 321, middle - 1, middle + 319), sum(middle - 319, middle + 1, n))
          down = distance(sum(middle - 321, middle - 320, middle - 319), sum(middle + 319, middle + 320, n))
          print (n < 640 || n % 320 < 2 ? color[n] : across + down > 420 ? "16 16 24" : color[middle]) }' >expected
    jq -n --arg source "$ROOT/tests/sim/relay.sv" --arg golden "$EXAMPLE/golden/outline/frame_0000.png" '
        {top: "relay", sources: [$source], reset: {port: "rst"},
         feeds: [{pictures: $golden, valid: "s_valid", red: "s_data[23:16]", green: "s_data[15:8]", blue: "s_data[7:0]"}],
         stream: {valid: "m_valid", ready: "m_ready", red: "m_data[23:16]", green: "m_data[15:8]", blue: "m_data[7:0]", size: [320, 180]}}' >bench.json
    run 0 -o -
    tail -c +16 stdout | od -An -v -tu1 -w3 | awk '{ print $1, $2, $3 }' | cmp - expected
}

slow_memory_does_not_grow_with_the_frames_of_a_stream_under_verilator() {
    local frames peaks=()
    simulator=verilator
    for frames in 2 20 4000; do
        relay ".feeds[0].repeat = true | .frames = $frames"
        expect 0 /usr/bin/time -f %M -o peak rendercli sim bench.json --simulator verilator --frames $((frames - 1))
        peaks+=("$(cat peak)")
    done
    ((peaks[2] < peaks[1] + 4000)) || fail "peaks of ${peaks[*]} kB"
}
