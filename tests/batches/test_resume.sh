# shellcheck shell=bash source=tests/cli/scenes.sh
# --resume, and what earlier runs leave behind.
source "$ROOT/tests/cli/scenes.sh"

# resumes KEPT WRITTEN ARGUMENT...: and ./out is then what a fresh run gives.
resumes() {
    expect 0 rendercli "${@:3}" --resume -o out
    said "$1 kept, $2 written"
    rm -rf fresh
    expect 0 rendercli "${@:3}" -o fresh
    diff -r fresh out
}

# A scene with a file of every kind, in ./in.
project() {
    mkdir in
    cp "$ROOT"/tests/oracle/scenes/wall[123].png in
    printf '1 1 1 1\n1 0 0 1\n1 0 0 1\n1 1 1 1\n' >in/level.hex
    printf 'newmtl a\nKd 1 0 0\nnewmtl b\nmap_Kd wall2.png\n' >in/m.mtl
    printf '%s\n' 'mtllib m.mtl' 'v 2.5 0 1' 'v 2.5 0 2' 'v 2.5 1 1.5' 'vt 0 0' 'vt 1 1' 'vn -1 0.5 0' \
        'usemtl a' 'f 1//1 2//1 3//1' 'usemtl b' 'f 1/1 3/2 2/1' >in/m.obj
    echo '{"position": [1.5, 0.5, 1.5], "keyframes": [{"frame": 0, "yaw": 0}, {"frame": 1, "yaw": 9}]}' >in/camera.json
    echo '{"size": [16, 12], "camera": "camera.json", "objects": [{"file": "m.obj"}],
        "lights": [{"position": [2, 0.9, 2]}],
        "level": {"file": "level.hex", "walls": {"1": {"texture": "wall1.png"}}}}' >in/scene.json
}

test_damaged_frames_are_drawn_again() {
    local size inode
    room room.json 8
    resumes 0 8 room.json
    inode=$(stat -c %i out/frame_0007.png)
    size=$(stat -c %s out/frame_0003.png)
    rm out/frame_0000.png
    : >out/frame_0001.png
    truncate -s -1 out/frame_0002.png
    printf XX | dd of=out/frame_0003.png bs=1 seek=$((size - 60)) conv=notrunc status=none
    echo >>out/frame_0004.png
    cp out/frame_0007.png out/frame_0005.png
    resumes 2 6 room.json
    equal "$inode" "$(stat -c %i out/frame_0007.png)"
    rendercli room.json --resume -o out --stats stats.json
    equal '[0,8]' "$(jq -c '[.frames, .kept]' stats.json)"
}

slow_every_byte_of_a_frame_counts() {
    local at byte
    room room.json 2
    rendercli room.json --size 2x2 --frames 0 -o good.png
    at=0
    for byte in $(od -An -v -tu1 good.png); do
        cp good.png bad.png
        printf -v byte '\\x%02x' $((byte ^ 1))
        printf %b "$byte" | dd of=bad.png bs=1 seek=$((at++)) conv=notrunc status=none
        rendercli room.json --size 2x2 --frames 0 --resume -o bad.png
        cmp good.png bad.png
    done
}

test_every_file_and_flag_counts() {
    local change
    project
    resumes 0 2 in/scene.json
    while read -r change; do
        (cd in && eval "$change")
        resumes 0 2 in/scene.json
    done <<'END'
cp wall3.png wall1.png
cp wall3.png wall2.png
sed -i '3s/0 0/0 1/' level.hex
sed -i 's/Kd 1 0 0/Kd 0 1 0/' m.mtl
sed -i 's/v 2.5 1 /v 2.4 1 /' m.obj
sed -i 's/vt 1 1/vt 1 2/' m.obj
sed -i 's/vn -1 0.5/vn -1 0.7/' m.obj
sed -i 's/f 1.1 3.2 2.1/f 1\/2 3\/2 2\/1/' m.obj
sed -i 's/0.5, 1.5/0.6, 1.5/' camera.json
END
    sed 's/"yaw": 9/"yaw": 8/' in/camera.json >other.json
    resumes 1 1 in/scene.json -c other.json
    resumes 0 2 in/scene.json -c other.json -e raster
    resumes 0 2 in/scene.json -c other.json -e raster --size 16x13
}

# every_change_counts SCENE: each line of input is a jq edit, made on top of the last.
every_change_counts() {
    local change
    rendercli "$1" -o out
    while read -r change; do
        jq "$change" "$1" >next.json
        mv next.json "$1"
        expect 0 rendercli "$1" --resume -o out
        grep -q ' 0 kept' stderr || fail "kept a frame after $change"
    done
}

