# shellcheck shell=bash source=tests/cli/scenes.sh
# Texture files. Each picture in pictures/ is three blocks by two.
source "$ROOT/tests/cli/scenes.sh"

# wall_scene TEXTURE: one wall fills a picture of 6x6.
wall_scene() {
    cat >scene.json <<END
{"size": [6, 6], "camera": {"position": [0.5, 0.5, 0.5], "fov": 90},
 "level": {"rows": [".1"], "side_shade": false, "walls": {"1": {"texture": "$1"}}}}
END
}

# blocks_are TOLERANCE RED GREEN BLUE...: the colours of the six blocks on the wall.
blocks_are() {
    local tolerance=$1 wanted=("${@:2}") found i at
    read -ra found < <(rendercli scene.json -o - | tail -c 108 | od -An -v -tu1 -w108)
    for ((i = 0; i < 18; i++)); do
        at=$((i < 9 ? 18 : 72))
        at=$((at + i % 9 + i % 9 - i % 3))
        (((found[at] - wanted[i]) ** 2 <= tolerance ** 2)) || fail "$(cat scene.json) shows ${found[*]}"
    done
}

test_each_format_shows_its_colours() {
    local picture
    for picture in "$ROOT"/tests/cli/pictures/*; do
        wall_scene "$picture"
        case ${picture##*/} in
        grey*) blocks_are 0 0 0 0 85 85 85 170 170 170 255 255 255 170 170 170 0 0 0 ;;
        *.jpg) blocks_are 2 255 0 0 0 255 0 0 0 255 255 255 0 32 64 96 255 255 255 ;;
        *) blocks_are 0 255 0 0 0 255 0 0 0 255 255 255 0 32 64 96 255 255 255 ;;
        esac
    done
}

test_cut_off_textures_are_refused() {
    local picture size length cut
    for picture in "$ROOT"/tests/cli/pictures/*; do
        size=$(wc -c <"$picture") cut=cut-${picture##*/}
        wall_scene "$cut"
        # A BMP may end in padding, which holds no pixels.
        for length in 1 10 18 $((size / 2)) $((size * 3 / 4)) $((size - 12)) $((size - 3)); do
            head -c "$length" "$picture" >"$cut"
            refused "scene.json|level.walls.1.texture|$cut|cut off" scene.json -o out
        done
    done
}

test_tga_cut_off_in_a_row_of_128_bytes_is_refused() {
    wall_scene wide.tga
    { printf '\0\0\2\0\0\0\0\0\0\0\0\0\x20\0\4\0\x20\x28' && head -c 512 /dev/zero; } >wide.tga
    expect 0 rendercli check scene.json
    truncate -s -40 wide.tga
    refused 'wide.tga|cut off' scene.json -o out
}

test_files_that_are_no_pictures_are_refused() {
    wall_scene wall.png
    : >wall.png
    refused 'wall.png|empty' scene.json -o out
    echo '<html>Not found</html>' >wall.png
    refused 'wall.png|not a picture' scene.json -o out
}
