# shellcheck shell=bash
# Frames that differ in known ways, and readers for the reports.

# flat OUT COLOUR [SIZE [FRAMES]]: pictures of one colour.
flat() {
    echo "{\"level\": {\"rows\": [\".1\"], \"side_shade\": false, \"walls\": {\"1\": \"$2\"}},
           \"camera\": {\"position\": [0.9, 0.5, 0.5], \"inputs\": [{\"hold\": [], \"frames\": 9999}]}}" >flat.json
    expect 0 rendercli flat.json --size "${3:-4x2}" --frames "${4:-0}" -o "$1"
}

# Folders a and b, whose frames 0 to 5 are: alike, different, of another size, missing, extra, different.
every_verdict() {
    flat a/ '#102030' 4x2 0-3,5
    flat b/ '#102030' 4x2 0,4
    flat b/ '#ff8000' 4x2 1,5
    flat b/ '#102030' 3x3 2
}

# design FAULT [OTHER_KEYS]: writes bench.json, of three frames.
design() {
    cp "$ROOT/tests/sim/damaged.sv" .
    cat >bench.json <<END
{"top": "damaged", "sources": ["damaged.sv"], "reset": {"port": "rst"}, "frames": 3, ${2:+$2,}
 "parameters": {"BITS": 8, "FAULT": "$1"},
 "video": {"red": "red", "green": "green", "blue": "blue", "enable": "enable", "size": [32, 24]}}
END
}

# Writes suite.json: "a good" passes, "b wrong" fails in both frames, and "c broken" cannot run.
mixed_suite() {
    flat 'golden/a good/' '#102030' 4x2 0-1
    flat 'golden/b wrong/' '#ff8000' 4x2 0-1
    echo '{"size": [4, 2], "level": {"rows": [".1"], "side_shade": false, "walls": {"1": "#102030"}},
           "camera": {"position": [0.9, 0.5, 0.5], "inputs": [{"hold": [], "frames": 1}]}}' >scene.json
    echo '{"size": "<b>"}' >broken.json
    echo '{"cases": [{"name": "b wrong", "scene": "scene.json"}, {"name": "a good", "scene": "scene.json"},
                     {"name": "c broken", "scene": "broken.json"}]}' >suite.json
}

# Writes suite.json: "lost" has a model whose texture is missing, and "plain" has no warning.
suite_with_a_warning() {
    printf 'mtllib lost.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n' >lost.obj
    printf 'newmtl m\nKd 1 0 0\nmap_Kd <b>lost.png\n' >lost.mtl
    echo '{"size": [4, 2], "level": {"rows": [".1"], "walls": {"1": "#f00"}}}' >plain.json
    echo '{"cases": [{"name": "lost", "scene": "lost.obj", "size": [16, 12],
                      "camera": {"position": [0, 0, 3], "yaw": -90, "inputs": [{"hold": [], "frames": 1}]}},
                     {"name": "plain", "scene": "plain.json"}]}' >suite.json
}

# xpath FILE EXPRESSION
xpath() {
    xmllint --xpath "$2" "$1"
}

# results_of PAGE: the JSON that the page shows.
results_of() {
    sed -n 's|^<script id="results"[^>]*>\(.*\)</script>$|\1|p' "$1"
}

# picture_of PAGE FRAME KEY: that PNG, from the first case.
picture_of() {
    results_of "$1" | jq -r --arg name "$2" ".cases[0].frames[] | select(.name == \$name).pictures.$3" |
        cut -d, -f2 | base64 -d
}
