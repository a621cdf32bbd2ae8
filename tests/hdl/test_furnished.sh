# shellcheck shell=bash
# The raycast core's doors, sprites and fog.
# shellcheck source=tests/hdl/faults.sh
source "$ROOT/tests/hdl/faults.sh"

# furnished_with FILTER: tests/hdl/furnished.json, changed by a jq filter, as ./scene.json.
furnished_with() {
    jq "(.. | .texture? // empty) |= \$folder + . | $1" --arg folder "$ROOT/tests/hdl/" \
        "$ROOT/tests/hdl/furnished.json" >scene.json
}

# The first four frames, quick to simulate.
SHORT='.size = [12, 12] | .raycast.projection = "planar" | .overlay.offset = [5, 7] | .sprites |= .[:5]
    | .sprites[0].keyframes |= .[:2] | .camera.inputs = [{hold: ["forward"], frames: 3}]'

# oracle_scenes_match [FLAG...]
oracle_scenes_match() {
    local scene
    for scene in sprites-and-doors fog; do
        expect 0 rendercli sim "$ROOT/tests/oracle/scenes/$scene.json" --simulator icarus -o $scene "$@"
        said '1 frame matches'
    done
}

test_the_oracles_furnished_scenes_match() {
    oracle_scenes_match --size 48x36
}

slow_the_oracles_furnished_scenes_match_whole() {
    oracle_scenes_match
}

slow_everything_matches_at_standard_timing_under_verilator() {
    expect 0 rendercli sim "$ROOT/tests/hdl/furnished.json" --size 640x480 --simulator verilator -o out
    said '9 frames match' 800x525
}

test_only_what_moves_takes_the_new_ports() {
    expect 0 rendercli export "$ROOT/tests/oracle/scenes/fog.json" -o still
    equal rc_raycast "$(jq -r .top still/bench.json)"
    expect 0 rendercli export "$ROOT/tests/hdl/furnished.json" -o moving
    equal rc_raycast_core "$(jq -r .top moving/bench.json)"
    # No pose is loaded, so it is the core that stops the player at the door.
    equal null "$(jq '[.inputs, .changes[].inputs | .load_i] | add' moving/bench.json)"
}

test_a_plain_level_builds_none_of_their_logic() {
    local scene modules=()
    for scene in walk furnished; do
        expect 0 rendercli export "$ROOT/tests/hdl/$scene.json" -o $scene
        (cd $scene && iverilog -g2012 -o sim.vvp -c sources.txt testbench.sv)
        modules+=("$(grep -cE '\.scope generate, "with_(doors|sprites|fog)"' $scene/sim.vvp || true)")
    done
    equal '0 6' "${modules[*]}"
}

test_the_exported_testbench_moves_doors_and_sprites() {
    furnished_with "$SHORT"
    expect 0 rendercli scene.json -o golden/
    expect 0 rendercli export scene.json -o design
    (cd design && iverilog -g2012 -o sim.vvp -c sources.txt testbench.sv && vvp -n sim.vvp)
    expect 0 rendercli diff golden design
    said '4 frames'
}

# The door opens for the place that the first move tries, but the second takes the player on to where it is shut.
test_a_walk_past_a_door_that_opens_by_itself_matches() {
    jq -n '{size: [4, 4], level: {rows: [".1.", "...", ".1."], walls: {"1": "#c04020"},
        doors: [{cell: [1, 1], auto_open: 0.7}]},
        camera: {position: [0.9, 0.5, 1.5], yaw: 60, speed: 0.5, inputs: [{hold: ["forward"], frames: 2}]}}' >scene.json
    expect 0 rendercli export scene.json -o design
    equal 1 "$(jq '[.inputs, .changes[].inputs | .load_i] | add' design/bench.json)"
    expect 0 rendercli sim scene.json -o out
}

test_a_shut_door_does_not_hold_a_player_in_its_cell() {
    jq -n '{size: [6, 6], level: {rows: [".1.", "...", ".1."], walls: {"1": "#c04020"}, doors: [{cell: [1, 1]}]},
        camera: {position: [1.1, 0.5, 1.5], yaw: 0, speed: 0.6, inputs: [{hold: ["forward"]}]}}' >scene.json
    catches_faults scene.json <<'FAULTS'
rc_raycast_player.sv|shut_i && wrapped[31:24] != position[31:24]|shut_i
rc_raycast_dda.sv|door_i && !resumed_q|door_i && stepped_q && !resumed_q
FAULTS
}

test_a_sample_of_faults_is_caught() {
    furnished_with "$SHORT"
    catches_faults scene.json <<'FAULTS'
rc_raycast_core.sv|door_opening < 17'h8000|door_opening <= 17'h8000
rc_raycast_projection.sv|other_q} < {depth_o, index_o}|~other_q} < {depth_o, ~index_o}
rc_raycast_pixels.sv|+ 16'd128|+ 16'd0
FAULTS
}

slow_faults_in_doors_are_caught() {
    furnished_with 'del(.sprites, .fog) | .size = [32, 8] | .raycast.projection = "planar"'
    catches_faults scene.json <<'FAULTS'
rc_raycast_core.sv|door && door_opening < 17'h8000|1'b0
rc_raycast_core.sv|animate_i && started_q|1'b0
rc_raycast_doors.sv|openings_q[17*i+:17]|openings_q[16:0]
rc_raycast_dda.sv|34'(spacing_x_i[31:1])|34'(spacing_x_i[31:2])
rc_raycast_dda.sv|34'(spacing_z_i[31:1])|34'(spacing_x_i[31:1])
rc_raycast_dda.sv|door_length <= (door_x_face_i ? next_z_q : next_x_q)|1'b1
rc_raycast_dda.sv|x_face_o <= door_x_face_i|x_face_o <= !door_x_face_i
rc_raycast_unit.sv|dda_x_face ? negative_z : negative_x|1'b0
rc_raycast_unit.sv|mirrored_q)} - opening|mirrored_q)}
FAULTS
}

