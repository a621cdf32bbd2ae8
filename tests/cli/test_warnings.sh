# shellcheck shell=bash
# What a scene's author is told of: keys with no effect, empty frames, lines that are left out, and typing errors.

write_scenes() {
    echo '{"size": [16, 12], "objects": [{"triangles": [[[0, 0, 0], [1, 0, 0], [0, 1, 0]]]}]}' >object.json
    echo '{"size": [16, 12], "level": {"rows": ["111", "1.1", "111"], "walls": {"1": "#c04020"}}}' >level.json
    cp "$ROOT/tests/bench/scenes/brick1.png" brick.png
    printf 'v 0 0 0\nv 1 0 0\nv 0 0 1\nvt 0 0\nf 1/1 2/1 3/1\n' >textured.obj
}

# Each line has a scene, the key that is idle, and a filter that adds it. The warning must be true: the frames are
# the same without the key.
test_keys_with_no_effect_are_named() {
    write_scenes
    local scene key filter
    while read -r scene key filter; do
        jq "$filter" "$scene.json" >idle.json
        jq "del(.$key)" idle.json >without.json
        expect 1 rendercli idle.json --strict -o idle.apng
        said_in_order idle.json "$key" 'no effect'
        expect 0 rendercli without.json --strict -o without.apng
        expect 0 rendercli diff idle.apng without.apng
    done <<'END'
object camera.up .camera.up = [0, 0, 1]
object camera.keyframes[1].up .camera.keyframes = [{frame: 0, position: [0, 0, 3], look_at: [0, 0, 0], up: [1, 1, 0]}, {frame: 1, yaw: -90, up: [1, 0, 0]}]
object camera.fov .camera = {fov: 30, keyframes: [{frame: 0, fov: 50}]}
object camera.interpolation .camera.interpolation = "smooth"
object camera.speed .camera = {speed: 2, frames: 2}
level camera.turn_speed .camera = {turn_speed: 2}
object raster.mode .raster.mode = "wire"
object raster.wire_color .engine = "raster" | .raster.wire_color = "#ff0000"
object trace.word_bits .engine = "raster" | .trace.word_bits = 8
object trace.bounces .trace.bounces = 2
object trace.shadows .shading = false | .trace.shadows = true
level trace.shadows .trace.shadows = true
level portal.max_depth .portal.max_depth = 0
level raycast.projection .engine = "portal" | .raycast.projection = "angular"
level raycast.trig_samples .engine = "trace" | .raycast.trig_samples = 4
level level.ceiling .level += {roof: false, ceiling: "#ff0000"}
level level.floor.specular .level.floor = {specular: 1}
level background .sky = "brick.png" | .background = "#ff0000"
object lights .shading = false | .lights = [{intensity: 2}]
object lights[0].interpolation .lights = [{interpolation: "step"}]
object objects[0].scale .objects[0] += {scale: 2, keyframes: [{frame: 0, scale: 3}]}
object objects[0].mtl .objects[0].mtl = "full"
object objects[1].filter .objects[1] = .objects[0] + {filter: "nearest"} | .objects[0] = {file: "textured.obj", filter: "bilinear", material: {texture: "brick.png"}}
object objects[0].normals .shading = false | .objects[0].normals = "smooth"
object objects[0].material.reflect .objects[0].material = {reflect: 0.5}
object objects[0].material.shininess .objects[0].material = {shininess: 5}
object objects[0].material.diffuse .lights = [] | .objects[0].material = {diffuse: 0.5}
object materials.m.filter .objects[0].material = "m" | .materials.m = {filter: "bilinear"}
level level.floor.color .level.floor = {color: "#ff0000", texture: "brick.png"}
END
}

