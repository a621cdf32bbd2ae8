# shellcheck shell=bash
# Writes that fail: a full disk, a read-only folder and a closed pipe.
# shellcheck source=tests/faults/lib.sh
source "$ROOT/tests/faults/lib.sh"

# cannot TEXT COMMAND...
cannot() {
    expect 3 "${@:2}"
    said "$1"
    left_tidy
}

test_a_full_disk_keeps_the_earlier_files() {
    project
    rendercli room.json -o room.apng
    rendercli export room.json -o core
    rendercli test suite.json room --shard 1/1 --json shard.json
    local before full='cannot write: File too large'
    before=$(state golden && state core && cksum room.apng)
    cannot "golden/room/frame_0000.png: $full" within 0 rendercli other.json -o golden/room -j 1
    cannot "room.apng: $full" within 0 rendercli other.json -o room.apng
    cannot "$full" within 0 rendercli export other.json -o core
    cannot "$full" within 0 rendercli diff golden/room other -o differences
    cannot "r.html: $full" within 4 rendercli merge shard.json --html r.html
    cannot "r.xml: $full" within 0 rendercli test suite.json room --junit r.xml
    cp other.json room.json
    cannot "$full" within 0 rendercli test suite.json room -o differences
    cannot "$full" within 0 rendercli test suite.json --update
    equal "$before" "$(state golden && state core && cksum room.apng)"

    cannot "$full" within 1 rendercli init starter
    equal "" "$(listed starter)"
}

test_a_full_device_is_named() {
    project
    local flag full='cannot write: No space left on device'
    for flag in --json --junit --html; do
        cannot "/dev/full: $full" rendercli diff golden/room other "$flag" /dev/full
    done
    cannot "/dev/full: $full" rendercli room.json -o out --stats /dev/full
    cannot "/dev/full: $full" rendercli sim bench.json --json /dev/full
    cannot "standard output: $full" bash -c 'rendercli room.json -o - >/dev/full'
    cannot "standard output: $full" bash -c 'rendercli sim bench.json -o - >/dev/full'
    ln -s /dev/full full.vcd
    cannot "full.vcd: $full" rendercli sim bench.json --wave full.vcd --pixel 1,1
    mkdir frames && ln -s /dev/full frames/frame_0001.png
    cannot "frames/frame_0001.png: $full" rendercli sim bench.json -o frames
    expect 0 rendercli diff golden/card/frame_0000.png frames/frame_0000.png
}

test_a_full_scratch_folder_is_not_blamed_on_the_design() {
    project
    local kib
    for kib in 0 4 8 16 32; do
        cannot "File too large" within "$kib" rendercli sim bench.json
        said "$TMPDIR"
        never_said "does not compile"
    done
    cannot TMPDIR within 8 rendercli sim bench.json --simulator verilator
    cannot TMPDIR within 8 rendercli init new --top card card.sv
}

test_read_only_folders() {
    project
    rendercli test suite.json room --shard 1/1 --json shard.json
    mkdir locked && chmod a-w locked golden/*
    local before command words
    before=$(state golden)
    for command in 'room.json -o locked' 'room.json -o locked/new' 'room.json -o locked/a.apng' \
        'room.json -o out --stats locked/s.json' 'sim bench.json -o locked' 'sim bench.json --html locked/r.html' \
        'sim bench.json --wave locked/w.vcd --pixel 1,1' 'diff golden/room other -o locked' \
        'test suite.json room --junit locked/r.xml' 'export room.json -o locked' 'init locked' \
        'init locked --top card card.sv' 'merge shard.json --json locked/r.json'; do
        read -ra words <<<"$command"
        cannot "Permission denied" bound rendercli "${words[@]}"
        said locked/
    done
    cannot TMPDIR bound env TMPDIR=locked rendercli sim bench.json
    cp other.json room.json
    bench "" '"inputs": {"tint": 9}'
    cannot "golden/card/frame_0000.png: cannot write: Permission denied" bound rendercli test suite.json --update
    equal "$before" "$(state golden)$(listed locked)"
    chmod u+w golden/*
}

slow_a_cache_that_cannot_be_written_costs_only_time() {
    project
    mkdir locked && chmod a-w locked
    XDG_CACHE_HOME=$PWD/locked expect 0 bound rendercli sim bench.json --simulator verilator --golden golden/card
    left_tidy
}

test_a_closed_pipe() {
    project
    local command words
    mkfifo pipe
    # shellcheck disable=SC2094 # the reader is there only so that the writer can open
    exec 5<>pipe 6>pipe 5<&-
    for command in 'room.json -o -' 'sim bench.json -o -' 'export room.json -o core' 'init new --top card card.sv' \
        --help; do
        read -ra words <<<"$command"
        cannot "standard output: cannot write: Broken pipe" bash -c 'rendercli "$@" >&6' - "${words[@]}"
    done
    # Nobody reads the messages, and the verdict stands.
    expect 0 bash -c 'rendercli test suite.json 2>&6'
    expect 1 bash -c 'rendercli diff golden/room other 2>&6'
}
