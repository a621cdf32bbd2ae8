# shellcheck shell=bash
# --set, in each command that reads a scene or a bench.

write_scene() {
    cat >scene.json <<'END'
{"size": [32, 24], "camera": {"position": [1, 2, 4], "look_at": [0, 0, 0], "fov": 50},
 "objects": [{"triangles": [[[-1, 0, 0], [1, 0, 0], [0, 1, 0]]], "material": "#e0a040"}]}
END
}

copy_bench() {
    cp -r "$ROOT"/tests/compat/v1.1/* .
}

# sets_like FILTER FLAG...: the flags give the picture of the scene that jq has edited, and not of the scene.
sets_like() {
    jq "$1" scene.json >edited.json
    expect 0 rendercli edited.json -o edited.png
    expect 0 rendercli scene.json -o set.png "${@:2}"
    expect 0 rendercli diff edited.png set.png
    expect 1 rendercli diff plain.png set.png
}

test_a_setting_is_an_edit_of_the_file() {
    write_scene
    expect 0 rendercli scene.json -o plain.png
    sets_like '.samples = 3' --set samples=3
    sets_like '.background = "#102030"' --set 'background=#102030'
    sets_like '.background = "#102030"' --set 'background=#fff' --set='background="#102030"'
    sets_like '.objects[0].rotate = [-30, 0, 0]' --set 'objects[0].rotate=[-30,0,0]'
    sets_like '.objects[0].rotate = [0, 40, 0]' --set 'objects[0].rotate[1]=40'
    sets_like '.lights = [{"intensity": 0.5}]' --set 'lights[0].intensity=0.5'
    sets_like '.engine = "raster" | .raster.mode = "wire"' -e trace --set engine=raster --set raster.mode=wire
    sets_like '.size = [40, 10]' --size 40x30 --set 'size[1]=10'
    sets_like 'del(.camera.fov) | .camera.ortho = 3' --set camera.fov=null --set camera.ortho=3
    sets_like '.objects[0].material = "#ff0000"' --set 'materials["a.b=c"]=#ff0000' --set 'objects[0].material=a.b=c'
}

test_a_setting_reaches_a_camera_script_in_its_own_file() {
    write_scene
    expect 0 rendercli scene.json -o plain.png
    jq .camera scene.json >camera.json
    sets_like '.camera.fov = 30' -c camera.json --set camera.fov=30
    sets_like '.camera.fov = 30' --set camera=camera.json --set camera.fov=30
    expect 2 rendercli check scene.json -c camera.json --set camera.fov=0
    said_in_order camera.json '--set camera.fov=0' fov 179
    expect 0 rendercli check camera.json --set frames=7
    said '7 frames'
}

test_a_bare_model_takes_settings() {
    cp "$ROOT/scenes/models/knot.obj" .
    expect 0 rendercli knot.obj --size 32x24 -o plain.png
    expect 0 rendercli knot.obj --size 32x24 --set 'lights=[]' -o dark.png
    expect 1 rendercli diff plain.png dark.png
}

# refuses SETTING FACT...
refuses() {
    expect 2 rendercli scene.json -o never.png --set "$1"
    said_in_order "--set $1" "${@:2}"
    [[ ! -e never.png ]]
}

test_a_bad_setting_is_named_with_its_place() {
    write_scene
    local malformed
    for malformed in samples =3 .a=1 a..b=1 'a[=1' 'a[-1]=1' 'a[0=1' 'a["b]=1' 'a[0]b=1' 'samples = 3' 'a[99999999999]=1'; do
        refuses "$malformed" PATH=VALUE
    done
    refuses a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a=1 16
    refuses samples=9 samples 8
    refuses sample=2 sample samples
    refuses camra.fov=3 camra camera
    refuses 'objects[0].rotate=[1,2' 'objects[0].rotate' '[1,2'
    refuses 'objects[2].cull=true' objects 1 '[2]'
    refuses objects.cull=true objects '[0]'
    refuses 'objects[0].material.specular=1' 'objects[0].material'
    refuses 'camera[0]=1' camera list
    refuses camera.fow=null camera remove
    refuses camera.ortho=3 camera.ortho fov null
    refuses camera.yaw=3 camera.yaw look_at null
    refuses 'objects[1].file=missing.obj' 'objects[1].file' missing.obj

    # A fault of the file is not laid to a setting.
    sed -i 's/"fov": 50/"fov": 500/' scene.json
    expect 2 rendercli check scene.json --set samples=2
    if grep -q -e --set stderr; then fail "$(cat stderr)"; fi
}

test_resume_sees_settings() {
    write_scene
    expect 0 rendercli scene.json --set samples=2 -o out/
    expect 0 rendercli scene.json --set samples=2 --resume -o out/
    said '1 kept'
    local setting
    for setting in samples=3 background=transparent 'objects[0].scale=2' 'camera={"ortho":4}' 'camera={"ortho":5}'; do
        expect 0 rendercli scene.json --set "$setting" --resume -o out/
        said '0 kept'
    done
}

test_export_and_check_take_settings() {
    write_scene
    expect 0 rendercli export scene.json --set 'size=[48,20]' -o core
    said 48x20
    expect 0 rendercli check scene.json --set camera.frames=5
    said '5 frames'
    copy_bench
    expect 0 rendercli check painter.json --set frames=9
    said '9 frames'
    expect 2 rendercli check suite.json --set frames=0
    said_in_order painter.json '--set frames=0' frames
}

test_a_bench_s_settings_are_in_its_commands_and_its_shards() {
    copy_bench
    local later='changes[0].cycle=14'
    expect 0 rendercli sim painter.json --golden golden/painter --set 'changes[0].cycle=13'
    expect 1 rendercli sim painter.json --golden golden/painter --set "$later" --html report.html
    grep -qF -- "--set '$later'" report.html
    expect 1 rendercli test suite.json painter --set "$later"

    local command
    for command in 'sim painter.json' 'test suite.json painter'; do
        # shellcheck disable=SC2086 # it is several words
        rendercli $command --shard 1/2 --json 1.json 2>/dev/null
        # shellcheck disable=SC2086
        rendercli $command --shard 2/2 --json 2.json --set "$later" 2>/dev/null || true
        expect 2 rendercli merge 1.json 2.json
        said inputs
    done
}

test_a_setting_that_a_flag_or_a_case_replaces_is_named() {
    copy_bench
    expect 0 rendercli sim filter.json --strict --set simulator=icarus --simulator icarus
    expect 1 rendercli sim filter.json --strict --set simulator=verilator --simulator icarus
    said_in_order warning '--set simulator' icarus
    expect 2 rendercli sim filter.json --set dump=one.vcd --dump other.vcd
    said_in_order warning '--set dump' --dump
    sed -i 's/"bench": "filter.json"/&, "simulator": "icarus"/' suite.json
    expect 0 rendercli test suite.json filter --strict --set simulator=icarus
    expect 1 rendercli test suite.json filter --strict --set simulator=verilator
    said_in_order warning '--set simulator' icarus
}
