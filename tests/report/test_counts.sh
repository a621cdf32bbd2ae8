# shellcheck shell=bash
# A result says what was compared, and all that was left out.
# shellcheck source=tests/cli/suites.sh
source "$ROOT/tests/cli/suites.sh"

# counts KEY...: their values in r.json.
counts() {
    jq -r '[.counts[$ARGS.positional[]]] | join(" ")' r.json --args "$@"
}

test_chosen_frames_leave_the_other_goldens_out_and_say_so() {
    bench "$SYNCS"
    sed -i 's/"frames": 2/"frames": 3/' bench.json
    expect 0 rendercli sim bench.json -o golden
    sed 's/"frames": 3/"frames": 1/' bench.json >short.json
    expect 0 rendercli sim short.json --golden golden --frames 0 --json r.json
    equal 2 "$(counts files_skipped)"
    expect 1 rendercli sim short.json --golden golden
    expect 0 rendercli sim bench.json --golden golden --frames 1 --json r.json
    equal "1 1 2 48" "$(counts frames_requested frames_made frames_not_chosen pixels_compared)"
    said "2 frames not chosen" "48 pixels" " 0 left out"
}

test_pixels_outside_a_window_are_counted() {
    room room.json 2
    expect 0 rendercli sim room.json --engine trace --window 3,3,2x1 --frames 0 --json r.json
    equal "2 766" "$(counts pixels_compared pixels_outside_window)"
    said 766
}

test_a_run_that_compares_nothing_says_so() {
    bench "$SYNCS"
    suite '"name": "card", "bench": "bench.json"'
    local command words
    for command in 'sim bench.json' 'test suite.json --update'; do
        read -ra words <<<"$command"
        expect 0 rendercli "${words[@]}" --json r.json --junit r.xml
        said "nothing was compared"
        equal "capture 2 0" "$(jq -r .goal r.json) $(counts frames_made pixels_compared)"
        equal capture "$(xmllint --xpath 'string(//property[@name="goal"]/@value)' r.xml)"
    done
    expect 0 rendercli test suite.json --json r.json
    equal "compare 2 96" "$(jq -r .goal r.json) $(counts frames_made pixels_compared)"
}

test_a_suite_counts_what_it_skips_and_forgives() {
    two_rooms
    mkdir golden/b/old && touch golden/b/frame_0001.ppm
    sed -i 's/#c04020/#c24020/; s/#2040c0/#2040c2/' room.json
    expect 1 rendercli test suite.json b --json r.json
    local differing
    differing=$(jq '[.cases[].frames[].pixels] | add' r.json)
    expect 0 rendercli test suite.json b --max-pixels 191 --json r.json
    equal "1 1 2 $differing" "$(counts cases_not_picked frames_not_chosen files_skipped pixels_forgiven)"
    equal 191 "$(jq '.cases[0].max_pixels' r.json)"
    said "1 case not picked" "2 files skipped" "$differing differing pixels" "max_pixels 191"

    mkdir golden/gone && touch golden/gone/shot.png golden/logo.png
    local i
    for i in 1 2; do
        expect 0 rendercli test suite.json --tolerance 2 --shard "$i/2" --json "$i.json"
    done
    expect 0 rendercli merge 1.json 2.json --json r.json
    equal 4 "$(counts files_skipped)"
}

# Quadratic work is counted in system calls, which no load on the machine changes.
test_many_cases_beside_many_stale_folders_take_linear_work() {
    echo '{"size": [2, 2], "level": {"rows": [".1"], "walls": {"1": "#f00"}}}' >scene.json
    local count calls=()
    for count in 50 200; do
        jq -n --argjson count "$count" '{cases: [range($count) | {name: "case\(.)", scene: "scene.json"}]}' >suite.json
        expect 0 rendercli test suite.json --update
        seq -f golden/stale%g "$count" | xargs mkdir -p
        expect 0 strace -f -e trace=%%stat -o calls env ASAN_OPTIONS=detect_leaks=0 rendercli test suite.json -j 1
        calls+=("$(wc -l <calls)")
    done
    ((calls[1] < 5 * calls[0])) || fail "${calls[*]} calls"
}
