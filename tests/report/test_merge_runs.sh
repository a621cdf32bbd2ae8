# shellcheck shell=bash
# merge takes the shards of one run, from wherever they ran, and nothing else.
# shellcheck source=tests/cli/suites.sh
source "$ROOT/tests/cli/suites.sh"

# shard NUMBER FOLDER ARGUMENT...: runs that half in the folder, whatever its verdict, and writes NUMBER.json.
shard() {
    (cd "$2" && rendercli "${@:3}" --shard "$1/2" --json "$OLDPWD/$1.json" 2>"$OLDPWD/stderr") || (($? == 1)) ||
        fail "$(cat stderr)"
}

# differ_in WORD: merge refuses the two, and says in what they differ.
differ_in() {
    expect 2 rendercli merge 1.json 2.json --junit r.xml
    said "$1" 1.json 2.json
    [[ ! -e r.xml ]] || fail "wrote a report"
}

# edited COMMAND: makes there/, a copy of here/ in which that has run.
edited() {
    rm -rf there && cp -r here there
    (cd there && eval "$1")
}

test_shards_of_two_suites_are_refused() {
    mkdir here && (cd here && two_rooms)
    shard 1 here test suite.json
    mkdir -p far/away && cp -r here far/away/checkout
    sed -i 's/$/\r/' far/away/checkout/*.json
    shard 2 . test "$PWD/far/away/checkout/suite.json" -j 3
    expect 0 rendercli merge 1.json 2.json
    never_said warning

    local word edit
    while IFS='|' read -r word edit; do
        edited "$edit"
        shard 2 there test suite.json
        differ_in "$word"
    done <<'END'
goldens|cp golden/a/frame_000{1,0}.png
goldens|rm golden/a/frame_0000.png
inputs|sed -i 's/"yaw": 0/"yaw": 1/' room.json
inputs|sed -i 's/#c04020/#c04021/' room.json
suite|sed -i 's/"0,2"/"0,1"/' suite.json
suite|sed -i 's/"name": "a"/&, "tolerance": 9/' suite.json
suite|sed -i 's/"a"/"c"/' suite.json && mv golden/{a,c}
END
    local flags
    while read -r word flags; do
        # shellcheck disable=SC2086 # several words
        shard 2 here test suite.json $flags
        differ_in "$word"
    done <<'END'
cases a
update --update
strict --strict
simulator --simulator verilator
tolerance --tolerance 0
END
}

test_shards_of_two_simulations_are_refused() {
    room room.json 4
    rendercli room.json --size 8x6 -o golden
    cp -r golden other
    # A shard with no frames simulates nothing, and has the whole fingerprint.
    shard 1 . sim room.json --size 8x6 --golden golden --frames 0
    shard 2 . sim room.json --size 8x6 --golden "$PWD/golden/" --frames 0
    expect 0 rendercli merge 1.json 2.json
    never_said warning
    local word flags
    while read -r word flags; do
        # shellcheck disable=SC2086 # several words
        shard 2 . sim room.json --size 8x6 --frames 0 $flags
        differ_in "$word"
    done <<'END'
frames --golden golden --frames 2
golden
golden --golden other
size --golden golden --size 8x8
engine --golden golden --engine trace
simulator --golden golden --simulator both
END
}

test_shards_of_two_designs_are_refused() {
    mkdir here && cd here || return
    bench "" '"parameters": {"MEMORY": "tint.hex"}'
    echo 0 | tee tint.hex >rom
    # shellcheck disable=SC2016 # Verilog's dollar
    echo 'module rom; reg m[0:0]; initial $readmemh("rom", m); endmodule' >>card.sv
    echo '// a header' >header.vh
    echo '`include "header.vh"' >>card.sv
    cd ..
    shard 1 here sim bench.json
    edited true
    shard 2 there sim bench.json
    expect 0 rendercli merge 1.json 2.json
    local edit
    for edit in 'echo >>card.sv' 'sed -i "s/: 2,/: 2, \"unknown\": \"zero\",/" bench.json' 'echo >>header.vh' \
        'echo 1 >tint.hex' 'echo 1 >rom'; do
        edited "$edit"
        shard 2 there sim bench.json
        differ_in "another run"
    done
}

slow_shards_merge_whether_or_not_verilator_had_a_cached_build() {
    mkdir here && (cd here && bench)
    edited true
    XDG_CACHE_HOME=$PWD/cache shard 1 here sim bench.json --simulator verilator
    local folder
    for folder in here there; do
        XDG_CACHE_HOME=$PWD/cache shard 2 "$folder" sim bench.json --simulator verilator
        expect 0 rendercli merge 1.json 2.json
    done
}

test_whole_runs_count_only_what_none_of_them_chose() {
    two_rooms
    expect 0 rendercli test suite.json a --json 1.json
    expect 0 rendercli test suite.json b --json 2.json
    expect 0 rendercli merge 1.json 2.json --json r.json
    equal "0 1" "$(jq -r '.counts | "\(.cases_not_picked) \(.frames_not_chosen)"' r.json)"
    expect 0 rendercli merge 1.json --json r.json
    equal 1 "$(jq .counts.cases_not_picked r.json)"
}

test_shards_of_two_comparisons_are_refused() {
    room room.json 4
    rendercli room.json -o golden
    cp -r golden out
    cp -r golden wrong && cp wrong/frame_000{1,0}.png
    shard 1 . diff golden out
    shard 2 . diff golden wrong
    differ_in actual
    shard 2 . diff golden out --recursive
    differ_in recursive

    local i
    for i in 1 2; do
        rendercli room.json --shard "$i/2" -o "own$i"
        shard "$i" . diff golden "own$i"
    done
    expect 0 rendercli merge 1.json 2.json
    said warning actual
}

test_edited_reports_are_refused() {
    two_rooms
    cp golden/b/frame_000{0,2}.png
    touch golden/a/frame_0009.png
    shard 1 . test suite.json
    shard 2 . test suite.json
    expect 1 rendercli merge 1.json 2.json
    local edit
    while read -r edit; do
        jq "$edit" 1.json >edited.json
        expect 2 rendercli merge edited.json 2.json
        said edited.json
    done <<'END'
del(.cases[1].frames[0])
del(.cases[0])
del(.cases[2])
.cases[1].frames[1] = .cases[1].frames[0]
del(.shard.fingerprint)
del(.cases[1].counts)
.counts.frames_requested -= 1
END
    jq '.status = "match" | .cases[].status = "match"' 1.json >edited.json
    expect 1 rendercli merge edited.json 2.json
}

test_a_pass_without_evidence_is_no_pass() {
    two_rooms
    expect 0 rendercli test suite.json --shard 1/1 --json 1.json
    jq '.cases[0].frames[0].compared = 0' 1.json >edited.json
    expect 1 rendercli merge edited.json
    jq '.cases[0].counts.frames_requested += 1' 1.json >edited.json
    expect 3 rendercli merge edited.json
}

test_released_reports_merge_with_a_warning() {
    local i
    for i in 1 2; do
        jq '.status = "match" | .frames[].status = "match"' "$ROOT/tests/compat/v1/shard-$i.json" >"$i.json"
    done
    expect 0 rendercli merge 1.json 2.json --json r.json
    said fingerprint color_delay
    equal "unknown 2" "$(jq -r '"\(.goal) \(.warnings | length)"' r.json)"
    expect 0 rendercli merge r.json
    expect 1 rendercli merge 1.json 2.json --strict
}
