# shellcheck shell=bash disable=SC2016,SC2317 # the dollars are VCD's, and writers are called by name
# Frames from a simulation that someone else ran.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"
# shellcheck source=tests/sim/dumps.sh
source "$ROOT/tests/sim/dumps.sh"

BENCHES=$ROOT/tests/sim/benches

# run_testbench [-fst]: dumped.v writes dumped.vcd, beside its bench.
run_testbench() {
    cp "$BENCHES/dumped.json" .
    iverilog -o dumped.vvp "$BENCHES/dumped.v"
    vvp dumped.vvp "$@" >vvp.log
}

gives_its_frames() {
    expect 0 rendercli sim "$@" --golden "$BENCHES/dumped" --json report.json --strict
    equal "match match" "$(jq -r '[.frames[].status] | join(" ")' report.json)"
}

test_a_testbench_gives_its_frames_from_vcd_fst_and_pipes() {
    run_testbench
    gives_its_frames dumped.json
    equal '["tb.dut",5,39.72]' "$(jq -c '.dump | [.scope, .first_cycle, (.period_ns * 100 | round / 100)]' report.json)"
    expect 1 rendercli sim dumped.json --golden "$BENCHES/plain"

    gives_its_frames dumped.json --dump - < <(cat dumped.vcd)
    mkfifo pipe
    cat dumped.vcd >pipe &
    gives_its_frames dumped.json --dump pipe

    run_testbench -fst
    watch_scratch
    gives_its_frames dumped.json
    left_nothing
    expect 2 rendercli sim dumped.json --dump - < <(cat dumped.vcd)
    said FST fst2vcd
    expect 3 env PATH="$BUILD" rendercli sim dumped.json
    said fst2vcd gtkwave
}

test_each_decoder_gives_the_frames_of_the_live_run() {
    local name
    for name in plain pixel_enable two_clocks tmds stream_filter careless painter unreset; do
        same_as_live "$BENCHES/$name.json"
    done
}

slow_the_other_benches_give_the_frames_of_the_live_run() {
    local name
    for name in early_colour late_colour enable_only slow_pixels porch_first tt_um_vga camera_filter spi_lcd; do
        same_as_live "$BENCHES/$name.json"
    done
}

test_a_dump_that_is_cut_anywhere_does_not_pass() {
    local size length
    run_testbench
    size=$(stat -c %s dumped.vcd)
    for length in 0 40 300 $((size / 3)) $((size / 2)); do
        head -c "$length" dumped.vcd >cut.vcd
        expect 3 rendercli sim dumped.json --dump cut.vcd --golden "$BENCHES/dumped" --json report.json
        said cut.vcd
        equal error "$(jq -r .status report.json)"
    done
    # Both frames are whole here.
    { cat dumped.vcd && printf b0101; } >cut.vcd
    expect 3 rendercli sim dumped.json --dump cut.vcd --golden "$BENCHES/dumped"
    said "cut short"

    run_testbench -fst
    for length in $(($(stat -c %s dumped.vcd) / 2)) -1; do
        head -c "$length" dumped.vcd >cut.fst
        expect 3 rendercli sim dumped.json --dump cut.fst --timeout 5
        said cut.fst "cut short"
    done
}

test_a_dump_with_too_few_frames_says_where_it_ends() {
    ramp
    ramp_bench '"frames": 2'
    expect 3 rendercli sim bench.json
    said "frame 1" "100 ns" '"frames"'
}

test_what_a_dump_lacks_is_named() {
    ramp
    ramp_bench '' levels
    expect 3 rendercli sim bench.json
    said_in_order levels level
    said ramp.vcd
    ramp_bench '' 'level[8:1]'
    expect 3 rendercli sim bench.json
    said_in_order level '0 to 7'
    ramp_bench
    expect 3 rendercli sim bench.json --top dut
    said_in_order dut tb
    jq 'del(.top)' bench.json >topless.json
    expect 2 rendercli sim topless.json
    said_in_order top missing
    expect 0 rendercli sim topless.json --top tb
    expect 2 rendercli sim bench.json --dump absent.vcd
    said absent.vcd

    sed -i '/^1!$/d' ramp.vcd
    expect 3 rendercli sim bench.json
    said clk "never rises"
    ramp
    sed -i '/^1"$/d' ramp.vcd
    expect 3 rendercli sim bench.json
    said_in_order valid low
}

