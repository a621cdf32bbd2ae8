# shellcheck shell=bash
# The trace core through sim and export.
# shellcheck source=tests/hdl/faults.sh
source "$ROOT/tests/hdl/faults.sh"

# trace_with FILTER: tests/hdl/trace.json, changed by a jq filter, as ./scene.json.
trace_with() {
    jq "$1" "$ROOT/tests/hdl/trace.json" >scene.json
}

# probe SCENE [FLAG...]: exports it, and runs its first picture under rc_trace_probe.
probe() {
    expect 0 rendercli export "$@" -o design
    cd design || exit
    cat >top.sv <<'END'
`define CORE testbench.dut.core
module top;
  rc_trace_probe probe (
    .clk_i(`CORE.clk_i), .run_i(`CORE.run), .setting_up_i(`CORE.setup.active && !`CORE.rst_i),
    .testing_i(`CORE.pair_valid), .finishing_i(`CORE.shaded), .ready_i(`CORE.ready_o));
endmodule
END
    expect 0 iverilog -g2012 -o sim.vvp -c sources.txt testbench.sv "$ROOT/tests/hdl/rc_trace_probe.sv" top.sv
    expect 0 vvp -n sim.vvp
}

test_the_pipeline_takes_one_pair_a_clock() {
    probe "$ROOT/scenes/cube.json" --size 16x12
    said '1117 clocks of setup, 2304 pairs in 2304 clocks, latency 43, 192 pixels, 0 stalls'
    cd ..
    probe "$ROOT/scenes/gem.json" --size 2x2
    said '11789 clocks of setup, 512 pairs in 512 clocks'
}

# A long line keeps the SRAM from the ring. Three triangles are the fewest that leave no clock empty.
crowded() {
    trace_with '.size = [100, 8] | .objects |= .[:2] | .camera |= del(.inputs, .speed)'
}

test_a_full_ring_stalls_and_loses_no_pixel() {
    crowded
    expect 0 rendercli sim scene.json -o out
    probe scene.json
    said '2400 pairs' '800 pixels'
    ! grep -q ' 0 stalls' stdout || fail 'the ring never filled'
}

test_fewer_than_three_triangles_take_three_clocks_a_pixel() {
    trace_with '.size = [8, 6] | .objects |= .[1:2]'
    expect 0 rendercli sim scene.json -o out
    probe scene.json
    said '48 pairs in 142 clocks' '48 pixels'
}

test_the_quick_twins_equal_the_dividers_and_the_root() {
    expect 0 iverilog -g2012 -o twins.vvp "$ROOT"/hdl/lib/rc_{divide,root}.sv "$ROOT/tests/hdl/rc_trace_twins_bench.sv"
    expect 0 vvp -n twins.vvp
    grep -qE '^[0-9]{5} results, 0 wrong' stdout || fail "$(cat stdout)"
}

test_the_cube_is_moved_by_the_switches() {
    expect 0 rendercli export "$ROOT/scenes/cube.json" --size 8x6 -o design
    equal null "$(jq '[.inputs, .changes[].inputs | .load_i] | add' design/bench.json)"
    equal true "$(jq 'any(.changes[].inputs; .switches_i > 0)' design/bench.json)"
    expect 0 rendercli sim "$ROOT/scenes/cube.json" --size 8x6 --frames 0-9,14-16 -o out
}

# The core starts a picture after the last, where one more such stride would overflow its corners.
test_the_switches_are_released_after_the_last_frame() {
    trace_with '.size = [40, 2] | .objects |= .[:1] | .camera = {position: [-900, 0, 0], speed: 900,
        inputs: [{hold: ["+x"], frames: 1}]}'
    expect 0 rendercli sim scene.json -o out
    expect 0 rendercli export scene.json -o design
    jq '.changes |= .[:-1]' design/bench.json >design/held.json
    expect 3 rendercli sim design/held.json -o out
    said 'corner of triangle'
}

test_a_stride_of_zero_is_one_unit() {
    trace_with '.camera.inputs |= .[:1]'
    expect 0 rendercli export scene.json -o design
    trace_with ".camera.inputs |= .[:1] | .camera.speed = $(grep -oP '"scale": \K[^,]*' design/scene.mif)"
    expect 0 rendercli scene.json -o golden
    jq '.changes[0].inputs.stride_i = 0' design/bench.json >design/unit.json
    expect 0 rendercli sim design/unit.json -o out --golden golden
}

