# shellcheck shell=bash
# The page in headless Chromium. page_checks.js has the checks.
# shellcheck source=tests/report/lib.sh
source "$ROOT/tests/report/lib.sh"
# shellcheck source=tests/cli/png.sh
source "$ROOT/tests/cli/png.sh"

# passes CHECK: runs it in r.html.
passes() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --user-data-dir="$(mktemp -d -p "$PWD")")
    ((EUID != 0)) || flags+=(--no-sandbox)
    { cat r.html && echo '<script>' && cat "$ROOT/tests/report/page_checks.js" && echo "check('$1')</script>"; } >checked.html
    expect 0 chromium "${flags[@]}" --window-size=1200,900 --virtual-time-budget=20000 --dump-dom "file://$PWD/checked.html"
    equal '<title>checks passed</title>' "$(grep -m 1 '^<title>' stdout)"
}

test_viewer() {
    design none
    expect 0 rendercli sim bench.json -o golden
    design pipeline '"timing": {"horizontal": {"total": 7}}'
    expect 1 rendercli sim bench.json --golden golden --html r.html
    passes design
}

test_failures_come_first() {
    mixed_suite
    expect 2 rendercli test suite.json --html r.html
    passes suite
}

test_frames_without_a_pair_or_pictures() {
    every_verdict
    flat b/ '#00f' 4x2 6-120 && flat 'b/<img src=x>.png' '#00f'
    expect 1 rendercli diff a b --html r.html
    passes verdicts
}

test_unknown_pixels_and_their_register() {
    cat >unset.v <<END
module unset(input clk, output de, output reg [7:0] level);
  reg [2:0] x = 0;
  assign de = x[2];
  always @(posedge clk) begin x <= x + 1; level <= level + 1; end
endmodule
END
    echo '{"top": "unset", "sources": ["unset.v"], "frames": 1,
           "video": {"red": "level", "green": "level", "blue": "level", "enable": "de", "size": [4, 4]}}' >bench.json
    expect 1 rendercli sim bench.json --html r.html --junit r.xml
    grep -qF 'unknown register: unset.level' r.xml
    passes unknown
}

test_warnings_of_a_pass_are_shown() {
    suite_with_a_warning
    expect 0 rendercli test suite.json --update
    expect 0 rendercli test suite.json lost --simulator icarus --html r.html
    passes warnings
}

test_marks_show_a_difference_in_a_low_byte() {
    png a.png "$(header 1 1 16 grey)" "$(pixels 1000)"
    png b.png "$(header 1 1 16 grey)" "$(pixels 1001)"
    expect 1 rendercli diff a.png b.png --html r.html
    passes lowBits
}

test_values_under_transparency_are_exact() {
    expect 1 rendercli diff "$ROOT"/tests/cli/pictures/{rgb,alpha}.png --html r.html
    passes alpha
}
