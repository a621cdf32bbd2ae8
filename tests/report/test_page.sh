# shellcheck shell=bash
# The page in headless Chromium. page_checks.js has the checks.
# shellcheck source=tests/report/lib.sh
source "$ROOT/tests/report/lib.sh"
# shellcheck source=tests/cli/png.sh
source "$ROOT/tests/cli/png.sh"
# shellcheck source=tests/sim/dumps.sh
source "$ROOT/tests/sim/dumps.sh"

# passes PAGE:CHECK...: runs each check in PAGE.html. Starting the browser takes longer than any of them.
passes() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --allow-file-access-from-files --user-data-dir="$(mktemp -d -p "$PWD")")
    ((EUID != 0)) || flags+=(--no-sandbox)
    cp "$ROOT/tests/report/page_checks.js" .
    echo "<!DOCTYPE html><meta charset=utf-8><title></title><body><script src=page_checks.js></script>
          <script>check($(printf "'%s'," "$@"))</script>" >checked.html
    expect 0 chromium "${flags[@]}" --window-size=1300,900 --virtual-time-budget=200000 --dump-dom "file://$PWD/checked.html"
    equal '<title>checks passed</title>' "$(tr '\n' ' ' <stdout | grep -o '<title>.*</title>')"
}

test_pages_of_simulations() {
    design none
    expect 0 rendercli sim bench.json -o golden
    design pipeline '"timing": {"horizontal": {"total": 7}}'
    expect 1 rendercli sim bench.json --golden golden --html design.html

    cat >unset.v <<END
module unset(input clk, output de, output reg [7:0] level);
  reg [2:0] x = 0;
  assign de = x[2];
  always @(posedge clk) begin x <= x + 1; level <= level + 1; end
endmodule
END
    echo '{"top": "unset", "sources": ["unset.v"], "frames": 1,
           "video": {"red": "level", "green": "level", "blue": "level", "enable": "de", "size": [4, 4]}}' >bench.json
    expect 1 rendercli sim bench.json --html unset.html --junit r.xml
    grep -qF 'unknown register: unset.level' r.xml

    expect 0 rendercli test "$ROOT/tests/compat/v1.1/suite.json" filter painter panel dvi --html decoders.html
    ramp "$RAMP_VARIABLES \$var reg 4 % count [3:0] \$end" && ramp_bench ''
    sed -i 's/^b00100011 #/bx #/' ramp.vcd
    expect 1 rendercli sim bench.json --html dump.html --junit r.xml
    grep -qF 'unknown register: tb.count' r.xml
    passes design:{viewer,pinning,scrolling,reducedMotion} unset:unknown decoders:figures dump:dump
}

test_pages_of_suites() {
    mixed_suite
    expect 2 rendercli test suite.json --html mixed.html
    mkdir other && cd other && suite_with_a_warning
    expect 0 rendercli test suite.json --update
    expect 0 rendercli test suite.json lost --simulator icarus --html ../warned.html
    cd .. && passes mixed:{suite,addresses} warned:warnings
}

test_pages_of_comparisons() {
    every_verdict
    flat b/ '#00f' 4x2 6-120 && flat 'b/<img src=x>.png' '#00f'
    expect 1 rendercli diff a b --html many.html
    png a.png "$(header 1 1 16 grey)" "$(pixels 1000)"
    png b.png "$(header 1 1 16 grey)" "$(pixels 1001)"
    expect 1 rendercli diff a.png b.png --html deep.html
    expect 1 rendercli diff "$ROOT"/tests/cli/pictures/{rgb,alpha}.png --html alpha.html
    png a.png "$(header 3 1 8 rgb)" "$(pixels 5c5346000000000000)"
    png b.png "$(header 3 1 8 rgba)" "$(pixels 5c5346ff102030ffffffff80)"
    expect 1 rendercli diff a.png b.png --ignore 2,0,1x1 --html lone.html
    flat long/ '#00f' 4x2 0-1100 && flat short/ '#f00'
    expect 1 rendercli diff short long --html long.html

    local odd=$'z #&%41+=$(touch x)  "\'\\\té.png' copied
    flat "short/$odd" '#f00' && flat "odd/$odd" '#00f' && flat odd/ '#00f'
    expect 1 rendercli diff short odd --html odd.html
    passes many:verdicts deep:lowBits alpha:alpha lone:onePixel long:lastFailure odd:oddNames
    copied=$(grep -o '<output>[^<]*' stdout | tail -1 | cut -d'>' -f2)
    expect 0 sh -c "$(printf %b "${copied//%/\\x}")"
    cmp {short,odd}/"$odd"
    [[ ! -e x ]] || fail "a name was run"
}
