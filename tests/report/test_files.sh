# shellcheck shell=bash
# What the JSON, the JUnit XML and the page hold.
# shellcheck source=tests/report/lib.sh
source "$ROOT/tests/report/lib.sh"

# totals FILE: tests, failures and errors, once it is seen that the attributes count the elements.
totals() {
    local counted level
    counted=$(xpath "$1" 'concat(count(//testcase), " ", count(//failure), " ", count(//error))')
    for level in /testsuites //testsuite; do
        equal "$counted" "$(xpath "$1" "concat($level/@tests, ' ', $level/@failures, ' ', $level/@errors)")"
    done
    echo "$counted"
}

test_junit_has_a_test_for_each_frame() {
    every_verdict
    expect 1 rendercli diff a/ b --junit new/r.xml
    equal "6 5 0" "$(totals new/r.xml)"
    equal "diff.a size" "$(xpath new/r.xml 'concat(//testcase[3]/@classname, " ", //testcase[3]/failure/@type)')"
    xpath new/r.xml 'string(//testcase[@name="frame_0001.png"]/failure)' >stdout
    said '(0, 0)' 'expected #102030' 'actual #ff8000'
    expect 0 rendercli diff a a --junit new/r.xml
    equal "5 0 0" "$(totals new/r.xml)"
}

test_junit_tells_failures_from_errors() {
    mixed_suite
    expect 2 rendercli test suite.json --junit r.xml --json r.json
    equal "3 1 1" "$(totals r.xml)"
    equal "b wrong (render)" "$(xpath r.xml 'string(//failure/../@name)')"
    xpath r.xml 'concat(//failure/@message, //error)' >stdout
    said '2 of 2' 'frame_0000.png: 8 ' 'broken.json: size'
    equal '["error","match","mismatch","error",2]' "$(jq -c '[.status, .cases[].status, .cases[2].exit]' r.json)"
}

test_a_run_that_breaks_leaves_no_earlier_success() {
    design none
    expect 0 rendercli sim bench.json --json r.json --junit r.xml --html r.html
    equal "3 0 0" "$(totals r.xml)"
    echo 'module damaged(<' >damaged.sv
    expect 3 rendercli sim bench.json --json r.json --junit r.xml --html r.html
    equal "1 0 1" "$(totals r.xml)"
    equal "error error" "$(jq -r .status r.json) $(results_of r.html | jq -r .status)"
    flat a/ '#fff' && mkdir b && echo text >b/frame_0000.png
    expect 2 rendercli diff a b --junit r.xml
    equal input "$(xpath r.xml 'string(//error/@type)')"
}

test_wrong_timing_is_a_failure_of_its_own() {
    design none '"timing": {"horizontal": {"total": 7}}'
    expect 1 rendercli sim bench.json --junit r.xml
    equal "4 1 0 timing" "$(totals r.xml) $(xpath r.xml 'string(//failure/../@name)')"
}

test_names_stay_text() {
    local plain=$'<!--<script>&amp;"\']]>{{}}é\n' bad=$'\xef\xbf\xbd'
    flat "$plain/$plain"$'\x01\xff\xef\xbf\xbf.png' '#f00' && mkdir b
    expect 1 rendercli diff "$plain" b --json r.json --junit r.xml --html r.html
    equal "$plain$bad$bad$bad.png" "$(xpath r.xml 'string(//testcase/@name)')"
    equal "$plain"$'\x01'"$bad"$'\xef\xbf\xbf.png' "$(jq -r '.frames[0].name' r.json)"
    equal "$(jq -c '.frames[0].name' r.json)" "$(results_of r.html | jq -c '.cases[0].frames[0].name')"
    equal 0 "$(results_of r.html | grep -c '<' || true)"
}

test_reports_replace_no_input_and_not_each_other() {
    every_verdict && design none
    local flag
    for flag in --junit --html; do
        expect 2 rendercli diff a b "$flag" b/frame_0000.png
        expect 2 rendercli sim bench.json "$flag" damaged.sv
        expect 2 rendercli diff a b --json r "$flag" a/../r
        said a/../r two
        expect 3 rendercli diff a b "$flag" flat.json/r
    done
    expect 0 rendercli diff a/frame_0000.png b/frame_0000.png
    cmp damaged.sv "$ROOT/tests/sim/damaged.sv"
}

test_the_page_holds_the_very_pictures() {
    local pictures=$ROOT/tests/cli/pictures
    expect 1 rendercli diff "$pictures/palette.png" "$pictures/alpha.png" --html r.html
    picture_of r.html alpha.png expected >expected.png
    picture_of r.html alpha.png actual >actual.png
    expect 0 rendercli diff expected.png "$pictures/palette.png"
    expect 0 rendercli diff actual.png "$pictures/alpha.png"
}

test_thousands_of_failures_make_a_small_page() {
    flat a/ '#f00' 4x2 0-2999 && flat b/ '#00f' 4x2 0-2999
    expect 1 rendercli diff a b -j 1 --html one.html
    expect 1 rendercli diff a b -j 8 --html many.html
    cmp one.html many.html
    # 1,000 entries of 450 bytes, 100 sets of pictures of 2,500, and the viewer. All 3,000 entries would double it.
    (($(wc -c <one.html) < 800000)) || fail "$(wc -c <one.html) bytes"
    equal '[3000,1001,100,"frame_0099.png"]' "$(results_of one.html |
        jq -c '.cases[0] | [.failures, (.frames | length, (map(select(.pictures)) | length, last.name))]')"
}
