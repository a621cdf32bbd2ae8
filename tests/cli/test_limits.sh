# shellcheck shell=bash source=tests/cli/limits.sh
# Each limit of the manual's limits.md, just past it and exactly at it.
source "$ROOT/tests/cli/limits.sh"

LEVEL='"level": {"rows": ["1.1"], "walls": {"1": "#fff"}}'
TRIANGLE=$'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3'

test_limits_of_pictures() {
    scene_past 'size[0]: |range|16384' "$LEVEL, \"size\": [16385, 1]"
    scene_past 'size: 8193x8192|limit' "$LEVEL, \"size\": [8193, 8192]"
    scene_past 'samples: |16384' "$LEVEL, \"size\": [2049, 1], \"samples\": 8"
    scene_past 'samples: |67108864' "$LEVEL, \"size\": [1025, 1024], \"samples\": 8"
    scene_past 'samples: |range' "$LEVEL, \"samples\": 9"
    room room.json 2
    past '8192x8193' room.json --size 8192x8193 -o out
    for engine in raycast portal trace raster; do
        scene_fits "$LEVEL, \"size\": [16384, 1]" -e $engine
        scene_fits "$LEVEL, \"size\": [1, 2048], \"samples\": 8" -e $engine
    done
}

test_limits_of_pictures_that_only_claim_a_size() {
    mkdir a
    claiming_png wide.png 16385 1
    claiming_png huge.png 1000000 1000000
    for i in {0..7}; do claiming_png "a/frame_000$i.png" 8192 8192; done
    past 'wide.png: 16385x1|limit' diff wide.png wide.png
    past 'huge.png: 1000000x1000000|limit' diff huge.png huge.png
    cp -r a b
    past 'cut off' diff a b -j 64
    printf 'BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\0\x20\0\0\0\x20\0\0\1\0\x18\0%024d' 0 | tr 0 '\0' >claim.bmp
    for texture in 'huge.png|limit' 'a/frame_0000.png|cut off' 'claim.bmp|cut off'; do
        scene_past "materials.a.texture: $texture" "$LEVEL, \"materials\": {\"a\": {\"texture\": \"${texture%|*}\"}}"
    done
}

test_limits_of_textures() {
    for i in {1..8}; do claiming_png "$i.png" 8192 8192; done
    cp "$ROOT/tests/cli/pictures/rgb.png" 9.png
    scene_past 'materials.9.texture: |limit|536870912 pixels' \
        "$LEVEL, \"materials\": {$(numbered 9 '"&": {"texture": "&.png"}' | paste -sd ,)}"
    for i in {1..9}; do
        printf 'mtllib %s.mtl\nusemtl a\n%s\n' "$i" "$TRIANGLE" >"$i.obj"
        printf 'newmtl a\nmap_Kd %s.png\n' "$i" >"$i.mtl"
    done
    scene_past '9.mtl: line 2|limit|536870912 pixels' "\"objects\": [$(numbered 9 '{"file": "&.obj"}' | paste -sd ,)]"
    { echo 'newmtl a' && numbered 4096 'map_Kd missing&.png'; } >1.mtl
    expect 0 rendercli check 1.obj
    echo 'map_Kd 9.png' >>1.mtl
    past '1.mtl: line 4098|limit|4096 textures' 1.obj -o out
}

test_limits_of_files() {
    local name size
    printf 'mtllib big.mtl\n%s\n' "$TRIANGLE" >model.obj
    echo "{$LEVEL, \"materials\": {\"a\": {\"texture\": \"big.png\"}}}" >textured.json
    while read -r name size command; do
        truncate -s $((size * 1024 * 1024 + 1)) "$name"
        # shellcheck disable=SC2086 # a command and its operands
        past "$name: |limit|$size MiB" $command
    done <<'END'
big.json 20 big.json -o out
big.hex 128 big.hex -o out
big.obj 768 big.obj -o out
big.mtl 64 model.obj -o out
big.mif 512 big.mif -o out
big.png 300 textured.json -o out
report.json 128 merge report.json
END
    { echo "{$LEVEL}" && lines 30000000 ''; } >long.json
    truncate -s 20M long.json
    expect 0 rendercli check long.json
    { echo "$TRIANGLE" && lines 1000000 '#'; } >padded.obj
    scene_past 'limit|4 GiB' "\"objects\": [$(items 2148 '{"file": "padded.obj"}')]"
}

