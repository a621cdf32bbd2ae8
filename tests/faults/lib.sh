# shellcheck shell=bash
# What the tests of faults share.
# shellcheck source=tests/cli/suites.sh
source "$ROOT/tests/cli/suites.sh"

# A scene, a bench and a suite of both with its goldens; and in other/, frames that differ from golden/room/.
project() {
    watch_scratch
    room room.json 3
    bench ""
    suite '"name": "room", "scene": "room.json"' '"name": "card", "bench": "bench.json"'
    expect 0 rendercli test suite.json --update
    sed 's/#c04020/#10f020/' room.json >other.json
    expect 0 rendercli other.json -o other
}

# No scratch file, simulator or part of a file is left.
left_tidy() {
    left_nothing
    equal "" "$(find . -name '*.part')"
}

# within KIB COMMAND...: no file can grow past that size, as on a disk that fills up. Messages go through a pipe.
within() {
    (ulimit -f "$1" && exec "${@:2}" 2>&1) | cat >&2
}

# bound COMMAND...: permissions hold for it, even as root.
bound() {
    if ((EUID == 0)); then
        setpriv --inh-caps=-dac_override --bounding-set=-dac_override "$@"
    else
        "$@"
    fi
}

# until_true COMMAND...
until_true() {
    local tries
    for ((tries = 0; tries < 2400; tries++)); do
        "$@" && return
        sleep 0.05
    done
    fail "never true: $*"
}

# The processes that run from a scratch folder.
simulators() {
    grep -lsaF "$TMPDIR/rendercli-" /proc/[0-9]*/environ | cut -d/ -f3 || true
}

none_runs() {
    [[ -z $(simulators) ]]
}

# start ARGUMENT...: runs rendercli in the background, as $job.
start() {
    rendercli "$@" >"${OUTPUT:-stdout}" 2>stderr &
    job=$!
}

# ends STATUS TEXT...: the job exits so, says each text, and leaves nothing.
ends() {
    local status=0
    wait "$job" || status=$?
    ((status == $1)) || fail "exit $status, not $1: $(cat stderr)"
    said "${@:2}"
    left_tidy
}
