#!/usr/bin/env bash
# manual.sh PROGRAM PREFIX: prints the man page. Commands and flags come from the program's own help.
set -euo pipefail

program=$1

escape() {
    sed 's/\\/\\e/g; s/-/\\-/g'
}

describe_command() {
    "$program" "$1" --help | escape | awk '
        sub(/^Usage: /, "") { print ".SS " $0; next }
        /^$/ || /^Options:/ || /^Exit status:/ { next }
        /^Examples:/ { print ".PP\n.EX"; examples = 1; next }
        examples { sub(/^ +/, ""); print; next }
        sub(/^ +/, "") {
            match($0, /\\-\\-[^ ]+ [^ ]*/)
            flag = substr($0, 1, RSTART + RLENGTH - 1)
            $0 = substr($0, RSTART + RLENGTH)
            sub(/^ +/, "")
            print ".TP\n.B " flag
        }
        { print "\\&" $0 }
        END { print ".EE" }'
}

data=$(escape <<<"$2/share/rendercli")
cat <<EOF
.TH RENDERCLI 1 $(date -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}" +%F) "$("$program" --version | sed -n 1p)"
.nr HY 0
.nh
.ad l
.SH NAME
rendercli \- draw scenes in fixed point, and test picture hardware against goldens
.SH SYNOPSIS
.B rendercli
SCENE \-o OUT [options]
.br
.B rendercli
COMMAND ... [options]
.br
.B rendercli \-\-version
.SH DESCRIPTION
.B rendercli
turns JSON scenes, level files and 3D models into PNG frames whose pixels are the same on every machine.
It also runs a scene's HDL core, or any Verilog or VHDL design that makes pictures, in Icarus Verilog, Verilator or GHDL,
compares the pictures with goldens, and says why one is wrong.
The design may have a VGA, DVI or HDMI output, a pixel stream, a framebuffer's write port or an SPI LCD,
and needs no testbench.
Without a command, it renders. Simulating a design runs its code.
.SH COMMANDS
EOF
for command in $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'); do
    describe_command "$command"
done
cat <<EOF
.SH EXIT STATUS
$("$program" --help | sed -n 's/^Exit status: //p')
.SH ENVIRONMENT
.TP
.BR IVERILOG ", " VVP ", " VERILATOR ", " MAKE ", " GHDL
The simulators' programs, in place of those on the path.
.TP
.B TMPDIR
Where simulations have their scratch folders.
.TP
.B XDG_CACHE_HOME
Verilator's builds are kept in its folder rendercli, by default ~/.cache/rendercli.
.SH FILES
.TP
.I $data/README.md
The start of the full manual, whose index is docs/README.md beside it.
.TP
.I $data/docs/schema/
JSON Schemas of scenes, camera scripts, benches and suites.
.TP
.I $data/scenes/
Examples.
.SH SEE ALSO
.BR iverilog (1),
.BR verilator (1),
.BR ffmpeg (1)
EOF
