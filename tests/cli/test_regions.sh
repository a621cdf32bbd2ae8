# shellcheck shell=bash source=tests/cli/png.sh
# --ignore and --mask, a case's "ignore" and "mask", and the causes of streams and filters.
source "$ROOT/tests/cli/png.sh"
# shellcheck source=tests/cli/suites.sh
source "$ROOT/tests/cli/suites.sh"

# design COLOUR [UNKNOWN_RULE]: bench.json, of two frames of 16x12. The colour may use x, y, n (the pixel's number)
# and `right`.
design() {
    cat >card.v <<END
module card(input clk, output de, output [23:0] rgb);
  reg [4:0] x = 0;
  reg [4:0] y = 31;
  reg [23:0] never_set;
  always @(posedge clk) {y, x} <= {y, x} + 1;
  always @(posedge clk) never_set <= never_set + 1;
  function [23:0] colour(input [23:0] i); colour = (i + 1) * (i + 77) * 24'h9e3779; endfunction
  wire [23:0] n = y * 16 + x, right = colour(n);
  assign de = x < 16 && y < 12;
  assign rgb = !de ? 0 : $1;
endmodule
END
    echo "{\"top\": \"card\", \"sources\": [\"card.v\"], \"frames\": 2, \"unknown\": \"${2:-fail}\", \"video\": {\"enable\": \"de\",
           \"size\": [16, 12], \"red\": \"rgb[23:16]\", \"green\": \"rgb[15:8]\", \"blue\": \"rgb[7:0]\"}}" >bench.json
}

# picture FILE COLOUR
picture() {
    design "$2"
    expect 0 rendercli sim bench.json --frames 0 -o "$1"
}

goldens() {
    design right
    expect 0 rendercli sim bench.json -o golden/card
}

rows() {
    line a.png 101010 202020 303030 404040
    line b.png 999999 202020 303030 999999
}

test_boxes_and_a_mask_add_up_and_hide_nothing_else() {
    rows
    line mask.png 000000 000000 000001 ffffff
    expect 1 rendercli diff a.png b.png --ignore 0,0,1x1 --json report.json -o marks.png --html report.html
    equal '[1,3,1,3]' "$(frames '[.pixels, .first.x, .ignored, .compared]')"
    line wanted.png 2040a0 0a0a0a 101010 ff2020
    expect 0 rendercli diff wanted.png marks.png
    expect 1 rendercli diff a.png b.png --mask mask.png
    expect 0 rendercli diff a.png b.png --ignore 0,0,1x1 --ignore '3, 0, 1X1'
    said '2 pixels compared, 2 left out'
    expect 0 rendercli diff a.png b.png --ignore 0,0,1x1 --ignore 3,0,1x1 --mask mask.png --json report.json
    equal '[3,1]' "$(frames '[.ignored, .compared]')"
}

