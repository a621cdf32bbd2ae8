# shellcheck shell=bash
# A design that complains does not pass, and every simulator gives the same verdict.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

simulator=icarus
# Clocks of the card: in reset, in frame 1, in the blanking after it, and the first pixel of the next picture.
RESET=3 PICTURE=426 BLANKING=610 NEXT=622

# complains STATUS FAULT CLOCK [OTHER_KEYS [FLAG...]]
complains() {
    cp "$ROOT/tests/sim/complaining.sv" .
    bench "$SYNCS, \"error\": \"error\"" "\"inputs\": {\"fault\": $2, \"at\": $3}${4:+, $4}"
    sed -i 's/"card", "sources": \["card.sv"/"complaining", "sources": ["card.sv", "complaining.sv"/' bench.json
    expect "$1" rendercli sim bench.json --simulator "$simulator" --json report.json "${@:5}"
}

error_has() {
    jq -r .error report.json >stdout
    : >stderr
    said "$@"
}

assertions_end_the_run() {
    local clock
    for clock in 10 $PICTURE $BLANKING $((NEXT - 1)); do
        complains 3 1 "$clock"
        error_has "clock $clock:" complaining.sv:21 "fifo overflow by 3"
    done
    complains 3 2 $PICTURE
    error_has "clock $PICTURE:" complaining.sv:22
    complains 3 3 $PICTURE
    error_has two lines
    complains 3 9 $PICTURE
    error_has "after a write"
    complains 0 1 $NEXT "" --strict
}

other_complaints_are_warnings() {
    local ignore='"assertions": "ignore"' fault
    complains 0 1 $RESET
    said warning "clock $RESET" "fifo overflow"
    complains 0 1 $PICTURE "$ignore"
    said warning "clock $PICTURE" "fifo overflow"
    complains 1 1 $PICTURE "$ignore" --strict
    for fault in "6 nearly full" "7 unique" "10 the old way"; do
        complains 0 "${fault%% *}" $PICTURE
        said warning "${fault#* }"
        complains 1 "${fault%% *}" $PICTURE "" --strict
    done
    complains 0 8 $PICTURE "" --strict
    # The one-hot state has no value before the first clock of reset.
    complains 0 0 0 "" --strict
}

fatal_always_ends_the_run() {
    local clock fault
    for clock in $RESET $PICTURE $BLANKING; do
        for fault in 4 5; do
            complains 3 $fault "$clock" '"assertions": "ignore"'
            error_has "clock $clock:" "gave up"
        done
    done
}

a_design_may_end_only_after_its_last_pixel() {
    local fault
    for fault in 11 12; do
        complains 3 $fault $PICTURE
        error_has "clock $PICTURE:"
        complains 0 $fault $BLANKING
        said warning "clock $((BLANKING + 1))"
    done
}

the_error_pin_counts_in_every_clock() {
    local clock
    for clock in 10 $PICTURE $BLANKING $((NEXT - 1)); do
        complains 3 15 "$clock"
        error_has "clock $clock:" error
    done
    complains 0 15 $RESET "" --strict
    complains 0 15 $NEXT "" --strict
}

memory_files_follow_one_rule() {
    local fault content
    for fault in 13 14; do
        for content in '' '// no words\n\n' '/* none */' '1\n2\n3\n' '1 2 3'; do
            printf %b "$content" >m.hex
            complains 3 $fault $PICTURE
            error_has m.hex
        done
        for content in '1\n2\n' '1\r\n2' '// short\n1\n' '@1 7'; do
            printf %b "$content" >m.hex
            complains 0 $fault $PICTURE "" --strict
        done
    done
}

test_an_error_or_a_failed_assertion_ends_the_run() {
    assertions_end_the_run
}

test_other_complaints_are_warnings() {
    other_complaints_are_warnings
}

test_fatal_always_ends_the_run() {
    fatal_always_ends_the_run
    a_design_may_end_only_after_its_last_pixel
}

test_the_error_pin_counts_in_every_clock() {
    the_error_pin_counts_in_every_clock
    complains 3 16 $BLANKING
    error_has "clock $BLANKING:" unknown
}

test_memory_files_follow_one_rule() {
    memory_files_follow_one_rule
}

test_complaints_under_verilator() {
    simulator=verilator
    assertions_end_the_run
    other_complaints_are_warnings
    fatal_always_ends_the_run
    a_design_may_end_only_after_its_last_pixel
    the_error_pin_counts_in_every_clock
    memory_files_follow_one_rule
}

test_the_clock_is_right_at_any_precision() {
    echo '`timescale 1ps / 1fs' | cat - "$ROOT/tests/sim/card.sv" >card.sv
    complains 3 1 $PICTURE
    error_has "clock $PICTURE:"
}

test_a_last_word_needs_no_line_break_under_both_simulators() {
    printf 40 >m.hex
    bench "$SYNCS" '"parameters": {"MEMORY": "m.hex"}'
    shows "65 66" --simulator both
}

test_an_error_in_a_generate_block_stops_verilator() {
    bench
    # shellcheck disable=SC2016 # this is Verilog
    sed -i 's/^endmodule/if (WIDTH < 9) begin : narrow $error("too narrow"); end\n&/' card.sv
    expect 3 rendercli sim bench.json --simulator verilator
    said "too narrow"
}
