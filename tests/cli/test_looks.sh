# shellcheck shell=bash
# Cut-outs, emission, mipmaps, directional lights, and the two readings of MTL files. Colours are worked out by hand.
# shellcheck source=tests/cli/scenes.sh
source "$ROOT/tests/cli/scenes.sh"
# shellcheck source=tests/cli/png.sh
source "$ROOT/tests/cli/png.sh"

# card KEYS [SCENE_KEYS [U]]: a square fills a picture of 4x1, with its texture U times across it. It faces +z.
card() {
    png leaf.png "$(header 4 1 8 rgba)" "$(pixels 'c86432ff 00000000 2040607f 20406080')"
    printf '%s\n' 'mtllib card.mtl' 'usemtl leaf' 'v -2 -1 0' 'v 2 -1 0' 'v 2 1 0' 'v -2 1 0' \
        'vt 0 0' "vt ${3:-1} 0" "vt ${3:-1} 1" 'vt 0 1' 'f 1/1 2/2 3/3 4/4' >card.obj
    cat >scene.json <<END
{"size": [4, 1], "background": "#0000ff", "camera": {"position": [0, 0, 2], "yaw": -90, "fov": 90},
 "objects": [{"file": "card.obj"${1:+, $1}}], ${2:-"\"shading\": false"}}
END
}

mtl() {
    printf '%s\n' 'newmtl leaf' "$@" >card.mtl
}

# shows 'RRGGBB...' [ARGUMENT...]: in both engines.
shows() {
    local engine
    for engine in trace raster; do
        expect 0 rendercli scene.json --engine $engine -o - "${@:2}"
        equal "$1" "$(tail -c 12 stdout | od -An -v -tx1 -w3 | tr -d ' ' | paste -sd ' ')"
    done
}

test_alpha_below_128_is_a_hole_only_in_a_cutout() {
    card '"material": {"texture": "leaf.png"}'
    shows 'c86432 000000 204060 204060'
    card '"material": {"texture": "leaf.png", "cutout": true}'
    shows 'c86432 0000ff 0000ff 204060' --strict
    card '"material": {"texture": "leaf.png", "cutout": true, "region": [2, 0, 2, 1]}'
    shows '0000ff 0000ff 204060 204060' --strict
}

test_no_filter_shows_the_colour_under_a_hole() {
    local filter
    for filter in bilinear trilinear; do
        card "\"filter\": \"$filter\", \"material\": {\"texture\": \"leaf.png\", \"cutout\": true, \"region\": [0, 0, 2, 1]}"
        shows 'c86432 c86432 0000ff 0000ff'
    done
}

test_mipmaps_give_a_distant_texture_its_mean() {
    line stripes.png 000000 c8c8c8
    card '"material": {"texture": "stripes.png"}' '' 34
    shows '000000 c8c8c8 000000 c8c8c8'
    card '"material": {"texture": "stripes.png", "filter": "trilinear"}' '' 34
    shows '646464 646464 646464 646464'
    mtl 'map_Kd stripes.png'
    card '"filter": "trilinear"' '' 34
    shows '646464 646464 646464 646464' --strict
}

test_emission_is_added_to_any_light_and_saturates() {
    card '"material": {"color": "#646464", "emission": "#10f000"}' '"lights": []'
    shows '1afa0a 1afa0a 1afa0a 1afa0a'
    card '"material": {"color": "#646464", "emission": "#10f000"}'
    shows '74ff64 74ff64 74ff64 74ff64'
}

test_a_directional_light_is_the_same_all_over_and_moves() {
    local grey='"material": {"color": "#c8c8c8", "ambient": 0, "diffuse": 1}'
    card "$grey" '"lights": [{"direction": [-3e9, 0, -4e9]}]'
    shows 'a0a0a0 a0a0a0 a0a0a0 a0a0a0'
    card "$grey" '"lights": [{"keyframes": [{"frame": 0, "direction": [-8, 0, 0]}, {"frame": 2, "direction": [0, 0, -6]},
        {"frame": 3, "direction": [0, 1, 1]}]}]'
    shows '787878 787878 787878 787878' --frames 1
    shows 'c8c8c8 c8c8c8 c8c8c8 c8c8c8' --frames 2
    shows '000000 000000 000000 000000' --frames 3
    # Far from the origin, where a light's position would be out of range.
    card "$grey, \"translate\": [1e6, 0, 0]" '"lights": [{"direction": [-3, 0, -4]}]'
    sed -i 's/\[0, 0, 2\]/[1e6, 0, 2]/' scene.json
    shows 'a0a0a0 a0a0a0 a0a0a0 a0a0a0'
}

