# shellcheck shell=bash
# Model files given in place of a scene.
# shellcheck source=tests/cli/scenes.sh
source "$ROOT/tests/cli/scenes.sh"

MODELS=$ROOT/tests/compat/v1.2/models

test_a_bare_model_is_drawn_with_its_warnings() {
    printf 'mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >model.obj
    expect 0 rendercli model.obj --size 64x48 -o out/
    said warning model.obj gone.mtl
    [[ -s out/frame_0000.png ]]
}

test_a_model_is_known_by_its_name_or_its_first_bytes() {
    local model
    expect 0 rendercli "$MODELS/house.glb" --size 32x24 -o expected.png
    for model in house.glb:HOUSE.GLB house.gltf:HOUSE.GLTF text.stl:part binary.stl:part.bin big.ply:scan.obj; do
        cp "$MODELS/${model%:*}" "${model#*:}"
        expect 0 rendercli "${model#*:}" --size 32x24 -o drawn.png
        expect 0 rendercli diff expected.png drawn.png
    done
    ln -s /dev/stdin piped.stl
    expect 0 rendercli piped.stl --size 32x24 -o drawn.png < <(cat "$MODELS/binary.stl")
    expect 0 rendercli diff expected.png drawn.png
}

test_the_files_of_a_gltf_model_are_inputs() {
    cp -r "$MODELS"/{parts.gltf,parts.bin,maps} .
    expect 2 rendercli parts.gltf -o 'maps/letter f.png'
    expect 2 rendercli parts.gltf --stats parts.bin -o out/
    cmp parts.bin "$MODELS/parts.bin"
    cmp {.,"$MODELS"}/'maps/letter f.png'
}

# resumed FRAMES_KEPT MODEL
resumed() {
    expect 0 rendercli "$2" --size 64x48 -o out/ --resume
    said "$1 kept"
}

test_resume_sees_each_change_to_a_gltf_model() {
    local change
    cp -r "$MODELS"/{parts.gltf,parts.bin,maps} .
    resumed 0 parts.gltf
    resumed 1 parts.gltf
    for change in s/33648/10497/ s/9729/9728/ s/MASK/OPAQUE/ 's/0.6, 0.1/0.6, 0.2/' s/Sided\":\ true/Sided\":\ false/; do
        sed -i "$change" parts.gltf
        resumed 0 parts.gltf
    done
    cp "$ROOT/tests/cli/pictures/rgb.png" 'maps/letter f.png'
    resumed 0 parts.gltf
    for change in wall1 wall2; do
        sed -i "s#\"uri\": \"\(maps\|data:\)[^\"]*#\"uri\": \"data:;base64,$(base64 -w0 "$ROOT/tests/oracle/scenes/$change.png")#" parts.gltf
        resumed 0 parts.gltf
        resumed 1 parts.gltf
    done
}

test_an_obj_file_may_have_the_ending_of_another_format() {
    printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' | tee a.obj >a.off
    echo '{"objects": [{"file": "a.off"}]}' >scene.json
    expect 0 rendercli scene.json -o off.png
    expect 0 rendercli scene.json --set 'objects[0].file=a.obj' -o obj.png
    expect 0 rendercli diff off.png obj.png
    printf 'OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n' >a.off
    refused 'a.off|OFF|assimp' scene.json -o out
}

test_a_format_that_is_not_read_is_named_with_a_way_to_convert_it() {
    local name facts
    while read -r name facts; do
        printf 'some\0bytes' >"$name"
        refused "$name: |$facts" "$name" -o out
    done <<'END'
a.3ds 3DS|assimp export a.3ds a.glb
A.FBX FBX|assimp export A.FBX A.glb
a.dae COLLADA|assimp
a.3mf 3MF|assimp
a.off OFF|assimp
a.blend Blender|glTF
a.usdz USDZ|Blender
a.step STEP|FreeCAD
a.wad WAD|OBJ
a.tmx Tiled|--export-map
a.ply.gz gunzip
END
    echo '{"objects": [{"file": "it'\''s.fbx"}]}' >scene.json
    refused "objects[0].file: |assimp export 'it'\\''s.fbx'" scene.json -o out
    echo '{"level": {"file": "a.wad"}}' >scene.json
    refused 'level.file: |WAD' scene.json -o out
    printf 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n' >a.glb
    refused 'a.glb: |git lfs pull' check a.glb
}

# shape MODEL PICTURE: in one colour, with flat faces.
shape() {
    jq -n --arg file "$1" '{size: [200, 200], objects: [{file: $file, material: "#fff", normals: "flat"}]}' >shape.json
    expect 0 rendercli shape.json -o "$2"
}

# Each must have the shape of the OBJ file that assimp makes of it.
slow_the_gltf_stl_and_ply_models_of_assimp_are_drawn_or_refused_by_name() {
    local models=/usr/share/assimp/models model cause drawn=0
    [[ -d $models ]] || fail "assimp-testmodels is missing; run: make setup"
    while read -r model; do
        case ${model#"$models/"} in
        glTF/*) cause='glTF 1.0' ;;
        */draco/*) cause=KHR_draco_mesh_compression ;;
        *techniqueWebGL*) cause=KHR_technique_webgl ;;
        *SceneWithoutNodes*) cause='nothing to draw' ;;
        # The rest are not valid. pond.0.ply is short, and has lost the CR of each CR LF in its binary data.
        */pond.0.ply) cause=70051 ;;
        *Infinites*) cause=infinite ;;
        *OutOfRange*) cause=indices ;;
        *MissingBin*) cause=BoxTextured0.bin ;;
        *RecursiveNodes*) cause=cycle ;;
        *NoScene*) cause='scenes[0]' ;;
        *SchemaFailures* | */bad[AEOU]*) cause=expected ;;
        *) cause= ;;
        esac
        echo "== $model"
        if [[ $cause ]]; then
            refused "$model: |$cause" "$model" -o out
            continue
        fi
        expect 0 rendercli "$model" --size 64x64 -o colored.png
        # assimp makes no OBJ file of clouds, or of models with faults in parts that we can do without.
        [[ $model != @(*wrongTypes*|*IncorrectVertexArrays*|*issue_3269*|*issue623*|*points.ply) ]] || continue
        expect 0 assimp export "$model" theirs.obj -fobjnomtl
        shape "$model" ours.png
        shape theirs.obj theirs.png
        expect 0 rendercli diff theirs.png ours.png --tolerance 1 --max-pixels 20
        drawn=$((drawn + 1))
    done < <(find "$models"/{glTF,glTF2,PLY} -name '*.gltf' -o -name '*.glb' -o -name '*.ply' && find "$models/STL" -type f)
    ((drawn >= 40)) || fail "compared only $drawn"
    shape "$MODELS/house.glb" ours.png
    expect 1 rendercli diff theirs.png ours.png --tolerance 1 --max-pixels 20
}

slow_the_models_of_assimp_load() {
    local models=/usr/share/assimp/models/OBJ model
    [[ -d $models ]] || fail "assimp-testmodels is missing; run: make setup"
    for model in "$models"/*.obj; do
        case ${model##*/} in
        box_UTF16BE.obj)
            expect 2 rendercli check "$model"
            said UTF-16
            ;;
        number_formats.obj)
            expect 2 rendercli check "$model"
            said "line 11" number
            ;;
        *)
            # An engine may still refuse lines and points.
            rendercli check "$model" >stdout 2>stderr || true
            said "$model: " "1 frame"
            ;;
        esac
    done
}
