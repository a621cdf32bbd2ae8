# shellcheck shell=bash
# The checks on the tests and the source can themselves fail.

test_a_sanitizer_report_fails_a_test_that_ignores_the_status() {
    mkdir -p tests/cli
    cp "$ROOT/tests/run.sh" tests/
    cp "$ROOT/tests/cli/lib.sh" tests/cli/
    echo 'int main(int count, char **words) { return 1 << (29 + count); }' >shift.c
    cc -fsanitize=undefined -o shift shift.c
    printf '%s\n' "test_sound() { '$PWD/shift' || true; }" "test_unsound() { '$PWD/shift' a b || true; }" >tests/test_it.sh
    expect 1 tests/run.sh . quick
    said "FAIL  tests/test_it.sh:test_unsound" "runtime error" "1 passed, 1 failed"
}

# refuses FILE HEADER
refuses() {
    mkdir -p "${1%/*}"
    echo "#include \"$2\"" >"$1"
    expect 1 "$ROOT/.ci/includes"
    said "$1:1:" "$2"
    rm "$1"
}

test_includes_against_the_architecture_are_refused() {
    mkdir -p docs cli core/scene
    cp "$ROOT/docs/architecture.md" docs/
    echo '#include "core/base/arena.h"' >core/scene/fine.c
    expect 0 "$ROOT/.ci/includes"
    refuses core/base/a.c core/scene/scene.h
    refuses core/scene/a.h cli/console.h
    refuses core/scene/a.c ../sim/sim.h
    refuses core/unlisted/a.c core/base/arena.h
    refuses core/engine/trace/a.c core/engine/raster/raster.h
    refuses core/engine/triangles/a.c core/engine/trace/trace.h
    refuses core/engine/portal/a.c core/engine/triangles/shading/shade.h
}
