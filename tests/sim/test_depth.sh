# shellcheck shell=bash
# Channels of more than 8 bits.

# ramp BITS [VIDEO_KEYS]: 4x2 pixels whose red counts up from the input `low`, with green and blue fixed.
ramp() {
    cat >ramp.v <<END
module ramp (input clk, input [3:0] low, output de, output [$1 - 1:0] r, output [4:0] g, output b);
  reg [2:0] x = 7;
  always @(posedge clk) x <= x + 1;
  assign de = x < 4, r = {1'b1, {$1 - 1{1'b0}}} + low + x, g = 5'b10011, b = 1;
endmodule
END
    echo "{\"top\": \"ramp\", \"sources\": [\"ramp.v\"], \"inputs\": {\"low\": 0},
           \"video\": {\"red\": \"r\", \"green\": \"g\", \"blue\": \"b\", \"enable\": \"de\", \"size\": [4, 2]${2:+, $2}}}" >bench.json
}

last_pixel() {
    tail -c "$1" stdout | od -An -tx1 | xargs
}

test_depth_16_repeats_every_channel_to_16_bits() {
    ramp 10 '"depth": 16'
    expect 0 rendercli sim bench.json -o - --strict
    equal "P6 4 2 65535" "$(head -n 3 stdout | xargs)"
    equal "80 e0 9c e7 ff ff" "$(last_pixel 6)"
    ramp 16 '"depth": 16'
    expect 0 rendercli sim bench.json -o - --strict
    equal "80 03 9c e7 ff ff" "$(last_pixel 6)"
    expect 0 rendercli sim bench.json -o - --full-raster
    equal "P6 8 2 65535" "$(head -n 3 stdout | xargs)"
    equal "80 07 9c e7 ff ff" "$(last_pixel 6)"
}

test_a_wrong_lowest_bit_fails_at_depth_16() {
    ramp 16 '"depth": 16'
    expect 0 rendercli sim bench.json -o golden
    expect 0 rendercli sim bench.json --golden golden --strict
    sed -i 's/"low": 0/"low": 1/' bench.json
    expect 1 rendercli sim bench.json --golden golden -o out --json report.json
    equal 8 "$(jq '.frames[0].pixels' report.json)"
    expect 1 rendercli diff golden out
    echo '{"cases": [{"name": "ramp", "bench": "bench.json"}]}' >suite.json
    rm -r golden
    expect 0 rendercli test suite.json --update
    expect 0 rendercli test suite.json --strict
    sed -i 's/"low": 1/"low": 0/' bench.json
    expect 1 rendercli test suite.json
}

test_cut_bits_draw_a_warning() {
    ramp 10
    expect 0 rendercli sim bench.json -o -
    said warning depth "10 bits"
    equal "80 9c ff" "$(last_pixel 3)"
    expect 1 rendercli sim bench.json --strict
    sed -i 's/"red": "r"/"red": "r[9:2]"/' bench.json
    expect 0 rendercli sim bench.json --strict
}

test_other_depths_are_refused() {
    ramp 10 '"depth": 10'
    expect 2 rendercli sim bench.json
    said video.depth 16
    ramp 17 '"depth": 16'
    expect 2 rendercli sim bench.json
    said video.red "17 bits"
}

test_init_keeps_wide_channels_whole() {
    ramp 12
    expect 0 rendercli init made --top ramp ramp.v
    equal "r 16" "$(jq -r '.video | "\(.red) \(.depth)"' made/bench.json)"
}
