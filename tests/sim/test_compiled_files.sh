# shellcheck shell=bash disable=SC2016,SC2119 # Verilog's own backquotes; bench's arguments are optional
# What the compilers read and report: files, ports, and their own versions.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

two_headers_of_one_name() {
    mkdir a b
    top_with '`include "defs.vh"\nsub sub (g); assign r = `LEVEL, b = 0;' >a/top.v
    printf '`include "defs.vh"\nmodule sub (output [7:0] g); assign g = `LEVEL; endmodule\n' >b/sub.v
    echo '`define LEVEL 1' | tee a/defs.vh >b/defs.vh
    tiny '"a/top.v", "b/sub.v"'
    pixel "1 1 0" --simulator "$1" --strict
    echo '`define LEVEL 2' >b/defs.vh
    pixel "1 1 0" --simulator "$1"
    said warning a/defs.vh b/defs.vh
    expect 1 rendercli sim bench.json --simulator "$1" --strict
}

test_a_header_that_hides_another_is_named() {
    two_headers_of_one_name icarus
}

test_a_header_that_hides_another_is_named_under_verilator() {
    two_headers_of_one_name verilator
}

test_no_output_replaces_a_header_under_each_simulator() {
    local simulator
    top_with '`include "levels.vcd"\nassign {r, g, b} = `LEVELS;' >top.v
    echo '`define LEVELS 7' | tee levels.vcd >original
    tiny '"top.v"'
    for simulator in icarus verilator; do
        expect 2 rendercli sim bench.json --simulator $simulator --pixel 0,0 --wave levels.vcd
        said levels.vcd
        cmp original levels.vcd
    done
}

test_ports_of_any_packed_type_under_both_simulators() {
    cat >top.sv <<'END'
typedef struct packed {logic [3:0] high; logic [3:0] low;} halves;
typedef enum logic [1:0] {OFF, DIM, ON} level;
module top (input clk, output reg de = 0, output halves pair, output level state, output [0:11] ascending,
            output [2:0][3:0] nested, output [80:3] wide, output int number);
  always @(posedge clk) de <= !de;
  assign pair = 8'h5a, state = ON, ascending = 12'h123, nested = 12'habc, wide = 78'h9 << 31, number = -2;
endmodule
END
    tiny '"top.sv"' '"red": "{pair[3:0], state, number[1:0]}", "green": "{ascending[0:3], ~nested[11:8]}", "blue": "{wide[37:34], 3'"'"'b0, !wide}"'
    pixel "170 21 144" --simulator both
}

# Verilator nests one level deeper for each branch.
test_a_long_chain_of_branches_under_verilator() {
    top_with "reg [9:0] n = 600; reg [7:0] v; always @(posedge clk) n <= n + 1; assign r = v, g = 0, b = 0;
              initial \$display(\"\\\\033[1m\\\\001 \\\\351 \\\\\"{[\"); always @* $(for n in {0..700}; do echo "if (n == $n) v = $((n % 251)); else"; done) v = 0;" >top.v
    tiny '"top.v"'
    pixel "99 0 0" --simulator verilator
}

test_an_old_verilator_is_refused_by_its_version() {
    printf '#!/bin/sh\necho "Verilator 4.038 2020-07-11 rev v4.036-114-g0cd4a57ad"\n' >old
    chmod +x old
    bench
    VERILATOR=./old expect 3 rendercli sim bench.json --simulator verilator
    said 4.038 "Verilator 5"
}

test_a_missing_library_of_verilator_is_named() {
    local real
    real=$(command -v "${VERILATOR:-verilator}")
    cat >without-lz4 <<END
#!/bin/sh
case "\$*" in *--trace-fst*) echo "fstcpp_writer.cpp:12:10: fatal error: lz4.h: No such file or directory"; exit 2 ;; esac
exec "$real" "\$@"
END
    chmod +x without-lz4
    bench
    VERILATOR=./without-lz4 expect 3 rendercli sim bench.json --simulator verilator --pixel 1,1 --wave w.fst
    said liblz4-dev
}
