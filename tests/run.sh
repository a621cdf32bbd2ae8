#!/usr/bin/env bash
# run.sh BUILD_DIR quick|full [ONLY [SKIP]]
# Runs each cmocka program and each test_* function of each test_*.sh (slow_* too in a full run), several
# at a time, each in an empty folder of its own. ONLY and SKIP are patterns for the jobs' names.
# VERBOSE=1 shows the output of the jobs that pass too.
set -euo pipefail

ROOT=$(cd "$(dirname "$0")/.." && pwd)
export ROOT

# Sanitizers write to files, so that a report fails the job whatever status its test expects or ignores.
start_job() {
    local job=$1 options=log_path=$PWD.report:allow_addr2line=1
    # The check of strstr() measures the whole text at each call, which makes reading large files quadratic.
    export ASAN_OPTIONS=$options:allocator_may_return_null=1:intercept_strstr=0:${ASAN_OPTIONS:-}
    export UBSAN_OPTIONS=$options:print_stacktrace=1 TSAN_OPTIONS=$options
    if [[ $job == *:* ]]; then
        # shellcheck disable=SC2016 # the inner shell expands these
        timeout 3600 bash -c 'source "$ROOT/tests/cli/lib.sh"; source "$ROOT/$1"; "$2"' test "${job%:*}" "${job#*:}"
    else
        timeout 3600 "$BUILD/$job"
    fi
}

# A job is "PROGRAM" or "SCRIPT:FUNCTION", relative to the checkout. Prints "PASSED FAILED" on descriptor 3.
run_job() {
    local job=$1 folder status=0 passed=1 failed=0 TIMEFORMAT='%1U %1S'
    folder=$(mktemp -d "$SCRATCH/XXXXXX")
    { time { (cd "$folder" && start_job "$job") >"$folder.log" 2>&1 </dev/null 3>&-; }; } 2>"$folder.time" || status=$?
    if grep -qsE 'Sanitizer:|runtime error' "$folder".report.*; then
        cat "$folder".report.* | sed -n 1,30p >>"$folder.log"
        status=1
    fi
    if [[ $job == *:* ]]; then
        ((status == 0)) || passed=0
    else
        passed=$(grep -c '^\[       OK \]' "$folder.log") || true
        failed=$(($(grep -c '^\[ RUN      \]' "$folder.log") - passed))
    fi
    if ((status == 0 && passed > 0)); then
        echo "ok    $job ($(awk 'END { print $1 + $2 }' "$folder.time") s of CPU)"
        [[ -z ${VERBOSE:-} ]] || sed 's/^/      /' "$folder.log"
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
    find tests -name 'test_*.c' | sort | sed 's/\.c$//'
    find tests -name 'test_*.sh' | sort -r | while read -r script; do
        sed -nE "s#^(($prefixes)_[a-z0-9_]+)\(\).*#$script:\1#p" "$script"
    done
}

# A long job that starts last leaves the other cores idle. These patterns go from the longest jobs to shorter ones.
longest_first() {
    local patterns=('everywhere/.*:slow_' '(hdl|mutation)/.*:slow_' ':slow_' '_random|verilator|simulator'
        'tests/(hdl|mutation|examples|everywhere)/|test_(page|init)' 'tests/(oracle|unit|sim|faults)/')
    awk -v patterns="${patterns[*]}" '
        BEGIN { count = split(patterns, pattern) }
        {
            for (rank = 1; rank <= count && $0 !~ pattern[rank]; rank++) continue
            print rank, $0
        }' | sort -s -n -k 1,1 | cut -d ' ' -f 2
}

if [[ $1 == --job ]]; then
    run_job "$2"
    exit
fi

BUILD=$(cd "$1" && pwd) DEPTH=$2 SCRATCH=$(mktemp -d)
export BUILD DEPTH SCRATCH PATH=$BUILD:$PATH XDG_CACHE_HOME=${TEST_CACHE:-$BUILD/cache}
# What make was given must not reach the makes that tests and Verilator start.
unset MAKEFLAGS MAKELEVEL MFLAGS CC CFLAGS CPPFLAGS LDFLAGS ISAL ONLY SKIP
# For the tests that build the program again.
export CCACHE_DIR=$XDG_CACHE_HOME/ccache
trap 'rm -rf "$SCRATCH"' EXIT
cd "$ROOT"
list_jobs | grep -E -- "${3:-.}" | grep -vE -- "${4:-^$}" | longest_first |
    xargs -r -P "$(nproc)" -n 1 "$ROOT/tests/run.sh" --job 3>>"$SCRATCH/counts"
awk '{ passed += $1; failed += $2 }
     END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 || passed == 0 }' "$SCRATCH/counts"