slow_faults_in_sprites_and_fog_are_caught() {
    furnished_with '.size = [14, 14] | .color_bits = 8 | .overlay.offset = [5, 7] | .sprites |= .[:5]
        | .sprites[2].position[1] = -2 | .sprites[0].keyframes |= .[:2]
        | .camera.inputs = [{hold: ["forward"], frames: 3}]'
    catches_faults scene.json <<'FAULTS'
rc_raycast_projection.sv|35'(width_i[31:1])|35'(width_i[31:2])
rc_raycast_projection.sv|x_negative_q == sine_negative_q|x_negative_q != sine_negative_q
rc_raycast_projection.sv|ROOF != 0 ?|ROOF == 0 ?
rc_raycast_projection.sv|floor_v_o <= held_to_sprite(result_i, negative_q)|floor_v_o <= ONE
rc_raycast_sprite_columns.sv|result_i, fisheye_i, 16|result_i, 65536, 16
rc_raycast_sprite_columns.sv|depth < wall_depth_i|1'b1
rc_raycast_sprite_rows.sv|mask & {MASK_BITS{mask_shown_q}}|{MASK_BITS{mask_shown_q}}
rc_raycast_sprites.sv|animated_i ? sprites[index] : first_sprites[index]|first_sprites[index]
rc_raycast_sprites.sv|weights[9*i+:9]|weights[8:0]
rc_raycast_core.sv|picture_line ? row_q + ROW_ONE : row_q|row_q
rc_raycast_pixels.sv|ROOF == 0 && surface_q|ROOF != 0 && surface_q
rc_raycast_pixels.sv|sprite_shown_i && !map_shown_i|sprite_shown_i
rc_raycast_pixels.sv|on_map_q ? 9'd0 :|
rc_raycast_fog.sv|ROOF == 0 && above|1'b0
rc_raycast_fog.sv|8'(row_bits_q) - 8'd2|8'(row_bits_q) - 8'd1
rc_raycast_pkg.sv|depth - start|depth
FAULTS
}

# The blanking that sim chooses is the stated worst case: here each ray passes every door, and meets every sprite.
slow_the_busiest_columns_do_not_overrun() {
    local projection
    for projection in planar angular; do
        jq -n --arg projection $projection --arg texture "$ROOT/tests/oracle/scenes/figure0.png" '{
            size: [150, 1], raycast: {$projection, trig_samples: 8}, fog: {color: "#808080", start: 0, end: 9},
            level: {rows: ["1" * 30, "." * 30, "1" * 30], walls: {"1": "#c04020"},
                doors: [range(30) | {cell: [., 1], open: 1}]},
            sprites: [range(32) | {$texture, position: [2 + . / 2, 0, 1.5], size: [1, 1]}],
            camera: {position: [0.1, 0.5, 1.5], yaw: 0, fov: 1, frames: 2}}' >scene.json
        expect 0 rendercli sim scene.json -o out -j 1
    done
}

test_steps_agree_through_a_door_in_fog() {
    furnished_with "$SHORT"
    expect 0 rendercli sim scene.json --frames 1 --pixel 8,4
    grep -qE '^  fog on the wall.* ([0-9]+) +\1$' stderr || fail "$(cat stderr)"
    ! grep -q 'first difference' stderr || fail "$(cat stderr)"
}

# refuses FILTER TEXT...
refuses() {
    furnished_with "$1"
    expect 2 rendercli export scene.json -o out
    said "${@:2}"
}

test_what_the_raycast_core_lacks_is_refused_by_name() {
    ffmpeg -v error -f lavfi -i color=red:s=258x2 -frames:v 1 wide.png
    refuses '.sky = .level.walls."1".texture' 'sky: '
    refuses '.level.floor = .level.walls."1"' level.floor
    refuses '.level.wrap = true' 'sprites: ' level.wrap
    refuses '.sprites |= . + . + .[:1]' 'sprites: ' 32 33
    refuses '.sprites[1].texture = "wide.png"' 'sprites: ' 258 256
    refuses '.level.doors[0].material.filter = "bilinear"' level.doors bilinear
    refuses '.level += {rows: ["1" * 256, "." * 256, "1" * 256], doors: [range(256) | {cell: [., 1]}]}
        | .camera = {position: [1, 1, 4]}' level.doors 255 256
    furnished_with '.level.ceiling = .level.walls."1"'
    expect 0 rendercli export scene.json -o no_roof
}

test_the_trace_core_refuses_them_by_name() {
    local change
    for change in 'fog|.fog = {color: "#808080", start: 1, end: 2}' \
        'keyframes|.objects[0].keyframes = [{frame: 0}, {frame: 1, translate: [0, 1, 0]}]'; do
        jq "${change#*|}" "$ROOT/tests/hdl/trace.json" >scene.json
        expect 2 rendercli export scene.json -o out
        said "${change%%|*}"
    done
}

# In Yosys's reading of the sources, which is not always that of a simulator.
slow_the_design_draws_the_same_as_yosys_reads_it() {
    furnished_with "$SHORT"
    expect 0 rendercli scene.json -o golden
    expect 0 rendercli export scene.json -o design
    expect 0 "$ROOT/hdl/synth/synth.sh" generic design
    expect 0 rendercli sim design/generic.json -o out --golden golden --timeout 900
}
