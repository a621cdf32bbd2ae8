# shellcheck shell=bash source=tests/cli/scenes.sh
# The shards of a run are together that run.
source "$ROOT/tests/cli/scenes.sh"
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

# splits_agree "COUNT..." ARGUMENT...: each split gives the files of the whole run, each once, in even parts.
splits_agree() {
    local counts count shard frames
    read -ra counts <<<"$1"
    rm -rf whole
    expect 0 rendercli "${@:2}" -o whole
    frames=$(listed whole | wc -w)
    for count in "${counts[@]}"; do
        rm -rf joined
        mkdir joined
        for ((shard = 1; shard <= count; shard++)); do
            rm -rf part
            expect 0 rendercli "${@:2}" --shard "$shard/$count" -o part
            equal $(((frames + count - shard) / count)) "$(listed part | wc -w)"
            cp -r part/. joined
        done
        diff -r whole joined
    done
}

test_every_split_is_the_whole_run() {
    room room.json 7
    splits_agree '1 2 3 4 5 6 7 8' room.json
    splits_agree '2 3' room.json --frames 0-6x2
}

test_splits_of_walks_in_every_engine() {
    local engine
    room room.json 2
    jq '.camera | del(.far) | .position = [1.7, 0.5, 1.9] | .speed = 0.3' "$ROOT/tests/hdl/walk.json" >keys.json
    splits_agree '2 3 5' room.json -c keys.json -e portal
    splits_agree '2 3 5' "$ROOT/tests/hdl/walk.json"
    expect 1 rendercli diff whole/frame_0003.png whole/frame_0004.png
    echo '{"position": [0, 0, 5], "yaw": -90, "speed": 0.3, "turn_speed": 4, "inputs":
        [{"hold": ["forward", "left"], "frames": 3}, {"hold": ["+x", "-y"], "frames": 3}]}' >keys.json
    for engine in trace raster; do
        splits_agree '2 3 5' "$ROOT/scenes/cube.json" -c keys.json --size 32x24 -e $engine
    done
    splits_agree 3 "$ROOT/scenes/dungeon.json" --size 32x24
}

test_shards_share_a_new_folder() {
    local shard pids=() pid
    room room.json 200
    rendercli room.json -o whole
    for shard in {1..8}; do
        rendercli room.json --shard "$shard/8" -o a/b/c 2>"$shard.log" &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do wait "$pid"; done
    diff -r whole a/b/c
    equal '8 8' "$(cat ./*.log | wc -l) $(cat ./*.log | grep -c '^shard ./8: 25 frames')"
}

test_splits_of_a_simulated_walk() {
    splits_agree '2 6' sim "$ROOT/tests/hdl/walk.json" --size 12x9
}

test_splits_of_a_bench_and_its_goldens() {
    local shard
    bench "$SYNCS"
    sed -i 's/"frames": 2/"frames": 4/' bench.json
    splits_agree '2 3 5' sim bench.json
    splits_agree 2 sim bench.json --frames 1-3
    for shard in 1 2 3 4 5; do
        expect 0 rendercli sim bench.json --golden whole --frames 1-3 --shard $shard/5 --json $shard.json
    done
    equal '[1,1,1,0,0]' "$(jq -sc 'map(.frames | length)' [1-5].json)"
    expect 0 rendercli merge [1-5].json
    said '3 frames match'

    # A wrong golden fails its own shard, and one past the end fails the first.
    rendercli sim bench.json -o golden
    cp golden/frame_0000.png golden/frame_0004.png
    cp golden/frame_0000.png golden/frame_0001.png
    expect 1 rendercli sim bench.json --golden golden --shard 1/3 --json 1.json
    expect 1 rendercli sim bench.json --golden golden --shard 2/3 --json 2.json
    expect 0 rendercli sim bench.json --golden golden --shard 3/3 --json 3.json
    expect 1 rendercli sim bench.json --golden golden --json all.json
    equal "$(jq -c '[.frames[] | [.name, .status]]' all.json)" \
        "$(jq -sc '[.[].frames[] | [.name, .status]] | sort' [1-3].json)"
}

test_bad_shards() {
    local shard
    room room.json 3
    for shard in 2 1/0 1/ /2 1/2/3 a/b 1/99999999999; do
        refused "$shard|2/4" room.json -o out --shard $shard
    done
    refused '0/4|1/4' room.json -o out --shard 0/4
    refused '1/4 to 4/4' room.json -o out --shard 5/4
    refused 'one.png|3 frames' room.json -o out/one.png --shard 1/3
    refused 'a.apng|shards' room.json -o out/a.apng --shard 1/2
    expect 0 rendercli room.json -o out --shard 4/4
    said 4/4 '3 frames'
}
