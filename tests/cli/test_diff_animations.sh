# shellcheck shell=bash source=tests/cli/png.sh
# Every frame of an APNG counts.
source "$ROOT/tests/cli/png.sh"

# plain FILE DEPTH KIND WIDTH ROW...: an animation of one line, whose frames each replace the whole picture.
plain() {
    local chunks i rows=("${@:5}")
    chunks="$(header "$4" 1 "$2" "$3") $(animated ${#rows[@]}) $(control 0 "$4" 1) $(pixels "$5")"
    for ((i = 1; i < ${#rows[@]}; i++)); do
        chunks+="$(control $((2 * i - 1)) "$4" 1) $(frame_data $((2 * i)) "${rows[i]}")"
    done
    png "$1" "$chunks"
}

test_animations_that_share_only_their_first_frame_differ() {
    plain a.apng 8 grey 1 10 20 30 40
    plain b.apng 8 grey 1 10 20 20 77
    expect 1 rendercli diff a.apng b.apng --json report.json -o marks
    equal 'match match mismatch mismatch' "$(frames .status)"
    equal 'null null -1 null' "$(frames .cause.offset)"
    equal 'frame_0002.png frame_0003.png' "$(cd marks && echo *)"
    expect 1 rendercli diff a.apng <(cat b.apng) -o first.png
    cmp first.png marks/frame_0002.png
    plain a.apng 16 grey 1 1000 2000
    plain b.apng 16 grey 1 1000 2001
    expect 1 rendercli diff a.apng b.apng --json report.json
    equal 'null 1' "$(frames .largest16)"
}

test_frame_counts_must_agree() {
    plain short.apng 8 grey 1 10 20
    plain long.apng 8 grey 1 10 20 30
    line still.png 101010
    expect 1 rendercli diff long.apng short.apng --json report.json
    equal 'match match missing' "$(frames .status)"
    expect 1 rendercli diff still.png short.apng --json report.json
    equal 'match extra' "$(frames .status)"
}

test_frames_are_composed_as_a_viewer_shows_them() {
    local red=ff0000ff green=00ff00ff blue=0000ffff clear=00000000
    png composed.apng "$(header 3 1 8 rgba) $(animated 6) $(control 0 3 1) $(pixels "$red $red $red")" \
        "$(control 1 1 1 1 0 2 0) $(frame_data 2 $green)" \
        "$(control 3 2 1 1 0 0 1) $(frame_data 4 "$clear 0000ff80")" \
        "$(control 5 1 1 0 0 1 0) $(frame_data 6 $blue)" \
        "$(control 7 1 1 1 0 0 0) $(frame_data 8 12345600)" \
        "$(control 9 1 1 0 0 0 1) $(frame_data 10 00ff0040)"
    plain shown.apng 8 rgba 3 "$red $red $red" "$red $green $red" "$red $red 7f0080ff" "$blue $red 7f0080ff" \
        "$clear 12345600 7f0080ff" "00ff0040 12345600 7f0080ff"
    expect 0 rendercli diff shown.apng composed.apng --json report.json
    equal '3 3 3 3 3 3' "$(frames .compared)"
    png indexed.apng "$(header 3 1 8 palette) $(chunk PLTE '000000 ff0000 00ff00') $(chunk tRNS 00) $(animated 2)" \
        "$(control 0 3 1) $(pixels '01 01 01') $(control 1 2 1 0 0 0 1) $(frame_data 2 '00 02')"
    expect 1 rendercli diff shown.apng indexed.apng --json report.json
    equal 'match match missing missing missing missing' "$(frames .status)"
}

test_a_default_image_that_is_no_frame_is_compared_apart() {
    local grey
    for grey in 77 88; do
        png $grey.apng "$(header 1 1 8 grey) $(animated 2) $(pixels $grey)" \
            "$(control 0 1 1) $(frame_data 1 10) $(control 2 1 1) $(frame_data 3 20)"
    done
    plain plain.apng 8 grey 1 10 20
    expect 0 rendercli diff plain.apng 77.apng
    warned 1 'default image'
    expect 1 rendercli diff 77.apng 88.apng --json report.json
    equal 'frame_0000.png:match frame_0001.png:match default.png:mismatch' "$(frames '.name + ":" + .status')"
}

test_animations_in_folders_are_compared_or_said_to_be_skipped() {
    plain a/clip.png 8 grey 1 10 20 && plain b/clip.png 8 grey 1 10 21
    expect 1 rendercli diff a b --json report.json -o marks
    equal 'clip.png/frame_0000.png clip.png/frame_0001.png' "$(frames .name)"
    [[ -s marks/clip.png/frame_0001.png ]]
    mv a/clip.png a/clip.apng && mv b/clip.png b/clip.apng
    expect 1 rendercli diff a b
    line a/frame_0.png 000000 && line b/frame_0.png 000000
    expect 0 rendercli diff a b
    warned 2 a/clip.apng b/clip.apng
}

test_damaged_animations_are_refused() {
    local start second text chunks size
    start="$(control 0 1 1) $(pixels 10)" second="$(control 1 1 1) $(frame_data 2 20)"
    line still.png 101010
    while IFS='|' read -r text chunks; do
        png bad.png "$(header 1 1 8 grey) $chunks"
        expect 2 rendercli diff still.png bad.png
        said bad.png "$text"
    done <<END
more frames than the 1|$(animated 1) $start $second
2 of the 3|$(animated 3) $start $second
claims 0|$(animated 0) $start $second
no acTL|$start $second
no acTL|$start $(animated 2) $second
out of place|$(animated 1) $start $(frame_data 1 20)
sequence|$(animated 2) $start $(control 2 1 1) $(frame_data 3 20)
inside|$(animated 2) $start $(control 1 1 1 1 0) $(frame_data 2 20)
operation|$(animated 2) $start $(control 1 1 1 0 0 3) $(frame_data 2 20)
CRC|$(animated 2) $start ${second%????????}00000000
not a whole|$(animated 2) $start $(control 1 1 1)
END
    plain whole.png 8 grey 1 10 20
    for size in 1 12 20 50 70; do
        head -c -$size whole.png >bad.png
        expect 2 rendercli diff whole.png bad.png
        said bad.png 'cut off'
    done
    for start in still whole; do
        cat $start.png still.png >bad.png
        expect 2 rendercli diff $start.png bad.png
        said bad.png several
    done
}

test_an_animation_is_no_golden_of_one_frame() {
    echo '{"size": [1, 1], "level": {"rows": [".1"], "side_shade": false, "walls": {"1": "#101010"}},
           "camera": {"position": [0.9, 0.5, 0.5]}}' >scene.json
    echo '{"cases": [{"name": "a", "scene": "scene.json"}]}' >suite.json
    plain golden/a/frame_0000.png 8 grey 1 10
    expect 0 rendercli test suite.json
    plain golden/a/frame_0000.png 8 grey 1 10 20
    expect 2 rendercli test suite.json
    said frame_0000.png APNG
}
