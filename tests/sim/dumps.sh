# shellcheck shell=bash disable=SC2016 # the dollars are Verilog's and VCD's
# Dumps to read: those of a live run, and small ones in the styles of other simulators.

# dump_live_run BENCH: runs a bench under Icarus with a $dumpvars beside it. That gives live.vcd, in which the design is
# the scope `dut`, and the frames in live/, the report in live.json and the exit status in $live_status.
dump_live_run() {
    echo "module dumper; initial begin \$dumpfile(\"$PWD/live.vcd\"); \$dumpvars; end endmodule" >dumper.v
    cat >with-dumper <<END
#!/bin/sh
case "\$*" in *-src_driver*) exec iverilog "\$@" -s dumper "$PWD/dumper.v" ;; esac
exec iverilog "\$@"
END
    printf '#!/bin/sh\nexec vvp "$1" "$2"\n' >with-waveform
    chmod +x with-dumper with-waveform
    rm -rf live
    live_status=0
    IVERILOG=$PWD/with-dumper VVP=$PWD/with-waveform rendercli sim "$1" -o live --json live.json 2>live.log || live_status=$?
}

# same_as_live BENCH [FLAG...]
same_as_live() {
    local found='[.frames[] | {status, first}], .timing'
    dump_live_run "$1"
    rm -rf dumped
    expect "$live_status" rendercli sim "$@" --dump live.vcd --top dut -o dumped --json dumped.json
    diff -r live dumped
    equal "$(jq -c "$found" live.json)" "$(jq -c "$found" dumped.json)"
}

# ramp_bench [KEYS [GRAY]]: bench.json reads a stream of 4x2 gray pixels from the scope tb of ramp.vcd.
ramp_bench() {
    cat >bench.json <<END
{"top": "tb", "dump": "ramp.vcd", ${1:+$1,} "stream": {"valid": "valid", "gray": "${2:-level}", "size": [4, 2]}}
END
}

RAMP=(1 2 35 64 129 200 254 255)
RAMP_VARIABLES='$var wire 1 ! clk $end $var wire 1 " valid $end $var wire 8 # level [7:0] $end'

bits_of() {
    local bit
    for ((bit = 7; bit >= 0; bit--)); do printf %d $(($1 >> bit & 1)); done
}

as_vector() { echo "b$(bits_of "$1") #"; }

# ramp_header [VARIABLES]
ramp_header() {
    printf '%s\n' '$timescale 1ns $end' '$scope module tb $end' "${1:-$RAMP_VARIABLES}" '$upscope $end' '$enddefinitions $end'
}

# ramp_changes [WRITER [TIME]]: eight pixels and an idle clock, of 10 ns each. The WRITER prints the changes for a level.
# As in a simulator, they have the time of the edge before the one that samples them.
ramp_changes() {
    local time=${2:-0} level
    printf '#%d\n0!\n0"\n' "$time"
    for level in "${RAMP[@]}"; do
        printf '#%d\n1"\n%s\n1!\n#%d\n0!\n' $((time + 5)) "$("${1:-as_vector}" "$level")" $((time + 10))
        time=$((time + 10))
    done
    printf '#%d\n1!\n0"\n#%d\n0!\n#%d\n1!\n#%d\n0!\n' $((time + 5)) $((time + 10)) $((time + 15)) $((time + 20))
}

# ramp [VARIABLES [WRITER]]: writes ramp.vcd.
ramp() {
    { ramp_header "${1:-}" && ramp_changes "${2:-}"; } >ramp.vcd
}

# shows_ramp [FLAG...]: bench.json gives the ramp, with no warning.
shows_ramp() {
    expect 0 rendercli sim bench.json -o - --strict "$@"
    equal "${RAMP[*]}" "$(tail -c 24 stdout | od -An -v -tu1 -w3 | awk '{ print $1 }' | xargs)"
}
