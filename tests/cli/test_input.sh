# shellcheck shell=bash source=tests/cli/scenes.sh
# Scenes and camera scripts, good and bad, and `check`.
source "$ROOT/tests/cli/scenes.sh"

# Reads lines of "FILE CONTENT|TEXT|TEXT...". LEVEL stands for a good level.
refused_scenes() {
    local content texts
    while IFS='|' read -r content texts; do
        printf '%b' "${content//LEVEL/'"level": {"rows": ["1.1"], "walls": {"1": "#fff"}}'}" >bad.json
        refused "bad.json: $texts" bad.json -o out
        refused "bad.json: $texts" check bad.json
    done
}

test_bad_json_is_located() {
    refused_scenes <<'END'
||empty
 \r\n||empty
{\n  // walls\nLEVEL}|line 2, column 3|comments
{/* walls */ LEVEL}|line 1, column 2|comments
{LEVEL,\n"size": [4, 4],\n}|line 2, column 15|trailing comma
{LEVEL,\n"size": [4, 4,]}|line 2, column 14|trailing comma
{LEVEL\n"size": [4, 4]}|line 2, column 1|comma
{'size': [4, 4]}|line 1, column 2|double quotes
{“size”: [4, 4]}|line 1, column 2|curly quote
{"size": [4, 4|line 1|cut off
{"si|line 1, column 2|cut off
{LEVEL}\n}|line 2, column 1|outside
{"camera": "C:\\\x73hots"}|line 1, column 15|backslash
[1, 2]||object
\xff\xfe{\0}\0||NUL|UTF-8
END
}

test_bad_keys_and_values_are_located() {
    refused_scenes <<'END'
{LEVEL, "sise": [4, 4]}|sise: |unknown|"size"
{LEVEL, "camera": {"postion": [1, 1, 1]}}|camera.postion: |unknown|"position"
{LEVEL, "size": [4, 4], "size": [8, 8]}|size: |twice
{LEVEL, "version": 2, "novelty": 1}|version: |later
{LEVEL, "size": [0, 4]}|size[0]: |range| 0
{LEVEL, "size": [4.5, 4]}|size[0]: |integer|4.5
{LEVEL, "size": "640x480"}|size: |"640x480"
{LEVEL, "color_bits": 9}|color_bits: |range|1 to 8| 9
{LEVEL, "camera": {"fov": 180}}|camera.fov: |range|180
{LEVEL, "camera": {"yaw": 1e999}}|camera.yaw: |range
{LEVEL, "background": "reddish"}|background: |reddish
{LEVEL, "engine": "raycats"}|engine: |raycast
{LEVEL, "materials": {"a": "b", "b": "a"}}|materials.a: |itself
{LEVEL, "materials": {"a": {"texture": "no.png"}}}|materials.a.texture: no.png: |No such file
{LEVEL, "camera": "no.json"}|camera: no.json: |No such file
{}||nothing
{"level": {"rows": ["111", "11"]}}|level.rows[1]: |2 cells| 3
{"level": {"rows": ["1#1"]}}|level.rows[0]: |character 2
{"level": {"rows": []}}|level.rows: 
{"level": {"file": "no.hex"}}|level.file: no.hex: |No such file
{"level": {"rows": ["1.2"], "walls": {"1": "#fff"}}}|level.walls: |type 2|row 0, column 2|material
{"materials": {"brick": "#f00"}, "level": {"rows": ["1."], "walls": {"1": "brik"}}}|level.walls.1: |"brick"
END
}

test_bad_camera_file_is_the_one_named() {
    room room.json 2
    echo '{"keyframes": [{"frame": 0, "yaww": 1}]}' >camera.json
    refused 'camera.json: keyframes[0].yaww: |unknown|"yaw"' room.json -c camera.json -o out
    refused 'camera.json: keyframes[0].yaww' check camera.json
    refused 'camera.json: |camera script' camera.json -o out
    refused 'no.json: |No such file' room.json -c no.json -o out
    refused 'no.json: |No such file' no.json -o out
}

test_bom_crlf_and_non_ascii_paths() {
    mkdir 'été 地図'
    cp "$ROOT/tests/cli/pictures/rgb.png" 'été 地図/brique é.png'
    printf '\xef\xbb\xbf1 1 1\r\n1 0 1\r\n1 1 1\r\n' >'été 地図/карта.hex'
    printf '\xef\xbb\xbf{\r\n"yaw": 30\r\n}\r\n' >'été 地図/caméra.json'
    printf '\xef\xbb\xbf{"camera": "cam\\u00e9ra.json",\r\n"level": {"file": "карта.hex",\r\n%s}}\r\n' \
        '"walls": {"1": {"texture": "brique é.png"}}' >'été 地図/scène.json'
    cp "$ROOT/tests/cli/pictures/rgb.png" .
    echo '{"camera": {"yaw": 30}, "level": {"rows": ["111", "1.1", "111"], "walls": {"1": {"texture": "rgb.png"}}}}' \
        >plain.json
    rendercli plain.json -o plain.png
    rendercli 'été 地図/scène.json' -o 'вывод ü'
    cmp plain.png 'вывод ü/frame_0000.png'
}

test_check_describes_each_file() {
    room room.json 5
    echo '{"keyframes": [{"frame": 0, "yaw": 0}, {"frame": 2, "yaw": 9}]}' >camera.json
    expect 0 rendercli check room.json camera.json
    grep -q '^room.json: .*scene.* 5 frames.*32x24' stdout
    grep -q '^camera.json: .*camera.* 3 frames' stdout
    grep -q 'raycast *C *can ' stdout
    expect 0 rendercli check room.json -c camera.json --size 8x6
    said '3 frames' 8x6
    expect 2 rendercli check no.json room.json
    said 'no.json: ' 'No such file' 'room.json: ' '5 frames'
    echo '{"roll": 10}' >roll.json
    expect 2 rendercli check room.json -c roll.json
    said roll
}
