# shellcheck shell=bash disable=SC2016 # Verilog's own backquotes
# Verilator's builds: what is kept, and that nothing stale or damaged is ever run.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

# A design of one pixel, whose green comes from a header.
design() {
    mkdir -p rtl
    top_with 'sub sub (r, g); assign b = 3;' >rtl/top.v
    printf '`include "deep.vh"\nmodule sub (output [7:0] r, g); assign r = 1, g = `GREEN; endmodule\n' >rtl/sub.v
    green 2
    tiny '"rtl/top.v"'
    sed -i 's/^{/{"simulator": "verilator", /' bench.json
}

green() {
    echo "\`define GREEN $1" >"${2:-rtl}/deep.vh"
}

# Notes the goals of each build in ./goals.
watch_make() {
    printf '#!/bin/sh\necho "$*" | grep -oE " (sim|sim.so|[a-z_.]+gch)( .*|$)" >>"%s/goals"\nexec make "$@"\n' "$PWD" >make-and-note
    chmod +x make-and-note
    export MAKE=$PWD/make-and-note
}

# built GOALS: since the last call.
built() {
    equal "$1" "$(xargs <goals)"
    : >goals
}

# around_translation BEFORE AFTER: shell commands that run here as Verilator translates, if ./meddle exists.
around_translation() {
    cat >meddler <<END
#!/bin/sh
[ "\$1" = --cc ] && [ -e "$PWD/meddle" ] || exec "$(command -v "${VERILATOR:-verilator}")" "\$@"
(cd "$PWD" && $1) && "$(command -v "${VERILATOR:-verilator}")" "\$@" && cd "$PWD" && rm meddle && $2
END
    chmod +x meddler
    touch meddle
    export VERILATOR=$PWD/meddler
}

