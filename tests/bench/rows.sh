# shellcheck shell=bash disable=SC2154 # bench.sh sets `build` and `program`
# What is compared with what, and the targets. Each row_NAME takes one sample of each side.

row_raycast() {
    local ours line
    ours=$(draw_ms level.json)
    line=$("$build/bench/peer_dda" grid 1920 1080 3)
    record target "raycast" ms "$ours" "DDA" "$(field cpu_med <<<"$line")" 6 10
    record watch "raycast" ms "$ours" "memset, 1 byte a pixel" "$(field memset_1 <<<"$line")"
}

row_portal() {
    record target "portal" ms "$(draw_ms level.json -e portal)" llvmpipe "$(peer llvmpipe grid 1920 1080 3)" 12 25
}

row_sprites() {
    local headings=(--frames 0-60x4) theirs few more
    theirs=$(peer dda furnished 1920 1080 3)
    few=$(draw_ms furnished-50.json "${headings[@]}") more=$(draw_ms furnished-500.json "${headings[@]}")
    record target "raycast sprites, doors and fog" ms "$few" DDA "$theirs" 3 8
    record target "portal, sprites, doors and fog" ms "$(draw_ms furnished-50.json "${headings[@]}" -e portal)" DDA "$theirs" 3 8
    record scale "raycast, 500 sprites" ms "$more" "11 times 50 sprites" "$(calculate "11 * $few")" 1
    record scale "raycast, 5,000 sprites" ms "$(draw_ms furnished-5000.json "${headings[@]}")" \
        "11 times 500 sprites" "$(calculate "11 * $more")" 1
}

row_trace() {
    record target "trace the bunny" ms "$(draw_ms bunny-trace.json)" Embree "$(peer embree bunny.obj 1920 1080 7 plain)" 5 8
}

row_raster() {
    local ours
    ours=$(draw_ms bunny-raster.json)
    record target "rasterize the bunny" ms "$ours" llvmpipe "$(peer llvmpipe bunny.obj 1920 1080 7)" 4 8
    record watch "rasterize the bunny" ms "$ours" "memset, 3 bytes a pixel" \
        "$("$build/bench/peer_dda" grid 1920 1080 1 | field memset_3)"
}

# to_files ENGINE SCENE SAMPLED_FRAMES PEER PEER_MS REACH AIM
to_files() {
    local ours encoding libpng isal
    keep_frames "kept-$1" "$2" -e "$1" --frames "$3"
    render "$2" -e "$1"
    ours=$(a_frame "$(cpu_ms)") encoding=$(a_frame "$(statistic encode_ms)")
    libpng=$(encode_kept "kept-$1" libpng-default)
    isal=$(encode_kept "kept-$1" isal-1-up | field cpu_med | mean)
    record target "$1 to PNG files" ms "$ours" "$4 + libpng" "$(calculate "$5 + $(field cpu_med <<<"$libpng" | mean)")" "$6" "$7"
    record watch "$1 to PNG files" ms "$ours" "$4 + ISA-L" "$(calculate "$5 + $isal")"
    record watch "$1, encoding alone" ms "$encoding" ISA-L "$isal"
    render "$2" -e "$1" --frames "$3"
    record target "$1, PNG size" kB "$(frame_kb)" libpng "$(field kB <<<"$libpng" | mean)" 0.67
}

row_files() {
    to_files raycast level.json 0-60x4 DDA "$(peer dda grid 1920 1080 3)" 20 50
    to_files portal level.json 0-60x4 llvmpipe "$(peer llvmpipe grid 1920 1080 1)" 20 50
    to_files raster bunny-raster.json 0,15,31 llvmpipe "$(peer llvmpipe bunny.obj 1920 1080 5)" 15 30
}

# diff_pairs NAME SCENE
diff_pairs() {
    local odiff first=frames/frame_0000.png second=frames/frame_0001.png
    odiff=$(find_odiff)
    render "$2" --frames 0,1
    cp $first same.png
    record target "diff, $1, matching" ms "$(repeated cpu_ms timed 0 "$program" diff $first same.png -j 1)" \
        odiff "$(repeated cpu_ms timed 0 "$odiff" $first same.png -t 0)" 1.5 3
    record target "diff, $1, differing" ms "$(repeated cpu_ms timed 1 "$program" diff $first $second -j 1)" \
        odiff "$(repeated cpu_ms timed 22 "$odiff" $first $second -t 0)" 1.5 3
}

