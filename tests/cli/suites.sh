# shellcheck shell=bash
# What the tests of `rendercli test` share.
# shellcheck source=tests/cli/scenes.sh
source "$ROOT/tests/cli/scenes.sh"
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

# suite CASE...: writes suite.json. Each case is the keys of one object.
suite() {
    local cases
    printf -v cases '{%s},' "$@"
    echo "{\"cases\": [${cases%,}]}" >suite.json
}

# Cases a and b, of three frames and two, with their goldens.
two_rooms() {
    room room.json 3
    suite '"name": "a", "scene": "room.json"' '"name": "b", "scene": "room.json", "frames": "0,2", "size": [16, 12]'
    expect 0 rendercli test suite.json --update
}

# state FOLDER: changes if any file in it is written, added or removed.
state() {
    find "$1" ! -type d -printf '%P %i %T@\n' | LC_ALL=C sort
}

# never_said TEXT
never_said() {
    ! grep -aF -- "$1" stdout stderr || fail "said \"$1\""
}

# frames_in REPORT...: a line "CASE RUN FILE STATUS" for each frame.
frames_in() {
    jq -r '.cases[] | "\(.name) \(.run) " + (.frames[] | "\(.name) \(.status)")' "$@" | LC_ALL=C sort
}
