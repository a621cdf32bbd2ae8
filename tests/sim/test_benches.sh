# shellcheck shell=bash
# Each design in benches/ gives exactly the frames in the folder of its name.

BENCHES=$ROOT/tests/sim/benches

# gives_its_frames SIMULATOR NAME...
gives_its_frames() {
    local name
    for name in "${@:2}"; do
        expect 0 rendercli sim "$BENCHES/$name.json" --simulator "$1" --golden "$BENCHES/$name"
        said "2 frames match"
        ! grep warning stderr || fail "$name draws a warning"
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
    said "mode 640x480@60"
}

slow_tiny_tapeout_under_icarus() {
    gives_its_frames icarus tt_um_vga
}

slow_small_benches_under_verilator() {
    gives_its_frames verilator plain early_colour late_colour enable_only slow_pixels
}