row_diff() {
    diff_pairs level level.json
    diff_pairs bunny bunny-raster.json
}

row_load() {
    local engine
    for engine in trace raster; do
        record target "load the bunny for $engine" ms "$(repeated load_ms render "bunny-$engine.json" --frames 0)" \
            tinyobjloader "$(peer tinyobj bunny.obj)" 4 8
    done
}

# A torus of a million triangles as assimp saves it, with shared vertices where the format has them.
make_million() {
    local form
    [[ ! -e million.glb ]] || return 0
    "$build/bench/generate" torus 1000 500 >million.obj
    timed 0 assimp export million.obj million.ply -fplyb -jiv
    for form in ply:text.ply stl:text.stl stlb:million.stl gltf2:million.gltf glb2:million.glb; do
        timed 0 assimp export million.ply "${form#*:}" "-f${form%:*}"
    done
}

# With no post-processing.
assimp_ms() {
    timed 0 assimp info "$1" --raw
    calculate "1000 * $(sed -n 's/.*import took approx. \([0-9.]*\) .*/\1/p' log)"
}

row_models() {
    local model
    make_million
    for model in million.{glb,gltf,stl,ply,obj} text.{stl,ply}; do
        jq ".objects = [{file: \"$model\"}]" bunny-trace.json >million.json
        record target "load $model" ms "$(repeated load_ms render million.json --frames 0 --size 64x64)" \
            assimp "$(assimp_ms "$model")" 3
        record target "draw $model" MB "$(peak_mb "$model" --size 512x512)" "the target" 300 1
    done
}

# f3d needs an X server, whose own start-up is not timed.
row_thumbnail() {
    local ours
    ours=$(repeated wall_ms timed 0 "$program" bunny.obj --size 512x512 --cpu "$CPU" -o thumbnail.png)
    timed 0 xvfb-run -a /usr/bin/time -f %e -o f3d-seconds f3d bunny.obj --dry-run --resolution 512,512 --output f3d.png
    record target "a thumbnail of the bunny" ms "$ours" f3d "$(calculate "1000 * $(cat f3d-seconds)")" 10
}

row_shadows() {
    record target "trace the bunny with shadows" ms "$(draw_ms bunny-shadows.json --frames 0-7)" \
        "Embree with shadow rays" "$(peer embree bunny.obj 1920 1080 5 shadows)" 2 4
}

# beside_embree SECTION WORK SCENE [REACH AIM]
beside_embree() {
    record "$1" "$2" ms "$(draw_ms "$3" --frames 0-4)" "Embree, the same rays" "$(peer whitted "$3" 5)" "${@:4}"
}

row_room() { beside_embree target "trace the room" "$EXAMPLES/room.json" 1 2; }
row_lights() { beside_embree watch "trace under three lights" three-lights.json; }
row_mirror() { beside_embree watch "trace a curved mirror" curved-mirror.json; }
row_leaves() { beside_embree watch "trace cut-out leaves" leaves.json; }

row_hall() {
    record watch "the hall, drawing" ms "$(draw_ms "$EXAMPLES/hall.json" --size 1920x1080 --frames 0-15)"
    record watch "the hall, encoding" ms "$(a_frame "$(statistic encode_ms)")"
}

row_cores() {
    record watch "raycast core, Icarus" kHz "$(clock_rate "$EXAMPLES/classic.json" icarus 1)"
    record watch "raycast core, Verilator" kHz "$(clock_rate "$EXAMPLES/classic.json" verilator 20)"
    cp -r "$EXAMPLES/cube.json" "$EXAMPLES/models" .
    jq '.size = [64, 48]' cube.json >small-cube.json
    record watch "trace core, Icarus" kHz "$(clock_rate small-cube.json icarus 1)"
    record watch "trace core, Verilator" kHz "$(clock_rate small-cube.json verilator 25)"
}

# Both sides compile the design and run it for the same clocks. Ours also decodes and writes the frames.
row_capture() {
    local design=$HERE/../sim/benches/tt_um_vga ours compiling
    timed 0 "$program" sim "$design.json" -o captured
    ours=$(cpu_ms)
    timed 0 iverilog -g2012 -o bare.vvp bare.v "$design.v"
    compiling=$(cpu_ms)
    timed 0 vvp -n bare.vvp
    record watch "sim, two VGA frames" ms "$ours" "Icarus with only a clock" "$(calculate "$compiling + $(cpu_ms)")"
}

