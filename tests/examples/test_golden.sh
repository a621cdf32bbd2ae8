# shellcheck shell=bash
# The examples in scenes/ against their approved frames in golden/.

test_examples_match_their_goldens() {
    expect 0 rendercli test "$ROOT/golden/suite.json"
    said "0 failed" "by render and sim"
}

test_another_frame_fails_as_a_golden() {
    cp -r "$ROOT/golden" "$ROOT/scenes" .
    cp golden/maze/frame_00{16,59}.png
    expect 1 rendercli test golden/suite.json maze
    said "FAIL    maze" "render: frame_0059.png: "
}
