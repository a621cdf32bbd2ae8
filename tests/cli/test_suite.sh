# shellcheck shell=bash
# rendercli test, by the C model: verdicts, lines, names and flags.
# shellcheck source=tests/cli/suites.sh
source "$ROOT/tests/cli/suites.sh"

test_a_line_a_case_and_a_count() {
    two_rooms
    expect 0 rendercli room.json -o drawn
    expect 0 rendercli diff drawn golden/a
    expect 0 rendercli test suite.json
    equal "ok a: 3|ok b: 2|2 cases: 2" "$(awk '{print $1, $2, $3}' stderr | paste -sd '|')"
    cp golden/a/frame_000{1,2}.png
    expect 1 rendercli test suite.json -o out --json report.json --junit report.xml
    said "FAIL    a" "render: frame_0002.png: " "ok      b" "1 passed, 1 failed"
    equal "a a/render a/render/frame_0002.png" "$(listed out)"
    equal "a render frame_0002.png mismatch" "$(frames_in report.json | grep -v ' match')"
    cp drawn/frame_0001.png golden/a/frame_0000.png
    cp drawn/frame_0002.png golden/a/frame_0001.png
    expect 1 rendercli test suite.json a --json report.json
    equal "frame-offset frame-offset" "$(jq -r '[.cases[0].frames[0, 1].cause.kind] | join(" ")' report.json)"
}

test_a_missing_golden_gives_the_command_that_makes_it() {
    mkdir "it's here"
    # shellcheck disable=SC2016 # the name stays text
    (cd "it's here" && room room.json 2 &&
        suite '"name": "<a> & \"b\" $HOME", "scene": "room.json"' '"name": "other", "scene": "room.json"')
    expect 1 rendercli test "it's here/suite.json"
    said "frame_0001.png: has no golden" "2 goldens"
    [[ ! -e "it's here/golden" ]] || fail "a test wrote goldens"
    expect 0 bash -c "$(sed -n 's/.*to make them: //p' stderr | head -1)"
    expect 1 rendercli test "it's here/suite.json"
    # shellcheck disable=SC2016 # the name stays text
    said 'ok      <a> & "b" $HOME' "FAIL    other"
}

test_goldens_that_no_case_makes_fail() {
    two_rooms
    mkdir golden/empty golden/.hidden golden/a/old
    touch golden/README.md golden/logo.png golden/a/{notes.txt,.swap.png,frame_0009.unknown.png} \
        golden/.hidden/frame_0000.png
    mv golden/{b,shared}
    ln -s shared golden/b
    expect 0 rendercli test suite.json
    local stale
    mkdir golden/gone golden/A
    for stale in a/frame_0003.png b/frame_0001.png a/frame_00001.png a/shot.png gone/frame_0000.png \
        A/frame_0000.png frame_0000.png; do
        cp golden/a/frame_0001.png "golden/$stale"
        expect 1 rendercli test suite.json
        said "${stale#[ab]/}: is stale"
        rm "golden/$stale"
    done
}

test_cases_are_picked_by_name() {
    two_rooms
    cp -r golden/a golden/gone
    rm golden/a/frame_0000.png
    expect 0 rendercli test suite.json B b
    said "1 case: 1 passed"
    expect 1 rendercli test suite.json a b
    never_said gone
    suite '"name": "maze", "scene": "room.json"' '"name": "cube", "scene": "room.json"'
    refused '"cueb"|"cube"' test suite.json maze cueb
}

test_a_broken_case_does_not_stop_the_others() {
    two_rooms
    cp golden/a/frame_000{1,2}.png
    suite '"name": "lost", "scene": "lost.json"' '"name": "a", "scene": "room.json"' \
        '"name": "late", "scene": "room.json", "frames": 3' \
        '"name": "b", "scene": "room.json", "frames": "0,2", "size": [16, 12]'
    expect 2 rendercli test suite.json --json report.json
    said "ERROR   lost" "cases[0]: lost.json" "FAIL    a" "cases[2].frames: frame 3" \
        "ok      b" "1 passed" "1 failed"
    equal "a mismatch,b match,late error,lost error" \
        "$(jq -r '[.cases[] | "\(.name) \(.status)"] | sort | join(",")' report.json)"
    expect 2 rendercli check suite.json
    said "4 cases" "b: 2 frames" lost.json "suite.json: 2"
    echo damaged >golden/b/frame_0002.png
    expect 2 rendercli test suite.json b
    said golden/b/frame_0002.png
}

