# shellcheck shell=bash source=tests/cli/scenes.sh
# Objects and lights with keyframes, as a user writes them.
source "$ROOT/tests/cli/scenes.sh"

# stage FILE [EDIT]: a torus over a floor, under one light.
stage() {
    cp -n "$ROOT"/tests/oracle/scenes/{torus8x6.obj,figure0.png,wall1.png} .
    jq "${2:-.}" >"$1" <<'END'
{"size": [48, 32], "camera": {"position": [0, 3, 6], "look_at": [0, 0, 0]}, "lights": [{"position": [2, 4, 2]}],
 "objects": [{"file": "torus8x6.obj", "material": "#e0a040"},
             {"triangles": [[[-4, -1, -3], [0, -1, 4], [4, -1, -3]]]}]}
END
}

# frame_is NUMBER EDIT [ARGUMENT...]: that frame of out/ is the picture of the stage with that edit.
frame_is() {
    stage still.json "$2"
    rendercli still.json "${@:3}" -o still.png 2>log
    expect 0 rendercli diff still.png "out/frame_$(printf %04d "$1").png"
}

MOVES='.objects[0] += {scale: 0.5, keyframes: [{frame: 1}, {frame: 5, rotate: [0, 0, 400], translate: [1, 0, 0]},
        {frame: 7, scale: [1, 2, -1]}]}
    | .lights[0] = {keyframes: [{frame: 0, position: [2, 4, 2]},
        {frame: 8, position: [-2, 4, 2], intensity: 0.5, color: "#ff7f00"}]}'

test_objects_and_lights_follow_their_keyframes() {
    local engine
    for engine in trace raster; do
        stage scene.json "$MOVES"
        expect 0 rendercli scene.json -e $engine -j 3 -o out
        equal 9 "$(listed out | wc -w)"
        frame_is 0 '.objects[0].scale = 0.5' -e $engine
        frame_is 4 '.objects[0] += {scale: 0.5, rotate: [0, 0, 300], translate: [0.75, 0, 0]}
            | .lights[0] = {position: [0, 4, 2], intensity: 0.75, color: "#ffbf80"}' -e $engine
        frame_is 8 '.objects[0] += {scale: [1, 2, -1], rotate: [0, 0, 400], translate: [1, 0, 0]}
            | .lights[0] = {position: [-2, 4, 2], intensity: 0.5, color: "#ff7f00"}' -e $engine
        expect 1 rendercli diff out/frame_000{7,8}.png
    done
}

test_moving_and_furnished_frames_are_the_same_on_any_threads() {
    stage scene.json "$MOVES"' | .size = [150, 70] | .trace = {shadows: true} | .sky = "wall1.png" | .fog = {end: 20}
        | .sprites = [{texture: "figure0.png", position: [1, -1, 2], size: [1, 2]}]'
    rendercli scene.json -j 1 --cpu scalar -o one
    rendercli scene.json -j 4 -o four
    rendercli scene.json -j 4 --frames 6 -o alone.png
    expect 0 rendercli diff one four
    expect 0 rendercli diff alone.png one/frame_0006.png
}

test_memory_does_not_grow_with_frames() {
    local frames
    stage scene.json '.size = [8, 8] | .trace = {shadows: true} | .objects[0].material = {specular: 1}
        | .objects[0].keyframes = [{frame: 0}, {frame: 1999, rotate: [0, 900, 0]}]
        | .lights[0].keyframes = [{frame: 0}, {frame: 1999, intensity: 0}]'
    for frames in 99 1999; do
        ASAN_OPTIONS=${ASAN_OPTIONS:-}:quarantine_size_mb=0 /usr/bin/time -o "$frames.kb" -f %M \
            rendercli scene.json -j 1 --frames "0-$frames" -o - >/dev/null
    done
    (($(<1999.kb) < $(<99.kb) + 4000)) || fail "from $(<99.kb) kB to $(<1999.kb) kB"
}

test_resume_notices_what_moves() {
    local kept change moves='.objects[0].keyframes = [{frame: 0, scale: 0}, {frame: 2, scale: 1}, {frame: 4}]
        | .lights[0] = {keyframes: [{frame: 0}, {frame: 3}, {frame: 4}]}'
    stage scene.json "$moves"
    rendercli scene.json -o out
    while IFS=';' read -r kept change; do
        moves+=" | $change"
        stage scene.json "$moves"
        expect 0 rendercli scene.json --resume -o out
        said " $kept kept"
        rendercli scene.json -o fresh
        diff -r fresh out
    done <<'END'
3;.objects[0].keyframes[2].translate = [900, 0, 0]
3;.objects[0].keyframes[2].rotate = [0, 9, 0]
4;.lights[0].keyframes[2].intensity = 0.5
4;.lights[0].keyframes[2].color = "#ff0000"
0;.lights[0].keyframes[0].position = [0, 0, 0]
4;.lights[0].keyframes[2].position = [0, 1, 0]
0;.objects[0].interpolation = "step"
END
    # Frame 0 has the torus at no size, where its vertices make no difference.
    stage scene.json "$moves | .objects[0].translate = [1, 1, 1]"
    rendercli scene.json -o out
    sed -i '0,/^v /s/^v [^ ]*/v 0.7/' torus8x6.obj
    expect 0 rendercli scene.json --resume -o out
    said ' 0 kept'
}

test_mistakes_are_named_with_their_place() {
    local facts change
    while IFS=';' read -r facts change; do
        stage scene.json "$change"
        refused "scene.json|$facts" scene.json --frames 0 -o out
    done <<'END'
objects[0].keyframes[1].frame|order;.objects[0].keyframes = [{frame: 3}, {frame: 3}]
lights[0].keyframes[1].frame|order;.lights[0].keyframes = [{frame: 3}, {frame: 1}]
objects[0].keyframes[0]|position;.objects[0].keyframes = [{frame: 3, position: [0, 0, 0]}]
lights[0].keyframes[0].intensity;.lights[0].keyframes = [{frame: 3, intensity: -1}]
lights[0].keyframes[1]|too far;.lights[0].keyframes = [{frame: 0}, {frame: 999999, position: [1e6, 0, 0]}]
objects[0]|limit;.objects[0].keyframes = [{frame: 0}, {frame: 999999, scale: 1e12, translate: [1e12, 0, 0]}]
objects[0].scale;.objects[0].scale = 0
END
}

test_the_trace_core_refuses_what_it_cannot_draw() {
    local change
    stage scene.json
    expect 0 rendercli export scene.json -o core
    while read -r change; do
        stage scene.json "$change"
        refused 'scene.json|core' export scene.json -o out
    done <<'END'
.objects[0].keyframes = [{frame: 0}, {frame: 1, scale: 2}]
.lights[0].keyframes = [{frame: 0}, {frame: 1, intensity: 0.5}]
.fog = {end: 9}
.sky = "wall1.png"
.sprites = [{texture: "figure0.png", position: [0, 0, 0], size: [1, 1]}]
.level = {rows: ["1.1"], walls: {"1": "#808080"}, doors: [{cell: [1, 0], auto_open: 2}]}
END
}
