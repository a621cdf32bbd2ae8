# shellcheck shell=bash
# The simulation tests again, under other versions of the simulators than those on the path, which in Debian 12 are
# Icarus 11 and Verilator 5.006. ICARUS_13, VERILATOR_5_020 and VERILATOR_5_052 may name the folders that have them;
# otherwise micromamba puts conda-forge's into the build folder.

# use PREFIX PACKAGE VERSION PROGRAM...: puts those programs first on the path, each noting in ./calls that it ran.
use() {
    local prefix=${1:-$BUILD/everywhere/$2-$3} program
    [[ -n $1 || -x $prefix/bin/$4 ]] || micromamba create -q -y -p "$prefix" -c conda-forge "$2=$3"
    mkdir bin
    for program in "${@:4}"; do
        printf '#!/usr/bin/env bash\necho %q >>%q\nexec %q "$@"\n' "$program" "$PWD/calls" "$prefix/bin/$program" >"bin/$program"
        chmod +x "bin/$program"
    done
    unset IVERILOG VVP VERILATOR VERILATOR_ROOT
    # conda's Verilator brings a compiler. The cache is this version's own, so no other's build can stand in.
    export PATH=$PWD/bin:$PATH:$prefix/bin TEST_CACHE=$XDG_CACHE_HOME/$2-$3
    for program in "${@:4}"; do
        expect 0 "$program" -V
        grep -qE "(version|Verilator) ${3/./\\.}\b" stdout stderr || fail "$prefix/bin/$program is not version $3"
    done
    rm calls
}

# passes PROGRAM DEPTH SKIP PATTERN...: each pattern picks some tests, and they pass, using that program.
passes() {
    local pattern IFS='|' status=0
    VERBOSE='' "$ROOT/tests/run.sh" "$BUILD" "$2" "${*:4}" "$3" >results || status=$?
    ((status == 0)) || fail "$(grep -v '^ok ' results | tail -n 25; grep '^FAIL ' results)"
    cat results
    for pattern in "${@:4}"; do
        grep -qE "^ok .*$pattern" results || fail "no test matches $pattern"
    done
    grep -qx "$1" calls || fail "the tests did not run this $1"
}

slow_icarus_13() {
    use "${ICARUS_13:-}" iverilog 13 iverilog vvp
    passes vvp quick verilator tests/sim/ tests/hdl/ tests/cli/test_suite_sim tests/mutation/ test_examples_match
}

# under_verilator PREFIX VERSION
under_verilator() {
    use "$1" verilator "$2" verilator
    # FST needs zlib and lz4, and conda's compiler does not look among the system's libraries.
    mkdir -p "$TEST_CACHE/fst"
    ln -sf /usr/include/{zlib,zconf,lz4}.h "$(cc -print-file-name=libz.so)" "$(cc -print-file-name=liblz4.so)" "$TEST_CACHE/fst/"
    export CPATH=$TEST_CACHE/fst LIBRARY_PATH=$TEST_CACHE/fst
    # The cores' whole examples take minutes, so their goldens stand in.
    passes verilator full 'tests/everywhere/|tests/hdl/.*examples' ':.*verilator' ':.*both_simulators' ':.*each_simulator'
    XDG_CACHE_HOME=$TEST_CACHE expect 0 rendercli test "$ROOT/golden/suite.json" maze-hdl cube-hdl --simulator verilator
}

slow_verilator_5_020() {
    under_verilator "${VERILATOR_5_020:-}" 5.020
}

slow_verilator_5_052() {
    under_verilator "${VERILATOR_5_052:-}" 5.052
}
