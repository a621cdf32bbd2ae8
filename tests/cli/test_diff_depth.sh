# shellcheck shell=bash source=tests/cli/png.sh
# Pictures of 16 bits a channel.
source "$ROOT/tests/cli/png.sh"

test_low_bytes_count_in_every_kind_of_16_bit_picture() {
    local kind first second exact
    while read -r kind first second exact; do
        png a.png "$(header 2 1 16 "$kind")" "$(pixels "$first $first")"
        png b.png "$(header 2 1 16 "$kind")" "$(pixels "$first $second")"
        png interlaced.png "$(header 2 1 16 "$kind" 1)" "$(pixels "$first" "$second")"
        expect 1 rendercli diff a.png interlaced.png --json report.json
        equal "[1,1,3,1,$exact]" "$(frames '[.pixels, .largest, .largest16, .first.x, .first.actual16]')"
        expect 0 rendercli diff b.png interlaced.png --json report.json
        equal '[16,2]' "$(frames '[.depth, .compared]')"
    done <<END
grey 4040 4043 #404340434043
grey-alpha 40408080 40408083 #4040404040408083
rgb 101020203030 101020233030 #101020233030
rgba 101020203030ffff 101020203030fffc #101020203030fffc
END
}

test_tolerance_and_colours_stay_on_the_8_bit_scale() {
    png a.png "$(header 2 1 16 grey)" "$(pixels '1010 1010')"
    png b.png "$(header 2 1 16 grey)" "$(pixels '1212 1213')"
    expect 1 rendercli diff a.png b.png --tolerance 2 --json report.json -o marks.png
    equal '[1,3,515,#101010,#121212]' "$(frames '[.pixels, .largest, .largest16, .first.expected, .first.actual]')"
    line wanted.png 050505 ff2020
    expect 0 rendercli diff wanted.png marks.png
    expect 0 rendercli diff a.png b.png --tolerance 3
}

test_16_bits_against_8_warn_once_if_rounding_loses_anything() {
    local frame
    for frame in 0 1; do
        line narrow/frame_$frame.png 404040
        png exact/frame_$frame.png "$(header 1 1 16 grey)" "$(pixels 4040)"
        png finer/frame_$frame.png "$(header 1 1 16 grey)" "$(pixels 4041)"
    done
    expect 0 rendercli diff narrow exact
    warned 0
    expect 0 rendercli diff narrow finer
    warned 1 frame_0.png '16 bits'
    expect 0 rendercli diff finer narrow
    warned 1
}