test_limits_of_devices_and_pipes() {
    for name in zero.{json,obj,csv,mif}; do
        ln -s /dev/zero "$name"
        past "$name: |larger|limit" "$name" -o out
    done
    scene_past '/dev/zero: |larger|limit' "$LEVEL, \"materials\": {\"a\": {\"texture\": \"/dev/zero\"}}"
    mkfifo pipe.obj
    past 'pipe.obj: |writer' pipe.obj -o out
    ln -s /dev/stdin input.obj
    past 'input.obj: |limit|128 MiB' input.obj -o out < <(yes 'v 0 0 0')
    expect 0 rendercli check input.obj < <(sleep 0.7 && echo "$TRIANGLE")
    scene_fits "$LEVEL, \"materials\": {\"a\": {\"texture\": \"/dev/stdin\"}}" < <(cat "$ROOT/tests/cli/pictures/rgb.png")
}

test_limits_of_json() {
    nested() { echo "$LEVEL, \"comment\": $(lines "$1" '[' | tr -d '\n')$(lines "$1" ']' | tr -d '\n')"; }
    scene_fits "$(nested 999)"
    scene_past 'nested|limit|1000' "$(nested 1000)"
    { echo "{$LEVEL, \"comment\": [\"a,[\\\"\", {}," && items $(((1 << 22) - 8)) 0 && echo ']}'; } >dense.json
    past 'values|limit|4194304' dense.json -o out
    sed -i '1s/ {},//' dense.json
    expect 0 rendercli check dense.json
    { echo '{"frames": [' && items $((1 << 23)) 0 && echo ']}'; } >report.json
    past 'values|limit|8388608' merge report.json

    scene_fits "$LEVEL, \"materials\": {$(numbered 4096 '"&": "#fff"' | paste -sd ,)}"
    scene_past 'keys|limit|4096' "$LEVEL, \"materials\": {$(numbered 4097 '"&": "#fff"' | paste -sd ,)}"
    chain() { for ((i = 0; i < $1; i++)); do printf '"%s": "%s", ' $i $((i + 1)); done && echo "\"$1\": \"#fff\""; }
    scene_fits "$LEVEL, \"materials\": {$(chain 16)}"
    scene_past 'materials.0: |limit|16 names' "$LEVEL, \"materials\": {$(chain 17)}"
}

test_limits_of_lists() {
    local light='{"position": [1, 1, 1]}' object='{"triangles": [[[0, 0, 0], [1, 0, 0], [0, 1, 0]]]}'
    scene_fits "$LEVEL, \"size\": [8, 8], \"lights\": [$(items 16 "$light")], \"trace\": {\"bounces\": 16}"
    scene_past 'lights: |17|16' "$LEVEL, \"lights\": [$(items 17 "$light")]"
    scene_past 'trace.bounces: |range' "$LEVEL, \"trace\": {\"bounces\": 17}"
    scene_past 'objects: |65537|65536' "\"objects\": [$(items 65537 "$object")]"
    scene_past 'limit|1e+12' "\"objects\": [${object%\}}, \"scale\": 1e12, \"translate\": [1, 0, 0]}]"
    room room.json 2
    echo "{\"cases\": [$(numbered 10001 '{"name": "&", "scene": "room.json"}' | paste -sd ,)]}" >suite.json
    past 'cases: |10001|10000' test suite.json -j 64
    named() { echo "{\"cases\": [{\"name\": \"$(lines "$1" a | tr -d '\n')\", \"scene\": \"room.json\"}]}" >suite.json; }
    named 200 && expect 0 rendercli check suite.json
    named 201 && past 'name: |200 bytes' test suite.json
}

