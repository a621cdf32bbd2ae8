# shellcheck shell=bash
# Each design in benches/ gives exactly the frames in the folder of its name.

BENCHES=$ROOT/tests/sim/benches

# gives_its_frames SIMULATOR NAME...
gives_its_frames() {
    local name
    for name in "${@:2}"; do
        expect 0 rendercli sim "$BENCHES/$name.json" --simulator "$1" --golden "$BENCHES/$name" --json report.json --strict
        equal 2 "$(jq '[.frames[] | select(.status == "match")] | length' report.json)"
    done
}

test_small_benches_under_icarus() {
    gives_its_frames icarus plain early_colour late_colour enable_only slow_pixels
    expect 1 rendercli sim "$BENCHES/plain.json" --golden "$BENCHES/enable_only"
}

test_an_unreset_register_is_named() {
    expect 1 rendercli sim "$BENCHES/unreset.json"
    said unreset.frame
}

test_tiny_tapeout_under_verilator() {
    gives_its_frames verilator tt_um_vga
    said 640x480@60
}

# Its vsync moves with the front porch, as that of Project F's display_480p does.
porch_first_gives_its_frame() {
    expect 0 rendercli sim "$BENCHES/porch_first.json" --simulator "$1" --golden "$BENCHES/porch_first" --strict
}

test_lines_counted_from_the_front_porch_under_verilator() {
    porch_first_gives_its_frame verilator
    jq --arg source "$BENCHES/porch_first.v" 'del(.timing) | .sources = [$source]' "$BENCHES/porch_first.json" >bench.json
    expect 0 rendercli sim bench.json --simulator verilator --golden "$BENCHES/porch_first" --strict
    # A stated back porch still counts hsync pulses.
    jq '.video.back_porch = [48, 33]' bench.json >stated.json
    expect 1 rendercli sim stated.json --simulator verilator --golden "$BENCHES/porch_first" --json report.json
    equal "[48,34]" "$(jq -c .timing.fitting_back_porch report.json)"
}

test_lines_counted_from_the_front_porch_under_icarus() {
    porch_first_gives_its_frame icarus
}

slow_tiny_tapeout_under_icarus() {
    gives_its_frames icarus tt_um_vga
}

slow_small_benches_under_verilator() {
    gives_its_frames verilator plain early_colour late_colour enable_only slow_pixels
}