test_a_box_is_clipped_and_one_outside_gets_a_warning() {
    rows
    expect 0 rendercli diff a.png b.png --ignore -5,-5,6x99999 --ignore 3,0,1000000000x1000000000 --json report.json
    equal 2 "$(frames .ignored)"
    warned 0
    mkdir a b && cp a.png a/frame_0.png && cp a.png a/frame_1.png && cp a/* b
    expect 0 rendercli diff a b --ignore 4,0,1x1 --ignore 0,-2,9x2
    warned 2 4,0,1x1 0,-2,9x2 4x1
    expect 1 rendercli diff a b --ignore 0,1,1x1 --strict
}

test_a_frame_with_nothing_left_fails() {
    rows
    cp a.png same.png
    expect 1 rendercli diff a.png same.png --ignore 0,0,2x1 --ignore 2,0,2x1 --json report.json
    equal '[mismatch,4,0]' "$(frames '[.status, .ignored, .compared]')"
    expect 1 rendercli diff a.png same.png --mask b.png
    room room.json 2
    suite '"name": "a", "scene": "room.json", "ignore": "0,0,9999x9999"'
    expect 1 rendercli test suite.json --update
    [[ ! -e golden/a/frame_0000.png ]] || fail "made a golden"
}

test_bad_boxes_and_masks_are_refused() {
    rows
    local box
    for box in 1,2 1,2,3 1,2,3,4 0,0,0x1 0,0,1x-1 0,0,1x1x 0,,1x1 0,0,1.5x1 99999999999999999999,0,1x1; do
        expect 2 rendercli diff a.png b.png --ignore "$box"
        said --ignore "$box"
    done
    line mask.png 000000 ffffff
    expect 2 rendercli diff a.png b.png --mask mask.png
    said mask.png 2x1 4x1
    expect 2 rendercli diff a.png b.png --mask absent.png
    said absent.png
    expect 2 rendercli diff a.png b.png --mask a.png --mask b.png
    line mask.png 000000 ffffff 000000 000000
    cp mask.png before.png
    expect 2 rendercli diff a.png b.png --mask mask.png -o mask.png
    cmp mask.png before.png
    room room.json 2
    for box in '"0,0"' '[[0, 0, 0, 1]]' '[[0, 0, 1]]' '[0, 0, 1]' '["0,0,1x1", 2, 3, 4]' 7; do
        suite "\"name\": \"a\", \"scene\": \"room.json\", \"ignore\": $box"
        expect 2 rendercli test suite.json --update
        said 'cases[0].ignore'
    done
    suite '"name": "a", "scene": "room.json", "mask": "mask.png"'
    expect 2 rendercli test suite.json --update
    said mask.png 4x1
    rm mask.png
    expect 2 rendercli check suite.json
    said 'cases[0].mask'
}

test_every_bit_of_16_counts_in_pictures_and_masks() {
    png a.png "$(header 2 1 16 grey)" "$(pixels '8000 8000')"
    png b.png "$(header 2 1 16 grey)" "$(pixels '8001 8000')"
    png first.png "$(header 2 1 16 grey)" "$(pixels '0001 0000')"
    expect 0 rendercli diff a.png b.png --mask first.png
    expect 1 rendercli diff a.png b.png --ignore 1,0,1x1
}

test_the_boxes_that_a_border_names_leave_it_out() {
    goldens
    design 'y < 2 || x == 15 ? 0 : right'
    expect 1 rendercli sim bench.json --golden golden/card -o out --json report.json
    equal '[border,2,0,0,1] [border,2,0,0,1]' "$(frames '.cause | [.kind, .top, .bottom, .left, .right]')"
    equal '0,0,16x2 15,0,1x12' "$(jq -r '.frames[0].cause.ignore | join(" ")' report.json)"
    expect 1 rendercli diff golden/card out
    said border '--ignore 0,0,16x2 --ignore 15,0,1x12'
    expect 0 rendercli sim bench.json --golden golden/card --ignore 0,0,16x2 --ignore 15,0,1x12 --json report.json
    equal '[42,150] [42,150]' "$(frames '[.ignored, .compared]')"

    picture mask.png "x == 15 ? 24'hff : 0"
    design 'y < 2 || x == 15 ? 0 : right'
    local keys
    for keys in '["0,0,16x2", [15, 0, 1, 12]]' '"0,0,16x2", "mask": "mask.png"' '[0, 0, 16, 2], "mask": "mask.png"'; do
        suite "\"name\": \"card\", \"bench\": \"bench.json\", \"ignore\": $keys"
        expect 0 rendercli test suite.json
        said 'card: 2 frames by sim, 84 pixels left out'
    done
    suite '"name": "card", "bench": "bench.json", "mask": "mask.png"'
    expect 1 rendercli test suite.json
    said '--ignore 0,0,16x2'
    expect 0 rendercli test suite.json --ignore 0,0,16x2
}

test_dropped_and_repeated_pixels_have_their_cycle() {
    goldens
    design 'n < 70 ? right : colour(n + (n < 100 ? 1 : 3))'
    expect 1 rendercli sim bench.json --golden golden/card -o out --json report.json
    equal '[dropped-pixels,3,2,6,4,true] [dropped-pixels,3,2,6,4,true]' \
        "$(frames '[(.cause | .kind, .dropped, .places, .x, .y), .cause.cycle == .first.cycle and .cause.cycle > 0]')"
    said '3 pixels are dropped' "(6, 4), cycle $(jq '.frames[0].cause.cycle' report.json), and"
    expect 1 rendercli diff golden/card out --json report.json
    equal '[3,null] [3,null]' "$(frames '.cause | [.dropped, .cycle]')"
    design 'n < 70 ? right : colour(n - 1)'
    suite '"name": "card", "bench": "bench.json"'
    expect 1 rendercli test suite.json --html report.html
    said '1 pixel is repeated at (6, 4)'
    grep -qF '"repeated-pixels":2' report.html || fail "the page does not count the cause"
}

test_ignored_pixels_never_force_an_update() {
    goldens
    suite '"name": "card", "bench": "bench.json", "ignore": "0,0,16x1"'
    local before
    before=$(state golden)
    design 'y == 0 ? 0 : right'
    expect 0 rendercli test suite.json --update
    equal "$before" "$(state golden)"
    design 'y <= 1 ? 0 : right'
    expect 0 rendercli test suite.json --update
    said '2 written'

    room room.json 2
    suite '"name": "card", "scene": "room.json", "size": [16, 12], "frames": 0'
    expect 0 rendercli test suite.json --update
    picture mask.png "n ? 24'hffffff : 24'h000001"
    expect 1 rendercli diff golden/card/frame_0000.png mask.png --json report.json
    picture golden/card/frame_0000.png "n ? 0 : 24'h$(frames '.first.expected[1:]')"
    picture mask.png "n ? 24'hffffff : 0"
    before=$(state golden)
    expect 0 rendercli test suite.json --mask mask.png --update
    equal "$before" "$(state golden)"
    expect 0 rendercli test suite.json --update
    said '1 written'
}

test_unknown_pixels_in_an_ignored_border_pass_and_make_goldens() {
    local rule
    for rule in fail ignore; do
        rm -rf golden
        design 'y == 0 ? never_set : right' "$rule"
        suite '"name": "card", "bench": "bench.json"'
        expect 1 rendercli test suite.json --update
        suite '"name": "card", "bench": "bench.json", "ignore": "0,0,16x1"'
        expect 0 rendercli test suite.json --update
        said '2 written'
        expect 0 rendercli test suite.json --update --strict
        said '0 goldens written'
        expect 0 rendercli test suite.json --strict
        never_said skipped
        expect 0 rendercli sim bench.json --golden golden/card -o out --ignore 0,0,16x1 --strict --json report.json
        equal '[16,16] [16,16]' "$(frames '[.unknown, .ignored]')"
    never_said never_set
        expect 0 rendercli diff golden/card out --ignore 0,0,16x1 --strict

        design 'y <= 1 ? never_set : ~right' "$rule"
        expect 1 rendercli test suite.json --update
        # The golden has no colour there, so not even the magenta that it shows can match.
        design "y == 0 ? 24'hff00ff : right"
        expect 1 rendercli sim bench.json --golden golden/card
    done
}

test_a_window_takes_its_part_of_a_whole_mask() {
    room room.json 2
    picture mask.png "x == 5 ? 24'hffffff : 0"
    local window=(sim room.json --frames 0 --engine trace --size 16x12 --window '4,2,3x2' --json report.json)
    expect 0 rendercli "${window[@]}" --mask mask.png --ignore 1,0,2x1
    equal '[3,3]' "$(frames '[.ignored, .compared]')"
    line mask.png ffffff
    expect 2 rendercli "${window[@]}" --mask mask.png
    said 1x1 3x2 16x12
}

test_shards_must_leave_out_the_same() {
    two_rooms
    line mask.png ffffff 000000 000000 000000
    rows
    mkdir a b && cp a.png a/frame_0.png && cp a.png a/frame_1.png && cp a/* b
    expect 0 rendercli diff a b --shard 1/2 --json 1.json --ignore 1,0,1x1 --ignore 2,0,1x1 --mask mask.png
    cp mask.png moved.png
    expect 0 rendercli diff a b --shard 2/2 --json 2.json --ignore 2,0,1x1 --ignore 1,0,1x1 --mask moved.png
    expect 0 rendercli merge 1.json 2.json
    said '6 left out'
    expect 0 rendercli diff a b --shard 2/2 --json 2.json --ignore 1,0,1x1 --mask mask.png
    expect 2 rendercli merge 1.json 2.json
    said '"ignore"'
    line mask.png 000000 ffffff 000000 000000
    expect 0 rendercli diff a b --shard 2/2 --json 2.json --ignore 1,0,1x1 --ignore 2,0,1x1 --mask mask.png
    expect 2 rendercli merge 1.json 2.json
    said '"mask"'

    suite '"name": "b", "scene": "room.json", "frames": "0,2", "size": [16, 12], "mask": "mask.png"'
    local shard
    for shard in 1 2; do
        picture mask.png "x == $shard ? 24'hffffff : 0"
        expect 0 rendercli test suite.json b --shard "$shard/2" --json "$shard.json"
    done
    expect 2 rendercli merge 1.json 2.json
    said '"inputs"'
}

slow_regions_apply_between_the_simulators() {
    design "y == 0 ? (never_set[0] === 1'bx ? 1 : 2) : right"
    expect 1 rendercli sim bench.json --simulator both
    expect 0 rendercli sim bench.json --simulator both --ignore 0,0,16x1 --json report.json
    equal '[16,176] [16,176]' "$(frames '[.ignored, .compared]')"
    expect 1 rendercli sim bench.json --simulator both --ignore 0,0,16x12 --json report.json
    equal 'mismatch mismatch' "$(frames .status)"
}