# outline_bench WIDTH HEIGHT FRAMES: the example filter with no stalls, fed the first frame of its scene.
outline_bench() {
    "$program" "$EXAMPLES/outline/scene.json" --size "$1x$2" --frames 0 -o picture.png 2>log
    "$program" "$EXAMPLES/outline/scene.json" --size "$1x$2" --frames 0 -o - >picture.ppm 2>log
    cp "$EXAMPLES/outline/outline.sv" .
    jq "del(.feeds[0].stall, .stream.stall) | .feeds[0] += {pictures: \"picture.png\", repeat: true} | .stream.size = [$1, $2] |
        .parameters.WIDTH = $1 | .frames = $3" "$EXAMPLES/outline/bench.json" >outline.json
}

# Both sides compile the design, feed it two frames and write its output.
row_stream() {
    local ours compiling
    outline_bench 320 180 2
    tail -c $((320 * 180 * 3)) picture.ppm | od -An -v -tx1 -w3 | tr -d ' ' >picture.hex
    timed 0 "$program" sim outline.json -j 1 -o filtered
    ours=$(cpu_ms)
    timed 0 iverilog -g2012 -o bare.vvp bare_stream.sv outline.sv
    compiling=$(cpu_ms)
    timed 0 vvp -n bare.vvp
    record target "sim, a stream with a feed" ms "$ours" "a plain Icarus testbench" "$(calculate "$compiling + $(cpu_ms)")" 0.77
}

# Both sides are built beforehand. Ours writes PNG files, and the peer PPM.
row_filter() {
    local ours frames=10
    outline_bench 1920 1080 $frames
    timed 0 "$program" sim outline.json --simulator verilator --frames 0
    timed 0 "$program" sim outline.json --simulator verilator -j 1 -o filtered
    ours=$(calculate "$(cpu_ms) / $frames")
    timed 0 "$build/bench/peer_verilator" picture.ppm $frames
    record target "sim, 1080p through a 3x3 filter" ms "$ours" "a plain C++ testbench" "$(calculate "$(cpu_ms) / $frames")" 0.5
}

# Both sides have built the design before the edit. Ours also simulates and compares; the peer only builds.
row_edit() {
    local ours sim=("$program" sim plain.json --simulator verilator)
    local rebuild=(verilator --cc --exe --main --build -j "$(nproc)" -MAKEFLAGS OPT_FAST=-O2 plain.v)
    local -x XDG_CACHE_HOME=$PWD/cache OBJCACHE='' MAKEFLAGS=''
    cp "$HERE"/../sim/benches/plain.{json,v} .
    timed 0 "${sim[@]}" -o approved
    [[ -e obj_dir ]] || timed 0 "${rebuild[@]}"
    sed -i "s/^endmodule/initial \$display(\"$EPOCHREALTIME\");\n&/" plain.v
    timed 0 "${sim[@]}" --golden approved
    ours=$(wall_ms)
    timed 0 "${rebuild[@]}"
    record target "sim, from an edit to its verdict" ms "$ours" "verilator --build again" "$(wall_ms)" 5 12
}

# Ours also decodes and writes the frames, and the peer compresses every signal.
row_dump() {
    local design=$HERE/../sim/benches/tt_um_vga ours
    [[ -e bare.vcd ]] || { timed 0 iverilog -g2012 -o dumper.vvp bare.v dumper.v "$design.v" && timed 0 vvp dumper.vvp; }
    timed 0 "$program" sim "$design.json" --dump bare.vcd --top dut -j 1 -o dumped
    ours=$(cpu_ms)
    timed 0 vcd2fst bare.vcd bare.fst
    record target "sim, two VGA frames from a VCD" ms "$ours" vcd2fst "$(cpu_ms)" 2
}

row_long_dump() {
    timed 0 /usr/bin/time -f %M -o peak "$program" sim long_dump.json -o dumped < <("$build/bench/generate" dump 101)
    record scale "100 frames from 2 GB of VCD" MB "$(calculate "$(cat peak) / 1000")" "the limit" 64 1
}

