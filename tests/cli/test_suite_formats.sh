# shellcheck shell=bash source=tests/cli/suites.sh
# Goldens that another program wrote, under test and sim, and such pictures in a feed.
source "$ROOT/tests/cli/suites.sh"
# shellcheck source=tests/report/lib.sh
source "$ROOT/tests/report/lib.sh"

# hex_cards MASK BLUE...: as cards, in hex words of which only the bits in MASK are kept.
hex_cards() {
    local blue i
    for blue in "${@:2}"; do
        for i in {0..47}; do printf '%06x\n' $(((i % 8 << 16 | i / 8 << 8 | blue) & $1)); done
    done
}

ppm_rooms() {
    room room.json 3
    suite '"name": "a", "scene": "room.json"'
    mkdir -p golden/a
    for frame in 0 1 2; do rendercli room.json --frames $frame -o - >golden/a/frame_$frame.ppm; done
}

test_an_update_leaves_goldens_of_other_formats_alone() {
    ppm_rooms
    local before
    before=$(state golden)
    expect 0 rendercli test suite.json --strict
    expect 0 rendercli test suite.json --update --strict
    equal "$before" "$(state golden)"
    cp golden/a/frame_{0,1}.ppm && before=$(state golden)
    expect 1 rendercli test suite.json --json report.json
    equal 'match mismatch match' "$(frames_in report.json | cut -d ' ' -f 4 | paste -sd ' ')"
    expect 1 rendercli test suite.json --update --strict
    equal "$before" "$(state golden)"
    expect 0 rendercli test suite.json --update
    said warning golden/a '3 written'
    equal "$before" "$(state golden | grep ppm)"
    expect 0 rendercli test suite.json --json report.json
    equal 3 "$(jq .counts.files_skipped report.json)"
}

test_shards_and_stale_frames_lose_no_golden_of_another_format() {
    ppm_rooms
    cp golden/a/frame_{0,2}.ppm
    for shard in 1 2 3; do expect 0 rendercli test suite.json --update --shard $shard/3; done
    expect 0 rendercli test suite.json
    rm -r golden && ppm_rooms && cp golden/a/frame_{0,7}.ppm
    expect 1 rendercli test suite.json
    said frame_7.ppm
    expect 0 rendercli test suite.json --update
    expect 0 rendercli test suite.json
    equal 4 "$(find golden -name '*.ppm' | wc -l)"
}

test_one_file_may_hold_all_the_goldens_of_a_case() {
    room room.json 3
    suite '"name": "a", "scene": "room.json", "frames": "0,2"'
    mkdir -p golden/a && rendercli room.json -o - >all.ppm && cp all.ppm golden/a
    expect 0 rendercli test suite.json
    cat all.ppm >>golden/a/all.ppm
    expect 1 rendercli test suite.json
    said frame_0003 frame_0005
    head -c -1 all.ppm >golden/a/all.ppm
    expect 2 rendercli test suite.json
    said all.ppm 'cut off'
    expect 0 rendercli test suite.json --update
    equal 'all.ppm frame_0000.png frame_0002.png' "$(listed golden/a)"
}

test_a_case_has_raw_and_bits_and_flags_replace_them() {
    bench "$SYNCS" && mkdir -p golden/a
    hex_cards 0xfcfcfc 1 2 >golden/a/model.hex
    suite '"name": "a", "bench": "bench.json", "raw": "8x6:rgb888", "bits": 6'
    expect 0 rendercli test suite.json --json report.json
    equal '[6,6,6]' "$(jq -c '.cases[0].bits' report.json)"
    expect 0 rendercli test suite.json --update
    equal model.hex "$(listed golden/a)"
    expect 1 rendercli test suite.json --bits 7
    expect 1 rendercli test suite.json --raw 8x6:bgr888
    suite '"name": "a", "bench": "bench.json", "raw": "8x6:rgb888", "bits": [6, 6, 8]'
    expect 1 rendercli test suite.json
    suite '"name": "a", "bench": "bench.json", "raw": "8x6"'
    expect 2 rendercli test suite.json
    said 'cases[0].raw' rgb565
}