test_many_shiny_objects_share_their_tables() {
    local object='{"triangles": [[[0, 0, 0], [1, 0, 0], [0, 1, 0]]], "material": {"specular": 1, "shininess": 9}}'
    capped 200000 scene_fits "\"objects\": [$(items 15000 "$object,${object/9/9.5e1}")]" --size 4x4 -j 1
}

test_limits_of_frames() {
    scene_past 'camera.frames: |range' "$LEVEL, \"camera\": {\"frames\": 1000001}"
    scene_past 'frame: |range' "$LEVEL, \"camera\": {\"keyframes\": [{\"frame\": 1000000}]}"
    scene_past 'inputs[1]: |limit|1000000' "$LEVEL, \"camera\": {\"inputs\": [{\"frames\": 999999}, {}]}"
    scene_fits "$LEVEL, \"camera\": {\"inputs\": [{\"frames\": 999999, \"hold\": \"left\"}]}" --frames 999999
    echo '{"top": "a", "sources": ["a.v"], "frames": 1000001}' >bench.json
    past 'frames: |range' sim bench.json -o out
    scene_fits "$LEVEL, \"camera\": {\"inputs\": [{}], \"speed\": 16}" --frames 1
    scene_past 'camera.speed: |16 cells' "$LEVEL, \"camera\": {\"inputs\": [{}], \"speed\": 16.5}"
}

test_a_tour_that_is_cut_short_says_so() {
    tour() {
        echo "{\"size\": [8, 8], \"level\": {\"generate\": {}}, \"camera\": {\"tour\": {}, $1}}" >scene.json
        expect 0 rendercli scene.json --frames 0 -o fits.png
    }
    tour '"speed": 1e-5'
    said warning 'scene.json: camera: ' 1000000
    for whole in '"speed": 1e-3' '"speed": 1e-5, "frames": 1000000'; do
        tour "$whole"
        ! grep warning stderr || fail "warned of $whole"
    done
}

test_limits_of_the_eye_and_the_lights() {
    # The largest coordinate is just under 1, where the limit is tightest.
    local object='"size": [8, 8], "objects": [{"triangles": [[[0, 0, 0], [0.999, 0, 0], [0, 0.5, 0]]]}]'
    for engine in trace raster; do
        local scene="$object, \"engine\": \"$engine\""
        scene_fits "$scene, \"camera\": {\"position\": [0, 0, 255.9]}, \"lights\": [{\"position\": [-255.9, 0, 0]}]"
        scene_past 'position: |256 units' "$scene, \"camera\": {\"position\": [0, 0, 256]}"
        scene_past 'lights[0].position: |256 units' "$scene, \"lights\": [{\"position\": [-256, 0, 0]}]"
    done
}

# checkerboard SIDE: four faces to each wall.
checkerboard() {
    local row
    row=$(items $(($1 / 2)) 1,0)
    lines "$1" "$row"$'\n'"0,${row%,0}"
}

test_limits_of_levels() {
    items 4097 1 >wide.csv
    lines 4097 1 >deep.hex
    lines 5000000 '1/**/' | tr -d '\n' >line.hex
    for level in wide.csv deep.hex line.hex; do past "$level: |limit|4096 cells" "$level" -o out; done
    scene_past 'line.hex: |cells|4096x1024' '"level": {"file": "line.hex", "size": [4096, 1024]}'
    scene_past '4096 cells' "\"level\": {\"rows\": [\"$(lines 4097 1 | tr -d '\n')\"]}"
    scene_past 'generate.size[0]: |range' '"level": {"generate": {"size": [4097, 8]}}'
    checkerboard 1450 >board.csv
    past 'limit|8388608' board.csv -e trace -o out
    expect 0 rendercli check board.csv
    grep -q 'raster *C *cannot: board.csv: level: .*8410004 triangles' stdout
}

# long_level CELL_SIZE: two cells along x, and one along z.
long_level() { echo "\"size\": [16, 12], \"level\": {\"rows\": [\".1\"], \"walls\": {\"1\": \"#fff\"}, \"cell_size\": $1}"; }

