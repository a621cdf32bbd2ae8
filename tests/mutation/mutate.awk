# Changes one place in one of the Verilog files that it is given. `kind` says how, and the random number `pick` where.
# The kinds that act in chosen clocks do so from clock `at` on, for `span` clocks.

function offer(text) {
    offers++
    offer_file[offers] = FILENAME; offer_line[offers] = FNR; offer_text[offers] = text
}

# Offers the line with each occurrence of `old` replaced.
function swap(old, new,    done, found) {
    while (found = index(substr($0, done + 1), old)) {
        offer(substr($0, 1, done + found - 1) new substr($0, done + found + length(old)))
        done += found
    }
}

# Offers the line with each number in it, plus `step`, put into the format.
function swap_numbers(format, step,    done) {
    while (match(substr($0, done + 1), /[ (][0-9]+/)) {
        offer(substr($0, 1, done + RSTART) sprintf(format, substr($0, done + RSTART + 1, RLENGTH - 1) + step) \
              substr($0, done + RSTART + RLENGTH))
        done += RSTART + RLENGTH - 1
    }
}

# Offers an `assign` with its value put into the format.
function wrap(format,    value) {
    value = substr($0, index($0, "=") + 2)
    offer(COUNTER "  assign " $2 " = " sprintf(format, substr(value, 1, length(value) - 1)) ";")
}

function add_statement(statement) {
    offer(COUNTER "  always @(posedge clk) if (tick == " at ") " statement ";\n" $0)
}

BEGIN {
    COUNTER = "  int tick = 0;\n  always @(posedge clk) tick <= tick + 1;\n"
    NOW = "tick >= " at " && tick < " at + span
    pairs = split("+ -,- +,* +,/ *,== !=,== >=,< <=,< >,< !=,> >=,> !=,>= >,>= ==,&& ||,&& &,|| &&,|| |,^ |,| ^,| +,& |,>> <<",
                  operators, ",")
}

{ text[FILENAME, FNR] = $0; lines[FILENAME] = FNR }
/^ *(\/\/|module|input|output|logic|`include|initial)/ { next }

kind == "operator" {
    for (i = 1; i <= pairs; i++) {
        split(operators[i], pair, " ")
        swap(" " pair[1] " ", " " pair[2] " ")
    }
}

kind == "constant" { swap_numbers("%d", 1); swap_numbers("%d", -1) }

kind == "rewrite" {
    swap_numbers("(%d - 1)", 1)
    swap(" + 1", " - -1")
    if (/;$/) offer($0 " // a remark")
}

kind == "delay" && $1 == "assign" { offer("  always @(posedge clk) " $2 " <= " substr($0, index($0, "=") + 2)) }
kind == "delay" && $1 == "always" && $5 == "<=" { offer("  assign " $4 " = " substr($0, index($0, "<=") + 3)) }

kind == "reset" {
    if (/end else/) in_reset = 0
    if (in_reset) { offer(""); swap_numbers("%d", 1); swap_numbers("%d", 7) }
    if (/if \(rst\)/) { in_reset = 1; swap("(rst)", "(!rst)") }
    swap("!rst && ", "")
    swap("rst || ", "")
}

kind == "sync" && /assign ([hv]sync|enable)/ {
    wrap("(%s) ^ (" NOW ")")
    wrap("(%s) || " NOW)
    wrap("(%s) && !(" NOW ")")
    wrap(NOW " ? 1'bx : (%s)")
    if (pick % 3 == 0) wrap("!(%s)")
}

# The counters stand still, which makes one line longer.
kind == "stall" && FILENAME == "raster.sv" {
    if (/always/) text[FILENAME, FNR] = COUNTER $0
    swap("end else", "end else if (!(" NOW "))")
}

kind == "pixel" && /assign (red|green|blue)/ {
    wrap("(%s) ^ (" NOW ")")
    wrap(NOW " ? 'x : (%s)")
}

kind == "complaint" && /assign error/ { wrap("(%s) || tick == " at); wrap("tick == " at " ? 1'bx : (%s)") }
kind ~ /complaint|assertion/ && /endmodule/ && FILENAME != "raster.sv" {
    add_statement("$error(\"overflow\")")
    add_statement("assert (0)")
    if (kind == "assertion") next
    add_statement("$fatal(1, \"overflow\")")
    add_statement("$finish")
    add_statement("$warning(\"nearly full\")")
}

END {
    if (!offers) exit 1
    chosen = pick % offers + 1
    file = offer_file[chosen]
    text[file, offer_line[chosen]] = offer_text[chosen]
    for (i = 1; i <= lines[file]; i++) print text[file, i] >file
}
