# shellcheck shell=bash disable=SC2154 # bench.sh sets `build` and `program`
# One sample of our side or of a peer's. Everything runs in the scratch folder, which holds the scenes.

calculate() { awk "BEGIN { print $* }"; }
field() { sed -n "s/.* $1=\([0-9.]*\).*/\1/p"; }
mean() { awk '{ total += $1 } END { if (NR) print total / NR }'; }
median() { sort -g | awk '{ sorted[NR] = $1 } END { print sorted[int(NR / 2) + 1] }'; }

# timed STATUS COMMAND...: runs a command that must end with that status. cpu_ms and wall_ms then give its times.
timed() {
    local TIMEFORMAT='%3U %3S %3R' status=0
    { time "${@:2}" >log 2>&1; } 2>seconds || status=$?
    ((status == $1)) || die "${*:2} ended with status $status: $(cat log)"
}
cpu_ms() { awk '{ print ($1 + $2) * 1000 }' seconds; }
wall_ms() { awk '{ print $3 * 1000 }' seconds; }

# repeated FIGURE COMMAND...: the median figure of a command too short to time once.
repeated() {
    local i
    for ((i = 0; i < 7; i++)); do "${@:2}" && "$1"; done | median
}

# render_on THREADS SCENE [FLAG...]. The functions after it give figures of the latest run.
render_on() {
    rm -rf frames
    timed 0 "$program" "${@:2}" -j "$1" --cpu "$CPU" -o frames --stats stats.json
}
render() { render_on 1 "$@"; }

statistic() { awk -F '[:,]' -v key="\"$1\"" 'index($1, key) { print $2 + 0 }' stats.json; }
a_frame() { calculate "$1 / $(statistic frames)"; }
frame_ms() { a_frame "$(statistic render_ms)"; }
load_ms() { statistic load_ms; }
frame_kb() { a_frame "$(cat frames/*.png | wc -c) / 1000"; }

# draw_ms SCENE [FLAG...]
draw_ms() {
    render "$@"
    frame_ms
}

# peak_mb SCENE [FLAG...]
peak_mb() {
    rm -rf frames
    timed 0 /usr/bin/time -f %M -o peak "$program" "$@" --cpu "$CPU" -o frames
    calculate "$(cat peak) / 1000"
}

# peer NAME ARGUMENT...: its time for a frame.
peer() { LP_NUM_THREADS=0 "$build/bench/peer_$1" "${@:2}" | field cpu_med; }

# keep_frames NAME SCENE [FLAG...]: 1080p frames for encode_kept.
keep_frames() {
    [[ -e $1.aa ]] && return
    "$program" "${@:2}" -o - 2>log | split -b $((17 + 1920 * 1080 * 3)) - "$1." || die "$(cat log)"
}

# encode_kept NAME METHOD: a line of peer_png for each frame.
encode_kept() {
    local frame
    for frame in "$1".a?; do "$build/bench/peer_png" "$frame" 1 "$2"; done
}

# odiff's own program, without the start-up of the Node.js script that wraps it.
find_odiff() {
    compgen -G "$build/bench/node_modules/@odiff/*/odiff" || die "odiff is missing; run: make setup bench"
}

# clock_rate SCENE SIMULATOR LAST_FRAME: thousands of clocks a second, from frame 0 to the last, which leaves out
# the compiling. A report gives the clock of a frame's first wrong pixel, so the goldens are made all wrong.
clock_rate() {
    local written
    rm -rf frames wrong
    jq '{size, background: "#010203", objects: [{triangles: [[[0, 0, 0], [0, 1, 0], [0, 0, 1]]]}],
         camera: {keyframes: [{frame: 0, position: [1, 0, 0]}, {frame: 99}]}}' "$1" >wrong.json
    timed 0 "$program" wrong.json --frames "0-$3" -o wrong
    timed 1 "$program" sim "$1" --simulator "$2" --frames "0-$3" -j 1 --golden wrong -o frames --json report.json
    written=(frames/frame_????.png)
    calculate "$(jq '.frames[-1].first.cycle - .frames[0].first.cycle' report.json) / 1000 /" \
        "($(stat -c %.3Y "${written[-1]}") - $(stat -c %.3Y "${written[0]}"))"
}
