# shellcheck shell=bash
# What docs/compatibility.md promises. After a release, the files in v1/ are never edited or drawn again.

V1=$ROOT/tests/compat/v1

test_released_files_give_their_goldens() {
    expect 0 rendercli test "$V1/suite.json"
    said "7 passed, 0 failed"

    cp -r "$V1" changed
    sed -i 's/"reflect": 0.4/"reflect": 0.41/' changed/lit.json
    expect 1 rendercli test changed/suite.json lit
}

test_released_shard_reports_merge() {
    expect 1 rendercli merge "$V1"/shard-{1,2}.json --json report.json --html report.html
    equal "mismatch mismatch" "$(jq -r '[.frames[].status] | join(" ")' report.json)"
    grep -q 'data:image/png' report.html
}

test_released_interface_is_still_there() {
    "$ROOT/tests/compat/interface.sh" >now
    grep -qx 'port rc_trace red_o output 10' "$V1/interface.txt"
    equal "" "$(LC_ALL=C comm -23 "$V1/interface.txt" now)"
}