test_light_falls_through_holes() {
    card '"material": {"color": "#c8c8c8", "ambient": 0.1, "diffuse": 0.5}},
        {"file": "card.obj", "translate": [0, 0, 50], "material": {"texture": "leaf.png", "cutout": true}' \
        '"trace": {"shadows": true}, "lights": [{"direction": [0, 0, -1]}]'
    expect 0 rendercli scene.json -o -
    equal '14 78 78 14' "$(tail -c 12 stdout | od -An -v -tx1 -w3 | cut -c2-3 | paste -sd ' ')"
}

test_faulty_directions_are_refused() {
    card '"material": "#fff"' '"lights": [{"direction": [0, 0, 0]}]'
    refused 'lights[0].direction' scene.json -o out
    card '"material": "#fff"' '"lights": [{"direction": [0, -1, 0], "keyframes": [{"frame": 4, "position": [1, 1, 1]}]}]'
    refused 'lights[0].direction|position' scene.json -o out
    card '"material": "#fff"' '"lights": [{"direction": [0, -1, 0], "falloff": "inverse-square"}]'
    refused 'lights[0].falloff|direction' scene.json -o out
    card '"material": "#fff"' '"lights": [{"keyframes": [{"frame": 0, "direction": [0, -1, 0]},
        {"frame": 5, "direction": [0.1, 0, 0]}, {"frame": 11, "direction": [-0.2, 0, 0]}]}]'
    refused 'lights[0].keyframes[1]|frame 7' scene.json -o out
    sed -i 's/-0.2, 0, 0/0, 0, 0/' scene.json
    refused 'lights[0].keyframes[2].direction' scene.json -o out
}

test_a_cutout_with_no_holes_gets_a_warning() {
    line solid.png c86432
    card '"material": {"texture": "solid.png", "cutout": true}'
    shows 'c86432 c86432 c86432 c86432'
    warned 1 'objects[0].material.cutout' 128
    card '"material": {"color": "#c86432", "cutout": true}'
    shows 'c86432 c86432 c86432 c86432'
    warned 1 'objects[0].material.cutout' texture
}

