# shellcheck shell=bash
# --turntable, parallel views and transparent frames, as users meet them.

readonly LEVEL='"level": {"rows": ["111", "1.1", "111"], "walls": {"1": "#c04020"}}'

# A tall post far from a low slab, so that the outline changes as it turns.
write_model() {
    printf 'v %s\n' '0 0 0' '9 0 0' '0 0 2' '0 1 0' '9 0 1' '9 7 0' '8 0 0' >model.obj
    printf 'f %s\n' '1 2 3' '1 2 4' '1 3 4' '2 3 4' '2 5 6' '2 7 6' '5 7 6' >>model.obj
}

# Prints, over all frames: the least margin to each side (left, right, top, bottom), the least mean brightness of
# what a frame shows, and the number of frames.
measure() {
    ffmpeg -nostdin -v error -i "$1" -f rawvideo -pix_fmt rgba - | od -An -v -tu1 -w4 | awk -v w="$2" -v h="$3" '
        BEGIN { left = right = top = bottom = dark = 1e9 }
        { x = (NR - 1) % w; y = int((NR - 1) / w) % h }
        $4 { if (x < left) left = x; if (w - 1 - x < right) right = w - 1 - x
             if (y < top) top = y; if (h - 1 - y < bottom) bottom = h - 1 - y; sum += $1; count++ }
        NR % (w * h) == 0 { if (sum / count < dark) dark = sum / count; sum = count = 0 }
        END { print left, right, top, bottom, int(dark), NR / (w * h) }'
}

test_a_turntable_fills_the_picture_and_no_side_is_cut_or_dark() {
    write_model
    local size flags left right top bottom dark frames
    while read -r size flags; do
        # shellcheck disable=SC2086 # they are several words
        expect 0 rendercli model.obj --turntable 12 --size "$size" --set background=transparent $flags --strict -o spin.apng
        read -r left right top bottom dark frames < <(measure spin.apng "${size%x*}" "${size#*x}")
        equal 12 "$frames"
        ((left > 0 && right > 0 && top > 0 && bottom > 0 && dark > 70)) || fail "$flags: $left $right $top $bottom $dark"
        ((left + right < 14 || top + bottom < 14)) || fail "$flags: too small: $left $right $top $bottom"
    done <<'END'
64x48
32x64 -e raster
64x32 --set camera.pitch=-60 --set camera.fov=100
48x48 --set camera.ortho=1
64x48 --set camera.pitch=-90 --set objects[0].scale=1e-6 --set objects[0].translate=[1,2,3]
END
}

test_a_turntable_takes_the_projection_of_the_first_keyframe() {
    write_model
    local turntable=(rendercli model.obj --turntable 2 --size 32x24)
    expect 0 "${turntable[@]}" --set camera.fov=50 -o fov.apng
    expect 0 "${turntable[@]}" --set camera.ortho=9 -o ortho.apng
    expect 0 "${turntable[@]}" --set camera.ortho=9 --set 'camera.keyframes=[{"frame": 0, "fov": 50}]' -o keyed.apng
    expect 0 rendercli diff fov.apng keyed.apng
    expect 1 rendercli diff ortho.apng keyed.apng
}

test_a_turntable_replaces_the_motion_and_keeps_the_lights() {
    echo "{$LEVEL, \"size\": [16, 12], \"camera\": {\"frames\": 50}}" >level.json
    expect 0 rendercli check level.json --turntable 3
    said_in_order '3 frames' trace
    expect 0 rendercli "$ROOT/scenes/room.json" --turntable 2 --size 32x24 --strict -o lit/
    expect 0 rendercli "$ROOT/scenes/room.json" --turntable 2 --size 32x24 --set lights=null -o unlit/
    expect 1 rendercli diff lit unlit
    expect 2 rendercli level.json --turntable 3 -e raycast -o never/
    expect 2 rendercli level.json --turntable 0 -o never/
    said_in_order --turntable 100000
}

test_a_bare_model_on_a_turntable_gets_full_materials_and_smooth_edges() {
    write_model
    sed -i '1i mtllib glow.mtl\nusemtl glow' model.obj
    printf 'newmtl glow\nKd 0.2 0.2 0.2\nKe 0.6 0 0\n' >glow.mtl
    local flags=(model.obj --turntable 1 --size 32x24) setting
    expect 0 rendercli "${flags[@]}" --strict -o bare.png
    expect 0 rendercli "${flags[@]}" --set 'objects[0].mtl=full' --set samples=3 -o said.png
    expect 0 rendercli diff bare.png said.png
    for setting in 'objects[0].mtl=basic' samples=1; do
        expect 0 rendercli "${flags[@]}" --set "$setting" -o other.png
        expect 1 rendercli diff bare.png other.png
    done
}

test_a_turntable_resumes_and_shards() {
    write_model
    local flags=(model.obj --size 16x12)
    expect 0 rendercli "${flags[@]}" --turntable 4 -j 1 -o whole/
    expect 0 rendercli "${flags[@]}" --turntable 4 --shard 2/2 --cpu scalar -o parts/
    expect 0 rendercli "${flags[@]}" --turntable 4 --resume -j 3 -o parts/
    said '2 kept'
    expect 0 rendercli diff whole parts
    expect 0 rendercli "${flags[@]}" --turntable 5 --resume -o parts/
    said '1 kept'
}

test_transparent_frames_go_to_files_animations_streams_and_goldens() {
    write_model
    echo '{"size": [40, 30], "samples": 2, "background": "transparent", "objects": [{"file": "model.obj"}],
           "camera": {"orbit": {"radius": 12}, "frames": 2}}' >scene.json
    expect 0 rendercli scene.json -o frames/
    expect 0 rendercli scene.json -o spin.apng
    rendercli scene.json -o - 2>/dev/null | ffmpeg -v error -f pam_pipe -i - -start_number 0 piped_%04d.png
    expect 0 rendercli diff frames/frame_0001.png piped_0001.png
    expect 0 rendercli diff frames spin.apng
    equal rgba "$(ffprobe -v error -show_entries stream=pix_fmt -of csv=p=0 spin.apng)"

    # Over black, one sample a pixel differs in alpha alone.
    echo '{"cases": [{"name": "spin", "scene": "scene.json"}]}' >suite.json
    expect 0 rendercli test suite.json --set samples=1 --update
    expect 0 rendercli test suite.json --set samples=1
    expect 1 rendercli test suite.json --set samples=1 --set 'background=#000' --html report.html -o differences/
    expect 0 rendercli test suite.json --set samples=1 --set 'background=#000' --update
    expect 1 rendercli test suite.json --set samples=1 --html report.html
}

test_other_engines_and_the_cores_refuse_by_name() {
    local key setting engine
    echo "{$LEVEL, \"size\": [16, 12]}" >level.json
    for setting in background=transparent camera.ortho=2; do
        key=${setting%=*} key=${key#*.}
        for engine in raycast portal; do
            expect 2 rendercli level.json -e $engine --set $setting -o never.png
            said_in_order "$key" $engine trace
        done
        expect 2 rendercli export level.json --set $setting -o never
        said_in_order "$key" HDL
        expect 0 rendercli level.json --set $setting -o drawn.png
        said trace
    done
    expect 2 rendercli level.json --set camera.ortho=1e-9 -o never.png
    said_in_order ortho 1e-09 limit
}
