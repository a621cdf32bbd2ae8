# shellcheck shell=bash
# --pixel on our own cores: the C model's intermediate values beside the core's.

# with_fault FILE RIGHT WRONG: ./rtl is design/rtl with that one change.
with_fault() {
    local original
    original=$(<"design/rtl/$1")
    [[ $original == *"$2"* ]] || fail "$1 has no \"$2\""
    cp -r design/rtl .
    echo "${original/"$2"/"$3"}" >"rtl/$1"
}

first_difference_is() {
    grep -q "^  $1.*<- first difference" stderr || fail "$(cat stderr)"
}

# Each step's line ends in the C model's value and the core's. The colour is always among them.
no_step_differs() {
    grep -qE '^  blue +([0-9]+) +\1$' stderr || fail "$(cat stderr)"
    ! grep -q 'first difference' stderr || fail "$(cat stderr)"
}

test_raycast_steps_lead_to_the_fault() {
    local scene=("$ROOT/tests/hdl/walk.json" --frames 0 --pixel '33,47')
    expect 0 rendercli sim "$ROOT/scenes/classic.json" --size 40x30 --frames 70 --pixel 31,16
    no_step_differs
    expect 0 rendercli sim "${scene[@]}"
    no_step_differs
    expect 0 rendercli export "${scene[0]}" -o design
    with_fault rc_newton.sv "32'hc000_0000" "32'hc100_0000"
    expect 1 rendercli sim "${scene[@]}" --rtl rtl
    first_difference_is 'spacing of x lines'
    with_fault rc_raycast_unit.sv 'result_i[16+:U_BITS]' '~result_i[16+:U_BITS]'
    expect 3 rendercli sim "${scene[@]}" --rtl rtl # it also fails an assertion
    first_difference_is 'texel column'
}

test_trace_steps_lead_to_the_fault() {
    local scene=("$ROOT/scenes/cube.json" --size 16x12 --frames 3 --pixel '7,6')
    expect 0 rendercli sim "${scene[@]}" --pixel 0,0
    no_step_differs
    expect 0 rendercli sim "${scene[@]}"
    said cosine
    no_step_differs
    expect 0 rendercli export "${scene[0]}" -o design
    with_fault rc_trace_nearest.sv 'depth_i < depth_o' 'depth_i > depth_o'
    expect 1 rendercli sim "${scene[@]}" --rtl rtl
    first_difference_is depth
    with_fault rc_trace_lambert.sv ': quotient[COSINE_BITS-1:0]' ': quotient[COSINE_BITS:1]'
    expect 1 rendercli sim "${scene[@]}" --rtl rtl
    first_difference_is cosine
}

slow_sound_cores_agree_at_every_step() {
    local frame x y
    for frame in 0 2; do
        for x in 0 4 8 11 15; do
            for y in 0 3 6 11; do
                expect 0 rendercli sim "$ROOT/tests/hdl/trace.json" --frames $frame --pixel $x,$y
                no_step_differs
                expect 0 rendercli sim "$ROOT/tests/hdl/walk.json" --frames $((2 * frame)) \
                    --pixel $((x * 39 / 15)),$((y * 89 / 11))
                no_step_differs
            done
        done
    done
}

test_a_folder_without_the_core_is_refused() {
    expect 2 rendercli sim "$ROOT/tests/hdl/walk.json" --rtl .
    said rc_op.sv --rtl
}