test_every_setting_counts() {
    project
    every_change_counts in/scene.json <<'END'
.color_bits = 5
.samples = 2
.background = "#102030"
.lights[0].position[0] = 1.9
.lights[0].color = "#ff8000"
.lights[0].intensity = 2
.lights[0].falloff = "inverse-square"
.trace.word_bits = 28
.trace.fraction_bits = 14
.trace.shadows = true
.trace.bounces = 1
.objects[0].cull = true
.objects[0].normals = "smooth"
.objects[0].translate = [0.1, 0, 0]
.objects[0].material = {"color": "#404040"}
.objects[0].material.ambient = 0.3
.objects[0].material.diffuse = 0.3
.objects[0].material.specular = 0.3
.objects[0].material.shininess = 3
.objects[0].material.model = "phong"
.objects[0].material.reflect = 0.3
.level.walls."1".filter = "bilinear"
.shading = false
.objects[0].material.reflect = 0 | .trace = {} | .engine = "raster"
.raster.mode = "wire"
.raster.wire_color = "#00ff00"
END
    room room.json 2
    every_change_counts room.json <<'END'
.level.floor = "#123456"
.level.ceiling = "#123456"
.level.side_shade = false
.level.cell_size = [1, 2, 1]
.camera.fov = 70
.camera.far = 9
.level.wrap = true
.overlay = {}
.overlay.scale = 3
.overlay.offset = [1, 1]
.overlay.player_size = 2
.raycast.trig_samples = 64
.raycast.projection = "angular"
.raycast = {} | .level.wrap = false | .engine = "portal"
.portal.max_depth = 1
.overlay.rooms = true
END
}

test_what_decides_no_pixel_does_not_count() {
    project
    resumes 0 2 in/scene.json -j 1
    mv in 'moved ü'
    jq --arg here "$PWD/moved ü" '.comment = "new" | .objects[0].file = $here + "/m.obj"' moved*/scene.json >next
    mv next 'moved ü/other.json'
    sed -i 's/$/\r/' moved*/*.{obj,mtl,hex,json}
    resumes 2 0 'moved ü/other.json' -j 3
    expect 0 rendercli 'moved ü/other.json' --shard 2/2 --resume -o out
    said '1 kept, 0 written'
}

test_frames_pair_by_number() {
    room room.json 10001
    jq '.camera.keyframes = [{"frame": 0}, {"frame": 2, "yaw": 30}]' room.json >short.json
    jq '.camera.keyframes += [{"frame": 10000}]' short.json >long.json
    rendercli short.json -o out
    truncate -s -20 out/frame_0001.png
    resumes 2 2 long.json --frames 0-3
    expect 0 rendercli short.json -o out
    said out/frame_00000.png '2 more' digits out/frame_00003.png
}

test_frames_of_a_longer_run_get_a_warning_and_stay() {
    room room.json 5
    rendercli room.json -o out
    rendercli room.json -o 'out/s%d.png'
    expect 0 rendercli room.json --frames 1 -o out
    equal 1 "$(wc -l <stderr)"
    room room.json 3
    expect 0 rendercli room.json -o out
    said 'warning: out/frame_0003.png' '1 more' longer
    expect 0 rendercli room.json -o 'out/s%d.png'
    said 'warning: out/s3.png'
    expect 0 rendercli sim room.json --size 8x6 --frames 0 -o out
    said 'warning: out/frame_0003.png'
    equal 10 "$(listed out | wc -w)"
}

test_only_abandoned_parts_of_own_frames_go() {
    local dead=2000000000
    room room.json 2
    mkdir out
    touch out/.frame_000{0,1,7}.png.$dead.part out/.frame_0000.png.$$.part out/.notes.$dead.part out/.part
    rendercli room.json --shard 1/2 -o out
    equal ".frame_0000.png.$$.part .frame_0001.png.$dead.part .notes.$dead.part .part frame_0000.png" "$(listed out)"
}

test_resume_needs_files() {
    room room.json 2
    refused '--resume|folder' room.json --resume -o -
    refused '--resume|folder' room.json --resume -o out/a.apng
}

slow_fifty_kills_end_like_an_unbroken_run() {
    local run=(rendercli "$ROOT/scenes/hall.json" -c camera.json --size 640x480 -j 3 --resume)
    local kill pid status frames goal torn=0
    echo '{"keyframes": [{"frame": 0, "yaw": 0}, {"frame": 1999, "yaw": 999}]}' >camera.json
    "${run[@]}" -o whole
    mkdir out
    RANDOM=8
    shopt -s nullglob
    for kill in {1..50}; do
        frames=(out/*)
        goal=$((${#frames[@]} + RANDOM % 8))
        "${run[@]}" -o out &
        pid=$!
        while frames=(out/*) && ((${#frames[@]} < goal)); do kill -0 $pid; done
        sleep "0.00$((RANDOM % 10))"
        kill -KILL $pid
        status=0
        wait $pid || status=$?
        equal 137 $status
        # Whatever can be seen is a finished frame, and halves do not pile up.
        diff -r -x '.*' whole out >differences || true
        expect 1 grep -v '^Only in whole' differences
        frames=(out/.*.part)
        ((${#frames[@]} <= 3)) || fail "kill $kill left ${frames[*]}"
        ((torn += ${#frames[@]})) || true
    done
    echo "$torn files were caught half written"
    expect 0 "${run[@]}" -o out
    grep -qE ' [1-9][0-9]+ kept' stderr
    diff -r whole out
}