test_sim_takes_a_file_or_a_folder_of_any_format() {
    bench "$SYNCS" && mkdir ppm
    cards 1 >ppm/frame_0.ppm && cards 2 >ppm/frame_1.ppm
    expect 0 rendercli sim bench.json --golden ppm -o made.apng
    expect 0 rendercli sim bench.json --golden made.apng --frames 1
    cards 1 1 2 >late.ppm
    expect 1 rendercli sim bench.json --golden late.ppm --json report.json
    equal '[["match",null],["mismatch",1],["missing",null]]' "$(jq -c '[.frames[] | [.status, .cause.offset]]' report.json)"
    hex_cards 0xffffff 1 2 | sed '50s/.*/xxxxxx/' >unknown.hex
    expect 1 rendercli sim bench.json --golden unknown.hex --raw 8x6:rgb888 --max-pixels 5
    expect 0 rendercli sim bench.json --golden unknown.hex --raw 8x6:rgb888 --ignore 1,0,1x1
    expect 2 rendercli sim bench.json --raw 8x6:rgb888
}

test_a_feed_takes_ppm_streams_and_hex_words() {
    local keys
    cards 7 9 >in.ppm && hex_cards 0xffffff 7 9 >in.hex && sed '50s/.*/x/' in.hex >unknown.hex
    for keys in '0 "in.ppm"' '0 "in.hex", raw: "8x6:rgb888"' '2 "unknown.hex", raw: "8x6:rgb888"'; do
        jq -n --arg source "$ROOT/tests/sim/relay.sv" '
            def side(p): {valid: "\(p)_valid", ready: "\(p)_ready",
                          red: "\(p)_data[23:16]", green: "\(p)_data[15:8]", blue: "\(p)_data[7:0]"};
            {top: "relay", sources: [$source], reset: {port: "rst"}, frames: 2,
             feeds: [side("s") + {pictures: '"${keys#? }"'}], stream: (side("m") + {size: [8, 6]})}' >bench.json
        expect "${keys%% *}" rendercli sim bench.json --golden in.ppm
    done
    said unknown.hex 'picture 1'
    printf '1 1 1\n1 0 1\n1 1 1\n' >level.dat
    jq '.feeds[0] |= (del(.raw) | .pictures = "level.dat")' bench.json >level.json
    expect 0 rendercli check level.json
}

# command_of PATH: that command of r.html's first case.
command_of() {
    results_of r.html | jq -r ".cases[0].commands.$1 | values"
}

test_the_commands_of_the_page_keep_raw_and_bits() {
    bench "$SYNCS" && mkdir -p golden/a
    hex_cards 0xfcfcfc 1 9 >golden/a/model.hex && hex_cards 0xffffff 1 2 >made.hex
    suite '"name": "a", "bench": "bench.json"'
    expect 0 rendercli sim bench.json -o out/
    local run flags=(--raw 8x6:rgb888 --bits 6 --html r.html)
    for run in 'sim bench.json --golden golden/a' 'sim bench.json --golden golden/a/model.hex' \
        'diff golden/a/model.hex out' 'diff out golden/a/model.hex'; do
        # shellcheck disable=SC2086 # several words
        expect 1 rendercli $run "${flags[@]}"
        equal '' "$(command_of accept)"
        command_of refusal | grep -q 'one file'
        expect 1 sh -c "$(command_of reproduce)"
        said '1 of 2'
    done
    for run in 'diff made.hex golden/a/model.hex' 'test suite.json'; do
        # shellcheck disable=SC2086
        expect 1 rendercli $run "${flags[@]}"
        expect 0 sh -c "$(command_of accept) && $(command_of reproduce)"
    done
}
