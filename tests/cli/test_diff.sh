# shellcheck shell=bash
# rendercli diff.
PICTURES=$ROOT/tests/cli/pictures

# flat FILE COLOUR [SIZE]: a picture of one colour.
flat() {
    echo "{\"level\": {\"rows\": [\".1\"], \"side_shade\": false, \"walls\": {\"1\": \"$2\"}},
           \"camera\": {\"position\": [0.9, 0.5, 0.5]}}" >flat.json
    expect 0 rendercli flat.json --size "${3:-4x2}" -o "$1"
}

# reported TEXT...: report.json, without its white space, holds each of these.
reported() {
    tr -d ' \t\n' <report.json >stdout
    said "$@"
}

test_colour_types_are_compared_by_their_pixels() {
    local name
    for name in rgb palette interlaced deep; do
        expect 0 rendercli diff "$PICTURES/rgb.png" "$PICTURES/$name.png"
        said '1 frame matches'
        expect 1 rendercli diff "$PICTURES/grey.png" "$PICTURES/$name.png"
        said 'first at (0, 0): expected #000000, actual #ff0000'
    done
    expect 1 rendercli diff "$PICTURES/rgb.png" "$PICTURES/alpha.png"
    grep -qE 'expected (#.{6})ff, actual \1' stderr || fail "$(cat stderr)"
}

test_limits_are_inclusive_and_never_excuse_a_size() {
    flat a.png '#102030' && flat b.png '#102032' && flat turned.png '#102030' 2x4
    local status other tolerance pixels text
    while read -r status other tolerance pixels text; do
        expect "$status" rendercli diff a.png "$other" --tolerance "$tolerance" --max-pixels "$pixels"
        said "$text"
    done <<END
1 b.png 0 0 b.png: 8 pixels differ, by up to 2; first at (0, 0): expected #102030, actual #102032
1 b.png 1 7 mismatch in 1 of 1 frame
0 b.png 2 0 matches (--tolerance 2
0 b.png 0 8 --max-pixels 8)
1 turned.png 255 99 expected 4x2, actual 2x4
2 b.png 256 0 from 0 to 255
2 b.png 0 -1 --max-pixels -1: expected an integer
END
}

test_folders_pair_frames_by_number_and_others_by_name() {
    local file
    for file in a/{frame_0007,frame_9,frame_10,frame_11,logo,.hidden}.png b/{frame_00007,logo,frame_12}.png; do
        flat "$file" '#f00'
    done
    flat b/frame_09.png '#00f' && flat b/frame_10.png '#f00' 3x3
    mkdir b/folder.png && touch b/notes.txt
    expect 1 rendercli diff a b -j 4 -o marks --json report.json
    said 'mismatch in 4 of 6 frames: 1 with differing pixels, 1 of another size, 1 missing, 1 extra'
    equal frame_09.png "$(ls marks)"
    reported '{"version":1,"status":"mismatch","frames":[{"name":"frame_00007.png","status":"match"' \
        '"frame_09.png","status":"mismatch","pixels":8,"unknown":0,"compared":8,"ignored":0' \
        '"first":{"x":0,"y":0,"expected":"#ff0000","actual":"#0000ff"},"cause":{"kind":"none"}' \
        '"frame_10.png","status":"size"' '"frame_11.png","status":"missing"' '"frame_12.png","status":"extra"'
    expect 0 rendercli diff a a --json report.json
    reported '{"version":1,"status":"match"'
}

test_bad_comparisons_are_refused_and_inputs_survive() {
    local text line arguments
    flat a/frame_0.png '#f00' && flat a/frame_1.png '#f00' && flat b/frame_0.png '#00f'
    flat twice/frame_1.png '#f00' && flat twice/frame_01.png '#f00'
    mkdir empty cut linked && head -c 40 a/frame_0.png >cut/frame_0.png
    ln -s ../a/frame_1.png linked/frame_0.png
    cksum a/* b/* >before
    while IFS='|' read -r text line; do
        read -ra arguments <<<"$line"
        expect 2 rendercli diff "${arguments[@]}"
        said "$text"
    done <<END
nothing to compare|empty empty
absent: cannot read|a absent
cut/frame_0.png: not a whole PNG|a cut
cut/frame_0.png: not a whole PNG|empty cut
b/frame_0.png: this is a file but a is a folder|a b/frame_0.png
are both frame 1|a twice
name a folder|a b -o one.png
go to a folder|a b -o -
is an input|a b -o b/
is an input|a b -o new/../a
is an input|a b -o linked
is an input|a b --json a/frame_1.png
is an input|a/frame_0.png b/frame_0.png -o a
is an input|a/frame_0.png b/frame_0.png -o ./b/frame_0.png
END
    equal "$(cat before)" "$(cksum a/* b/*)"
    expect 1 rendercli diff a empty
    said '2 missing'
}

test_one_pair_gets_one_picture_and_failed_writes_are_exit_3() {
    flat a.png '#f00' && flat b.png '#00f' && flat marked.png '#ff2020'
    expect 1 rendercli diff a.png b.png -o new/difference.png
    expect 0 rendercli diff marked.png new/difference.png
    expect 3 rendercli diff a.png b.png -o flat.json/marks
    expect 3 rendercli diff a.png a.png --json new
}

test_any_file_name_stays_text() {
    flat a/$'\xff"é\n.png' '#f00' && mkdir b
    expect 1 rendercli diff a b --json report.json
    equal 2 "$(wc -l <stderr)"
    reported $'"name":"\xef\xbf\xbd\\"é\\n.png"'
}

test_many_failures_are_shown_in_order_and_cut_short() {
    echo '{"keyframes": [{"frame": 0, "position": [0.9, 0.5, 0.5]}, {"frame": 999}]}' >camera.json
    local colour
    for colour in f00 00f; do
        flat one.png "#$colour"
        expect 0 rendercli flat.json -c camera.json --size 4x2 -o "$colour/"
    done
    expect 1 rendercli diff f00 00f -j 8 --json report.json
    said 'mismatch in 1000 of 1000 frames'
    equal 102 "$(wc -l <stderr)"
    equal "$(printf 'frame_%04d.png\n' {0..99})" "$(head -n 100 stderr | cut -d: -f1)"
    equal 1000 "$(grep -c '"first"' report.json)"
}
