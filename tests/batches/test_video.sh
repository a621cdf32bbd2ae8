# shellcheck shell=bash source=tests/cli/scenes.sh
# Animations, and videos by ffmpeg.
source "$ROOT/tests/cli/scenes.sh"
# shellcheck source=tests/cli/png.sh
source "$ROOT/tests/cli/png.sh"

# decoded FFMPEG_INPUT...: every frame as a PPM stream.
decoded() {
    ffmpeg -nostdin -v error -xerror -err_detect crccheck+explode "$@" -fps_mode passthrough -pix_fmt rgb24 \
        -c:v ppm -f image2pipe -
}

# after TYPE FILE SKIP COUNT: bytes of the first chunk of that type, in hex.
after() {
    local at
    at=$(grep -aob "$1" "$2" | sed -n '1s/:.*//p')
    od -An -tx1 -j $((at + 4 + $3)) -N "$4" "$2" | tr -d ' \n'
}

test_animation_loops_at_its_rate_whatever_the_threads() {
    room room.json 21
    rendercli room.json -j 1 -o one.apng
    rendercli room.json -j 5 -o new/five.APNG
    cmp one.apng new/five.APNG
    equal 0000001500000000 "$(after acTL one.apng 0 8)"
    equal 03e87530 "$(after fcTL one.apng 20 4)"
    rendercli room.json --frames 0-9x3 --fps 12.5 -o one.apng
    equal 0000000400000000 "$(after acTL one.apng 0 8)"
    equal 03e830d4 "$(after fcTL one.apng 20 4)"
    rendercli room.json --frames 0 -o first.png
    expect 1 rendercli diff first.png one.apng --json report.json
    equal 'match extra extra extra' "$(frames .status)"
    refused --fps room.json --fps 10 -o out
    refused --fps sim room.json --fps 10
    refused '--fps|0.01|1000' room.json --fps 0 -o out/a.apng
}

test_animation_is_whole_or_absent() {
    local signal pid
    room room.json 10000
    mkdir out
    echo earlier >out/a.apng
    expect 3 bash -c 'ulimit -f 8; exec rendercli room.json -o out/a.apng'
    said out/a.apng 'File too large'
    for signal in TERM KILL; do
        equal a.apng "$(listed out)"
        rendercli room.json --size 1920x1080 -o out/a.apng &
        pid=$!
        until [[ -s out/.a.apng.$pid.part ]]; do kill -0 $pid; done
        kill -$signal $pid
        wait $pid && fail 'it was not stopped'
        equal earlier "$(<out/a.apng)"
    done
    rendercli room.json --frames 0 -o out/a.apng
    equal a.apng "$(listed out)"
}

slow_ffmpeg_reads_folder_stream_and_animation() {
    local scene run video
    for scene in hall cube; do
        run=(rendercli "$ROOT/scenes/$scene.json" -c turn.json --size 640x480)
        echo '{"keyframes": [{"frame": 0, "fov": 50}, {"frame": 5, "fov": 70}]}' >turn.json
        "${run[@]}" -o - >frames.ppm
        "${run[@]}" -o out
        "${run[@]}" -o a.apng
        decoded -i a.apng | cmp - frames.ppm
        ffmpeg -nostdin -v error -y -framerate 30 -i out/frame_%04d.png -c:v libx264rgb -qp 0 folder.mp4
        "${run[@]}" -o - | ffmpeg -v error -y -f ppm_pipe -framerate 30 -i - -c:v libx264rgb -qp 0 stream.mp4
        for video in folder.mp4 stream.mp4; do
            decoded -i $video | cmp - frames.ppm
        done
    done
    rendercli sim "$ROOT/tests/hdl/walk.json" -j 3 -o sim.apng
    decoded -i sim.apng | cmp - <(rendercli "$ROOT/tests/hdl/walk.json" -o -)
}

