#!/usr/bin/env bash
# synth.sh ice40|ecp5|netlist|generic FOLDER [SEED...]
# Synthesizes a folder that `rendercli export` wrote, with the parameters in its bench.json. Placing and routing is
# done once for each seed, or for seed 1, and fails below 25.175 MHz.
#   ice40     the raycast core on a board, placed and routed for an iCE40 UP5K
#   ecp5      rc_raycast_core, or the trace core without its SRAM, as ECP5 cells, which must fit an LFE5U-25F; then
#             on a board, placed and routed, if nextpnr-ecp5 is on the PATH
#   netlist   either core as the cells of its chip, with netlist.json, a bench that simulates them
#   generic   the design as Yosys reads it, mapped to no chip, with generic.json, a bench that simulates it
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
target=$1
cd "$2"
seeds=("${@:3}")
top=$(jq -r .top bench.json)
sources=$(jq -r '.sources | join(" ")' bench.json)
yosys_cells=$(dirname "$(readlink -f "$(command -v yosys)")")/../share/yosys

# parameters [REGEX]: chparam's arguments for the bench's parameters, or for those whose names match.
parameters() {
    jq -r --arg names "^(${1:-.*})\$" '.parameters | to_entries | map(select(.key | test($names))
        | "-set \(.key) 32\u0027d\(.value % 4294967296 + (if .value < 0 then 4294967296 else 0 end))") | join(" ")' \
        bench.json
}

# elaborate CORE [TOP FILE]: Yosys commands that read the design and fail if it has a latch, a divider or an undriven
# wire.
elaborate() {
    echo "read_verilog -sv -noautowire -defer $sources ${3:-}; chparam $(parameters) $1; hierarchy -top ${2:-$1}"
    echo "proc; flatten; check -assert; opt; select -assert-none t:\$*latch* t:\$div* t:\$mod* t:\$pow"
}

# The two wide multipliers take all eight DSP blocks, so the narrow ones by texture size become logic first.
# ABC saves area by chaining LUTs until they are as slow as the carry chains, and by default it underrates the wires.
map_to_ice40() {
    echo "scratchpad -set synth_ice40.abc9.W 3000"
    echo "wreduce; alumacc t:\$mul r:B_WIDTH<16 %i; synth_ice40 -dsp -abc9 -device u -top $1"
}

# The last step is left out for its autoname, which takes longer than all the others.
map_to_ecp5() {
    echo "synth_ecp5 -top $1 -run :check; hierarchy -check; check -noinit -assert; blackbox =A:whitebox"
}

# Runs the commands on standard input.
run_yosys() {
    cat >"$target.ys"
    yosys -q -l yosys.log "$target.ys"
}

# place_and_route CELLS PROGRAM [FLAG...]: prints how many of the CELLS, a regex, board.json uses, and its clocks.
place_and_route() {
    local seed
    for seed in "${seeds[@]:-1}"; do
        "${@:2}" -q -l "nextpnr-$seed.log" --freq 25.175 --seed "$seed" --json board.json
        [[ $seed != "${seeds[0]:-1}" ]] || grep -E "($1): +[0-9]+/" "nextpnr-$seed.log"
        echo "seed $seed: $(grep -o 'Max frequency.*clk_i.*' "nextpnr-$seed.log" | tail -n 1)"
    done
}

# A carry cell takes the place of two LUTs, and a distributed RAM that of six.
check_fit_to_ecp5() {
    awk '{ cells[$1] = $2 }
        function check(name, used, limit) { print name ": " used " of " limit; if (used > limit) over = 1 }
        END {
            check("LUTs", cells["LUT4"] + 2 * cells["CCU2C"] + 6 * cells["TRELLIS_DPR16X4"], 24288)
            check("flip-flops", cells["TRELLIS_FF"] + 0, 24288)
            check("multipliers", cells["MULT18X18D"] + 0, 28)
            check("block RAMs", cells["DP16KD"] + 0, 56)
            if (over) print "The design does not fit an LFE5U-25F."
            exit over
        }' cells.txt
}

case $target in
ice40)
    cp "$here/rc_raycast_board.sv" .
    { elaborate "$top" rc_raycast_board rc_raycast_board.sv && map_to_ice40 rc_raycast_board &&
        echo "write_json board.json"; } | run_yosys
    place_and_route 'ICESTORM_(LC|RAM|DSP)' nextpnr-ice40 --up5k --package sg48 --asc board.asc
    ;;
ecp5)
    # The board is built round the mapped core, so the cells that are counted are those that are placed.
    if [[ $top == rc_raycast* ]]; then
        core=rc_raycast_core sizes='DOORS|SPRITES'
    else
        core=rc_trace sizes='WIDTH|HEIGHT|ZOOM|WORD_BITS|COLOR_BITS'
    fi
    cp "$here/${core}_board.sv" .
    { elaborate $core && map_to_ecp5 $core && echo "tee -q -o cells.txt stat" &&
        echo "read_verilog -sv ${core}_board.sv" && echo "chparam $(parameters "$sizes") ${core}_board" &&
        map_to_ecp5 ${core}_board && echo "write_json board.json"; } | run_yosys
    check_fit_to_ecp5
    if command -v nextpnr-ecp5 >/dev/null; then
        place_and_route 'TRELLIS_(COMB|FF)|DP16KD|MULT18X18D' nextpnr-ecp5 --25k --package CABGA256 --speed 6 \
            --router router2
    else
        echo "nextpnr-ecp5 is not on the PATH, so these are only cell counts: nothing was placed, routed or timed."
    fi
    ;;
netlist)
    if [[ $top == rc_raycast ]]; then
        mapping=$(map_to_ice40 "$top")
        cp "$yosys_cells/ice40/cells_sim.v" .
    else
        mapping=$(map_to_ecp5 "$top")
        # Yosys has no model of the multiplier, and an empty one of the block RAM.
        sed '/^module DP16KD/,/^endmodule/d' "$yosys_cells/ecp5/cells_sim.v" | cat - "$here/ecp5_cells.v" >cells_sim.v
    fi
    { elaborate "$top" && echo "$mapping; splitnets; write_verilog -noattr netlist.v"; } | run_yosys
    jq '.sources = ["netlist.v", "cells_sim.v"] | .defines = {NO_ICE40_DEFAULT_ASSIGNMENTS: 1, NO_INCLUDES: 1}
        | del(.parameters)' bench.json >netlist.json
    ;;
generic)
    { elaborate "$top" && echo "wreduce; opt_clean -purge; write_verilog -noattr generic.v"; } | run_yosys
    jq '.sources = ["generic.v"] | del(.parameters)' bench.json >generic.json
    ;;
*)
    echo "usage: $0 ice40|ecp5|netlist|generic FOLDER [SEED...]" >&2
    exit 2
    ;;
esac
