# shellcheck shell=bash
# What docs/compatibility.md promises. After a release, the files in its folder are never edited or drawn again.

V1=$ROOT/tests/compat/v1 V1_1=$ROOT/tests/compat/v1.1

test_released_files_give_their_goldens() {
    expect 0 rendercli test "$V1/suite.json"
    said "7 passed, 0 failed"

    cp -r "$V1" changed
    sed -i 's/"reflect": 0.4/"reflect": 0.41/' changed/lit.json
    expect 1 rendercli test changed/suite.json lit
}

test_released_benches_of_each_kind_give_their_goldens() {
    expect 0 rendercli test "$V1_1/suite.json" --json report.json
    equal "[8,519,9]" "$(jq -c '[(.cases | length), .counts.pixels_compared, .counts.pixels_ignored]' report.json)"

    cp -r "$V1_1" changed
    sed -i 's/"cycle": 13/"cycle": 14/' changed/painter.json
    expect 1 rendercli test changed/suite.json painter
}

test_released_picture_formats_are_read_as_they_were() {
    cp -r "$ROOT"/tests/compat/v1.2/pictures/* .
    expect 0 rendercli test suite.json --strict --json report.json
    equal 912 "$(jq .counts.pixels_compared report.json)"
    expect 0 rendercli diff golden/ppm/frames.ppm golden/hex/frames.hex --raw 8x6:rgb444 --bits 4,4,4
    expect 1 rendercli diff golden/ppm/frames.ppm golden/hex/frames.hex --raw 8x6:rgb444 --bits 6
    expect 0 rendercli diff hidden-{red,green}.png --ignore-hidden-color
    expect 1 rendercli diff hidden-{red,green}.png

    sed -i 's/#c04020/#40c020/' scene.json && sed -i 's/^00/01/' ramp.mem
    expect 1 rendercli test suite.json
    said '0 passed, 10 failed'
}

test_released_dumps_give_their_goldens() {
    cp -r "$ROOT"/tests/compat/v1.2/dumps/* .
    expect 0 rendercli test suite.json
    said '2 passed'
    sed -i 's/^b00100011/b00100111/' ramp.vcd
    expect 1 rendercli test suite.json vcd
}

test_released_vhdl_bench_gives_its_golden() {
    cp -r "$ROOT"/tests/compat/v1.2/vhdl/* .
    expect 0 rendercli test suite.json --strict
    said '1 passed'
    sed -i 's/"DOUBLE": true/"DOUBLE": false/' ramp.json
    expect 1 rendercli test suite.json
}

test_released_sprites_doors_fog_and_sky_give_their_goldens() {
    cp -r "$ROOT"/tests/compat/v1.2/levels/* .
    expect 0 rendercli test suite.json
    said '2 passed'
    sed -i 's/"end": 7/"end": 7.1/' scene.json
    expect 1 rendercli test suite.json
}

test_released_tiled_maps_and_furnished_seeds_give_their_goldens() {
    cp -r "$ROOT"/tests/compat/v1.2/tiled/* .
    expect 0 rendercli test suite.json
    said '5 passed'
    sed -i 's/"spacing": 2/"spacing": 1/; s/spacing="2"/spacing="1"/; s/"sprites": 0.5/"sprites": 0/' \
        infinite.json atlas.tsx generated.json
    sed -i 's/\[7, 1, 4/[6, 1, 4/' csv.json
    expect 1 rendercli test suite.json
    said '0 passed, 5 failed'
}

test_released_moving_scenes_give_their_goldens() {
    cp -r "$ROOT"/tests/compat/v1.2/moving/* .
    expect 0 rendercli test suite.json --strict
    said '2 passed'
    sed -i 's/"intensity": 1.4/"intensity": 1.3/' trace.json
    sed -i 's/0, 400, 0/0, 410, 0/' raster.json
    expect 1 rendercli test suite.json
    said '0 passed, 2 failed'
}

test_released_views_and_settings_give_their_goldens() {
    cp -r "$ROOT"/tests/compat/v1.2/views/* .
    expect 0 rendercli test suite.json --strict
    said '2 passed'
    expect 1 rendercli test suite.json --set camera.ortho=4.3
    said '0 passed, 2 failed'
    expect 1 rendercli test suite.json raster --set 'background=#000'

    local flags=(gem.obj --turntable 3 --size 64x48 --set 'objects[0].rotate=[-70,0,0]')
    expect 0 rendercli "${flags[@]}" --strict -o spin.apng
    expect 0 rendercli diff turntable.apng spin.apng
    expect 0 rendercli "${flags[@]}" --set camera.pitch=-21 -o spin.apng
    expect 1 rendercli diff turntable.apng spin.apng
}

test_released_models_give_their_goldens() {
    local model
    cp -r "$ROOT"/tests/compat/v1.2/models/* .
    expect 0 rendercli test suite.json --strict
    said '4 passed'
    for model in house.gltf {text,binary}.stl {text,little,big}.ply parts.glb; do
        expect 0 rendercli "$model" --size 160x120 -o drawn.png
        expect 0 rendercli diff "golden/$([[ $model == parts.* ]] && echo parts || echo house)/frame_0000.png" drawn.png
    done
    sed -i 's/"MASK"/"OPAQUE"/' parts.gltf
    sed -i 's/^2 1 1.5 255/2 1 1.5 250/' colored.ply
    cp binary.stl colored.stl
    cp colored.ply house.glb
    expect 1 rendercli test suite.json
    said '0 passed, 4 failed'
}

test_released_cutouts_mipmaps_and_mtl_readings_give_their_goldens() {
    cp -r "$ROOT"/tests/compat/v1.2/looks/* .
    expect 0 rendercli test suite.json --strict
    said '3 passed'
    sed -i 's/"direction": \[1,/"direction": [1.1,/' trace.json
    sed -i 's/trilinear/bilinear/' raster.json
    sed -i 's/-clamp on/-clamp off/' cards.mtl
    expect 1 rendercli test suite.json
    said '0 passed, 3 failed'
}

# inputs.json has what a released bench put on the ports, so their fields must still lie where they did.
test_released_ports_move_doors_and_sprites() {
    cp -r "$ROOT"/tests/compat/v1.2/core/* .
    expect 0 rendercli test suite.json
    expect 0 rendercli export scene.json -o design
    jq -s add design/bench.json inputs.json >design/released.json
    expect 0 rendercli sim design/released.json --golden golden/moving
    jq 'del(.changes[].inputs["sprites_i[31:0]"])' design/released.json >design/changed.json
    expect 1 rendercli sim design/changed.json --golden golden/moving
}

test_released_power_up_under_verilator() {
    cp -r "$ROOT"/tests/compat/v1.2/power_up/* .
    expect 0 rendercli sim bench.json --golden golden -o out
    expect 0 rendercli diff golden/frame_0000.unknown.png out/frame_0000.unknown.png
    sed -i 's/"ignore"/"fail"/' bench.json
    expect 1 rendercli sim bench.json --golden golden
    said forgets.tint
}

test_released_shard_reports_merge() {
    expect 0 rendercli merge "$V1_1"/shard-{1,2}.json --json report.json
    equal 519 "$(jq .counts.pixels_compared report.json)"
    expect 1 rendercli merge "$V1"/shard-{1,2}.json --json report.json --html report.html
    equal "mismatch mismatch" "$(jq -r '[.frames[].status] | join(" ")' report.json)"
    grep -q 'data:image/png' report.html
}

test_released_interface_is_still_there() {
    "$ROOT/tests/compat/interface.sh" >now
    grep -qx 'port rc_trace red_o output 10' "$V1/interface.txt"
    equal "" "$(LC_ALL=C comm -23 "$V1/interface.txt" now)"
    grep -qx 'flag sim --mask' "$V1_1/interface.txt"
    equal "" "$(LC_ALL=C comm -23 "$V1_1/interface.txt" now)"
    grep -qx 'flag sim --dump' "$V1.2/interface.txt"
    equal "" "$(LC_ALL=C comm -23 "$V1.2/interface.txt" now)"
}
