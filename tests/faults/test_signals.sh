# shellcheck shell=bash
# Signals to rendercli, and to the programs that it starts.
# shellcheck source=tests/faults/lib.sh
source "$ROOT/tests/faults/lib.sh"

# A bench whose frame 0 comes, and whose next never does.
hanging_project() {
    project
    bench "" '"defines": {"HANG": 1}, "parameters": {"START_Y": 6}'
    sed -i 's/while (frame == 1)/while (frame == 2)/' card.sv
}

is_simulating() {
    local pid
    for pid in $(simulators); do
        if grep -qsE '^(vvp|Vharness|verilator-)' "/proc/$pid/comm"; then
            simulator=$pid
            return
        fi
    done
    false
}

has_part() {
    [[ -n $(find . -name '*.part') ]]
}

is_blocked() {
    grep -qs pipe_write /proc/"$job"/task/*/wchan || ((++polls > 20))
}

test_signals_stop_a_render() {
    project
    room long.json 20000
    rendercli room.json -o walk.apng && cp walk.apng earlier.apng
    local signal
    for signal in INT=130 TERM=143; do
        start long.json --size 1280x720 -o walk.apng
        until_true has_part
        kill -"${signal%=*}" "$job"
        ends "${signal#*=}" interrupted
        cmp walk.apng earlier.apng
    done
}

test_a_signal_ends_a_write_that_nobody_reads() {
    project
    room long.json 1000
    bench "" '"parameters": {"WIDTH": 200, "HEIGHT": 120}'
    sed -i 's/\[8, 6\]/[200, 120]/' bench.json
    mkfifo pipe
    local command words polls
    for command in 'long.json --size 320x240 -j 4' 'sim bench.json'; do
        read -ra words <<<"$command"
        exec 5<>pipe
        OUTPUT=pipe start "${words[@]}" -o -
        head -c 1 <&5 >/dev/null
        polls=0
        until_true is_blocked
        kill -TERM "$job"
        ends 143 interrupted
        exec 5<&-
    done
}

# stop_each SIMULATOR
stop_each() {
    hanging_project
    local signal before
    before=$(state golden)
    for signal in INT=130 TERM=143; do
        rm -rf out
        start sim bench.json --simulator "$1" -o out --json r.json
        until_true test -e out/frame_0000.png
        kill -"${signal%=*}" "$job"
        ends "${signal#*=}" interrupted
        equal "error frame_0000.png" "$(jq -r .status r.json) $(listed out)"
        expect 0 rendercli diff out out

        start test suite.json --update --simulator "$1"
        until_true is_simulating
        kill -"${signal%=*}" "$job"
        ends "${signal#*=}" interrupted
    done

    rm -rf out
    start sim bench.json --simulator "$1" -o out
    until_true test -e out/frame_0000.png
    is_simulating && kill -KILL "$simulator"
    ends 3 "frame 1, $1" Killed
    expect 0 rendercli diff out out

    start test suite.json --update --simulator "$1"
    until_true is_simulating
    kill -KILL "$simulator"
    ends 3 "ERROR   card" "(Killed)" "ok      room"
    equal "$before" "$(state golden)"

    rm -rf out
    start sim bench.json --simulator "$1" -o out
    until_true test -e out/frame_0000.png
    kill -KILL "$job"
    until_true none_runs
}

test_signals_under_icarus() {
    stop_each icarus
}

slow_signals_under_verilator() {
    stop_each verilator
}

has_open() {
    [[ $(<"/proc/$job/comm") == rendercli && -n $(find "/proc/$job/fd" -lname "*/$1") ]]
}

# The input is a pipe, so that the signal comes before anything is loaded.
test_a_signal_at_the_start_gives_an_interrupted_report() {
    project
    mkfifo slow.json
    local run
    for run in sim=bench.json test=suite.json; do
        exec 5<>slow.json
        env --default-signal=INT rendercli "${run%=*}" slow.json --json r.json --junit r.xml --html r.html \
            >stdout 2>stderr 5<&- &
        job=$!
        until_true has_open slow.json
        kill -INT "$job"
        cat "${run#*=}" >&5
        exec 5<&-
        ends 130
        equal error "$(jq -r .status r.json)"
        equal 3 "$(grep -l interrupted r.json r.xml r.html | wc -l)"
        rm r.*
    done
}

test_signals_during_a_build() {
    project
    printf '#!/bin/sh\nsleep 600 &\necho $$ >"%s/compiler"\nwait\n' "$PWD" >slow
    chmod +x slow
    export IVERILOG=$PWD/slow
    local command words
    for command in 'sim bench.json' 'init new --top card card.sv --simulator icarus' 'init starter'; do
        read -ra words <<<"$command"
        rm -f compiler
        start "${words[@]}"
        until_true test -s compiler
        kill -TERM "$job"
        ends 143 interrupted
    done

    rm compiler
    start sim bench.json
    until_true test -s compiler
    kill -KILL "$(cat compiler)"
    ends 3 slow: Killed

    rm compiler
    start sim bench.json
    until_true test -s compiler
    kill -KILL "$job"
    until_true none_runs
}