test_a_window_shows_its_part_of_the_picture() {
    trace_with '.camera |= del(.inputs, .speed)'
    expect 0 rendercli export scene.json -o design
    jq '.parameters += {WINDOW_X: 5, WINDOW_Y: 3, WIDTH: 6, HEIGHT: 4} | .video.size = [6, 4]' design/bench.json \
        >design/part.json
    rendercli scene.json -o - | tail -c $((16 * 12 * 3)) | od -An -v -tx1 -w48 | sed -n 4,7p | cut -c 46-99 >expected
    rendercli sim design/part.json -o - | tail -c $((6 * 4 * 3)) | od -An -v -tx1 -w18 | diff expected -
}

# With no `ready`, every display frame is captured.
test_the_display_never_shows_a_torn_picture() {
    trace_with '.camera.inputs |= .[:1]'
    expect 0 rendercli scene.json -o golden
    expect 0 rendercli export scene.json -o design
    jq 'del(.video.ready) | .frames = 8 | .changes |= [.[0] | .frame = 1]' design/bench.json >design/all.json
    expect 0 rendercli sim design/all.json -o all
    trace_with '.background = "#000000" | .camera = {position: [-9, 0, 0], yaw: 180}'
    expect 0 rendercli scene.json -o black.png
    local frame=0 shown
    for shown in black.png black.png black.png golden/frame_000{0,0,0,0,1}.png; do
        expect 0 rendercli diff "$shown" "all/frame_000$((frame++)).png"
    done
}

test_the_low_bits_of_a_channel_are_ones_unless_it_is_black() {
    trace_with '.color_bits = 4 | .background = "#70f000" | .camera = {position: [-9, 0, 0], yaw: 180}'
    expect 0 rendercli export scene.json -o design
    jq '.video += {red: "red_o[7:0]", green: "green_o[7:0]", blue: "blue_o[7:0]"}' design/bench.json >design/low.json
    equal ' ff ff 00' "$(rendercli sim design/low.json -o - | tail -c 3 | od -An -tx1)"
}

test_the_exported_mif_draws_the_same_picture() {
    local shift
    for shift in 0 100000; do
        trace_with ".color_bits = 4 | .objects[].translate = [$shift, 0, 0] | (.camera, .lights[0]).position[0] += $shift"
        expect 0 rendercli scene.json -o golden
        expect 0 rendercli export scene.json -o design
        grep -qx 'WIDTH = 228;' design/scene.mif
        grep -qx 'DEPTH = 128;' design/scene.mif
        jq ".objects = [{file: \"design/scene.mif\", $(grep -o '"scale.*' design/scene.mif)}]" scene.json >again.json
        expect 0 rendercli again.json -o again
        expect 0 rendercli diff golden again
    done
}

test_a_level_and_a_larger_rom_match() {
    jq -n '{engine: "trace", size: [6, 4], level: {rows: [range(5) | "1.2.1.2.1", "........."],
        walls: {"1": "#c04020", "2": "#2080f0"}},
        camera: {position: [1.5, 0.5, 1.5], yaw: 30, speed: 0.2, inputs: [{hold: ["forward", "+y"], frames: 1}]}}' >scene.json
    expect 0 rendercli export scene.json -o design
    equal true "$(jq '.parameters.ROM_WORDS > 128' design/bench.json)"
    expect 0 rendercli sim scene.json -o out
}

