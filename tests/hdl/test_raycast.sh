# shellcheck shell=bash
# The raycast core through sim and export.
# shellcheck source=tests/hdl/faults.sh
source "$ROOT/tests/hdl/faults.sh"

# walk_with FILTER: tests/hdl/walk.json, changed by a jq filter, as ./scene.json.
walk_with() {
    jq "(.level.walls[] | objects | .texture) |= \$folder + . | $1" --arg folder "$ROOT/tests/hdl/" \
        "$ROOT/tests/hdl/walk.json" >scene.json
}

test_the_maze_matches_at_standard_timing() {
    expect 0 rendercli sim "$ROOT/scenes/maze.json" --frames 15-16 -o out
    said '2 frames' 800x525
}

test_the_classic_scene_matches_its_golden() {
    expect 0 rendercli sim "$ROOT/scenes/classic.json" --frames 70 -o out --golden "$ROOT/golden/classic"
}

test_the_whole_walk_is_driven_by_keys() {
    expect 0 rendercli export "$ROOT/scenes/maze.json" --size 32x24 -o design
    equal null "$(jq '[.inputs, .changes[].inputs | .load_i] | add' design/bench.json)"
    expect 0 rendercli sim "$ROOT/scenes/maze.json" --size 32x24 -o out
    said '60 frames'
}

test_pins_keep_the_vga_standard() {
    expect 0 rendercli export "$ROOT/scenes/maze.json" -o design
    cd design || exit
    mapfile -t sources < <(jq -r '.sources[]' bench.json)
    expect 0 iverilog -g2012 -o pins.vvp "-Prc_pins_bench.COLORS=$(jq .parameters.COLORS bench.json)" "${sources[@]}" \
        "$ROOT/tests/hdl/rc_pins_bench.sv"
    expect 0 vvp -n pins.vvp
    said '420000 clocks, 0 wrong'
}

test_faults_in_the_planar_core_are_caught() {
    catches_faults "$ROOT/tests/hdl/walk.json" <<'END'
rc_raycast_dda.sv|next_z_q + 33'(spacing_z_i)|next_z_q + 33'(spacing_x_i)
rc_raycast_dda.sv|length_q > 33'(far_i)|length_q > 33'(far_i) + 65536
rc_raycast_unit.sv|(negative_x != negative_z) == dda_x_face|negative_x != negative_z
rc_raycast_unit.sv|32'(1 - WIDTH)|32'(-WIDTH)
rc_raycast_player.sv|walks_q && !wall_i|walks_q
rc_raycast_player.sv|below ? cells[7:0] - 8'd1|below ? 8'd0
rc_raycast_player.sv|right_i ? TURN : -TURN|TURN
rc_raycast_pixels.sv|24'h7f7f7f|24'h7f7f7e
rc_raycast_map.sv|from_corner < size|from_corner <= size
rc_raycast_core.sv|ROW_ONE = 256|ROW_ONE = 255
rc_raycast_core.sv|bank_q <= cast_bank|bank_q <= 0
rc_newton.sv|32'hc000_0000 - product_i|32'hc100_0000 - product_i
END
}

test_faults_in_the_angular_core_are_caught() {
    walk_with '.raycast.projection = "angular"'
    catches_faults scene.json <<'END'
rc_raycast_unit.sv|rc_op::scale(result_i, fisheye_q, 16), HEIGHT|rc_op::scale(result_i, 65536, 16), HEIGHT
rc_raycast_unit.sv|rc_op::cosecant(angle_q)|rc_op::secant(angle_q)
rc_trig.sv|entry - low_q, 32'(fraction_q)|entry - low_q, 0
END
}

test_faults_in_the_raycast_core_fail_its_assertions() {
    walk_with '.size = [8, 6]'
    fails_assertions scene.json <<'END'
rc_raycast_core.sv|.start_i(casts)|.start_i(1'b1)|start while busy
rc_raycast_core.sv|.start_i(fog_done)|.start_i(casts)|together
rc_raycast_core.sv|.x_i(eye_x)|.x_i(~eye_x)|outside the level
rc_raycast_unit.sv|column_o == 16'(WIDTH - 1)|column_o == 16'(WIDTH)|past the picture
rc_raycast_unit.sv|u_o <= result_i[16+:U_BITS]|u_o <= '1|past its texture
rc_raycast_unit.sv|magnitude_of(sum_q), 40|magnitude_of(sum_q), 20|reciprocal
rc_raycast_unit.sv|FIRST_Z: ask(0, DDA)|FIRST_Z: ask(0, WITHIN)|nothing waits for
rc_raycast_player.sv|STRIDE_X, 24), STRIDE|STRIDE_X, 24), MOVE|before the last one is done
END
}

test_an_overrun_fails_the_simulation() {
    walk_with '.size = [40, 20]'
    expect 0 rendercli export scene.json -o design
    jq '.parameters.V_BACK = 2' design/bench.json >design/hurried.json
    expect 3 rendercli sim design/hurried.json -o out
    said overrun_o
}

# The blanking that sim chooses is the stated worst case, so the longest rays must still fit.
test_the_longest_rays_do_not_overrun() {
    local projection
    for projection in planar angular; do
        jq -n --arg projection $projection '{size: [300, 1], raycast: {$projection, trig_samples: 8},
            level: {rows: [range(9) | "........."]}, camera: {position: [0.5, 0.5, 0.5], yaw: 45, fov: 1, frames: 2}}' >scene.json
        expect 0 rendercli sim scene.json -o out -j 1
    done
}

test_what_the_core_cannot_draw_is_refused_by_name() {
    expect 2 rendercli sim "$ROOT/scenes/hall.json" -o out
    said level.floor texture
    walk_with '.level.rows = ["." * 257] | del(.camera, .overlay)'
    expect 2 rendercli export scene.json -o out
    said 257x1 256x256
    walk_with '.samples = 2'
    expect 2 rendercli sim scene.json -o out
    said 'samples: ' 'C model'
    walk_with '.level.walls."2".filter = "bilinear"'
    expect 2 rendercli export scene.json -o out
    said level.walls bilinear
    expect 2 rendercli sim "$ROOT/scenes/maze.json" --size 4097x8 -o out
    said 'size: ' 4096x4096
}

slow_the_examples_match_whole_under_verilator() {
    expect 0 rendercli sim "$ROOT/scenes/maze.json" --simulator verilator -o maze
    expect 0 rendercli sim "$ROOT/scenes/classic.json" --simulator verilator -o classic
    expect 0 rendercli sim "$ROOT/scenes/maze.json" --simulator verilator --size 1920x1080 --frames 0-1 -o large
}

# Yosys only warns of it, and the little that is left of the design would fit and meet its clock.
slow_synthesis_fails_on_an_undriven_wire() {
    expect 0 rendercli export "$ROOT/tests/hdl/walk.json" -o design
    sed -i '/assign step_o/d' design/rtl/rc_raycast_unit.sv
    expect 1 "$ROOT/hdl/synth/synth.sh" generic design
    said 'no driver'
}

slow_the_synthesized_netlist_draws_the_same_frames() {
    local projection
    for projection in planar angular; do
        walk_with ".raycast.projection = \"$projection\" | .size = [20, 40] | .color_bits = 5"
        expect 0 rendercli scene.json -o golden
        expect 0 rendercli export scene.json -o $projection
        expect 0 "$ROOT/hdl/synth/synth.sh" netlist $projection
        expect 0 rendercli sim $projection/netlist.json -o out --golden golden --timeout 900
    done
}
