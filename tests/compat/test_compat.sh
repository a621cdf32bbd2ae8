# shellcheck shell=bash
# What docs/compatibility.md promises. After a release, the files in its folder are never edited or drawn again.

V1=$ROOT/tests/compat/v1 V1_1=$ROOT/tests/compat/v1.1

test_released_files_give_their_goldens() {
    expect 0 rendercli test "$V1/suite.json"
    said "7 passed, 0 failed"

    cp -r "$V1" changed
    sed -i 's/"reflect": 0.4/"reflect": 0.41/' changed/lit.json
    expect 1 rendercli test changed/suite.json lit
}

test_released_benches_of_each_kind_give_their_goldens() {
    expect 0 rendercli test "$V1_1/suite.json" --json report.json
    equal "[8,519,9]" "$(jq -c '[(.cases | length), .counts.pixels_compared, .counts.pixels_ignored]' report.json)"

    cp -r "$V1_1" changed
    sed -i 's/"cycle": 13/"cycle": 14/' changed/painter.json
    expect 1 rendercli test changed/suite.json painter
}

test_released_shard_reports_merge() {
    expect 0 rendercli merge "$V1_1"/shard-{1,2}.json --json report.json
    equal 519 "$(jq .counts.pixels_compared report.json)"
    expect 1 rendercli merge "$V1"/shard-{1,2}.json --json report.json --html report.html
    equal "mismatch mismatch" "$(jq -r '[.frames[].status] | join(" ")' report.json)"
    grep -q 'data:image/png' report.html
}

test_released_interface_is_still_there() {
    "$ROOT/tests/compat/interface.sh" >now
    grep -qx 'port rc_trace red_o output 10' "$V1/interface.txt"
    equal "" "$(LC_ALL=C comm -23 "$V1/interface.txt" now)"
    grep -qx 'flag sim --mask' "$V1_1/interface.txt"
    equal "" "$(LC_ALL=C comm -23 "$V1_1/interface.txt" now)"
}