test_faults_in_the_trace_core_are_caught() {
    catches_faults "$ROOT/tests/hdl/trace.json" <<'END'
rc_trace_nearest.sv|depth_i < depth_o|depth_i <= depth_o
rc_trace_nearest.sv|depth > near_i|1
rc_trace_nearest.sv|depth < far_i|1
rc_trace_edges.sv|added_q && negative == 0|added_q && negative == 0 && values_o[0+:VALUE_BITS] != 0 && values_o[VALUE_BITS+:VALUE_BITS] != 0
rc_trace_setup.sv|subtract_q <= front_q|subtract_q <= 1
rc_trace_setup.sv|subtract_q <= !front_q|subtract_q <= 0
rc_trace_setup.sv|-2 * (COLUMNS - 1)|-2 * COLUMNS
rc_trace_setup.sv|light_at_eye_i ? 0|1 ? 0
rc_trace_depth.sv|edge_sum_q >> divisor_shift|edge_sum_q >> divisor_shift - 1
rc_trace_eye.sv|? stride : -stride|? stride : stride
rc_trace_to_light.sv|- BITS'(point)|+ BITS'(point)
rc_trace_channels.sv|product_q + HALF|product_q + HALF - 48
rc_trace_channels.sv|saturates ? '1|0 ? '1
rc_trace_sram_port.sv|{!bank_i, write_place_i|{bank_i, write_place_i
rc_trace_pkg.sv|EDGES_LATENCY = 2|EDGES_LATENCY = 3
END
}

# A full ring stops the pipeline only just after a push, so the other clocks of a pixel need stalls from elsewhere.
test_a_stall_on_any_clock_changes_no_pixel() {
    run_faults 0 "$ROOT/tests/hdl/trace.json" <<'END'
rc_trace.sv|run = !full|run = !full && (setup.active ? 1 : ^(vga.x * 16'd40503 + vga.y))
END
}

test_faults_in_stalls_are_caught() {
    crowded
    catches_faults scene.json <<'END'
rc_trace.sv|.step_i(run && pixel_valid)|.step_i(pixel_valid)
rc_trace_edges.sv|.read_i(run_i && valid_i), .read_address_i(index_i)|.read_i(valid_i), .read_address_i(index_i)
END
}

test_faults_in_the_trace_core_fail_its_assertions() {
    crowded
    fails_assertions scene.json <<'END'
rc_trace.sv|run = !full|run = 1|push while full
rc_trace.sv|.waiting_i(!empty)|.waiting_i(1'b1)|pop while empty
rc_trace.sv|.start_i(set_up)|.start_i(normal_valid)|setup runs while
rc_trace_scan.sv|INDEX_BITS'(CLOCKS - 1)|1|read while it is written
rc_trace_pkg.sv|TO_LIGHT_LATENCY = AXES + 3|TO_LIGHT_LATENCY = AXES + 4|delay line
rc_trace_depth.sv|edge_sum_q >> divisor_shift|edge_sum_q >> divisor_shift + 9|quotient overflows
rc_trace_nearest.sv|valid_o <= last_i|valid_o <= 1|clocks apart
rc_trace.sv|spread_q <= spread_i|spread_q <= 19|spread_i
rc_trace.sv|point_shift_q <= point_shift_i|point_shift_q <= 22|point_shift_i
rc_trace_system.sv|.WINDOW_X(WINDOW_X)|.WINDOW_X(1)|window
END
}

# refuses FILTER TEXT...
refuses() {
    trace_with "$1"
    expect 2 rendercli export scene.json -o out
    said "${@:2}"
}

test_what_the_trace_core_cannot_draw_is_refused_by_name() {
    printf 'v 4 0 0 1 0 0\nv 4 1 0 0 1 0\nv 4 0 1 0 0 1\nf 1 2 3\n' >painted.obj
    printf 'v 4 0 0\nv 4 1 0\nv 4 0 1\nv 5 -1 -1\nvt 0 0\nf 1/1 2/1 3/1\nf 1/1 4/1 2/1\n' >bent.obj
    refuses ".objects[1] = {file: \"bent.obj\", material: {texture: \"$ROOT/scenes/textures/maze/brick.png\"}}" \
        'objects[1]' texture
    refuses '.objects[1] = {file: "painted.obj"}' 'objects[1]' 'vertex colours'
    refuses '.objects[1] = {file: "bent.obj", normals: "smooth"}' 'objects[1].normals'
    refuses '.objects[1].material = {specular: 0.5}' 'objects[1]' specular
    refuses '.objects[1].material = {reflect: 0.5} | .trace.bounces = 1' 'objects[1]' mirror
    refuses '.objects[1].material = {ambient: 0.5}' 'objects[1]' ambient
    refuses '.objects[1].material = {diffuse: 0.5}' 'objects[1]' diffuse
    refuses '.objects[1].cull = true' 'objects[1].cull'
    refuses '.samples = 2' 'samples: '
    refuses ".objects[1] = {file: \"bent.obj\", material: {texture: \"$ROOT/scenes/textures/maze/brick.png\",
        filter: \"bilinear\"}}" 'objects[1]' 'bilinear filter'
    refuses '.trace.shadows = true' trace.shadows
    refuses '.lights += .lights' 'lights: ' 'not 2'
    refuses '.lights[0].falloff = "inverse-square"' 'lights[0].falloff'
    refuses '.lights[0].intensity = 300' 'lights[0].intensity' 256
    refuses '.objects[1].triangles |= [.[range(4092) * 0]]' '4097 triangles' 4096
    refuses '.size = [2049, 8]' 'size: ' 2048x2048
}

test_normals_that_only_repeat_the_faces_are_flat() {
    # A cube turned by 30 degrees, rounded as Blender writes it.
    printf 'v %s\n' '1.366025 '{-1,1}' 0.366025' '-0.366025 '{-1,1}' 1.366025' \
        '-1.366025 '{-1,1}' -0.366025' '0.366025 '{-1,1}' -1.366025' >cube.obj
    printf 'vn %s\n' '0.5000 -0.0000 0.8660' '-0.8660 0 0.5000' '-0.5000 0 -0.8660' '0.8660 0 -0.5000' \
        '0 1 0' '0 -1 0' >>cube.obj
    printf 'f %s\n' '1//1 2//1 4//1 3//1' '3//2 4//2 6//2 5//2' '5//3 6//3 8//3 7//3' '7//4 8//4 2//4 1//4' \
        '2//5 8//5 6//5 4//5' '1//6 3//6 5//6 7//6' >>cube.obj
    expect 0 rendercli check cube.obj
    grep -qE 'trace +HDL +can ' stdout stderr
    expect 0 rendercli sim cube.obj --size 12x9 -o out
    sed -i 's/^vn 0 1 0/vn 0.01 1 0/' cube.obj
    expect 0 rendercli check cube.obj
    grep -qE 'trace +HDL +cannot.*normals' stdout stderr
}

test_keys_with_no_effect_are_accepted() {
    trace_with '.shading = false | .lights += .lights | .trace.shadows = true
        | .objects[1].material = {ambient: 0.5, specular: 1, reflect: 0.5}'
    expect 0 rendercli sim scene.json -o out
    trace_with '.lights = [] | .trace.shadows = true | .objects[1] += {normals: "smooth", material: {specular: 1}}'
    expect 0 rendercli sim scene.json -o out
}

slow_the_cube_matches_at_full_size_under_icarus() {
    expect 0 rendercli sim "$ROOT/scenes/cube.json" --frames 0 -o out
    said 800x525 'visible 640' 'visible 480' # pixels and lines are doubled
}

slow_the_trace_examples_match_under_verilator() {
    expect 0 rendercli sim "$ROOT/scenes/gem.json" --simulator verilator --frames 0-1 -o gem
    expect 0 rendercli sim "$ROOT/scenes/cube.json" --simulator verilator -o cube
}

slow_yosys_reads_the_trace_core_as_the_simulators_do() {
    trace_with '.color_bits = 5'
    expect 0 rendercli scene.json -o golden
    expect 0 rendercli export scene.json -o design
    expect 0 "$ROOT/hdl/synth/synth.sh" generic design
    expect 0 rendercli sim design/generic.json -o out --golden golden --timeout 900
}

slow_the_trace_core_draws_the_same_frames_as_ecp5_cells() {
    trace_with '.color_bits = 5'
    expect 0 rendercli scene.json -o golden
    expect 0 rendercli export scene.json -o design
    expect 0 "$ROOT/hdl/synth/synth.sh" netlist design
    expect 0 rendercli sim design/netlist.json -o out --golden golden --timeout 900
}

slow_the_trace_core_matches_at_its_limits() {
    local filter
    for filter in '.size = [1, 1]' '.size = [1, 2048] | .camera.fov = 179' '.size = [2048, 1] | .camera.fov = 0.1' \
        '.size = [3, 2] | .objects[0].triangles |= [.[range(4092) % 2]]'; do
        trace_with "$filter"
        expect 0 rendercli sim scene.json --frames 0-1 -o out
    done
}