test_keys_that_count_or_have_their_defaults_pass_in_silence() {
    write_scenes
    local filter
    while read -r filter; do
        jq "$filter" object.json >quiet.json
        expect 0 rendercli check quiet.json --strict
    done <<'END'
.camera = {orbit: {radius: 3}, frames: 2, up: [1, 1, 0]}
.camera = {up: [1, 1, 0], keyframes: [{frame: 0, position: [0, 0, 3]}, {frame: 1, look_at: [0, 0, 0]}]}
.camera = {speed: 2, turn_speed: 1, inputs: [{hold: "left"}]}
.raster.mode = "fill" | .trace = {shadows: false, bounces: 0} | .objects[0].material = {reflect: 0}
.materials.unused = "#ff0000"
END
    expect 0 rendercli check --strict "$ROOT"/scenes/*.json "$ROOT"/scenes/cameras/*.json "$ROOT/golden/suite.json"
}

test_many_idle_keys_make_one_warning() {
    write_scenes
    jq '.objects[0].material.reflect = 1 | .objects = [range(100) as $i | .objects[0]]' object.json >many.json
    expect 0 rendercli check many.json
    equal 1 "$(wc -l <stderr)"
    said_in_order 'objects[0].material.reflect' 99
}

test_frames_of_background_alone_get_a_warning() {
    write_scenes
    jq '.camera.keyframes = [{frame: 0, yaw: -120}, {frame: 4, yaw: 240}]' object.json >turning.json
    local setting
    for setting in 'background=#123456' background=transparent samples=2 engine=raster; do
        expect 1 rendercli turning.json --set color_bits=3 --set "$setting" --strict -o out/
        said_in_order turning.json '3 of 5' 1 3 background
    done
    expect 0 rendercli turning.json --frames 0,4 --strict -o out/
    expect 0 rendercli level.json --set level.roof=false --set camera.pitch=80 -o out/frame_0000.png
    said_in_order 'frame 0' background

    echo '{"cases": [{"name": "turning", "scene": "turning.json"}]}' >suite.json
    expect 1 rendercli test suite.json --update --strict
    [[ -z $(find . -path '*turning/*') ]]
    expect 0 rendercli test suite.json --update
    expect 0 rendercli test suite.json --json report.json
    grep -q '3 of 5' report.json
}

test_trace_leaves_out_stray_lines() {
    printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\n' | tee lines.obj clean.obj >stray.obj
    echo 'f 1 2 3' | tee -a clean.obj >>stray.obj
    echo 'l 1 2' | tee -a lines.obj >>stray.obj
    expect 0 rendercli clean.obj --set trace.shadows=true --strict -o clean.png
    expect 0 rendercli stray.obj --set trace.shadows=true -o stray.png
    said_in_order warning 'objects[0]' trace lines 1
    expect 0 rendercli diff clean.png stray.png
    expect 0 rendercli stray.obj --strict -o stray.png
    said raster
    expect 2 rendercli lines.obj -e trace -o never.png
}

test_the_size_of_a_level_and_the_bounds_of_a_model_are_said() {
    for _ in {1..8}; do echo '1 0 0 1'; done >folded.hex
    expect 0 rendercli check folded.hex
    said '4x8 cells'
    expect 0 rendercli folded.hex --size 16x12 -o folded.png
    said '4x8 cells'
    printf 'v -1 2 3\nv 4 2 3\nv 0 5.5 6\nf 1 2 3\n' >model.obj
    expect 0 rendercli check model.obj
    said_in_order '1 triangle' '-1, 2, 3' '4, 5.5, 6'
}

# suggests WORD COMMAND...: or with -, nothing.
suggests() {
    expect 2 "${@:2}"
    equal "$1" "$(grep -oP 'did you mean \W*\K[\w-]+' stderr || echo -)"
}

test_only_a_near_word_is_suggested() {
    write_scenes
    echo '{"cases": [{"name": "object", "scene": "object.json"}]}' >suite.json
    suggests background rendercli check object.json --set backgruond=1
    suggests look_at rendercli check object.json --set camera.lookat=1
    suggests color_bits rendercli check object.json --set bits=1
    suggests - rendercli check object.json --set mist=1
    said_in_order mist size fog
    suggests frames rendercli object.json --frame=3
    suggests - rendercli object.json --samples 3
    said '--set samples='
    suggests - rendercli object.json --quiet
    suggests render rendercli rendr
    suggests - rendercli upload
    suggests object rendercli test suite.json objct
    suggests - rendercli test suite.json maze
    suggests stone rendercli check object.json --set 'materials.stone=#888' --set 'objects[0].material=stnoe'
    suggests - rendercli check object.json --set 'materials.stone=#888' --set 'objects[0].material=gold'
}