test_reset_says_when_to_start_looking() {
    local reset='"reset": {"port": "rst"}' with_reset=$RAMP_VARIABLES' $var reg 1 % rst $end'
    darker() { as_vector $(($1 / 2)); }
    # A picture before the reset, one during it, and the one that counts.
    {
        ramp_header "$with_reset"
        echo '#0 0%' && ramp_changes darker
        echo '1%' && ramp_changes darker 100
        echo '0%' && ramp_changes as_vector 200
    } >ramp.vcd
    ramp_bench "$reset"
    shows_ramp --json report.json
    equal 20 "$(jq .dump.first_cycle report.json)"

    { ramp_header "$with_reset" && echo '#0 1%' && ramp_changes; } >ramp.vcd
    expect 3 rendercli sim bench.json
    said rst '"active"'

    { ramp_header "$with_reset" && echo '#0 1% #1 0%' && ramp_changes as_vector 10 | sed '/^#50$/a 1%'; } >ramp.vcd
    expect 1 rendercli sim bench.json --strict
    said_in_order rst again

    # Too late to be waited for.
    { ramp_header "$with_reset" && echo '#0 0%' && ramp_changes && seq 1000 80000 | sed 's/.*/#&0 1! #&5 0!/' &&
        echo '1% #900000 1!'; } >ramp.vcd
    expect 1 rendercli sim bench.json --strict
    said_in_order rst 79011
}

test_dumpoff_never_joins_two_parts_of_a_picture() {
    local off='$dumpoff x! x" bx # $end'
    ramp_bench
    { ramp_header && echo "#0 0! 0\" #5 1! #7 $off #100 \$dumpon \$end" && ramp_changes as_vector 100; } >ramp.vcd
    expect 0 rendercli sim bench.json
    said_in_order '$dumpoff' "7 ns"
    sed -i 's/#5 1! //' ramp.vcd
    expect 0 rendercli sim bench.json
    said_in_order '$dumpoff' "7 ns"

    # A gap before the reset hides nothing.
    ramp_bench '"reset": {"port": "rst"}'
    { ramp_header "$RAMP_VARIABLES"' $var reg 1 % rst $end' && echo "#0 0! 0\" 0% #5 1! #7 $off #90 \$dumpon 1% \$end #95 0%" &&
        ramp_changes as_vector 100; } >ramp.vcd
    shows_ramp
    ramp_bench

    ramp
    sed -i "s/^#50\$/#46 $off #48 \$dumpon 1! 1\" b1 # \$end\n&/" ramp.vcd
    expect 3 rendercli sim bench.json
    said_in_order '$dumpoff' "46 ns"
}

test_unknown_values_fail_and_name_their_registers() {
    ramp "$RAMP_VARIABLES"' $var reg 4 % count [3:0] $end'
    sed -i 's/^b00100011 #/b0010x011 #/; s/^#0$/& bx %/' ramp.vcd
    ramp_bench
    expect 1 rendercli sim bench.json --json report.json
    said tb.count
    equal '[2,0,3]' "$(jq -c '.frames[0].first | [.x, .y, .cycle]' report.json)"
}

