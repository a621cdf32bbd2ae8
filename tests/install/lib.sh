# shellcheck shell=bash
# Shared by the tests of installing.

# The make that started the tests must not pass its goals and variables on.
unset MAKEFLAGS MAKELEVEL

# make_with_this_build ARGUMENT...: make in the checkout, with the program that is under test.
make_with_this_build() {
    mkdir -p built
    cp "$BUILD/rendercli" built/
    expect 0 make -C "$ROOT" BUILD="$PWD/built" -o "$PWD/built/rendercli" "$@"
}

# starter_works PREFIX: the program there renders, simulates and tests the starter, and an example's HDL core.
starter_works() {
    local program=$1/bin/rendercli
    expect 0 "$program" init starter
    expect 0 "$program" starter/scene.json --frames 0,10 -o drawn/
    expect 0 "$program" diff starter/golden/scene drawn
    expect 0 "$program" sim starter/bench.json --golden starter/golden/sunset --json report.json
    equal 640x480@60 "$(jq -r .timing.mode report.json)"
    expect 0 "$program" test starter/suite.json --json report.json
    equal "match match" "$(jq -r '.cases[].status' report.json | xargs)"
    expect 0 "$program" test "$1/share/rendercli/golden/suite.json" cube-hdl --json report.json
    equal "render match sim match" "$(jq -r '.cases[] | .run, .status' report.json | xargs)"
}

# install_and_remove SOURCES: builds them, installs into ./prefix, and removes them.
install_and_remove() {
    expect 0 make -C "$1" -j "$(nproc)" BUILD=build CC='ccache cc' CFLAGS=-O1 PREFIX="$PWD/prefix" install
    rm -rf "$1"
}
