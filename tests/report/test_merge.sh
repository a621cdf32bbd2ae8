# shellcheck shell=bash
# rendercli merge.
# shellcheck source=tests/report/lib.sh
source "$ROOT/tests/report/lib.sh"

# merges_to_the_whole STATUS SHARDS ARGUMENT...: all three reports are equal, but for the times.
merges_to_the_whole() {
    local status=$1 shards=$2 i
    shift 2
    expect "$status" rendercli "$@" --json whole.json --junit whole.xml --html whole.html
    rm -rf parts
    for ((i = 1; i <= shards; i++)); do
        rendercli "$@" --shard "$i/$shards" --json "parts/$((shards - i)).json" 2>stderr || (($? <= status))
    done
    expect "$status" rendercli merge parts/*.json --json merged.json --junit merged.xml --html merged.html
    diff <(grep -v '"seconds"' whole.json) <(grep -v '"seconds"' merged.json)
    diff <(sed 's/ time="[^"]*"//' whole.xml) <(sed 's/ time="[^"]*"//' merged.xml)
    cmp whole.html merged.html
}

test_shards_of_diff() {
    every_verdict
    local shards
    for shards in 1 2 4 9; do
        merges_to_the_whole 1 "$shards" diff a b --tolerance 1
        said frame_0002.png 3x3 '5 of 6' '--tolerance 1'
    done
    merges_to_the_whole 0 2 diff a a
    flat a/ '#f00' 4x2 0-299 && flat b/ '#00f' 4x2 0-299
    merges_to_the_whole 1 2 diff a b
}

test_shards_of_sim() {
    design none
    expect 0 rendercli sim bench.json -o golden
    merges_to_the_whole 0 2 sim bench.json --golden golden
    cp golden/frame_0000.png golden/frame_0007.png
    design pipeline '"timing": {"horizontal": {"total": 7}}'
    merges_to_the_whole 1 2 sim bench.json --golden golden
    merges_to_the_whole 1 4 sim bench.json --golden golden
    said 'frame_0007.png: missing'
    IVERILOG=absent expect 3 rendercli sim bench.json --golden golden --shard 2/4 --json parts/2.json
    expect 3 rendercli merge parts/*.json
    said absent
}

test_shards_of_a_suite() {
    mixed_suite
    merges_to_the_whole 2 2 test suite.json
    merges_to_the_whole 2 7 test suite.json
    said '1 passed' '1 failed' 'b wrong (render): frame_0001.png: 8 '
}

test_parts_that_are_not_one_whole_are_refused() {
    flat a/ '#f00' 4x2 0-3
    local i files text
    for i in 1 2 3; do
        expect 0 rendercli diff a a --shard "$i/3" --json "$i.json"
    done
    expect 0 rendercli diff a a --shard 2/2 --json half.json
    expect 0 rendercli diff a a --shard 3/3 --tolerance 2 --json lax.json
    expect 0 rendercli diff a a --json whole.json
    cp 2.json again.json
    jq '.frames[0].name = "frame_0.png"' 3.json >overlap.json
    jq '.frames[0].pictures = {"actual": "picture.png"}' 3.json >linked.json
    jq '.frames[0] = 7' 3.json >number.json
    jq '.shard.number = "x"' 3.json >word.json
    jq '.frames = [] | del(.counts)' whole.json >none.json
    head -c 50 3.json >cut.json
    while IFS='|' read -r files text; do
        # shellcheck disable=SC2086 # several files
        expect 2 rendercli merge $files --junit out.xml
        said "$text"
        [[ ! -e out.xml ]] || fail "wrote a report of $files"
    done <<END
1.json 3.json|2/3
2.json|1/3, 3/3
1.json 2.json again.json 3.json|again.json
1.json half.json|half.json
1.json 2.json lax.json|tolerance 2
whole.json 1.json|whole run
whole.json whole.json|frame_0000.png
1.json 2.json overlap.json|frame_0.png
linked.json|frames[0].pictures
number.json|number.json: frames[0]
word.json|word.json: shard: number
none.json|nothing
cut.json|cut.json: line
flat.json|flat.json
absent.json|absent.json
1.json 2.json 3.json --json ./2.json|input
END
}

test_whole_runs_that_share_no_frame() {
    every_verdict
    expect 1 rendercli diff a/frame_0001.png b/frame_0001.png --json 1.json
    expect 0 rendercli diff a/frame_0000.png b/frame_0000.png --json 2.json
    expect 1 rendercli merge 1.json 2.json --json both.json
    equal '["mismatch","match","mismatch"]' "$(jq -c '[.status, .frames[].status]' both.json)"
    expect 0 rendercli diff a/frame_0001.png b/frame_0001.png --max-pixels 8 --json 1.json
    expect 0 rendercli merge 2.json 1.json
    said "--max-pixels 8" "8 differing pixels"
}