test_a_wrong_pixel_has_its_time_and_a_waveform() {
    run_testbench
    cp -r "$BENCHES/dumped" golden
    cp golden/frame_0000.png golden/frame_0001.png
    expect 1 rendercli sim dumped.json --golden golden --wave bad.vcd --json report.json
    local cycle first last
    cycle=$(jq '.frames[1].first.cycle' report.json)
    first=$(grep -m 1 '^#' bad.vcd) last=$(grep '^#' bad.vcd | tail -n 1)
    ((${first#\#} < cycle * 39720 && ${last#\#} > (cycle + 1) * 39720)) || fail "clock $cycle is not in $first to $last"
    (($(stat -c %s bad.vcd) * 4 < $(stat -c %s dumped.vcd))) || fail "the waveform is not short"
    said "$(awk "BEGIN { print ($cycle + 0.5) * 0.03972 }" | cut -c 1-6)"
    grep -q 'tb.dut.rgb' bad.gtkw

    expect 1 rendercli sim dumped.json --golden golden --wave bad.fst
    equal "$(fst2vcd bad.fst | grep -c '^[01]!')" "$(grep -c '^b[01] !' bad.vcd)"
    expect 2 rendercli sim dumped.json --wave dumped.vcd --pixel 1,1
    expect 2 rendercli sim dumped.json --dump - --wave other.vcd < <(cat dumped.vcd)
    gives_its_frames dumped.json
}

test_keys_that_drive_a_design_are_said_to_have_no_effect() {
    ramp
    ramp_bench '"inputs": {"mode": 1}, "parameters": {"WIDTH": 4}'
    expect 1 rendercli sim bench.json --simulator verilator --strict
    said inputs parameters --simulator
    ramp_bench '"sources": ["a.v"]'
    expect 2 rendercli sim bench.json
    said sources dump
}

test_standard_input_is_read_even_if_its_writer_has_gone() {
    ramp && ramp_bench
    mkfifo pipe
    cat ramp.vcd >pipe &
    { wait $! && shows_ramp --dump - --timeout 5; } <pipe
}

test_shards_of_different_dumps_do_not_pass_as_one_run() {
    run_testbench
    expect 0 rendercli sim dumped.json --shard 1/2 --json 1.json --strict
    echo '$comment another run $end' >>dumped.vcd
    expect 0 rendercli sim dumped.json --shard 2/2 --json 2.json
    expect 2 rendercli merge 1.json 2.json
    expect 1 rendercli sim dumped.json --shard 2/2 --json 2.json --strict --dump - < <(cat dumped.vcd)
    said pipe merge
}

test_a_dump_in_the_wrong_place_leads_to_init() {
    ramp
    expect 2 rendercli sim ramp.vcd
    said_in_order ramp.vcd init --dump
    expect 2 rendercli init found --top tb ramp.vcd
    said_in_order ramp.vcd init --dump
    expect 2 rendercli init found --dump - <ramp.vcd
    said "must be a file"
}

test_a_silent_pipe_times_out() {
    ramp_bench
    mkfifo ramp.vcd
    expect 3 rendercli sim bench.json --timeout 0.2
    said ramp.vcd "timed out"
}

test_a_suite_has_dumps_as_cases() {
    ramp
    ramp_bench
    echo '{"cases": [{"name": "ramp", "bench": "bench.json"}]}' >suite.json
    expect 0 rendercli test suite.json --update
    expect 0 rendercli test suite.json --strict
    expect 1 rendercli test suite.json --simulator both --strict
    said dump
    sed -i 's/^b00100011 #/b00100010 #/' ramp.vcd
    expect 1 rendercli test suite.json
}

test_init_writes_a_bench_for_a_dump() {
    run_testbench
    expect 0 rendercli init found --dump dumped.vcd
    equal '["tb.dut","../dumped.vcd",[56,44]]' "$(jq -c '[.top, .dump, .video.size]' found/bench.json)"
    jq '.frames = 2' found/bench.json >found/both.json
    gives_its_frames found/both.json

    dump_live_run "$BENCHES/stream_filter.json"
    expect 0 rendercli init stream --dump live.vcd --top dut
    equal '["m_tvalid","m_tready",null]' "$(jq -c '[.stream.valid, .stream.ready, .feeds]' stream/bench.json)"

    expect 2 rendercli init other --dump dumped.vcd --top absent
    said absent tb.dut
    expect 2 rendercli init other --dump dumped.vcd "$BENCHES/dumped.v"
    [[ ! -e other ]]
}

test_memory_does_not_grow_with_the_dump() {
    ramp_bench
    peak_kb() {
        { ramp_header && ramp_changes && seq -f '#%.0f 1! b1 #' 1000 "$1"; } |
            /usr/bin/time -f %M -o peak rendercli sim bench.json --dump - 2>log
        cat peak
    }
    (($(peak_kb 1000000) < $(peak_kb 10000) + 2000)) || fail "a dump of 17 MB took more memory"
}
