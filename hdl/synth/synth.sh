#!/usr/bin/env bash
# synth.sh ice40|netlist|ecp5|generic FOLDER
# Synthesizes a folder that `rendercli export` wrote, with the parameters in its bench.json.
#   ice40     the raycast core on a board, placed and routed for an iCE40 UP5K at 25.175 MHz
#   netlist   the core alone as iCE40 cells, with netlist.json, a bench that simulates them
#   ecp5      the trace core without its SRAM, as a count of ECP5 cells
#   generic   the design as Yosys reads it, mapped to no chip, with generic.json, a bench that simulates it
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
target=$1
cd "$2"
core=$(jq -r .top bench.json)
sources=$(jq -r '.sources | join(" ")' bench.json)
parameters=$(jq -r '.parameters | to_entries | map("-set \(.key) 32\u0027d\(.value % 4294967296 + (if .value < 0 then 4294967296 else 0 end))") | join(" ")' bench.json)

# elaborate TOP [FILE]: Yosys commands that read the design and fail if it has a latch or a divider.
elaborate() {
    echo "read_verilog -sv -defer $sources ${2:-}; chparam $parameters $core; hierarchy -top $1; proc; flatten"
    echo "opt; select -assert-none t:\$*latch* t:\$div* t:\$mod* t:\$pow"
}

# The two wide multipliers take all eight DSP blocks, so the narrow ones by texture size become logic first.
map_to_ice40() {
    echo "wreduce; alumacc t:\$mul r:B_WIDTH<16 %i; synth_ice40 -dsp -abc9 -device u -top $1"
}

case $target in
ice40)
    cp "$here/rc_raycast_board.sv" .
    { elaborate rc_raycast_board rc_raycast_board.sv && map_to_ice40 rc_raycast_board && echo "write_json board.json"; } >ice40.ys
    yosys -q -l yosys.log ice40.ys
    nextpnr-ice40 -q -l nextpnr.log --up5k --package sg48 --freq 25.175 --seed 1 --json board.json --asc board.asc
    grep -E 'ICESTORM_(LC|RAM|DSP): +[0-9]+/' nextpnr.log
    grep 'Max frequency.*clk_i' nextpnr.log | tail -n 1
    ;;
netlist)
    { elaborate "$core" && map_to_ice40 "$core" && echo "splitnets; write_verilog -noattr netlist.v"; } >netlist.ys
    yosys -q -l yosys.log netlist.ys
    cp "$(dirname "$(readlink -f "$(command -v yosys)")")/../share/yosys/ice40/cells_sim.v" .
    jq '.sources = ["netlist.v", "cells_sim.v"] | .defines = {NO_ICE40_DEFAULT_ASSIGNMENTS: 1} | del(.parameters)' \
        bench.json >netlist.json
    ;;
ecp5)
    core=${core%_system}
    { elaborate "$core" && echo "synth_ecp5 -top $core; tee -q -o cells.txt stat"; } >ecp5.ys
    yosys -q -l yosys.log ecp5.ys
    sed -n '/Number of cells/,$p' cells.txt
    ;;
generic)
    { elaborate "$core" && echo "wreduce; opt_clean -purge; write_verilog -noattr generic.v"; } >generic.ys
    yosys -q -l yosys.log generic.ys
    jq '.sources = ["generic.v"] | del(.parameters)' bench.json >generic.json
    ;;
esac