# The frames are the 16 headings that the peers draw.
row_noise() {
    record general "raycast, noise level" ms "$(repeated frame_ms render noise.json --frames 0-60x4)" \
        DDA "$(peer dda noise 1920 1080 3)" 2 4
    record general "portal, noise level" ms "$(repeated frame_ms render noise.json --frames 0-60x4 -e portal)" \
        llvmpipe "$(peer llvmpipe noise 1920 1080 1)" 1
}

row_large_triangles() {
    record general "trace 128 triangles" ms "$(draw_ms torus-trace.json)" Embree "$(peer embree torus.obj 1920 1080 7 plain)" 1
    record general "rasterize 128 triangles" ms "$(draw_ms torus-raster.json)" llvmpipe "$(peer llvmpipe torus.obj 1920 1080 7)" 1
}

row_small() {
    local size=(--size 320x240)
    record general "raycast, 320x240" ms "$(draw_ms long.json "${size[@]}")" DDA "$(peer dda grid 320 240 31)" 1
    record general "portal, 320x240" ms "$(draw_ms long.json "${size[@]}" -e portal)" llvmpipe "$(peer llvmpipe grid 320 240 7)" 1
    record general "trace the bunny, 320x240" ms "$(draw_ms bunny-trace.json "${size[@]}")" \
        Embree "$(peer embree bunny.obj 320 240 31 plain)" 1.5 3
    record general "rasterize the bunny, 320x240" ms "$(draw_ms bunny-raster.json "${size[@]}")" \
        llvmpipe "$(peer llvmpipe bunny.obj 320 240 15)" 1
}

# generated_level_ms WIDTH DEPTH
generated_level_ms() {
    echo '{"engine": "portal", "size": [1920, 1080], "camera": {"tour": {}, "frames": 120},
           "level": {"generate": {"seed": 7, "size": ['"$1, $2"']}}}' >generated.json
    draw_ms generated.json
}

row_large_level() {
    local small
    small=$(generated_level_ms 32 24)
    record scale "portal, 1024x1024 level" ms "$(generated_level_ms 1024 1024)" "the same on 32x24" "$small"
    record scale "building that level" ms "$(load_ms)" "a second" 1000 1
}

# two_threads WORK SCENE
two_threads() {
    local one
    render "$2"
    one=$(wall_ms)
    render_on 2 "$2"
    record scale "$1, two threads" ms "$(wall_ms)" "one thread" "$one" 1.8
}

row_threads() {
    jq '.camera.keyframes[1].frame = 127' bunny-raster.json >long-raster.json
    two_threads raycast long.json
    two_threads raster long-raster.json
}

row_startup() {
    record scale "one 640x480 frame, start to file" ms \
        "$(repeated wall_ms render_on "$(nproc)" level.json --size 640x480 --frames 0)" "the limit" 10 1
}

# orbit_mb EXAMPLE FRAMES THREADS
orbit_mb() {
    echo '{"orbit": {"center": [8.7, 0.5, 2.9], "radius": 1.3}, "frames": '"$2}" >orbit.json
    peak_mb "$EXAMPLES/$1.json" -c orbit.json --size 640x480 -j "$3"
}

row_memory() {
    local example
    record scale "10,000 frames on two threads" MB "$(orbit_mb maze 10000 2)" "the limit" 64 1
    for example in maze knot hall; do
        record scale "a thread more, the $example" MB \
            "$(calculate "($(orbit_mb $example 200 17) - $(orbit_mb $example 200 1)) / 16")"
    done
}

# tenfold WORK "SMALL RUN" "LARGE RUN"
tenfold() {
    local small large limit
    read -ra small <<<"$2"
    read -ra large <<<"$3"
    render "${small[@]}"
    limit=$(calculate "11 * $(cpu_ms)")
    render "${large[@]}"
    record scale "$1" ms "$(cpu_ms)" "11 times the smaller run" "$limit" 1
}

row_tenfold() {
    local engine
    tenfold "raycast, 10 times the frames" level.json long.json
    for engine in raycast portal; do
        tenfold "$engine, 10 times the pixels" "level.json -e $engine --size 960x540" "level.json -e $engine --size 3036x1708"
    done
    for engine in trace raster; do
        tenfold "$engine, 10 times the pixels" "torus-$engine.json --frames 0-15 --size 960x540" \
            "torus-$engine.json --frames 0-15 --size 3036x1708"
        tenfold "$engine, 10 times the triangles" "fine-$engine.json --frames 0-7" "finer-$engine.json --frames 0-7"
    done
}
