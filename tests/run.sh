#!/usr/bin/env bash
# run.sh BUILD_DIR quick|full [PATTERN]
# Runs each cmocka program and each test_* function of each test_*.sh (slow_* too in a full run), several
# at a time, each in an empty folder of its own.
set -euo pipefail

ROOT=$(cd "$(dirname "$0")/.." && pwd)
export ROOT

# A job is "PROGRAM" or "SCRIPT:FUNCTION", relative to the checkout. Prints "PASSED FAILED" on descriptor 3.
run_job() {
    local job=$1 folder status=0 passed=1 failed=0 started=$SECONDS
    folder=$(mktemp -d "$SCRATCH/XXXXXX")
    if [[ $job == *:* ]]; then
        # shellcheck disable=SC2016 # the inner shell expands these
        (cd "$folder" && timeout 3600 bash -c 'source "$ROOT/tests/cli/lib.sh"; source "$ROOT/$1"; "$2"' \
            test "${job%:*}" "${job#*:}") >"$folder.log" 2>&1 </dev/null || status=$?
        ((status == 0)) || passed=0
    else
        (cd "$folder" && timeout 3600 "$BUILD/$job") >"$folder.log" 2>&1 </dev/null || status=$?
        passed=$(grep -c '^\[       OK \]' "$folder.log") || true
        failed=$(($(grep -c '^\[ RUN      \]' "$folder.log") - passed))
    fi
    if ((status == 0 && passed > 0)); then
        echo "ok    $job ($((SECONDS - started)) s)"
    else
        ((failed > 0)) || failed=1
        printf 'FAIL  %s\n%s\n' "$job" "$(tail -n 40 "$folder.log" | sed 's/^/      /')"
    fi
    echo "$passed $failed" >&3
    rm -rf "$folder"
}

list_jobs() {
    local script prefixes=test
    [[ $DEPTH == quick ]] || prefixes='test|slow'
    find tests -name 'test_*.sh' | sort -r | while read -r script; do
        sed -nE "s#^(($prefixes)_[a-z0-9_]+)\(\).*#$script:\1#p" "$script"
    done
    find tests -name 'test_*.c' | sort | sed 's/\.c$//'
}

if [[ $1 == --job ]]; then
    run_job "$2"
    exit
fi

BUILD=$(cd "$1" && pwd) DEPTH=$2 SCRATCH=$(mktemp -d)
export BUILD DEPTH SCRATCH PATH=$BUILD:$PATH XDG_CACHE_HOME=$BUILD/cache
trap 'rm -rf "$SCRATCH"' EXIT
cd "$ROOT"
list_jobs | grep -E -- "${3:-.}" | xargs -P "$(nproc)" -n 1 "$ROOT/tests/run.sh" --job 3>>"$SCRATCH/counts"
awk '{ passed += $1; failed += $2 }
     END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 || passed == 0 }' "$SCRATCH/counts"
