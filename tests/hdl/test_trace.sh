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
  rc_trace_probe probe (`CORE.clk_i, `CORE.run, `CORE.scan.step, `CORE.valid42, `CORE.ready_o);
endmodule
END
    expect 0 iverilog -g2012 -o sim.vvp -c sources.txt testbench.sv "$ROOT/tests/hdl/rc_trace_probe.sv" top.sv
    expect 0 vvp -n sim.vvp
}

test_the_pipeline_takes_one_pair_a_clock() {
    probe "$ROOT/scenes/cube.json" --size 16x12
    said '2304 pairs in 2304 clocks, latency 42, 192 pixels, 0 stalls'
}

test_a_full_ring_stalls_and_loses_no_pixel() {
    trace_with '.size = [48, 20] | .objects |= .[1:2] | .camera.position[0] = 2'
    expect 0 rendercli sim scene.json -o out
    probe scene.json
    said '960 pairs' '960 pixels'
    ! grep -q ' 0 stalls' stdout || fail 'the ring never filled'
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
    jq 'del(.video.ready) | .frames = 6 | .changes[0].frame = 1' design/bench.json >design/all.json
    expect 0 rendercli sim design/all.json -o all
    trace_with '.background = "#000000" | .camera = {position: [-9, 0, 0], yaw: 180}'
    expect 0 rendercli scene.json -o black.png
    local frame=0 shown
    for shown in black.png black.png golden/frame_000{0,0,0,1}.png; do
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
rc_trace_intersect.sv|{weight2 == 0, weight1 == 0, weight0 == 0}|0
rc_trace_intersect.sv|back ? {z8_q|1 ? {z8_q
rc_trace_eye.sv|? stride : -stride|? stride : stride
rc_trace_corners.sv|light_at_eye_i ? 0 : seen|0
rc_trace_lambert.sv|- 41'(point)|+ 41'(point)
rc_trace_channel.sv|29'd2048|29'd2000
rc_trace_channel.sv|rounded[28:20] != 0|0
rc_trace_sram_port.sv|{!bank_i, write_place_i|{bank_i, write_place_i
rc_trace.sv|.STAGES(4)|.STAGES(5)
END
}

test_faults_in_the_ring_are_caught() {
    trace_with '.size = [32, 16] | .objects |= .[1:2] | .camera |= del(.inputs, .speed)'
    catches_faults scene.json <<'END'
rc_trace.sv|valid42 && run|valid42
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

slow_the_trace_core_matches_at_its_limits() {
    local filter
    for filter in '.size = [1, 1]' '.size = [1, 2048] | .camera.fov = 179' '.size = [2048, 1] | .camera.fov = 0.1' \
        '.size = [3, 2] | .objects[0].triangles |= [.[range(4092) % 2]]'; do
        trace_with "$filter"
        expect 0 rendercli sim scene.json --frames 0-1 -o out
    done
}
