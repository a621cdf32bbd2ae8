# shellcheck shell=bash source=tests/cli/scenes.sh
# Flags, where the frames go, and what is said meanwhile.
source "$ROOT/tests/cli/scenes.sh"

test_folder_pattern_file_and_stream() {
    room room.json 3
    rendercli room.json -o a/b/
    equal 'frame_0000.png frame_0001.png frame_0002.png' "$(listed a/b)"
    rendercli render room.json -o 'shots/s_%05d_x.png'
    equal 's_00000_x.png s_00001_x.png s_00002_x.png' "$(listed shots)"
    rendercli -o still/one.png --frames=1 room.json
    cmp a/b/frame_0001.png shots/s_00001_x.png
    cmp a/b/frame_0001.png still/one.png
    expect 1 rendercli diff a/b/frame_0001.png a/b/frame_0002.png
    rendercli room.json --size 5x3 -o - >all.ppm
    equal 'P6 5 3 255' "$(head -n 3 all.ppm | paste -sd ' ')"
    equal $((3 * (11 + 45))) "$(wc -c <all.ppm)"
    for frame in 0 1 2; do rendercli room.json --size 5x3 --frames $frame -o -; done | cmp - all.ppm
}

test_frames_keep_their_numbers() {
    room room.json 31
    rendercli room.json --frames 18,10,20-30x5,10 -o 'some/%d.png'
    equal '10.png 18.png 20.png 25.png 30.png' "$(listed some)"
    room room.json 10000
    rendercli room.json --frames 7,9999 -o four
    equal 'frame_0007.png frame_9999.png' "$(listed four)"
    room room.json 10001
    rendercli room.json --frames 7 -o five
    equal frame_00007.png "$(listed five)"
}

test_camera_flag_replaces_the_script() {
    room room.json 3
    echo '{"position": [1.7, 0.5, 1.9], "yaw": 34}' >camera.json
    rendercli room.json --frames 2 -o last.png
    rendercli room.json -c camera.json -o posed.png
    cmp last.png posed.png
}

test_stats_go_through_a_link() {
    room room.json 3
    ln -s real.json link.json
    rendercli room.json --frames 0-1 -o out --stats link.json
    [[ -L link.json ]] || fail 'the link was replaced'
    grep -qE '"frames":\s*2,' real.json
    equal 3 "$(grep -cE '"(load|render|encode)_ms":\s*[0-9]' real.json)"
}

