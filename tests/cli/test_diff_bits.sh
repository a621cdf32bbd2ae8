# shellcheck shell=bash source=tests/cli/png.sh
# What diff can be told not to compare of a pixel: its low bits, and colour that does not show.
source "$ROOT/tests/cli/png.sh"

# ramps FILE MAXVAL RED GREEN BLUE: 8x8 pixels, whose channels are awk expressions of r, g and b from 0 to 63.
ramps() {
    awk "BEGIN { print \"P3 8 8 $2\"; for (i = 0; i < 64; i++) {
        r = i; g = i * 37 % 64; b = (i * 11 + 5) % 64; printf \"%d %d %d\\n\", $3, $4, $5 } }" >"$1"
}

cause() {
    frames '.cause | [.kind, .padded, .compare_bits]'
}

test_padding_is_named_with_the_bits_that_allow_it() {
    ramps pins.ppm 15 r%16 g%16 b%16 && ramps padded.ppm 255 r%16*16 g%16*16 b%16*16
    expect 1 rendercli diff padded.ppm pins.ppm --json report.json
    equal '[padding,expected,4]' "$(cause)"
    said '--bits 4'
    expect 1 rendercli diff pins.ppm padded.ppm --json report.json
    equal '[padding,actual,4]' "$(cause)"
    expect 0 rendercli diff padded.ppm pins.ppm --bits 4 --json report.json
    said '--bits 4'
    equal '[4,4,4]' "$(jq -c .bits report.json)"
    expect 1 rendercli diff padded.ppm pins.ppm --bits 5

    ramps scaled.ppm 255 'r%32*255/31+.5' 'g*255/63+.5' 'b%32*255/31+.5' && ramps padded.ppm 255 r%32*8 g*4 b%32*8
    expect 1 rendercli diff padded.ppm scaled.ppm --json report.json
    equal '[padding,expected,5,6,5]' "$(cause)"
    expect 0 rendercli diff padded.ppm scaled.ppm --bits 5,6,5

    ramps pins.ppm 3 r%4 g%4 b%4 && ramps padded.ppm 255 r%4*64+r%2*63 g%4*64+g%2*63 b%4*64+b%2*63
    expect 1 rendercli diff padded.ppm pins.ppm --json report.json
    equal '[padding,expected,2]' "$(cause)"

    ramps pins.ppm 1023 r*13 g*9 b*16 && ramps padded.ppm 65535 r*13*64 g*9*64 b*16*64
    expect 1 rendercli diff padded.ppm pins.ppm --json report.json
    equal '[padding,expected,10]' "$(cause)"
    expect 0 rendercli diff padded.ppm pins.ppm --bits 10
}

test_the_advice_on_bits_hides_no_other_fault() {
    ramps padded.ppm 255 r%16*16 g%16*16 b*4+1
    ramps blue.ppm 255 r%16*17 g%16*17 b*4+1 && ramps wrong.ppm 255 r%16*17 '(g+1)%16*17' b*4+1
    expect 1 rendercli diff padded.ppm blue.ppm --json report.json
    equal '[padding,expected,4,4,8]' "$(cause)"
    expect 1 rendercli diff padded.ppm wrong.ppm --json report.json
    equal false "$(frames '.cause.kind == "padding"')"
    expect 1 rendercli diff padded.ppm wrong.ppm --bits 4
}

test_bits_compares_the_top_bits_of_every_kind_of_picture() {
    png palette.png "$(header 1 1 8 palette)" "$(chunk PLTE f08000)" "$(pixels 00)"
    png deep.png "$(header 1 1 16 rgb)" "$(pixels 'f000 8fff 0000')"
    line near.png ff8f0f && line far.png ff7f00
    local file bits
    for file in palette.png deep.png; do
        expect 0 rendercli diff $file near.png --bits 4 --strict
        expect 1 rendercli diff $file far.png --bits 4 --json report.json
        equal '[#ff8800,#ff7700]' "$(frames '[.first.expected, .first.actual]')"
    done
    for bits in 0 17 4,4 4,4,4,4 four; do
        expect 2 rendercli diff near.png far.png --bits $bits
        said "--bits $bits"
    done
}

test_a_late_frame_is_still_named_under_bits() {
    echo P2 1 1 255 16 P2 1 1 255 32 P2 1 1 255 48 >padded.pgm && echo P2 1 1 15 1 P2 1 1 15 1 P2 1 1 15 2 >late.pgm
    expect 1 rendercli diff padded.pgm late.pgm --bits 4 --json report.json
    equal 'null -1 -1' "$(frames .cause.offset)"
}

test_rounding_gives_the_tolerance_that_allows_it() {
    ramps a.ppm 15 r%15 g%15 b%15 && ramps b.ppm 15 r%15+r%2 g%15+g%3%2 b%15+1
    expect 1 rendercli diff a.ppm b.ppm --json report.json
    equal '[rounding,17,0]' "$(frames '.cause | [.kind, .tolerance, .max_pixels]')"
    said '--tolerance 17'
    expect 0 rendercli diff a.ppm b.ppm --tolerance 17
}

test_hidden_colour_is_named_and_can_be_allowed() {
    png a.png "$(header 2 1 8 rgba)" "$(pixels 'ff000000 102030ff')"
    png hidden.png "$(header 2 1 8 rgba)" "$(pixels '00ff0000 102030ff')"
    png faint.png "$(header 2 1 8 rgba)" "$(pixels '00ff0001 102030ff')"
    png shown.png "$(header 2 1 8 rgba)" "$(pixels '00ff0000 102031ff')"
    expect 1 rendercli diff a.png hidden.png --json report.json
    equal hidden-color "$(frames .cause.kind)"
    said --ignore-hidden-color
    expect 0 rendercli diff a.png hidden.png --ignore-hidden-color --json report.json
    equal true "$(jq .ignore_hidden_color report.json)"
    expect 1 rendercli diff a.png faint.png --ignore-hidden-color --json report.json
    equal none "$(frames .cause.kind)"
    expect 1 rendercli diff a.png shown.png --ignore-hidden-color --json report.json
    equal '[1,1]' "$(frames '[.pixels, .first.x]')"
    png a.png "$(header 1 1 16 rgba)" "$(pixels 'ffff 0000 0000 0000')"
    png hidden.png "$(header 1 1 16 rgba)" "$(pixels '0000 0000 0001 0000')"
    expect 0 rendercli diff a.png hidden.png --ignore-hidden-color
}

test_shards_must_compare_in_the_same_way() {
    line a/frame_0.png 102030 && line a/frame_1.png 102030 && cp -r a b
    local flags
    expect 0 rendercli diff a b --bits 4 --shard 1/2 --json 1.json
    for flags in '--bits 5' '--bits 4 --raw 1x1:gray8' '--bits 4 --ignore-hidden-color'; do
        # shellcheck disable=SC2086 # several words
        expect 0 rendercli diff a b $flags --shard 2/2 --json 2.json
        expect 2 rendercli merge 1.json 2.json
    done
    expect 0 rendercli diff a b --bits 4,4,4 --shard 2/2 --json 2.json
    expect 0 rendercli merge 1.json 2.json
    said '--bits 4'
}
