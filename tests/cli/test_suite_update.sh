# shellcheck shell=bash
# rendercli test --update, and --shard.
# shellcheck source=tests/cli/suites.sh
source "$ROOT/tests/cli/suites.sh"

test_update_writes_only_what_is_missing_or_differs() {
    two_rooms
    cp -r golden right
    local before
    before=$(state golden)
    expect 0 rendercli test suite.json --update
    equal "$before" "$(state golden)"
    cp golden/a/frame_000{0,1}.png
    rm golden/a/frame_0002.png
    echo damaged >golden/b/frame_0002.png
    expect 0 rendercli test suite.json --update
    said "updated a" "2 written" "3 goldens" "0 removed"
    equal "$(grep frame_0000 <<<"$before")" "$(state golden | grep frame_0000)"
    diff -r right golden
    sed -i 's/#c04020/#c14020/' room.json
    expect 0 rendercli test suite.json --update --tolerance 1
    diff -r right golden
}

test_update_removes_stale_frames_of_its_own_cases_and_nothing_else() {
    two_rooms
    mkdir golden/gone golden/a/old
    touch golden/{a,b,gone,a/old}/frame_0007.png golden/a/{notes.txt,shot.png}
    expect 1 rendercli test suite.json a --update
    said "1 removed" "shot.png: is stale"
    equal "frame_0000.png frame_0001.png frame_0002.png notes.txt old old/frame_0007.png shot.png" "$(listed golden/a)"
    [[ -e golden/b/frame_0007.png ]] || fail "removed a frame of a case that was not picked"
    rm golden/a/shot.png
    expect 1 rendercli test suite.json --update
    said "gone/frame_0007.png: is stale"
    equal "frame_0007.png" "$(listed golden/gone)"
    equal "frame_0000.png frame_0002.png" "$(listed golden/b)"
    mv room.json moved.json
    local before
    before=$(state golden)
    expect 2 rendercli test suite.json --update
    equal "$before" "$(state golden)"
}

test_goldens_pair_by_number_when_the_digits_change() {
    room room.json 3
    suite '"name": "a", "scene": "room.json", "frames": "0,1"'
    expect 0 rendercli test suite.json --update
    room room.json 10001
    expect 0 rendercli test suite.json
    cp golden/a/frame_000{0,1}.png
    expect 0 rendercli test suite.json --update
    equal "frame_0000.png frame_00001.png" "$(listed golden/a)"
    cp golden/a/frame_{0000,0001}.png
    expect 0 rendercli test suite.json --update
    said "0 goldens" "1 removed"
    expect 0 rendercli test suite.json
}

test_update_changes_nothing_through_a_link() {
    two_rooms
    mv golden/b elsewhere
    ln -s ../elsewhere golden/b
    mv golden/a/frame_0000.png outside.png
    ln -s ../../outside.png golden/a/frame_0000.png
    expect 0 rendercli test suite.json --update
    ln -s ../../outside.png golden/a/frame_0009.png
    ln -sf ../../nowhere.png golden/a/frame_0001.png
    touch elsewhere/frame_0009.png
    local before
    before=$(state elsewhere && cksum outside.png)
    expect 2 rendercli test suite.json b --update
    sed -i 's/#c04020/#20c040/; s/#2040c0/#ffffff/' room.json
    expect 2 rendercli test suite.json --update
    said "updated a" golden/b: link
    equal "$before" "$(state elsewhere && cksum outside.png)"
    equal "" "$(find . -name nowhere.png && find golden/a -type l)"
    expect 0 rendercli test suite.json a
}

test_update_spares_a_texture_among_the_goldens() {
    two_rooms
    sed -i 's|"#c04020"|{"texture": "golden/a/frame_0001.png"}|' room.json
    cp golden/a/frame_0001.png texture.png
    expect 2 rendercli test suite.json a --update
    cmp texture.png golden/a/frame_0001.png
}

test_update_gives_16_bit_frames_16_bit_goldens() {
    bench
    suite '"name": "card", "bench": "bench.json"'
    expect 0 rendercli test suite.json --update
    bench "$SYNCS"', "depth": 16'
    expect 0 rendercli test suite.json --update
    # The header's byte for the depth.
    equal 16 "$(od -An -tu1 -j 24 -N 1 golden/card/frame_0001.png | xargs)"
}

lopsided_suite() {
    room room.json 23
    bench "$SYNCS"
    suite '"name": "one", "scene": "room.json", "frames": 4' '"name": "card", "bench": "bench.json"' \
        '"name": "most", "scene": "room.json"' '"name": "two", "scene": "room.json", "frames": "1,9"' \
        '"name": "card2", "bench": "bench.json"'
}

test_shards_are_the_whole_and_balanced() {
    lopsided_suite
    expect 0 rendercli test suite.json --update
    mkdir golden/gone
    touch golden/{gone,most,two,card}/frame_0099.png
    cp golden/most/frame_000{0,5}.png
    expect 1 rendercli test suite.json --json whole.json
    equal "30 4" "$(frames_in whole.json | grep -vc missing) $(frames_in whole.json | grep -c missing)"
    local count i share
    for count in 1 2 4 7 31; do
        rm -f part*.json
        for ((i = 1; i <= count; i++)); do
            rendercli test suite.json --shard "$i/$count" --json "part$i.json" 2>stderr || (($? == 1))
            share=$(sed -nE '$s/.*; ([0-9]+) frames? in .*/\1/p' stderr)
            ((share == 30 / count || share == 30 / count + 1)) || fail "shard $i/$count has $share frames"
        done
        equal "$(frames_in whole.json)" "$(frames_in part*.json)"
    done
}

test_few_shards_simulate_the_same_bench() {
    lopsided_suite
    expect 1 rendercli test suite.json --shard 2/2
    said "card2: 2 frames"
    never_said "card:"
}

test_shards_update_one_folder_at_once() {
    lopsided_suite
    expect 0 rendercli test suite.json --update
    mv golden right
    mkdir -p golden/{most,two,card}
    touch golden/{most,two,card}/frame_00{30..60}.png golden/most/frame_{0..22}.png
    local i pids=()
    for i in {1..5}; do
        rendercli test suite.json --update --shard "$i/5" &
        pids+=($!)
    done
    for i in "${pids[@]}"; do
        wait "$i"
    done
    diff -r right golden
}

test_the_reports_of_shards_merge() {
    two_rooms
    local i
    for i in {1..7}; do
        expect 0 rendercli test suite.json --shard "$i/7" --json "part$i.json"
    done
    expect 0 rendercli merge part*.json --json merged.json
    expect 0 rendercli test suite.json --json whole.json
    equal "$(frames_in whole.json)" "$(frames_in merged.json)"
    touch golden/frame_0000.png
    expect 1 rendercli test suite.json --shard 1/7 --json part1.json
    expect 1 rendercli merge part*.json
}

test_a_case_that_does_not_load_fails_every_shard() {
    suite '"name": "lost", "scene": "lost.json"'
    expect 2 rendercli test suite.json --shard 1/2
    expect 2 rendercli test suite.json --shard 2/2
}