test_bytes_do_not_depend_on_threads() {
    local frames jobs
    for frames in 3 0-8; do
        for jobs in 1 2 7; do
            rendercli "$ROOT/scenes/hall.json" --size 641x479 --frames $frames -j $jobs -o "$jobs"
            rendercli "$ROOT/scenes/hall.json" --size 641x479 --frames $frames -j $jobs -o - >"$jobs/all.ppm"
            cat "$jobs"/* | cmp - <(cat 1/*)
        done
    done
}

test_help_has_examples() {
    local words
    for words in --help -h help 'render --help' 'help render'; do
        # shellcheck disable=SC2086 # one word or two
        expect 0 rendercli $words
        said Usage: --frames Examples: 'rendercli scene.json -o out/'
    done
    expect 0 rendercli check --help
    said 'rendercli check scene.json'
    refused Usage:
}

test_bad_flags() {
    local line texts words
    room room.json 3
    cp room.json before.json
    while IFS='|' read -r line texts; do
        read -ra words <<<"$line"
        refused "$texts" "${words[@]}"
    done <<'END'
room.json|-o|missing
-o out|argument|missing
room.json -o|-o|value
room.json extra.json -o out|extra.json|too many
chekc room.json|chekc|check
check room.json -o out|check|--output
room.json -o out --frame 1|unknown|--frames
room.json -o out -z|unknown|-z
room.json -o out --size 640|--size 640|640x480
room.json -o out --size 0x4|--size 0x4|no pixels
room.json -o out --size 99999x4|99999x4|limit
room.json -o out -j 0|--jobs 0|from 1
room.json -o out -e nothing|--engine nothing|raycast
room.json -o out --frames 1-3|room.json|--frames|frame 3|is 2
room.json -o out --frames 2-1|backwards
room.json -o out --frames 0-2x0|"0-2x0"|list
room.json -o out --frames 1,|"1,"|list
room.json -o out/one.png|one.png|3 frames
room.json -o out/walk.mp4|ffmpeg
room.json -o out/%d_%d.png|one number
room.json -o - --stats room.json|input
room.json -o --frames=1|-o|value
room.json -o out --stats=|--stats|value
END
    cmp room.json before.json
}

test_failed_writes_leave_no_partial_file() {
    # shellcheck disable=SC2016 # the inner shell expands it
    local limited=(bash -c 'ulimit -f 1; exec rendercli "$ROOT/scenes/hall.json" --frames 0-3 -o out')
    expect 3 "${limited[@]}"
    said 'out/frame_000' 'File too large'
    equal '' "$(listed out)"
    echo earlier >out/frame_0000.png
    expect 3 "${limited[@]}"
    equal 'frame_0000.png earlier' "$(listed out) $(cat out/*)"

    room room.json 100
    echo mine >taken
    expect 3 rendercli room.json -o taken/
    said taken: folder
    equal mine "$(cat taken)"
    expect 3 rendercli room.json -o frames --stats taken/stats.json
    [[ ! -e frames/frame_0000.png ]] || fail 'drew the frames before it found that the figures cannot be kept'
    expect 3 bash -o pipefail -c 'rendercli room.json --size 640x480 -o - | head -c 1'
    said 'standard output' 'Broken pipe'
}

test_interrupt_leaves_whole_frames() {
    local pid status=0 frame
    room room.json 10000
    rendercli room.json --size 1920x1080 -j 2 -o out 2>stderr &
    pid=$!
    while [[ ! -e out/frame_0002.png ]]; do
        kill -0 $pid
        sleep 0.01
    done
    kill -INT $pid
    wait $pid || status=$?
    equal 130 $status
    grep -q interrupted stderr
    for frame in $(listed out); do
        [[ $frame == frame_????.png ]] || fail "left $frame"
        equal IEND "$(tail -c 8 "out/$frame" | head -c 4)"
    done
}

test_log_gets_one_line_and_terminal_gets_progress() {
    room room.json 4
    # The reader holds the frames back, so that the run lasts long enough for progress to show.
    local slowly='rendercli room.json --size 640x480 -o - | { head -c 1; sleep 0.3; cat; } >frames.ppm'
    expect 0 bash -c "$slowly"
    equal 1 "$(wc -l <stderr)"
    grep -qxE '4 frames, 640x480, raycast: .*standard output.*' stderr
    expect 0 script -qec "$slowly" /dev/null
    said $'\r1 of 4 frames, 25%' ' left' 'standard output'
    expect 2 script -qec 'rendercli room.json -o -' /dev/null
    said terminal
}

slow_ten_thousand_frames_fit_in_64_mb() {
    echo '{"orbit": {"center": [8.7, 0.5, 2.9], "radius": 1.3, "height": 0}, "frames": 10000}' >camera.json
    /usr/bin/time -f %M -o peak rendercli "$ROOT/scenes/maze.json" -c camera.json --size 640x480 -j 4 -o out
    equal 10000 "$(listed out | wc -w)"
    (($(<peak) < 64000)) || fail "took $(<peak) KiB"
}

# shown PNG: a wall that shows the picture texel for pixel, as PPM.
shown() {
    echo '{"size": [400, 400], "camera": {"position": [0.5, 0.5, 0.5], "fov": 90}, "level":
        {"rows": [".1"], "side_shade": false, "walls": {"1": {"texture": "'"$1"'"}}}}' >wall.json
    rendercli wall.json -o -
}

slow_build_without_isal_gives_the_same_pixels() {
    local scene program
    MAKEFLAGS='' make -s -C "$ROOT" BUILD="$PWD/plain" ISAL=no CFLAGS=-O1
    for scene in hall maze; do
        rendercli "$ROOT/scenes/$scene.json" --size 400x400 --frames 5 -o - >drawn.ppm
        for program in rendercli plain/rendercli; do
            $program "$ROOT/scenes/$scene.json" --size 400x400 --frames 5 -o frame.png
            shown frame.png | cmp - drawn.ppm
        done
        # The fingerprint is the same.
        expect 0 rendercli "$ROOT/scenes/$scene.json" --size 400x400 --frames 5 --resume -o frame.png
        said '1 kept'
        plain/rendercli "$ROOT/scenes/$scene.json" --size 400x400 --frames 5-7 -o plain.apng
        ffmpeg -nostdin -v error -i plain.apng -pix_fmt rgb24 -c:v ppm -f image2pipe - |
            cmp - <(rendercli "$ROOT/scenes/$scene.json" --size 400x400 --frames 5-7 -o -)
    done
}
