# shellcheck shell=bash
# sim and export of scenes. Whether the core draws rightly is for tests/hdl.

# scene CAMERA_KEYS
scene() {
    cat >scene.json <<END
{"size": [16, 12], "level": {"rows": ["1111", "1..2", "1111"], "walls": {"1": "#20c040", "2": "#c04020"}},
 "camera": {"position": [1.5, 0.5, 1.5], $1}}
END
}

test_split_frames_keep_their_numbers() {
    scene '"keyframes": [{"frame": 0, "yaw": 0}, {"frame": 9, "yaw": 90}]'
    expect 0 rendercli sim scene.json --frames 1,4-8x2 -j 3 -o out
    said "4 frames match"
    expect 0 rendercli scene.json --frames 1,4-8x2 -o model
    expect 0 rendercli diff model out
    cp model/frame_0001.png model/frame_0008.png
    expect 1 rendercli sim scene.json --frames 4,8 --golden model
    said "frame_0008.png" "1 of 2"
}

test_a_refusal_says_what_can_draw_it() {
    expect 2 rendercli sim "$ROOT/scenes/hall.json"
    said "level.floor" "the C model can draw"
    expect 0 rendercli check "$ROOT/scenes/hall.json"
    said "HDL cannot"
}

test_export_runs_alone_and_as_a_bench() {
    scene '"turn_speed": 20, "inputs": [{"hold": "left"}, {"hold": "right", "frames": 2}]'
    expect 0 rendercli export scene.json -o core
    (cd core && tail -n 2 README.md | bash -e)
    rendercli scene.json -o - | cmp - <(cat core/frame_*.ppm)
    expect 0 rendercli scene.json -o frames
    expect 0 rendercli sim core/bench.json --golden frames
}

test_export_keeps_edits() {
    scene '"yaw": 0'
    expect 0 rendercli export scene.json -o core
    expect 0 rendercli export scene.json -o core --size 20x10
    echo '// mine' >>core/rtl/rc_raycast.sv
    cp -r core before
    expect 2 rendercli export scene.json -o core
    said "rc_raycast.sv: was edited"
    diff -r before core
}
