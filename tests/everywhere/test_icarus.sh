# shellcheck shell=bash
# The other tests use the Icarus on the path, which in Debian 12 is 11. ICARUS_13 may name the folder of a
# version 13; otherwise micromamba puts conda-forge's into the build folder.

slow_the_cores_and_benches_match_under_icarus_13() {
    local prefix=${ICARUS_13:-$BUILD/everywhere/icarus-13}
    [[ -x $prefix/bin/iverilog ]] || micromamba create -q -y -p "$prefix" -c conda-forge iverilog=13
    export PATH=$prefix/bin:$PATH
    expect 0 vvp -V
    said "version 13"
    "$ROOT/tests/run.sh" "$BUILD" quick 'tests/hdl/|tests/sim/test_benches|test_examples_match' 'verilator'
}
