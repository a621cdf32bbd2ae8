# shellcheck shell=bash
# Model files given in place of a scene.

test_a_bare_model_is_drawn_with_its_warnings() {
    printf 'mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >model.obj
    expect 0 rendercli model.obj --size 64x48 -o out/
    said warning model.obj gone.mtl
    [[ -s out/frame_0000.png ]]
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
