# shellcheck shell=bash disable=SC2016 # Verilog's own backquotes and tasks
# --watch
# shellcheck source=tests/cli/suites.sh
source "$ROOT/tests/cli/suites.sh"

# watching STATUS ARGUMENT...: starts it, with its messages in ./log, and awaits the first run.
watching() {
    : >log
    rendercli "${@:2}" --watch 2>>log &
    watcher=$! runs=0
    trap 'kill -KILL $watcher 2>/dev/null || true' EXIT
    ran "$1"
}

# await COMMAND...
await() {
    local deadline=$((SECONDS + 900))
    until "$@"; do
        if ! kill -0 "$watcher" || ((SECONDS > deadline)); then fail "waited in vain for $*:"$'\n'"$(tail -n 20 log)"; fi
        sleep 0.05
    done
}

has_run() {
    local lines
    lines=$(<log)
    [[ ${lines##*$'\n'} == "exit status $1;"* ]] && (($(grep -c '^exit status' <<<"$lines") > runs)) &&
        runs=$(grep -c '^exit status' <<<"$lines")
}

# ran STATUS: a further run comes to that. On a busy machine, another may first see a file that is half written.
ran() {
    await has_run "$1"
}

# Nothing has started another.
rests() {
    sleep 0.4
    equal "$runs" "$(grep -c '^exit status' log)"
    [[ $(tail -n 1 log) == 'exit status'* ]] || fail "runs again: $(tail -n 5 log)"
}

# ends SIGNAL STATUS
ends() {
    local status=0
    kill -"$1" "$watcher"
    wait "$watcher" || status=$?
    equal "$2" $status
}

# save FILE TEXT: as editors do, by renaming.
save() {
    printf '%b\n' "$2" >.saving && mv .saving "$1"
}

test_watch_draws_again_after_each_edit() {
    room room.json 2
    rendercli room.json --frames 0 -o first.png
    rendercli room.json --frames 1 -o second.png
    sed 's/"#c04020"/{"texture": "wall.png"}/' room.json >textured.json
    watching 2 scene.json -o . --resume --stats stats.json
    cp textured.json .saving && mv .saving scene.json && ran 2
    cp first.png wall.png && ran 0
    cp frame_0000.png before.png
    rests
    cat second.png >wall.png && ran 0
    expect 1 rendercli diff before.png frame_0000.png
    save scene.json '{"size": ' && ran 2
    cat room.json >scene.json && ran 0
    expect 0 rendercli diff first.png frame_0000.png
    rm wall.png
    rests
    ends INT 130
}

test_watch_follows_the_goldens_of_a_suite() {
    two_rooms
    expect 2 rendercli test suite.json --watch --update
    said --update
    watching 0 test suite.json -o differences --json golden/a/report.json --html report.html
    cp golden/a/frame_0000.png kept.png
    cat golden/a/frame_0001.png >golden/a/frame_0000.png && ran 1
    ! grep -q -- --watch report.html || fail "the report's commands would not end"
    cat kept.png >golden/a/frame_0000.png && ran 0
    cp kept.png golden/a/frame_0007.png && ran 1
    rm golden/a/frame_0007.png && ran 0
    mv golden/b b && ran 1
    mv b golden/b && ran 0
    rests
    ends TERM 143
}

# shown "RED GREEN BLUE": by a run that passes.
shown() {
    ran 0
    equal "$1" "$(ffmpeg -v error -i out.png -f rawvideo -pix_fmt rgb24 - | od -An -tu1 | xargs)"
}

files_of_a_design() {
    mkdir inner roms
    top_with '`include "inner/level.vh"
        reg [7:0] rom[0:0], copy[0:0], letter; integer n = 7, file; assign r = `LEVEL, g = copy[0], b = letter;
        initial begin
          $readmemh($sformatf("roms/rom%0d.hex", n), rom); $writememh("copy.hex", rom); $readmemh("copy.hex", copy);
          file = $fopen("letter", "r"); letter = $fgetc(file); file = $fopen("design.log", "w");
        end' >top.v
    echo A >letter
    tiny '"top.v"'
    watching 3 sim bench.json -o out.png --simulator "$1" --json report.json
    save inner/level.vh '`define LEVEL (' && ran 3
    save inner/level.vh '`define LEVEL 1' && ran 3
    save roms/rom7.hex 02 && shown "1 2 65"
    save roms/rom7.hex 03 && shown "1 3 65"
    save letter B && shown "1 3 66"
    # What the design wrote is now an input.
    sed -i 's/$writememh("copy.hex", rom);//' top.v && shown "1 3 66"
    save copy.hex 04 && shown "1 4 66"
    rests
    ends HUP 129
}

test_watch_follows_the_files_of_a_design() {
    files_of_a_design icarus
}

slow_watch_follows_the_files_of_a_design_under_verilator() {
    files_of_a_design verilator
}

test_watch_leaves_out_the_file_that_a_generic_has_vhdl_write() {
    cat >top.vhd <<'END'
library ieee; use ieee.std_logic_1164.all; use std.textio.all;
entity top is
  generic (TRACE : string);
  port (clk : in std_logic; de : buffer std_logic := '0'; r, g, b : out std_logic_vector(7 downto 0) := x"01");
end;
architecture rtl of top is
  file notes : text open write_mode is TRACE;
begin
  de <= not de when rising_edge(clk);
end;
END
    tiny '"top.vhd"'
    watching 0 sim bench.json --set parameters.trace=notes.txt
    [[ -e notes.txt ]]
    rests
    equal 1 "$(grep -c -e '^exit status' -e changed log)"
}

is_simulating() {
    compgen -G 'scratch/*/sim.vvp' >/dev/null
}

test_watch_stops_a_run_that_an_edit_has_outdated() {
    watch_scratch
    top_with '`include "level.vh"\nassign r = `LEVEL, g = 0, b = 0; initial while (`LEVEL == 1) ;' >top.v
    save level.vh '`define LEVEL 1'
    tiny '"top.v"'
    (until is_simulating; do sleep 0.05; done && save level.vh '`define LEVEL 2') &
    watching 0 sim bench.json -o out.png --timeout 200
    runs=0 && shown "2 0 0"
    save level.vh '`define LEVEL 1'
    await is_simulating
    ends INT 130
    left_nothing
}

test_watch_refuses_a_pipe_and_bad_usage_at_once() {
    bench
    expect 2 rendercli sim bench.json --dump - --watch
    said pipe
    expect 2 rendercli bench.json --watch
    said -o
}

slow_watch_does_not_grow() {
    local edit before
    room room.json 2
    watching 0 room.json -o out
    for edit in {1..150}; do
        cp out/frame_0000.png "wall$edit.png"
        sed -Ei "s/\"1\": [^,]*/\"1\": {\"texture\": \"wall$edit.png\"}/" room.json && ran 0
        ((edit != 10)) || before="$(grep VmData /proc/$watcher/status) $(echo /proc/$watcher/fd/*)"
    done
    equal "$before" "$(grep VmData /proc/$watcher/status) $(echo /proc/$watcher/fd/*)"
    tail -n 1 log | grep -q ' 2 files'
}
