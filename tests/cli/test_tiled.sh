# shellcheck shell=bash
# Tiled's maps and CSV export. A map must draw as a scene does that spells out the same level.

readonly H=2147483648 V=1073741824 D=536870912
readonly CAMERA='{"position": [1.3, 0.5, 3.4], "keyframes": [{"frame": 0, "yaw": -130}, {"frame": 3, "yaw": 100}], "fov": 110}'

set_up() {
    cp -r "$ROOT"/tests/compat/v1.2/tiled/* .
    jq '.layers |= .[:1]' room.tmj >walls.tmj
}

# pixels LEVEL [SPRITES]: a checksum of the view all round.
pixels() {
    echo "{\"size\": [64, 36], \"level\": $1, \"sprites\": ${2:-[]}, \"camera\": $CAMERA}" >scene.json
    expect 0 rendercli scene.json -o -
    cksum <stdout
}

# edited FILTER [MAP]: the pixels of a changed map.
edited() {
    jq "$1" "${2:-walls.tmj}" >edited.tmj
    pixels '{"file": "edited.tmj"}'
}

same() {
    [[ -n $1 ]] || fail "nothing was drawn"
    equal "$1" "$2"
}

differ() {
    [[ -n $1 && -n $2 && $1 != "$2" ]] || fail "expected two different pictures: \"$1\", \"$2\""
}

# refused FILTER FACT...
refused() {
    jq "$1" room.tmj >bad.tmj
    expect 2 rendercli bad.tmj -o bad.png
    said_in_order bad.tmj "${@:2}"
    [[ ! -e bad.png ]]
}

words() {
    local gid
    for gid in $(jq '.layers[0].data[]' walls.tmj); do
        # shellcheck disable=SC2059 # the format holds the bytes
        printf "$(printf '\\x%02x' $((gid & 255)) $((gid >> 8 & 255)) $((gid >> 16 & 255)) $((gid >> 24)))"
    done
}

test_tiles_are_cut_and_flipped_as_ffmpeg_does_it() {
    set_up
    local filters=(null vflip hflip 'hflip,vflip') outputs=() flips picture turn level
    for flips in {0..7}; do
        turn=null
        ((flips & 1)) && turn=transpose=cclock_flip
        outputs+=(-vf "crop=4:4:7:1,$turn,${filters[flips >> 1]}" "$flips.png")
    done
    ffmpeg -v error -i atlas.png "${outputs[@]}"
    for flips in {0..7}; do
        level='{"rows": ["11111", "1...1", "1...1", "1...1", "11111"], "walls": {"1": {"texture": "'$flips.png'"}}}'
        picture=$(pixels "$level")
        echo "$picture" >>pictures
        same "$picture" "$(edited ".layers[0].data |= map(if . > 0 then 2 + $flips * $D else 0 end)")"
        jq -r '.layers[0].data | map(. - 1 | if . >= '$H' then . - 2 * '$H' else . end) | _nwise(5) | @csv' \
            edited.tmj >export.csv
        same "$picture" "$(pixels '{"file": "export.csv", "walls": {"2": {"texture": "0.png"}}}')"
        same "$picture" "$(pixels '{"file": "export.csv", "walls": {"2": {"texture": "atlas.png", "region": [7, 1, 4, 4]}}}')"
    done
    equal 8 "$(sort -u pictures | wc -l)"
}

test_every_way_of_saving_a_map_draws_the_same() {
    set_up
    local picture atlas
    picture=$(edited .)
    atlas=$(jq -c '.tilesets[0]' infinite.json)
    same "$picture" "$(edited ".layers[0] += {encoding: \"base64\", data: \"$(words | base64 -w0)\"}")"
    same "$picture" "$(edited ".layers[0] += {compression: \"gzip\", data: \"$(words | gzip | base64 -w0)\"}")"
    same "$picture" "$(edited ".tilesets[0] = $atlas | .version = 1.2")"
    mkdir sets
    jq '.image = "../atlas.png" | del(.firstgid)' <<<"$atlas" >sets/atlas.tsj
    same "$picture" "$(edited '.tilesets[0].source = "sets/atlas.tsj"')"
    same "$picture" "$(edited '.tilesets = [{firstgid: 301, source: "atlas.tsx"}, {firstgid: 1, source: "unused.tsx"}]
        | .layers[0].data |= map(if . > 0 then . + 300 else 0 end)')"
    same "$picture" "$(edited '.tilesets = [{firstgid: 1, tiles: [[0, 1, 1], [1, 7, 1], [2, 1, 7]]
        | map({id: .[0], x: .[1], y: .[2], width: 4, height: 4, image: "atlas.png"})}]')"
    same "$picture" "$(edited '.layers = [{type: "group", layers: .layers}]')"
    same "$picture" "$(pixels '{"file": "infinite.json"}')"
    said 'column -2, row -2'
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' walls.tmj; } >windows.TMJ
    same "$picture" "$(pixels '{"file": "windows.TMJ"}')"
    same "$picture" "$(pixels "$(jq .level csv.json)")"
    same "$(rendercli infinite.json -o - | cksum)" "$(rendercli walls.tmj -o - | cksum)"
    expect 0 rendercli check infinite.json walls.tmj room.csv
}

test_layers_are_laid_over_each_other() {
    set_up
    local picture full='(.layers[0] | .name = "grass" | .data |= map(3))'
    picture=$(edited .)
    same "$picture" "$(edited '.layers = [.layers[0] | (.data |= map(if . > 0 then 3 else 0 end)), .]')"
    same "$picture" "$(edited ".layers += [{type: \"group\", visible: false, layers: [$full]}]")"
    same "$picture" "$(edited ".layers = [$full] + .layers")"
    said_in_order warning '"grass"' floor
    differ "$picture" "$(pixels '{"file": "edited.tmj", "layers": ["grass"]}')"
    same "$picture" "$(pixels '{"file": "room.tmj", "layers": ["walls"]}')"

    # Through the tile's transparent colour, the one below shows; with none below, black.
    ffmpeg -v error -i atlas.png -filter_complex '[0]crop=4:4:1:7[a]; [0]crop=4:4:7:7,format=rgba,colorkey=0xff00ff[b];
        [a][b]overlay=format=rgb' marked.png
    jq '.layers[0].data[14] = 9' walls.tmj >marked.tmj
    picture=$(pixels '{"file": "marked.tmj", "walls": {"9": {"texture": "marked.png"}}}')
    same "$picture" "$(edited '.layers += [.layers[0] | .data |= map(0) | .data[14] = 4]')"
    differ "$picture" "$(edited '.layers[0].data[14] = 4')"
    said transparent
}

test_tile_objects_are_sprites() {
    set_up
    local picture object='.layers += [{type: "objectgroup", objects: [{gid: 7, x: 14, y: 10, width: 2, height: 4}]}]'
    picture=$(pixels '{"file": "walls.tmj", "cell_size": [1, 2, 1.5]}' \
        '[{"texture": "figure.png", "position": [3.5, 0, 3], "size": [0.5, 2]}]')
    jq "$object" walls.tmj >object.tmj
    same "$picture" "$(pixels '{"file": "object.tmj", "cell_size": [1, 2, 1.5]}')"
    picture=$(edited . object.tmj)
    differ "$picture" "$(edited .)"
    differ "$picture" "$(edited ".layers[1].objects[0].gid += $H" object.tmj)"
    differ "$picture" "$(edited ".layers[1].objects[0].gid += $V" object.tmj)"
    same "$(edited .)" "$(edited '.layers[1].objects[0].visible = false' object.tmj)"
    same "$picture" "$(edited '.layers[1] |= (.offsetx = 3 | .objects[0].x -= 3)' object.tmj)"
    same "$picture" "$(edited '.layers[1].objects[0] |= (del(.gid, .width) | .template = "figure.tx")' object.tmj)"
    same "$picture" "$(edited '.layers[1].objects[0] += {rotation: 90, x: 12, y: 8}' object.tmj)"
    said rotation
    same "$picture" "$(edited '.tilesets[1] = {firstgid: 7, tiles: [{id: 0, image: "figure.png"}]}
        | .layers[1].objects[0].x = 13' object.tmj)"
}

test_what_a_map_has_that_is_not_drawn_is_named() {
    set_up
    edited '.layers[0] += {opacity: 0.5, tintcolor: "#ff0000", offsetx: 2, parallaxx: 2}
        | .layers += [{type: "imagelayer", name: "clouds", image: ""}, {type: "objectgroup", name: "zones", objects: [{}]}]
        | .tilesets[0] = {image: "atlas.png", tilewidth: 4, tileheight: 4, tiles: [{id: 0, animation: [{tileid: 1}]}]}'
    said opacity tint offset parallax '"clouds"' '"zones"' animation
    pixels '{"file": "room.tmj", "walls": {"77": "#fff"}}'
    said_in_order warning 77
    edited . room.tmj
    [[ $(<stderr) != *warning* ]]

    touch "my map.tmx"
    expect 2 rendercli "my map.tmx" -o out.png
    said "tiled --export-map json 'my map.tmx' 'my map.tmj'"
    refused '.orientation = "isometric"' orientation isometric
    refused '.layers[1].layers[0].compression = "zstd"' 'layers[1].layers[0].compression' zstd
    refused '.layers[1].layers[0].data |= .[:16]' data damaged
    refused '.layers[1].layers[0].data = "a*"' data base64
    refused '.layers[1].layers[0].height = 4' data more 5x4
    refused '.layers[0].data |= .[1:]' 'layers[0].data' fewer 5x5
    refused '.layers[0].data[3] = -1' 'data[3]' -1
    refused '.layers[0].data[7] = 6' 'column 2, row 1' figures.tsj 'ID 1'
    refused '.tilesets |= .[:1]' 'objects[0]' 'ID 6' atlas.png
    refused '.tilesets[0].source = "lost.tsx"' lost.tsx
    refused '.tilesets[0].source = "figure.tx"' figure.tx 'not a Tiled tileset'
    refused '.width = 4' 'layers[0]' outside
    sed -i 's/margin="1"/margin="wide"/' atlas.tsx
    refused . atlas.tsx margin wide
    sed -i '$d' atlas.tsx
    refused . atlas.tsx line XML
    echo '{"level": {"file": "room.tmj", "layers": ["wall"]}}' >scene.json
    expect 2 rendercli check scene.json
    said_in_order 'layers[0]' '"wall"' '"walls"'
}

test_maps_past_a_limit_are_refused() {
    set_up
    refused '.width = 4097' 4097 limit 4096
    refused '.layers[0] += {width: 8192, height: 8192}' limit 33554432
    refused '.layers += [range(1024) | {type: "group"}]' limit 1024
    local many='.tilesets = [{image: "big.png", tilewidth: 1, tileheight: 1}] | .height = 2'
    rendercli walls.tmj --size 65x65 -o big.png
    refused "$many"' | .width = 128 | .layers = [{type: "tilelayer", width, height, data: [range(1; 257)]}]' 256 limit 255
    refused "$many"' | .layers = [{type: "objectgroup", objects: [{gid: range(1; 4098)}]}]' limit 4096
}

test_a_csv_with_a_negative_number_is_tileds_export() {
    local picture rows='["33333", "3...c", "3...c", "3...c", "11111"]' walls='"1": "#f00", "3": "#0f0"'
    picture=$(pixels "{\"rows\": $rows, \"walls\": {$walls, \"c\": \"#00f\"}}")
    printf '%s\r\n' 2,2,2,2,2 2,-1,-1,-1,299{,,} 0,0,0,0,0 >export.csv
    same "$picture" "$(pixels "{\"file\": \"export.csv\", \"walls\": {$walls, \"300\": \"#00f\"}}")"
    printf '%s\n' 3,3,3,3,3 3,0,0,0,120e-1{,,} 1,1,1,1,1 >plain.csv
    same "$picture" "$(pixels "{\"file\": \"plain.csv\", \"walls\": {$walls, \"12\": \"#00f\"}}")"
    echo "{\"level\": {\"file\": \"export.csv\", \"walls\": {$walls}}}" >scene.json
    expect 2 rendercli check scene.json
    said_in_order level.walls 'column 4, row 1' 300
    printf '1,-2\n' >bad.csv
    expect 2 rendercli check bad.csv
    said_in_order 'line 1, column 3' -2 Tiled
}

test_resume_sees_every_file_of_a_map_and_none_is_written_over() {
    set_up
    local edit before run=(rendercli map.json -o out/ --resume)
    "${run[@]}"
    for edit in 's/"x": 12/"x": 11/' 's/2147483655/7/' 's/1073741826/2/' 's/trans="ff00ff"//' 's/margin="1"/margin="0"/' \
        's/"bottom"/"center"/' 's/gid="3" width="2"/gid="3" width="3"/'; do
        before=$(cksum out/*.png)
        sed -i "$edit" room.tmj atlas.tsx figures.tsj figure.tx
        "${run[@]}"
        differ "$before" "$(cksum out/*.png)"
    done
    expect 2 rendercli room.tmj -o figure.png
    said figure.png
    for edit in atlas.tsx figures.tsj figure.tx; do
        expect 2 rendercli test suite.json map --json "$edit"
        grep -q tileset "$edit"
    done
}