test_a_level_may_be_as_long_as_the_manual_says() {
    local row figure cell=1000 longest
    row=$(grep -rh --include=limits.md '^|.*level.*raycast.*portal' "$ROOT/docs" | grep -E 'times|units')
    figure=$(grep -oE '[0-9][0-9,]+' <<<"$row" | sed -n '1{s/,//g;p}')
    # The page gives either a multiple of a cell's shorter side, or a length in the scene's own units.
    if [[ $row == *times* ]]; then longest=$((figure * cell)); else longest=$figure; fi
    for engine in raycast portal; do
        scene_fits "$(long_level "[$((longest / 2)), $cell, $cell]")" -e $engine
        scene_past "level.cell_size: |$figure" "$(long_level "[$((longest / 2 + 1)), $cell, $cell]"), \"engine\": \"$engine\""
        scene_fits "$(long_level "[$cell, $cell, $longest]")" -e $engine
        scene_past "level.cell_size: |$figure" "$(long_level "[$cell, $cell, $((longest + 1))]"), \"engine\": \"$engine\""
    done
}

test_the_scale_of_a_level_changes_no_pixel() {
    for engine in raycast portal; do
        scene_fits "$(long_level 1)" -e $engine
        mv fits.png small.png
        for cell in 9000 1e9; do
            scene_fits "$(long_level $cell)" -e $engine
            expect 0 rendercli diff small.png fits.png
        done
        scene_fits "$(long_level '[9000, 3000, 9000]')" -e $engine
        expect 1 rendercli diff small.png fits.png
    done
}

test_limits_of_wall_types() {
    echo 0,255 >most.csv
    expect 0 rendercli check most.csv
    echo 0,256 >more.csv
    past 'more.csv: |256|255' more.csv -o out
    echo '0 100' >more.hex
    past 'more.hex: |100|ff' more.hex -o out
}

test_limits_of_models() {
    { echo "$TRIANGLE" && lines 1023 'f 1 2 3'; } >part.obj
    ln -s part.obj link.obj
    scene_past 'objects[0]: |limit|8388608 triangles|8193 objects' \
        "\"objects\": [{\"file\": \"link.obj\"}, $(items 8192 '{"file": "part.obj"}')]"
    { echo "$TRIANGLE" && lines $((1 << 23)) 'f 1 2 3'; } >model.obj
    capped 200000 refused 'limit|8388608 triangles' model.obj -o out
    { echo "$TRIANGLE" && lines $((1 << 22)) 'f 1 2 3 1'; } >model.obj
    capped 200000 refused 'limit|8388608 triangles' model.obj -o out
    { echo "$TRIANGLE" && printf f && lines $(((1 << 20) + 1)) ' 1' | tr -d '\n'; } >model.obj
    past 'limit|1048576 corners' model.obj -o out
    { echo "$TRIANGLE" && numbered 65536 'usemtl &\nf 1 2 3'; } >model.obj
    past 'materials|limit|65536' model.obj -o out
    printf '%s\nvt 1e100\n' "$TRIANGLE" >model.obj
    expect 0 rendercli check model.obj
    echo 'vt 1.1e100' >>model.obj
    expect 0 rendercli model.obj -o out
    said 'model.obj: line 6' 1e+100
    rm -r out
    echo 'v 0 0 1.1e100' >>model.obj
    past 'model.obj: line 7|1e+100' model.obj -o out
    { echo "$TRIANGLE" && numbered 1025 'mtllib &.mtl'; } >model.obj
    past 'MTL files|limit|1024' model.obj -o out
    echo 'WIDTH = 228; DEPTH = 2097153; CONTENT BEGIN 0: 1; END;' >model.mif
    past 'model.mif: |DEPTH|2097152' model.mif -o out
    echo "WIDTH = 228; DEPTH = 2097152; CONTENT BEGIN $(lines 17 '[0..1fffff]: 1;') END;" >model.mif
    past 'limit|33554432 words' model.mif -o out
}

