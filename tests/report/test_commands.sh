# shellcheck shell=bash
# The page's commands, run by a plain shell.
# shellcheck source=tests/report/lib.sh
source "$ROOT/tests/report/lib.sh"
# shellcheck source=tests/sim/dumps.sh
source "$ROOT/tests/sim/dumps.sh"

# offered PATH: that text of r.html's results, such as .cases[0].commands.accept.
offered() {
    results_of r.html | jq -r "($1) | values"
}

# pasted STATUS PATH: runs that command.
pasted() {
    [[ $(offered "$2") ]] || fail "the page has no $2: $(offered '.cases[].commands.refusal')"
    TMPDIR=$PWD expect "$1" sh -c "$(offered "$2")"
}

# refused WORD: nothing in the page accepts anything, and it says why.
refused() {
    equal "" "$(offered '.. | .accept?')"
    offered '.cases[].commands.refusal' >stdout
    said "$1"
    pasted 1 '[.cases[] | select(.status != "match")][0].commands.reproduce'
}

# merged SHARDS ARGUMENT...: makes r.html of the shards of a run that fails.
merged() {
    local i
    for ((i = 1; i <= $1; i++)); do
        rendercli "${@:2}" --shard "$i/$1" --json "parts/$i.json" 2>stderr || (($? == 1))
    done
    expect 1 rendercli merge parts/*.json --html r.html --json merged.json
}

test_diff_is_reproduced_with_its_flags_and_accepted() {
    every_verdict
    flat b/ '#112030' 4x2 0
    mv a/frame_0005.png a/frame_5.png
    cp -r a before
    merged 2 diff a b --tolerance 1 --ignore=-1,0,2x2 -o marks -j 1
    rm -r marks
    pasted 1 '.cases[0].commands.reproduce'
    said '5 of 6' '6 pixels differ'
    [[ ! -e marks ]] || fail "wrote the run's outputs again"
    pasted 0 '.cases[0].frames[0].accept'
    pasted 1 '.cases[0].commands.reproduce'
    said '4 of 6'
    pasted 0 '.cases[0].commands.accept'
    pasted 0 '.cases[0].commands.reproduce'
    cmp {a,before}/frame_0000.png
    equal 0 "$(grep -c 'commands\|accept\|regions' merged.json || true)"
}

test_any_name_stays_one_word() {
    local odd=$'-$(touch x) `touch x`\t"\'\\!*\xff\r\né'
    flat "./$odd/it's;.png" '#f00' && flat "b/it's;.png" '#00f' && flat 'b/new one/a b.png' '#00f'
    flat 'my mask.png' '#000'
    expect 1 rendercli diff --html r.html --recursive --mask 'my mask.png' -- "$odd" b
    pasted 1 '.cases[0].commands.reproduce'
    pasted 0 '.cases[0].commands.accept'
    pasted 0 '.cases[0].commands.reproduce'
    said '2 frames'
    [[ ! -e x ]] || fail "a name was run"
}

test_an_animation_is_accepted_whole_and_a_link_is_replaced() {
    flat kept.apng '#f00' 4x2 0-2 && flat b/clip.apng '#00f' 4x2 0-1
    cp kept.apng before.apng && mkdir a && ln -s ../kept.apng a/clip.apng
    expect 1 rendercli diff a b --html r.html
    equal 1 "$(offered '.cases[0].commands.accept' | wc -l)"
    pasted 0 '.cases[0].frames[2].accept'
    pasted 0 '.cases[0].commands.reproduce'
    cmp kept.apng before.apng
    expect 1 rendercli diff kept.apng b/clip.apng --html r.html
    pasted 0 '.cases[0].commands.accept'
    cmp kept.apng b/clip.apng
}

test_a_simulation_is_reproduced_and_accepted_by_frame() {
    design none
    expect 0 rendercli sim bench.json -o 'my goldens'
    mv 'my goldens'/frame_000{2,7}.png
    design block
    merged 2 sim bench.json --golden 'my goldens' --ignore 8,8,4x4 --strict
    pasted 1 '.cases[0].frames[1].reproduce'
    said 'frame_0001.png: 16 pixels' '1 of 1'

    cp -r 'my goldens' before
    design unknown
    pasted 1 '.cases[0].commands.accept'
    diff -r before 'my goldens'

    design block
    pasted 0 '.cases[0].frames[1].accept'
    pasted 1 '.cases[0].commands.reproduce'
    said '3 of 4'
    pasted 0 '.cases[0].commands.accept'
    pasted 0 '.cases[0].commands.reproduce'
}

test_a_dump_is_accepted_only_from_a_file() {
    ramp '' && ramp_bench '' && flat golden/ '#f00'
    mv ramp.vcd 'my run.vcd'
    expect 1 rendercli sim bench.json --dump - --golden golden --html r.html <'my run.vcd'
    equal "" "$(offered '.. | .accept?')"
    expect 1 rendercli sim bench.json --dump 'my run.vcd' --golden golden --html r.html
    pasted 0 '.cases[0].commands.accept'
    pasted 0 '.cases[0].commands.reproduce'
}

test_a_case_is_reproduced_and_accepted_alone() {
    mixed_suite && design none
    flat 'golden/b wrong/' '#fff' 4x2 9
    echo '{"cases": [{"name": "b wrong", "scene": "scene.json"}, {"name": "a good", "scene": "scene.json"},
                     {"name": "it'\''s new", "bench": "bench.json"}]}' >suite.json
    merged 2 test suite.json --simulator icarus --strict --ignore 0,0,1x2
    equal "" "$(offered '.cases[] | select(.name == "a good").commands.accept')"
    local wrong='.cases[] | select(.name == "b wrong" and .run == "render").commands' new='.cases[-1].commands'
    pasted 1 "$wrong.reproduce"
    said '1 case:' '6 pixels differ'
    pasted 0 "$wrong.accept"
    pasted 0 "$wrong.reproduce"
    pasted 1 "$new.reproduce"
    pasted 0 "$new.accept"
    expect 0 rendercli test suite.json
}

test_a_faulty_design_is_never_offered_for_acceptance() {
    design none
    expect 0 rendercli sim bench.json -o golden/d
    echo '{"cases": [{"name": "d", "bench": "bench.json"}]}' >suite.json
    design unknown
    expect 1 rendercli sim bench.json --golden golden/d -o out --html r.html
    refused unknown
    expect 1 rendercli diff golden/d out --html r.html
    refused unknown
    rm golden/d/frame_0002.png
    expect 1 rendercli test suite.json --html r.html
    refused unknown
    design swap '"timing": {"horizontal": {"total": 7}}'
    expect 1 rendercli test suite.json --html r.html
    refused fault
    expect 1 rendercli sim bench.json --golden golden/d --html r.html
    refused fault
}

test_a_fault_in_one_shard_bars_the_frames_of_all() {
    flat a/ '#f00' 4x2 0-1 && flat b/ '#00f' 4x2 0-1 && flat b/frame_0001.unknown.png '#fff'
    merged 2 diff a b
    refused unknown
}

test_nothing_is_accepted_without_evidence() {
    flat a/ '#f00' && flat b/ '#00f' && mkdir empty
    expect 1 rendercli diff a empty --html r.html
    refused 'no actual'
    expect 1 rendercli diff a b --ignore 0,0,4x2 --html r.html
    refused 'no pixel'
    expect 1 rendercli diff a b --ignore 9,9,1x1 --strict --html r.html
    refused strict
    expect 1 rendercli diff a/frame_0000.png <(cat b/frame_0000.png) --html r.html
    equal "" "$(offered '.. | .accept?')"
}

test_a_core_that_differs_from_the_c_model_is_not_accepted() {
    flat golden/s/ '#102030' 8x6
    echo '{"cases": [{"name": "s", "scene": "flat.json", "size": [8, 6], "frames": "0", "run": ["render", "sim"]}]}' >suite.json
    expect 0 rendercli export flat.json -o core
    sed -i 's/{red_o, green_o, blue_o}/{blue_o, green_o, red_o}/' core/rtl/rc_raycast_core.sv
    expect 1 rendercli test suite.json --rtl core/rtl --html r.html
    refused 'C model'
}

test_released_shards_give_a_page_without_commands() {
    expect 1 rendercli merge "$ROOT"/tests/compat/v1/shard-{1,2}.json --html r.html
    equal "" "$(offered '.. | .accept?, .reproduce?')"
}
