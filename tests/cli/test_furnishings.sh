# shellcheck shell=bash source=tests/cli/scenes.sh
# Sprites, doors, fog and the sky as a user writes them: keyframes, the player, mistakes and limits.
source "$ROOT/tests/cli/scenes.sh"
# shellcheck source=tests/cli/png.sh
source "$ROOT/tests/cli/png.sh"

# corridor FILE [EDIT]: two rooms with a shut door between them, and a sprite behind it.
corridor() {
    cp -n "$ROOT"/tests/oracle/scenes/{door,figure0,figure1,wall1}.png .
    jq "${2:-.}" >"$1" <<'END'
{"size": [48, 32], "camera": {"position": [2.5, 0.5, 1.2], "yaw": 90},
 "level": {"rows": ["11111", "1...1", "11.11", "1...1", "1...1", "11111"], "walls": {"1": "#a0a0b0"},
           "doors": [{"cell": [2, 2], "material": {"texture": "door.png"}}]},
 "sprites": [{"texture": "figure0.png", "position": [2.3, 0, 3.5], "size": [0.5, 0.7]}]}
END
}

# frame_is NUMBER EDIT: that frame of out/ is the picture of the corridor with that edit.
frame_is() {
    corridor still.json "$2"
    rendercli still.json -o still.png 2>log
    expect 0 rendercli diff still.png "out/frame_$(printf %04d "$1").png"
}

test_doors_and_sprites_follow_their_keyframes() {
    corridor scene.json '.level.doors[0].keyframes = [{frame: 2}, {frame: 6, open: 1}]
        | .sprites[0] |= del(.position) + {keyframes: [{frame: 4, region: [8, 4, 12, 12]},
            {frame: 6, position: [2.25, 0, 3.5]}, {frame: 8, position: [2.75, 0.25, 3.5], region: [8, 12, 12, 12]}]}'
    expect 0 rendercli scene.json -o out
    equal 9 "$(listed out | wc -w)"
    local sprite='.sprites[0] += {position: [2.25, 0, 3.5], region: [8, 4, 12, 12]}'
    frame_is 0 "$sprite"
    frame_is 5 "$sprite | .level.doors[0].open = 0.75"
    frame_is 7 "$sprite | .level.doors[0].open = 1 | .sprites[0].position = [2.5, 0.125, 3.5]"
    frame_is 8 '.level.doors[0].open = 1 | .sprites[0] += {position: [2.75, 0.25, 3.5], region: [8, 12, 12, 12]}'
    expect 1 rendercli diff out/frame_000{6,7}.png

    rendercli scene.json --frames 7 -j 1 -o alone.png
    expect 0 rendercli diff alone.png out/frame_0007.png
}

test_each_has_its_own_interpolation_and_the_camera_holds() {
    local moves='.level.doors[0].keyframes = [{frame: 0}, {frame: 4, open: 1}]
        | .camera.keyframes = [{frame: 0, yaw: 80}, {frame: 1, yaw: 90}]'
    corridor scene.json "$moves"' | .level.doors[0].interpolation = "smooth"'
    rendercli scene.json -o out
    frame_is 1 '.level.doors[0].open = 0.15625'
    frame_is 4 '.level.doors[0].open = 1'
    corridor scene.json "$moves"' | .level.doors[0].interpolation = "step"'
    rendercli scene.json -o out
    frame_is 3 .
}

test_a_door_blocks_the_player_until_it_is_half_open() {
    local walk='.camera += {speed: 0.25, inputs: [{hold: "forward", frames: 8}]} | .camera.position[2] = 1.125'
    corridor scene.json "$walk | .level.doors[0].open = 0.49"
    rendercli scene.json -o out
    frame_is 8 '.level.doors[0].open = 0.49 | .camera.position[2] = 1.875'
    corridor scene.json "$walk"' | .level.doors[0] += {interpolation: "step", keyframes: [{frame: 0}, {frame: 7, open: 0.5}]}'
    rendercli scene.json -o out
    frame_is 8 '.level.doors[0].open = 0.5 | .camera.position[2] = 2.375'
    corridor scene.json "$walk | .level.doors[0].auto_open = 1.5"
    rendercli scene.json -o out
    frame_is 8 '.level.doors[0].open = 1 | .camera.position[2] = 3.125'
    frame_is 1 '.level.doors[0].open = 0.5 | .camera.position[2] = 1.375'
}

test_a_tour_passes_only_the_doors_that_open() {
    tour_frames() {
        corridor scene.json ".camera += {tour: {}, position: [2.5, 0.5, 1.5]} | $1"
        rendercli check scene.json | sed -nE 's/.* of ([0-9]+) frame.*/\1/p'
    }
    equal "$(tour_frames '.level.rows[2] = "11111" | del(.level.doors)')" "$(tour_frames .)"
    equal "$(tour_frames 'del(.level.doors)')" "$(tour_frames '.level.doors[0].auto_open = 2')"
    (($(tour_frames .) < $(tour_frames '.level.doors[0].open = 1')))
}

test_portal_skips_the_sprites_of_rooms_that_it_does_not_visit() {
    counts() {
        corridor scene.json "$1"
        rendercli scene.json -e portal -o out --stats stats.json 2>log
        jq -c '[.rooms_visited, .sprites_drawn]' stats.json
    }
    equal '[2,0]' "$(counts .)"
    equal '[3,1]' "$(counts '.level.doors[0].open = 0.6')"
    equal '[2,1]' "$(counts '.level.roof = false | .sprites[0].size[1] = 3')"
}