test_bad_suites_are_refused() {
    room room.json 2
    local name message keys
    for name in ../out /out a/b 'a\\b' . .. .git -j '' 'a\nb' "$(printf %0201d 0)"; do
        suite "\"name\": \"$name\", \"scene\": \"room.json\""
        refused "cases[0].name: " test suite.json --update
        refused "cases[0].name: " check suite.json
    done
    while IFS='|' read -r message keys; do
        suite '"name": "v1.2", "scene": "room.json"' "$keys"
        refused "$message" test suite.json --update
    done <<'END'
already|"name": "v1.2", "scene": "room.json"
macOS|"name": "V1.2", "scene": "room.json"
nothing to test|"name": "b"
cases[1]|"name": "b", "scene": "room.json", "bench": "bench.json"
no C model|"name": "b", "bench": "bench.json", "run": ["render"]
cases[1].size|"name": "b", "bench": "bench.json", "size": [8, 8]
"max_pixels"|"name": "b", "scene": "room.json", "max-pixels": 1
cases[1].run|"name": "b", "scene": "room.json", "run": []
END
    [[ ! -e golden ]] || fail "a refused suite wrote goldens"
    echo '{"cases": []}' >suite.json
    refused "cases: expected" test suite.json
    refused 'room.json|"cases"' test room.json
}

test_a_case_replaces_engine_size_and_camera() {
    mkdir tests
    room room.json 2
    local camera='{"position": [2, 0.5, 2], "look_at": [3, 0.5, 2.4]}'
    echo "$camera" >tests/look.json
    (cd tests && suite '"name": "file", "scene": "..\\room.json", "camera": "look.json", "engine": "Raster", "size": [20, 9]' \
        "\"name\": \"inline\", \"scene\": \"../room.json\", \"camera\": $camera, \"engine\": \"raster\", \"size\": [20, 9]")
    expect 0 rendercli room.json -c tests/look.json -e raster --size 20x9 -o tests/golden/file
    cp -r tests/golden/{file,inline}
    expect 0 rendercli test tests/suite.json
}

test_tolerances_of_a_case_and_of_the_flags() {
    two_rooms
    sed -i 's/#c04020/#c24020/; s/#2040c0/#2040c2/' room.json
    suite '"name": "a", "scene": "room.json", "tolerance": 2' \
        '"name": "b", "scene": "room.json", "frames": "0,2", "size": [16, 12], "max_pixels": 192'
    expect 0 rendercli test suite.json
    expect 1 rendercli test suite.json a --tolerance 0
    expect 1 rendercli test suite.json b --max-pixels 1
    expect 0 rendercli test suite.json b --max-pixels 0 --tolerance 2
}

test_outputs_replace_no_input() {
    two_rooms
    echo '{}' >look.json
    suite '"name": "a", "scene": "room.json", "camera": "look.json"' '"name": "golden", "scene": "room.json"'
    local before target
    before=$(state golden && cat ./*.json)
    for target in suite.json room.json look.json golden/a/frame_0000.png; do
        refused "$target" test suite.json --json "$target"
    done
    refused goldens test suite.json -o golden
    refused goldens test suite.json -o .
    refused 'one.png|folder' test suite.json -o one.png
    equal "$before" "$(state golden && cat ./*.json)"
}

test_lines_do_not_depend_on_the_threads() {
    room room.json 40
    local cases=() i
    for i in {1..12}; do
        cases+=("\"name\": \"c$i\", \"scene\": \"room.json\", \"frames\": \"0-$((i * 17 % 40))\"")
    done
    suite "${cases[@]}"
    expect 0 rendercli test suite.json --update
    sed -i 's/#c04020/#20c040/' room.json
    expect 1 rendercli test suite.json -j 1
    sed '$d' stderr >alone
    equal "$(echo c{1..12}:)" "$(awk '/^FAIL/ {print $2}' alone | paste -sd ' ')"
    for i in 3 16; do
        expect 1 rendercli test suite.json -j "$i"
        sed '$d' stderr | diff alone -
    done
}
