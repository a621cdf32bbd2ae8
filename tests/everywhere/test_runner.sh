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

test_a_cycle_of_includes_is_refused() {
    mkdir cli core
    echo '#include "cli/first.h"' | tee cli/first.c >cli/second.h
    echo '#include "cli/second.h"' >cli/third.h
    expect 0 "$ROOT/.ci/cycles"
    echo '#include "cli/third.h" // closes the cycle' >>cli/first.c
    expect 1 "$ROOT/.ci/cycles"
    said cli/first cli/second cli/third
}

# lints STATUS FILE...: the linters end with that status, having run clang-tidy on just those files.
lints() {
    expect "$1" make --keep-going lint-format lint-warnings lint-tidy lint-shell
    equal "${*:2}" "$(sed -n 's/^tidy //p' stdout | xargs)"
}

slow_lint_checks_what_has_changed_and_remembers_no_failure() {
    mkdir -p cli core docs hdl scenes tests
    cp "$ROOT"/.clang-{format,tidy} .
    cp "$ROOT/tests/lint.mk" tests/
    printf '%s\n' 'BUILD = build' 'BASE_FLAGS = -I.' 'WARNINGS = -Wall' 'PACKAGES = zlib' 'CORE_SOURCES = core/a.c core/b.c' \
        'include tests/lint.mk' >Makefile
    echo 'int a(void);' | tee core/a.h >core/b.c
    echo '#include "core/a.h"' >core/a.c
    printf '%s\n' '# shellcheck shell=bash' 'export name=1' >tests/lib.sh
    # shellcheck disable=SC2016 # the script's text
    printf '%s\n' '#!/bin/bash' '# shellcheck source=tests/lib.sh' 'source "$1"' 'echo "$name"' >tests/user.sh
    lints 0 core/a.c core/b.c
    lints 0
    echo '#warning unfinished' >>core/a.h
    lints 2 core/a.c
    lints 2 core/a.c
    said warnings/core/a.ok tidy/core/a.ok
    echo 'int a(void);' >core/a.h
    lints 0 core/a.c
    echo '# Another configuration' >>.clang-tidy
    lints 0 core/a.c core/b.c
    sed -i s/name/other/ tests/lib.sh
    echo 'int  b(void);' >core/b.h
    lints 2
    said tests/user.sh SC2154 core/b.h
}
