# shellcheck shell=bash
# No output replaces an input or a golden, however its path is spelled.
# shellcheck source=tests/faults/lib.sh
source "$ROOT/tests/faults/lib.sh"

# A scene and a bench with every kind of input, all under in/.
rich_project() {
    mkdir in && cd in || return
    cp "$ROOT"/scenes/models/cube.{obj,mtl} "$ROOT/tests/cli/pictures/rgb.png" .
    printf '1,1,1\n1,0,1\n1,1,1\n' >level.csv
    echo '{"position": [1.5, 0.5, 1.5]}' >camera.json
    echo '{"size": [8, 6], "level": {"file": "level.csv", "walls": {"1": {"texture": "rgb.png"}}},
           "objects": [{"file": "cube.obj"}], "camera": "camera.json"}' >scene.json
    bench "" '"parameters": {"MEMORY": "memory.txt"}'
    echo 0 >memory.txt
    echo '// a header' >header.vh
    echo '`include "header.vh"' >>card.sv
    suite '"name": "scene", "scene": "scene.json"' '"name": "card", "bench": "bench.json"'
    rendercli test suite.json --update
    rendercli test suite.json --shard 1/1 --json shard.json
    cd ..
    before=$(state in)
}

# spares FILE ARGUMENT...: with any spelling of in/FILE as its last argument, rendercli refuses.
spares() {
    local file=in/$1 ending=${ENDING:-${1##*.}} path
    rm -rf new "soft.$ending"
    ln -s "$file" "soft.$ending"
    ln -sfn in alias
    for path in "$PWD/$file" "new/../$file" "alias/$1" "soft.$ending"; do
        expect 2 rendercli "${@:2}" "$path"
    done
    ln -f "$file" "hard.$ending"
    rendercli "${@:2}" "hard.$ending" >/dev/null 2>&1 || true
    equal "$before" "$(state in)"
}

SCENE_FILES=(scene.json camera.json level.csv cube.obj cube.mtl rgb.png)
BENCH_FILES=(bench.json card.sv header.vh memory.txt)

test_reports_and_stats_spare_every_input() {
    rich_project
    local file flags=(--json --junit --html) turn=0
    for file in "${SCENE_FILES[@]}"; do
        spares "$file" in/scene.json -o out --stats
    done
    spares golden/scene/frame_0000.png in/scene.json -o out --stats
    for file in "${BENCH_FILES[@]}" golden/card/frame_0000.png; do
        ENDING=json spares "$file" sim in/bench.json --golden in/golden/card "${flags[turn++ % 3]}"
    done
    # The files of cases that are not picked count too.
    for file in suite.json "${SCENE_FILES[@]}" "${BENCH_FILES[@]}" golden/card/frame_0001.png; do
        ENDING=json spares "$file" test in/suite.json card "${flags[turn++ % 3]}"
    done
    for file in golden/{card,scene}/frame_0000.png; do
        ENDING=json spares "$file" diff in/golden/card in/golden/scene "${flags[turn++ % 3]}"
    done
    spares shard.json merge in/shard.json --json
    expect 2 rendercli merge --json in/shard.json in/suite.json
    equal "$before" "$(state in)"
}

test_a_header_with_a_reports_name_survives_the_report_of_that_failure() {
    bench
    echo '// a header' >header.xml
    echo '`include "header.xml"' >>card.sv
    suite '"name": "card", "bench": "bench.json"'
    expect 2 rendercli sim bench.json --junit header.xml --json r.json
    equal error "$(jq -r .status r.json)"
    expect 2 rendercli test suite.json --update --junit header.xml
    echo 'module broken(' >>card.sv
    rendercli sim bench.json --junit header.xml 2>stderr && fail "a broken design passed"
    equal '// a header' "$(<header.xml)"
}

test_a_report_spares_the_inputs_of_other_runs_but_not_other_output() {
    project
    echo '{"yaw": 3}' >camera.json
    echo '{"level": ' >broken.json
    local file
    for file in room.json bench.json suite.json camera.json broken.json card.sv; do
        expect 2 rendercli diff other other --json "$file"
    done
    echo '{}' >empty.json
    rendercli room.json -o out --stats stats.json
    for file in empty.json stats.json; do
        expect 0 rendercli diff other other --json "$file"
        equal match "$(jq -r .status "$file")"
    done
}

test_pictures_spare_every_input() {
    rich_project
    spares rgb.png in/scene.json -o
    ENDING=apng spares rgb.png in/scene.json -o
    spares golden/card/frame_0001.png sim in/bench.json --golden in/golden/card --frames 0 -o
    spares golden/card/frame_0001.png diff in/golden/card/frame_000{0,1}.png -o
    ln -s in/card.sv source.vcd
    expect 2 rendercli sim in/bench.json --wave new/../source.vcd
    ln -s in/header.vh link.vcd && ln -s in/memory.txt link.gtkw && ln -s in/memory.txt link.apng
    expect 0 rendercli sim in/bench.json --wave link.vcd --pixel 1,1 -o link.apng
    expect 2 rendercli sim in/bench.json --golden in/golden/card -o 'new/../in/golden/card/frame_%d.png'
    said goldens
    equal "$before" "$(state in)"
}

test_links_in_an_output_folder_lead_no_picture_to_a_golden() {
    project
    local before
    before=$(state golden)
    cp -rs "$PWD/golden/room" out
    expect 0 rendercli other.json -o out
    expect 0 rendercli diff other out
    cp other.json room.json
    mkdir -p linked/room folders/room
    cp -rs "$PWD/golden/room" linked/room/render
    expect 1 rendercli test suite.json room -o linked
    ln -s ../../golden/card folders/room/render
    expect 2 rendercli test suite.json room -o folders
    said goldens
    equal "$before" "$(state golden)"
}

test_init_and_export_spare_a_project() {
    rich_project
    expect 2 rendercli init one/../in
    said exists
    expect 2 rendercli init two/../in --top card in/card.sv
    said exists
    room room.json 2
    expect 2 rendercli export room.json -o three/../in
    said bench.json edited
    equal "$before" "$(state in)"
}
