# shellcheck shell=bash source=tests/cli/png.sh
# What diff takes from a folder, and what it says of the rest.
source "$ROOT/tests/cli/png.sh"

two_trees() {
    line a/top.png ff0000 && cp -r a b
    line a/deep/er/frame_1.png ff0000 && line a/deep/er/frame_2.png 00ff00
    line b/deep/er/frame_01.png ff0000 && line b/deep/er/frame_02.png ff0000
    line a/other/frame_1.png 0000ff && cp -r a/other b
}

test_pictures_in_subfolders_are_not_left_out_in_silence() {
    two_trees
    expect 0 rendercli diff a b
    warned 2 a/deep b/deep --recursive
    rm -r {a,b}/deep/er {a,b}/other
    touch a/deep/notes.txt
    expect 0 rendercli diff a b
    warned 0
}

test_recursive_pairs_frames_within_each_subfolder() {
    two_trees
    expect 1 rendercli diff a b --recursive -o marks --json report.json
    warned 0
    equal 'top.png deep/er/frame_01.png deep/er/frame_02.png other/frame_1.png' "$(frames .name)"
    equal 'null null -1 null' "$(frames .cause.offset)"
    equal marks/deep/er/frame_02.png "$(find marks -type f)"
    cp report.json whole.json
    expect 1 rendercli diff a b --recursive --shard 1/2 --json 1.json
    expect 0 rendercli diff a b --recursive --shard 2/2 --json 2.json
    expect 1 rendercli merge 2.json 1.json --json report.json
    equal "$(jq .frames whole.json)" "$(jq .frames report.json)"
    expect 2 rendercli diff a b --recursive -o b/deep/marks
    said b/deep/marks input
}

test_links_are_followed_unless_they_loop() {
    two_trees
    mv b/deep elsewhere && ln -s ../elsewhere b/deep
    ln -s .. a/other/back && ln -s .. b/up
    expect 1 rendercli diff a b --recursive --json report.json
    equal 'match match mismatch match' "$(frames .status)"
    warned 2 a/other/back b/up
    expect 0 rendercli diff a b
}

test_skipped_pictures_are_counted() {
    line a/frame_0.png ff0000 && cp -r a b
    touch b/{1.ppm,2.PGM,3.bmp,4.jpg,notes.txt,.hidden.png,frame_9.unknown.png}
    expect 0 rendercli diff a b
    warned 3 'b/1.ppm and 3 more' b/.hidden.png b/frame_9.unknown.png
}

test_comparisons_that_cannot_fail_warn() {
    line a/frame_0.png ff0000 ff0000 && line a/frame_1.png ff0000 ff0000 && cp -r a b
    expect 0 rendercli diff a b --tolerance 254 --max-pixels 1
    warned 0
    expect 0 rendercli diff a b --tolerance 255
    warned 1 --tolerance
    expect 0 rendercli diff a b --max-pixels 2
    warned 1 --max-pixels
    expect 0 rendercli diff a ./a/
    warned 1 'same file'
    ln -f a/frame_1.png b
    expect 0 rendercli diff a b
    warned 1 frame_1.png 'same file'
}