test_engines_and_cores_that_lack_a_look_name_it() {
    local look name
    card '"material": "#fff"' '"lights": [{"direction": [0, 0, -1]}]'
    refused 'lights[0].direction|trace or raster' export scene.json -o out
    for look in 'cutout:"cutout": true' 'emission:"emission": "#100"' 'trilinear:"filter": "trilinear"'; do
        name=${look%%:*}
        card "\"material\": {\"texture\": \"leaf.png\", ${look#*:}}"
        refused "objects[0]|$name" export scene.json -o out
        cat >level.json <<END
{"size": [8, 8], "level": {"rows": ["111", "1.1", "111"], "walls": {"1": {"texture": "leaf.png", ${look#*:}}}}}
END
        refused "level.walls|raycast|$name|trace or raster" level.json --engine raycast -o out
        refused "level.walls|portal|$name" level.json --engine portal -o out
        expect 0 rendercli level.json -o level.png
        said trace
    done
}

# readings BASIC FULL WARNING [SCENE_KEYS [U]]: what card.mtl shows by each, and what the basic one warns of.
readings() {
    card '' "${@:4}"
    shows "$1"
    warned 1 card.obj '"leaf"' "$3" '"full"'
    card '"mtl": "full"' "${@:4}"
    shows "$2" --strict
}

test_the_full_reading_draws_what_the_basic_one_warns_of() {
    line four.png c86432 102030 405060 708090
    line mask.png ffffff 808080 7f7f7f 000000
    line green.png 00ff00
    mtl 'map_Kd leaf.png'
    readings 'c86432 000000 204060 204060' 'c86432 0000ff 0000ff 204060' alpha
    mtl 'Kd 0.5 1 0' 'map_Kd four.png'
    readings 'c86432 102030 405060 708090' '646400 082000 205000 388000' Kd
    mtl 'Kd 0.2' 'Ke 0.2 0 1'
    readings '333333 333333 333333 333333' '6633ff 6633ff 6633ff 6633ff' Ke
    mtl 'Kd 0' 'map_Ke four.png'
    readings '000000 000000 000000 000000' 'c86432 102030 405060 708090' map_Ke
    mtl 'map_Kd -clamp on -o 0.1 0 four.png'
    readings '102030 708090 102030 708090' '102030 708090 708090 708090' -clamp '' 2
    mtl 'Kd 1 0 0' 'map_d mask.png'
    readings 'ff0000 ff0000 ff0000 ff0000' 'ff0000 ff0000 0000ff 0000ff' map_d
    mtl 'map_Kd four.png' 'map_d leaf.png'
    readings 'c86432 102030 405060 708090' 'c86432 0000ff 0000ff 708090' map_d
    mtl 'Kd 1 0 0' 'd 0'
    readings 'ff0000 ff0000 ff0000 ff0000' '0000ff 0000ff 0000ff 00ff00' 'd 0' \
        '"shading": false, "sprites": [{"texture": "green.png", "position": [2.25, -1, -1], "size": [1, 2]}]'
    mtl 'Kd 0.2' 'Ks 4' 'Ns 1' 'illum 1'
    readings 'ffffff ffffff ffffff ffffff' '333333 333333 333333 333333' 'illum 1' '"lights": [{"direction": [0, 0, -1]}]'
}

test_many_incomplete_materials_are_counted() {
    card ''
    printf 'newmtl %d\nKe 1\n' {1..25} >card.mtl && echo 'newmtl leaf' >>card.mtl
    printf 'usemtl %d\nf 1 2 3\n' {1..25} >>card.obj
    expect 0 rendercli scene.json -o out.png
    warned 11 '"10"' '25 materials'
}

test_what_would_not_show_gets_no_warning() {
    local reading
    line four.png c86432 102030 405060 708090
    mtl 'Kd 1 1 1' 'Ke 0 0 0' 'Ks 0 0 0' 'illum 1' 'd 1' 'Tr 1' 'map_Kd -clamp on four.png' 'map_d four.png' \
        'newmtl unused' 'Ke 1 1 1'
    for reading in basic full; do
        card "\"mtl\": \"$reading\""
        shows 'c86432 102030 405060 708090' --strict
    done
}

test_the_full_reading_says_what_it_cannot_do() {
    line four.png c86432 102030 405060 708090
    card '"mtl": "full"'
    mtl 'd 0.3' 'map_Kd four.png' 'map_Ke gone.png'
    shows 'c86432 102030 405060 708090'
    warned 2 'd 0.3' gone.png
    mtl 'Kd 0' 'map_Kd four.png' 'map_d -s 2 2 leaf.png'
    shows '000000 0000ff 0000ff 000000'
    warned 2 'Kd 0' -s
    mtl 'Kd 1 0 0' 'Ke bright'
    refused 'card.mtl|line 3|bright' scene.json -o out
    card ''
    shows 'ff0000 ff0000 ff0000 ff0000'
}

test_resume_notices_an_edit_that_only_the_full_reading_sees() {
    local edit
    line mask.png ffffff 000000
    mtl 'Ke 0.1' 'map_Kd -clamp off leaf.png' 'map_d mask.png' 'd 1'
    card '"mtl": "full"' '' 2
    expect 0 rendercli scene.json --resume -o out
    for edit in s/0.1/0.2/ s/mask/leaf/ s/off/on/ 's/d 1/d 0/'; do
        cp out/frame_0000.png before.png
        sed -i "$edit" card.mtl
        expect 0 rendercli scene.json --resume -o out
        expect 1 rendercli diff before.png out/frame_0000.png
    done
}