test_a_region_is_a_texture_of_its_own() {
    corridor flat.json '.level.walls."1" = "#a0a0b0"'
    rendercli flat.json -o atlas.png --size 64x48
    corridor scene.json '.level.floor = {texture: "atlas.png", region: [0, 24, 1, 1], filter: "bilinear"}'
    rendercli scene.json -o out
    frame_is 0 '.level.floor = "#a0a0b0"'
}

test_every_way_to_store_alpha_makes_the_same_holes() {
    local file wide='.level.doors[0].open = 1 | .sprites[0] += {position: [2.5, 0, 3.5], texture: '
    png rgba.png "$(header 2 1 8 rgba)" "$(pixels '4040407f 60606080')"
    png deep.png "$(header 2 1 16 rgba)" "$(pixels '4040404040407000 6060606060609000')"
    png grey.png "$(header 2 1 8 grey-alpha)" "$(pixels '4000 60ff')"
    png palette.png "$(header 2 1 8 palette)" "$(chunk PLTE 404040606060)" "$(chunk tRNS 00)" "$(pixels 0001)"
    png keyed.png "$(header 2 1 8 rgb)" "$(chunk tRNS 004000400040)" "$(pixels '404040 606060')"
    bytes '000002 0000000000 00000000 0200 0100 20 28 40404000 606060ff' >rgba.tga
    corridor scene.json "$wide\"rgba.png\"}"
    rendercli scene.json -o out
    for file in deep.png grey.png palette.png keyed.png rgba.tga; do
        frame_is 0 "$wide\"$file\"}"
    done
    png opaque.png "$(header 2 1 8 rgb)" "$(pixels '404040 606060')"
    corridor scene.json "$wide\"opaque.png\"}"
    rendercli scene.json -o opaque
    expect 1 rendercli diff out opaque
}

test_the_sky_turns_with_the_camera() {
    local engine yaw
    for engine in raycast portal trace raster; do
        for yaw in 0 90 360; do
            corridor scene.json '.level = {rows: ["."], roof: false} | del(.sprites) | .sky = {texture: "wall1.png"}
                | .camera = {position: [0.5, 0.5, 0.5], yaw: '$yaw'}'
            rendercli scene.json -e $engine -o $yaw.png
        done
        expect 0 rendercli diff 0.png 360.png
        expect 1 rendercli diff 0.png 90.png
    done
}

test_resume_draws_only_the_frames_whose_values_changed() {
    local change moves='.level.doors[0].keyframes = [{frame: 0}, {frame: 2, open: 0.5}, {frame: 4, open: 1}]'
    corridor scene.json "$moves"
    rendercli scene.json -o out
    corridor scene.json "$moves | .level.doors[0].keyframes[2].open = 0.9"
    expect 0 rendercli scene.json --resume -o out
    said '3 kept, 2 written'
    while read -r change; do
        moves+=" | $change"
        corridor scene.json "$moves"
        expect 0 rendercli scene.json --resume -o out
        said ' 0 kept'
    done <<'END'
.sprites[0].texture = "figure1.png"
.sprites[0].region = [0, 0, 4, 4]
.sprites[0].size[0] = 0.4
.level.doors[0].material.texture = "wall1.png"
.level.doors[0].auto_open = 2
.fog = {end: 5}
.fog.color = "#102030"
.sky = "wall1.png"
.sky = "door.png"
.level.roof = false
END
    cp wall1.png figure1.png
    expect 0 rendercli scene.json --resume -o out
    said ' 0 kept'
}

test_mistakes_are_named_with_their_place() {
    local facts change
    while IFS=';' read -r facts change; do
        corridor scene.json "$change"
        refused "scene.json|$facts" scene.json -o out
    done <<'END'
level.doors[0].cell|outside|5 columns;.level.doors[0].cell = [5, 2]
level.doors[0].cell|is a wall;.level.doors[0].cell = [1, 2]
level.doors[0].cell|no walls;.level.doors[0].cell = [2, 3]
level.doors[1].cell|already;.level.doors += .level.doors
level.doors[0].open;.level.doors[0].open = 1.5
level.doors[0].keyframes[1].frame|order;.level.doors[0].keyframes = [{frame: 3}, {frame: 3}]
sprites[0].keyframes[1].frame|order;.sprites[0].keyframes = [{frame: 3}, {frame: 1}]
sprites[0].keyframes[0]|open;.sprites[0].keyframes = [{frame: 3, open: 1}]
sprites[0]|position;del(.sprites[0].position)
sprites[0].texture|none.png;.sprites[0].texture = "none.png"
sprites[0].region|outside|900;.sprites[0].region = [1, 0, 900, 1]
sprites[0].keyframes[1].region|outside;.sprites[0].keyframes = [{frame: 0, region: [0, 0, 1, 1]}, {frame: 1, region: [0, 900, 1, 1]}]
sprites[0].region|empty;.sprites[0].region = [1, 1, 0, 1]
level.floor.region|texture;.level.floor = {region: [0, 0, 1, 1]}
fog|above;.fog = {start: 3, end: 3}
sky|none.png;.sky = "none.png"
sprites[0]|16384;.sprites[0].position[0] = 20000
sprites|65536;.sprites = [limit(65537; repeat({texture: "door.png"}))]
sprites|4096;.level.wrap = true | .sprites = [limit(4097; repeat(.sprites[0]))]
level.doors|32768;.level.doors = [limit(32769; repeat({cell: [2, 2]}))]
sprites[4096].region|4096;.sprites = [range(4097) as $i | .sprites[0] + {region: [$i, 0, 1, 1]}]
END
}
