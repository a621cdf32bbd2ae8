# shellcheck shell=bash
# Exporting over an earlier export: only files that are as it left them may be replaced.

# ./design as version 1 left it, cut down to one file. Its record has FNV-1a hashes.
version_1_export() {
    mkdir design
    echo '83300fc2cdd89a57 start.hex' >design/.exported
    cat >design/start.hex <<'END'
// The pose after reset: the pose port's fields, x_i highest
0050000000aeeeef138e38e3a666bff43fc035b3cf338de561dd0000000000035555
END
}

# At this size start.hex is another, so it is the record that decides.
export_resized() {
    rendercli export "$ROOT/tests/hdl/walk.json" --size 20x10 -o "$1"
}

test_an_untouched_export_of_version_1_is_replaced() {
    version_1_export
    expect 0 export_resized fresh
    expect 1 cmp design/start.hex fresh/start.hex
    expect 0 export_resized design
    diff <(sort fresh/.exported) <(sort design/.exported)
    diff -r -x .exported fresh design
}

test_an_edited_export_of_version_1_is_kept() {
    version_1_export
    sed -i s/5555/5556/ design/start.hex
    cp -r design before
    expect 2 export_resized design
    said start.hex edited
    diff -r before design
}