# star POINTS: long thin spikes, the worst for cutting into triangles.
star() {
    awk -v n=$((2 * $1)) 'BEGIN {
        for (i = 0; i < n; i++) printf "v %.9f %.9f 0\n", cos(6.283185307 * i / n) * (i % 2 ? 1 : 9), sin(6.283185307 * i / n) * (i % 2 ? 1 : 9)
        printf "f"; for (i = 1; i <= n; i++) printf " %d", i; print "" }'
}

slow_limits_of_concave_polygons() {
    star 5000 >star.obj
    expect 0 rendercli check star.obj
    star 100000 >star.obj
    past 'star.obj: line 200001|concave|536870912|triangles' star.obj -o out
}

slow_limits_of_mif_ranges() {
    ranges() { echo "WIDTH = 228; DEPTH = 2097152; CONTENT BEGIN $(lines 16 '[0..1fffff]: 0;') [0..$1]: 1; END;" >model.mif; }
    ranges 10 && expect 0 rendercli check model.mif
    ranges 11 && past 'limit|33554432 words' model.mif -o out
}

slow_limits_of_vertices() {
    while IFS='|' read -r count line what; do
        { echo "$TRIANGLE" && lines $((count + 1)) "$line"; } >model.obj
        past "limit|$count $what" model.obj -o out
    done <<'END'
16777216|v 0 0 0|vertices
25165824|vn 0 0 1|normals
25165824|vt 0 0|texture coordinates
16777216|p 1|lines and points
END
    checkerboard 4096 >board.csv
    past 'limit|8388608' board.csv -e raster -o out
    items 4096 1 >>board.csv
    past 'limit|4096 cells' board.csv -o out
}

slow_limits_met_by_pictures_and_levels() {
    checkerboard 4096 >board.csv
    for engine in raycast portal; do
        expect 0 rendercli board.csv -e $engine --size 64x48 -o fits.png
        scene_fits '"level": {"generate": {"size": [4096, 4096]}, "cell_size": 4}, "size": [64, 48]' -e $engine
    done
    for engine in raycast portal trace raster; do
        scene_fits "$LEVEL, \"size\": [16384, 4096]" -e $engine
        scene_fits "$LEVEL, \"size\": [512, 2048], \"samples\": 8" -e $engine
    done
    for size in 16384x4096 4096x16384; do
        scene_fits "$LEVEL" --size $size
        mv fits.png texture.png
        expect 0 rendercli diff texture.png texture.png
        for engine in raycast raster; do
            scene_fits '"level": {"rows": ["1.1"], "walls": {"1": {"texture": "texture.png", "filter": "bilinear"}}}' \
                -e $engine --size 64x48
        done
    done
}

slow_limits_met_by_models() {
    { echo "$TRIANGLE" && lines $(((1 << 24) - 3)) 'v 0 0 0' && lines $(((1 << 23) - 1)) 'f -1 -2 -3'; } >model.obj
    for engine in trace raster; do expect 0 rendercli model.obj -e $engine --size 16x16 -o fits.png; done
    { echo "$TRIANGLE" && printf f && lines $((1 << 20)) ' 1' | tr -d '\n' && numbered 65535 '\nusemtl &\nf 1 2 3'; } >model.obj
    expect 0 rendercli model.obj --size 16x16 -o fits.png
    echo 'WIDTH = 228; DEPTH = 2097152; CONTENT BEGIN [0..1fffff]: 1; END;' >model.mif
    expect 0 rendercli model.mif --size 16x16 -o fits.png
    scene_fits "\"objects\": [$(items 65536 '{"triangles": [[[-1e12, 0, 0], [1e12, 0, 0], [0, 1e12, 1e12]]]}')]" --size 16x16
    room room.json 2
    echo "{\"cases\": [$(numbered 10000 '{"name": "&", "scene": "room.json"}' | paste -sd ,)]}" >suite.json
    expect 0 rendercli check suite.json
}