# stacked FILE STILL...: an animation of 64x48 whose frames are the stills' own pixels, each one whole.
stacked() {
    local still text at length type data chunks='' sequence=0
    for still in "${@:2}"; do
        text=$(od -An -v -tx1 "$still" | tr -d ' \n')
        if [[ $still != "$2" ]]; then
            sequence=$((sequence + 1))
            chunks+=$(control $sequence 64 48)
        fi
        for ((at = 16; at < ${#text}; at += 2 * length + 24)); do
            length=$((16#${text:at:8}))
            type=$(bytes "${text:at+8:8}") data=${text:at+16:2*length}
            if [[ $still != "$2" && $type == IDAT ]]; then
                sequence=$((sequence + 1))
                chunks+=$(chunk fdAT "$(printf %08x $sequence)$data")
            elif [[ $still == "$2" && $type != IEND ]]; then
                chunks+=${text:at:2*length+24}
                [[ $type != IHDR ]] || chunks+="$(animated $(($# - 1))) $(control 0 64 48)"
            fi
        done
    done
    png "$1" "$chunks"
}

# ffmpeg stores only the part of a frame that changed, with whichever operations make that smallest.
slow_diff_reads_the_animations_of_ffmpeg() {
    local format made
    local moving='color=black@0:64x48:10,format=rgba[a];testsrc=20x16:10[b];[a][b]overlay=4*n:2*n:format=rgb'
    for format in rgb24 rgba rgb48be rgba64be pal8 gray ya8 gray16be ya16be; do
        made=(ffmpeg -nostdin -v error -y -f lavfi -i "$moving" -frames:v 8 -pix_fmt "$format")
        "${made[@]}" parts.apng
        "${made[@]}" %d.png
        stacked whole.apng {1..8}.png
        expect 0 rendercli diff whole.apng parts.apng --json report.json
        equal 8 "$(jq '.frames | length' report.json)"
        stacked whole.apng {1..7}.png 2.png
        expect 1 rendercli diff whole.apng parts.apng
    done
}

slow_long_animation_takes_no_more_memory() {
    local frames
    for frames in 50 3000; do
        echo "{\"keyframes\": [{\"frame\": 0, \"yaw\": 0}, {\"frame\": $frames, \"yaw\": 360}]}" >turn.json
        /usr/bin/time -f %M -o $frames.kb rendercli "$ROOT/scenes/hall.json" -c turn.json --size 640x480 -j 2 -o a.apng
        /usr/bin/time -f %M -o diff-$frames.kb rendercli diff a.apng a.apng
    done
    (($(<diff-3000.kb) < $(<diff-50.kb) + 4000)) || fail "diff's $(<diff-50.kb) KiB grew to $(<diff-3000.kb)"
    (($(stat -c %s a.apng) > 30000000))
    (($(<3000.kb) < $(<50.kb) + 4000)) || fail "$(<50.kb) KiB grew to $(<3000.kb)"
}

CHROMIUM=(chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$PWD/profile")
((EUID != 0)) || CHROMIUM+=(--no-sandbox)

# A screenshot of a page shows a frame after the first. One may come too early, so there are several tries.
slow_chromium_plays_the_animation() {
    local try frame
    room room.json 20
    rendercli room.json --fps 50 -o a.apng
    rendercli room.json --frames 1-19 -o later
    echo '<body style="margin: 0"><img src="a.apng">' >page.html
    for try in {1..8}; do
        rm -rf profile
        timeout 120 "${CHROMIUM[@]}" --timeout="${try}000" --screenshot=shot.png "file://$PWD/page.html"
        ffmpeg -nostdin -v error -y -i shot.png -vf crop=32:24:0:0 shown.png
        for frame in later/*; do
            if rendercli diff "$frame" shown.png 2>stderr; then return; fi
        done
    done
    fail 'no screenshot showed a later frame'
}

slow_chromium_decodes_every_frame_of_the_animation() {
    local frame pid wanted='' run
    run=(rendercli "$ROOT/scenes/hall.json" --size 640x480)
    "${run[@]}" --frames 0-60x20 --fps 25 -o a.apng
    for frame in 0 20 40 60; do
        wanted+=" 40000:$("${run[@]}" --frames $frame -o - | tail -c $((640 * 480 * 3)) | sha256sum | cut -c 1-64)"
    done
    cat >page.html <<END
<script>
(async () => {
  const data = Uint8Array.from(atob("$(base64 -w 0 a.apng)"), c => c.charCodeAt(0));
  const decoder = new ImageDecoder({data, type: "image/png"});
  await decoder.tracks.ready;
  await decoder.completed;
  const track = decoder.tracks.selectedTrack, pen = new OffscreenCanvas(640, 480).getContext("2d");
  let line = "loops " + track.repetitionCount;
  for (let frameIndex = 0; frameIndex < track.frameCount; frameIndex++) {
    const {image} = await decoder.decode({frameIndex});
    pen.drawImage(image, 0, 0);
    const rgb = pen.getImageData(0, 0, 640, 480).data.filter((_, i) => i % 4 < 3);
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", rgb));
    line += " " + image.duration + ":" + Array.from(hash, b => b.toString(16).padStart(2, "0")).join("");
  }
  return line;
})().catch(String).then(line => console.log("RESULT " + line + " END"));
</script>
END
    timeout 120 "${CHROMIUM[@]}" --enable-logging=stderr "file://$PWD/page.html" >log 2>&1 &
    pid=$!
    until grep -qs 'RESULT .* END' log; do
        kill -0 $pid || fail "$(tail log)"
        sleep 0.1
    done
    kill $pid
    wait $pid || true
    equal "RESULT loops Infinity$wanted END" "$(grep -o 'RESULT .* END' log)"
}