test_verilator_builds_only_the_design_again_when_a_file_that_it_read_changes() {
    own_cache && design && watch_make
    pixel "1 2 3"
    built sim.so
    pixel "1 2 3"
    built ""
    sed -i 's/r = 1/r = 4/' rtl/sub.v
    pixel "4 2 3"
    cp -p rtl/deep.vh dated
    green 5
    touch -r dated rtl/deep.vh
    pixel "4 5 3"
    built "sim.so sim.so"
    green 2
    pixel "4 2 3"
    built ""
    printf '\1' | tee -a cache/rendercli/*-sim.so >/dev/null
    pixel "4 2 3"
    built sim.so
}

test_verilator_keeps_no_build_of_a_file_that_was_saved_and_put_back_meanwhile() {
    own_cache && design
    around_translation 'sed -i s/2/9/ rtl/deep.vh' 'sed -i s/9/2/ rtl/deep.vh'
    pixel "1 9 3"
    equal 0 "$(cached_designs)"
}

slow_verilator_keeps_no_build_of_a_header_that_hid_another_meanwhile() {
    own_cache && design
    mkdir early && green 9 .
    sed -i 's/^{/{"include": ["early"], /' bench.json
    around_translation 'cp deep.vh early/' 'rm early/deep.vh'
    pixel "1 9 3"
    pixel "1 2 3"
    equal 1 "$(cached_designs)"
}

test_verilator_drops_the_builds_that_were_unused_for_longest() {
    own_cache && design
    pixel "1 2 3"
    cd cache/rendercli || return
    touch -d '9 days ago' ./*-sim.so notes.txt
    touch -d '2 hours ago' verilator-killed.part
    touch verilator-writing.part
    truncate -s 600M verilator-{old,new}
    touch -d '2 days ago' verilator-old
    touch -d '1 day ago' verilator-new
    cd ../..
    pixel "1 2 3"
    green 5
    pixel "1 5 3"
    equal 2 "$(cached_designs)"
    equal "notes.txt verilator-new verilator-writing.part" "$(cd cache/rendercli && echo notes* verilator-[know]*)"
    touch -d '1 hour ago' cache/rendercli/verilator-small{1..1100}
    green 6
    pixel "1 6 3"
    equal 1000 "$(find cache -name 'verilator-*' | wc -l)"
    equal 3 "$(cached_designs)"
}

# at_once HEADERS_BUILT: four runs of two designs, two of them the threads of a suite, fill the cache.
at_once() {
    local run runs=()
    design && watch_make
    mkdir other && cp -r rtl bench.json other/ && green 7 other/rtl
    echo '{"golden": "golden", "cases": [{"name": "a", "bench": "bench.json"}, {"name": "b", "bench": "bench.json"}]}' >suite.json
    rendercli sim bench.json -o - >first & runs+=($!)
    rendercli sim other/bench.json -o - >second & runs+=($!)
    rendercli test suite.json --update -j 2 & runs+=($!)
    for run in "${runs[@]}"; do wait "$run"; done
    equal "1 2 3 1 7 3" "$(tail -qc 3 first second | od -An -tu1 | xargs)"
    equal "$1" "$(grep -c gch goals)"
    : >goals
    expect 0 rendercli sim bench.json --golden golden/a
    expect 0 rendercli sim bench.json --golden golden/b
    expect 1 rendercli sim other/bench.json --golden golden/a
    built ""
    equal "" "$(find cache -name '*.part')"
}

slow_runs_of_verilator_share_the_cache() {
    own_cache && at_once 0
}

slow_runs_of_verilator_share_an_empty_cache() {
    export XDG_CACHE_HOME=$PWD/cache
    at_once 1
}

slow_a_run_of_verilator_may_be_killed_at_any_time() {
    local step run
    own_cache && design && watch_scratch
    for step in {1..10}; do
        green "$step"
        timeout -s KILL "$((step * 7))e-2" rendercli sim bench.json 2>/dev/null || true
        pixel "1 $step 3"
    done
    # The longest write is the header's.
    rm cache/rendercli/*.gch
    green 20
    rendercli sim bench.json & run=$!
    until compgen -G 'cache/rendercli/*.gch*' >/dev/null; do kill -0 $run; done
    kill -KILL $run
    pixel "1 20 3"
}

slow_verilator_builds_a_damaged_driver_and_header_again() {
    local file
    own_cache && design && watch_make
    for file in cache/rendercli/*; do
        head -c 300000 "$file" >short && mv short "$file"
    done
    pixel "1 2 3"
    : >goals
    green 5
    pixel "1 5 3"
    built sim.so
}

slow_verilator_builds_all_again_for_other_flags_of_the_compiler() {
    own_cache && design && watch_make
    green '$c8("sizeof(wchar_t)")'
    pixel "1 4 3"
    CXXFLAGS=-fshort-wchar pixel "1 2 3"
    built "sim.so verilator_model.hpp.gch sim sim.so"
}

# Verilator splits a large design into many files, and some tasks bring more of its library.
slow_verilator_builds_a_split_design_that_needs_more_of_its_library() {
    top_with 'integer seed /*verilator public*/ = 1; integer queue[$]; reg [7:0] n = 0; assign r = n, g = 2, b = 3;
              initial begin queue.push_back($dist_uniform(seed, 5, 5)); n = queue.pop_front(); end' >top.sv
    tiny '"top.sv"'
    VERILATOR_TEST_FLAGS='--output-split 1' pixel "5 2 3" --simulator verilator
    top_with 'import "DPI-C" function int absent_function(); assign r = absent_function(), g = 2, b = 3;' >top.sv
    expect 3 rendercli sim bench.json --simulator verilator
    said absent_function
}

test_the_tools_that_verilator_lacks_are_named() {
    design
    MAKE=no-make expect 3 rendercli sim bench.json
    said no-make "apt install"
    printf '#!/bin/sh\nexec make "$@" CXX=no-g++\n' >make-without && chmod +x make-without
    MAKE=./make-without expect 3 rendercli sim bench.json
    said "apt install g++"
    MAKE='make -j8  CXX=no-g++' expect 3 rendercli sim bench.json
    said "apt install g++"
}
