# shellcheck shell=bash source=tests/cli/png.sh
# Unknown pixels, from sim to diff.
source "$ROOT/tests/cli/png.sh"

# design RULE UNKNOWN_PIXELS [COLOUR]: bench.json, of two frames of 4x1 whose first pixels are X.
design() {
    cat >row.v <<END
module row(input clk, output de, output [23:0] rgb);
  reg [3:0] x = 0;
  always @(posedge clk) x <= x + 1;
  assign de = x >= 4 && x < 8;
  assign rgb = !de ? 0 : x < 4 + $2 ? 24'bx : 24'h${3:-102030};
endmodule
END
    echo "{\"top\": \"row\", \"sources\": [\"row.v\"], \"frames\": 2, \"unknown\": \"$1\", \"video\": {\"enable\": \"de\",
           \"size\": [4, 1], \"red\": \"rgb[23:16]\", \"green\": \"rgb[15:8]\", \"blue\": \"rgb[7:0]\"}}" >bench.json
}

# goldens RRGGBB...
goldens() {
    line golden/frame_0.png "$@"
    cp golden/frame_0.png golden/frame_1.png
}

test_a_mask_beside_the_actual_frame_fails_it() {
    design fail 1
    goldens ff00ff 102030 102030 102030
    expect 1 rendercli sim bench.json -o out/
    expect 1 rendercli diff golden out --json report.json --max-pixels 2
    equal '[1,3,unknown-pixels] [1,3,unknown-pixels]' "$(frames '[.unknown, .compared, .cause.kind]')"
    expect 1 rendercli diff golden/frame_0.png out/frame_0000.png
    mv out/frame_0001.unknown.png out/frame_1.unknown.png
    expect 1 rendercli diff golden out --json report.json
    equal 'mismatch mismatch' "$(frames .status)"
    expect 2 rendercli diff golden/frame_0.png out/frame_0000.png -o out/frame_0000.unknown.png
    line out/frame_1.unknown.png ffffff
    expect 2 rendercli diff golden out
    said out/frame_1.unknown.png 4x1
}

test_ignored_pixels_are_left_out_and_counted() {
    design ignore 1
    goldens 777777 102030 102030 102030
    expect 0 rendercli sim bench.json -o out/ --golden golden --json report.json
    equal '[1,1,3] [1,1,3]' "$(frames '[.unknown, .ignored, .compared]')"
    expect 0 rendercli diff golden out --json report.json
    equal '[1,1,3] [1,1,3]' "$(frames '[.unknown, .ignored, .compared]')"
    goldens 777777 102030 102030 102130
    expect 1 rendercli diff golden out --json report.json -o marks
    equal '[1,3,rounding] [1,3,rounding]' "$(frames '[.pixels, .first.x, .cause.kind]')"
    line wanted.png 2040a0 0a0a0a 0a0a0a ff2020
    expect 0 rendercli diff wanted.png marks/frame_0000.png
}

test_a_stale_mask_excuses_nothing() {
    design ignore 1
    goldens 777777 102030 102030 102030
    expect 0 rendercli sim bench.json -o out/
    line out/frame_0001.png 000000 102030 102030 102030
    expect 1 rendercli diff golden out --json report.json
    equal 'match mismatch' "$(frames .status)"
    warned 1 frame_0001.png stale
}

test_nothing_matches_a_golden_made_from_unknown_pixels() {
    design fail 4
    expect 1 rendercli sim bench.json -o golden/
    design fail 0 ff00ff
    expect 1 rendercli sim bench.json -o out/ --golden golden
    expect 1 rendercli diff golden out --max-pixels 4 --json report.json
    equal '[0,#xxxxxx] [0,#xxxxxx]' "$(frames '[.compared, .first.expected]')"
    warned 1 .unknown.png
    design fail 0
    expect 0 rendercli sim bench.json -o out/
    cp out/* golden
    expect 0 rendercli diff golden out
    warned 1 stale
}

test_a_frame_with_every_pixel_ignored_fails() {
    design ignore 4
    goldens ff00ff ff00ff ff00ff ff00ff
    local run arguments
    for run in 'sim bench.json -o out/' 'sim bench.json --golden golden' 'diff golden out'; do
        read -ra arguments <<<"$run"
        expect 1 rendercli "${arguments[@]}" --json report.json
        equal '[mismatch,4,4,0] [mismatch,4,4,0]' "$(frames '[.status, .unknown, .ignored, .compared]')"
    done
}

slow_every_pixel_ignored_fails_with_both_simulators() {
    design ignore 4
    expect 1 rendercli sim bench.json --simulator both --json report.json
    equal '[mismatch,4,0] [mismatch,4,0]' "$(frames '[.status, .unknown, .compared]')"
    design ignore 1
    expect 0 rendercli sim bench.json --simulator both --json report.json
    equal '[1,3] [1,3]' "$(frames '[.unknown, .compared]')"
}

test_outputs_that_have_no_masks_warn() {
    design ignore 1
    local output
    for output in a.apng -; do
        expect 0 rendercli sim bench.json -o "$output"
        warned 1 magenta
    done
}
