# shellcheck shell=bash source=tests/cli/png.sh
# rendercli diff.
source "$ROOT/tests/cli/png.sh"
PICTURES=$ROOT/tests/cli/pictures

# flat FILE COLOUR [SIZE]: a picture of one colour.
flat() {
    echo "{\"level\": {\"rows\": [\".1\"], \"side_shade\": false, \"walls\": {\"1\": \"$2\"}},
           \"camera\": {\"position\": [0.9, 0.5, 0.5]}}" >flat.json
    expect 0 rendercli flat.json --size "${3:-4x2}" -o "$1"
}

test_colour_types_are_compared_by_their_pixels() {
    local name
    for name in rgb palette interlaced deep; do
        expect 0 rendercli diff "$PICTURES/rgb.png" "$PICTURES/$name.png" --json report.json
        equal match "$(frames .status)"
        expect 1 rendercli diff "$PICTURES/grey.png" "$PICTURES/$name.png"
        said '(0, 0)' '#000000' '#ff0000'
    done
    expect 1 rendercli diff "$PICTURES/rgb.png" "$PICTURES/alpha.png" --json report.json
    equal true "$(frames '.first | .expected == .actual[:7] + "ff" and .expected != .actual')"
}

test_limits_are_inclusive_and_never_excuse_a_size() {
    flat a.png '#102030' && flat b.png '#102032' && flat turned.png '#102030' 2x4
    local status other tolerance pixels facts
    while read -r status other tolerance pixels facts; do
        expect "$status" rendercli diff a.png "$other" --tolerance "$tolerance" --max-pixels "$pixels" --json report.json
        equal "$facts" "$(frames '[.status, .pixels, .largest // .actual_size]')"
    done <<END
1 b.png 0 0 [mismatch,8,2]
1 b.png 1 7 [mismatch,8,2]
0 b.png 2 0 [match,0,null]
0 b.png 0 8 [match,8,null]
1 turned.png 255 99 [size,0,[2,4]]
END
    said turned.png 4x2 2x4
    expect 0 rendercli diff a.png b.png --tolerance 2 --max-pixels 3
    said '--tolerance 2' '--max-pixels 3'
    expect 2 rendercli diff a.png b.png --tolerance 256
    said --tolerance 255
    expect 2 rendercli diff a.png b.png --max-pixels -1
    said '--max-pixels -1'
}

test_folders_pair_frames_by_number_and_others_by_name() {
    local file
    for file in a/{frame_0007,frame_9,frame_10,frame_11,logo,.hidden}.png b/{frame_00007,logo,frame_12}.png; do
        flat "$file" '#f00'
    done
    flat b/frame_09.png '#00f' && flat b/frame_10.png '#f00' 3x3
    mkdir b/folder.png && touch b/notes.txt
    expect 1 rendercli diff a b -j 4 -o marks --json report.json
    said '4 of 6' '1 missing' '1 extra'
    equal 'marks/frame_09.png marks/frame_10.png' "$(echo marks/*)"
    equal '[1,"mismatch"]' "$(jq -c '[.version, .status]' report.json)"
    equal 'frame_00007.png frame_09.png frame_10.png frame_11.png frame_12.png logo.png' "$(frames .name)"
    equal 'match mismatch size missing extra match' "$(frames .status)"
    equal '[8,0,8,0,{x:0,y:0,expected:#ff0000,actual:#0000ff},{kind:none}]' \
        "$(frames 'select(.first) | [.pixels, .unknown, .compared, .ignored, .first, .cause]')"
    expect 0 rendercli diff a a --json report.json
    equal match "$(jq -r .status report.json)"
}

test_bad_comparisons_are_refused_and_inputs_survive() {
    local facts line texts arguments
    flat a/frame_0.png '#f00' && flat a/frame_1.png '#f00' && flat b/frame_0.png '#00f'
    flat twice/frame_1.png '#f00' && flat twice/frame_01.png '#f00'
    mkdir empty cut linked && head -c 40 a/frame_0.png >cut/frame_0.png
    ln -s ../a/frame_1.png linked/frame_0.png
    cksum a/* b/* >before
    while IFS='|' read -r facts line; do
        read -ra texts <<<"$facts"
        read -ra arguments <<<"$line"
        expect 2 rendercli diff "${arguments[@]}"
        said "${texts[@]}"
    done <<END
empty nothing|empty empty
absent read|a absent
cut/frame_0.png off|a cut
cut/frame_0.png off|empty cut
b/frame_0.png file folder|a b/frame_0.png
frame_1.png frame_01.png|a twice
one.png folder|a b -o one.png
folder|a b -o -
input|a b -o b/
input|a b -o new/../a
input|a b -o linked
input|a b --json a/frame_1.png
input|a/frame_0.png b/frame_0.png -o a
input|a/frame_0.png b/frame_0.png -o ./b/frame_0.png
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
    equal $'\xef\xbf\xbd"é\n.png' "$(jq -r '.frames[0].name' report.json)"
}

test_many_failures_are_shown_in_order_and_cut_short() {
    echo '{"keyframes": [{"frame": 0, "position": [0.9, 0.5, 0.5]}, {"frame": 999}]}' >camera.json
    local colour
    for colour in f00 00f; do
        flat one.png "#$colour"
        expect 0 rendercli flat.json -c camera.json --size 4x2 -o "$colour/"
    done
    expect 1 rendercli diff f00 00f -j 8 --json report.json
    said '1000 of 1000'
    equal 102 "$(wc -l <stderr)"
    equal "$(printf 'frame_%04d.png\n' {0..99})" "$(head -n 100 stderr | cut -d: -f1)"
    equal 1000 "$(grep -c '"first"' report.json)"
}

test_pictures_of_two_sizes_get_a_difference_picture_over_the_larger() {
    png wide.png "$(header 3 1 8 rgb)" "$(pixels '0c0c0c 0c0c0c 0c0c0c')"
    png tall.png "$(header 2 2 8 rgb)" "$(pixels '0c0c0c 000000' '0c0c0c 0c0c0c')"
    png wanted.png "$(header 3 2 8 rgb)" "$(pixels '040404 ff2020 ff2020' 'ff2020 ff2020 000000')"
    expect 1 rendercli diff wide.png tall.png -o marks.png --json report.json
    equal '[size,1]' "$(frames '[.status, .pixels_in_overlap]')"
    expect 0 rendercli diff wanted.png marks.png
    expect 1 rendercli diff tall.png wide.png -o marks/
    expect 0 rendercli diff wanted.png marks/wide.png
}
