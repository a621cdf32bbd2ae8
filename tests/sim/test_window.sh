# shellcheck shell=bash
# Simulating part of a traced frame, and the notice before a long run.

test_a_window_matches_that_part_of_the_frame() {
    expect 0 rendercli sim "$ROOT/scenes/gem.json" --frames 17 --window 150,60,9x5 -o part --golden "$ROOT/golden/gem"
    said 9x5 '0 pixels differ'
    expect 0 rendercli sim "$ROOT/scenes/gem.json" --frames 17 --window 150,60,9x5 --golden part
    expect 1 rendercli sim "$ROOT/scenes/gem.json" --frames 17 --window 150,150,9x5 --golden part
}

test_a_bad_window_is_refused() {
    expect 2 rendercli sim "$ROOT/scenes/gem.json" --window 315,0,6x5
    said 'past the picture of 320x240'
    expect 2 rendercli sim "$ROOT/scenes/gem.json" --window 3,6x5
    said 100,80,32x24
    expect 2 rendercli sim "$ROOT/scenes/maze.json" --window 0,0,6x5
    said 'only whole pictures'
}

test_a_long_run_is_announced() {
    IVERILOG=./none expect 3 rendercli sim "$ROOT/scenes/gem.json"
    said 'this will take about' '--simulator verilator'
}
