# shellcheck shell=bash
# Sourced by fuzz.sh. Makes, from the project's own files, what inputs may name and each target's first inputs.

# Without folders in its paths, since a target sees only one.
flatten() {
    sed -E 's#"[^"]*\.(png|bmp)"#"rgb.png"#g; s#"[^"]*/([^"/]*\.(hex|csv|json|obj))"#"\1"#g
        s#"(ball|knot|gem|trunk|crown|lawn|torus[0-9x]*)\.obj"#"strokes.obj"#; s#"sources": \[[^]]*\]#"sources": ["plain.v"]#
        s#"[a-z_]*\.v"#"plain.v"#' "$1"
}

# Fills the current folder.
make_named_files() {
    cp "$ROOT"/scenes/{cameras/orbit.json,levels/*,models/{cube.*,floor.obj}} \
        "$ROOT"/tests/{cli/pictures/{rgb,palette}.png,oracle/scenes/wall1.png,sim/benches/plain.{json,v}} .
    flatten "$ROOT/scenes/cube.json" >cube.json
    echo '{"size": [24, 16], "level": {"rows": ["1111", "1..2", "1...", "1111"], "walls": {"1": "#c04020",
        "2": {"texture": "wall1.png"}}, "floor": {"texture": "rgb.png"}}}' >level.json
    echo '{"level": {"file": "input.hex", "size": [4, 4], "wrap": true, "walls": {"1": "#fff"}}}' >sized-level.json
    cp "$ROOT"/tests/compat/v1.2/tiled/{*.png,*.ts[xj],*.tx} .
    sed 's/atlas.tsx/input.tmj/' "$ROOT/tests/compat/v1.2/tiled/room.tmj" >with-tileset.tmj
    sed 's/figure.tx/input.tmj/' "$ROOT/tests/compat/v1.2/tiled/room.tmj" >with-template.tmj
    echo '{"level": {"file": "input.tmj", "layers": ["walls"], "walls": {"2": {"texture": "rgb.png"}}}}' >tiled-level.json
    for model in input.{obj,mif,gltf,stl,ply}; do
        echo '{"objects": [{"file": "'"$model"'", "normals": "smooth", "material": {"texture": "rgb.png",
            "reflect": 0.5, "specular": 1}}], "trace": {"shadows": true, "bounces": 2}}' >"$model.json"
    done
    cp "$ROOT"/tests/compat/v1.2/models/{parts.bin,maps/*} .
    echo '{"top": "two_clocks", "sources": ["input.v"], "stubs": ["VENDOR_PLL", "raster"], "preset": "tinyvga"}' >stubbed.json
    local shape=('v 0 0 0' 'v 2 0 0 1 0 0' 'v 2 2 0' 'v 1 0.5 0' 'v 0 2 1' 'vt 0 0' 'vt 1 0' 'vt 0.5 2' 'vn 0 0 1')
    printf '%s\n' 'mtllib cube.mtl' "${shape[@]}" 'usemtl red' 's 1' 'f 1/1/1 2/2/1 -1/3/1' 'f 1 2 3 4 5' >strokes.obj
    printf '%s\n' 'mtllib input.mtl' "${shape[@]}" 'usemtl red' 'f 1/1 2/2 3/3' 'usemtl blue' 'f 1/1 4/2 5/3' >painted.obj
    cp "$ROOT/tests/compat/v1.2/looks/leaf.png" .
    echo '{"objects": [{"file": "painted.obj", "mtl": "full", "filter": "trilinear"}],
        "lights": [{"direction": [1, -1, -2]}]}' >painted.json
    printf '%s\n' '-- a' 'WIDTH = 228; DEPTH = 8; % b %' 'ADDRESS_RADIX = UNS; DATA_RADIX = HEX;' 'CONTENT BEGIN' \
        '[0..3] : 0 -1;' '5 : F80000001000000800000000000000000000000000800FFE000001000;' 'END;' >model.mif

    # Reports of runs that fail, whole and as two shards.
    echo '{"cases": [{"name": "a", "scene": "cube.json", "size": [4, 4], "frames": "0-3"},
        {"name": "b", "scene": "level.json"}]}' >suite.json
    rendercli cube.json --size 4x4 --frames 9-12 -o golden/a/ 2>/dev/null
    rendercli cube.json --size 4x4 --frames 0-1 -e raster -o golden/a/ 2>/dev/null
    rendercli cube.json --size 64x48 --frames 0-2 -o golden/plain/ 2>/dev/null
    for shard in 1 2; do
        rendercli test suite.json --shard $shard/2 --json test-$shard.json 2>/dev/null || (($? == 1))
        rendercli sim plain.json -o out/ --golden golden/plain --bits 6 --shard $shard/2 --json sim-$shard.json 2>/dev/null || (($? == 1))
    done
    rendercli diff golden/a golden/plain --json diff.json 2>/dev/null || (($? == 1))
}

copy_flat() {
    local file
    for file in "$@"; do flatten "$file" >"$SEEDS/${file//\//_}"; done
}

seed_scene() {
    copy_flat "$ROOT"/scenes/*.json "$ROOT"/tests/oracle/scenes/*.json level.json
    for engine in raycast portal trace raster; do
        sed "1s/{/{\"engine\": \"$engine\", /" level.json >"$SEEDS/level-$engine"
        echo "{\"engine\": \"$engine\", \"objects\": [{\"triangles\": [[[0, 0, 0], [1, 0, 0], [0, 1, 1]]]}]}" >"$SEEDS/$engine"
    done
}

seed_camera() {
    cp orbit.json "$SEEDS"
    echo '{"position": [1.5, 0.5, 1.5], "yaw": 10, "pitch": 5, "fov": 70}' >"$SEEDS/still"
    echo '{"keyframes": [{"frame": 0, "position": [1.5, 0.5, 1.5]}, {"frame": 9, "look_at": [3, 0, 2]}]}' >"$SEEDS/keys"
    echo '{"inputs": [{"hold": ["forward", "left"], "frames": 30}], "speed": 0.2}' >"$SEEDS/walk"
}

# The ports are those of designs.c.
seed_bench() {
    copy_flat "$ROOT"/tests/sim/benches/*.json "$ROOT/scenes/starter/bench.json"
    local keys count=0 rgb='"red": "px[7:0]", "green": "px[15:8]", "blue": "px[23:16]"' size='"size": [4, 2]'
    local feed='"feeds": [{"pictures": "rgb.png", "valid": "ena", "gray": "a[7:0]", "stall": 0.2}]'
    for keys in \
        "\"video\": {$rgb, $size, \"hsync\": \"hs\", \"vsync\": \"vs\", \"enable\": \"de\"}" \
        "\"video\": {$size, \"tmds\": [\"px[9:0]\", \"px[19:10]\", \"px[29:20]\"]}" \
        "\"stream\": {$rgb, $size, \"valid\": \"de\", \"ready\": \"ready\", \"first\": \"vs\", \"last\": \"hs\"}" \
        "\"stream\": {$size, \"gray\": \"px[11:0]\", \"depth\": 16, \"pixels_per_beat\": 2, \"valid\": \"de\"}, $feed" \
        "\"framebuffer\": {$rgb, $size, \"write\": \"de\", \"x\": \"rgb\", \"y\": \"bgr\", \"done\": \"vs\"}" \
        "\"framebuffer\": {$size, \"write\": \"de\", \"address\": \"uo_out\", \"index\": \"px[1:0]\", \"palette\": [\"#000\", \"#f80\"]}" \
        "\"lcd\": {$size, \"sck\": \"hs\", \"data\": \"vs\", \"dc\": \"de\"}" \
        "\"lcd\": {$size, \"sck\": \"hs\", \"data\": \"vs\", \"dc\": \"de\", \"select\": \"px[0]\", \"done\": \"px[1]\", \"offset\": [1, 1]}"; do
        echo "{\"top\": \"design\", \"sources\": [\"plain.v\"], $keys}" >"$SEEDS/decoder-$count"
        count=$((count + 1))
    done
}

seed_verilog() { cp "$ROOT"/tests/{sim/benches/two_clocks.v,compat/v1.1/designs.v} "$SEEDS"; }
seed_vhdl() { cp "$ROOT"/tests/sim/vhdl/*.vhd "$SEEDS"; }
seed_suite() { copy_flat suite.json "$ROOT"/{golden,scenes/starter}/suite.json; }
seed_report() { cp {test,sim}-1.json diff.json "$SEEDS"; }
seed_mif() { cp model.mif "$SEEDS"; }
seed_bmp() { cp "$ROOT"/tests/cli/pictures/*.bmp "$SEEDS"; }

seed_png() {
    cp "$ROOT"/tests/{cli/pictures,oracle/scenes}/*.png golden/a/*.png "$SEEDS"
    rendercli cube.json --size 4x4 --frames 0-2 -o "$SEEDS/cube.apng" 2>/dev/null
}

seed_ppm() {
    rendercli cube.json --size 4x3 --frames 0-2 -o - >"$SEEDS/stream" 2>/dev/null
    printf 'P3\r\n# a\r\n2 1\r\n15\r\n 0 1 15\r\nx X 3\r\nP2 1 2 1000 999 z' >"$SEEDS/text"
    printf 'P5 2 1 1023\n\3\377\0\1P6 1 1 100 abc\n' >"$SEEDS/deep"
}

# The first line is the layout; see pictures.c.
seed_raw() {
    local format
    for format in rgb888 bgr888 rgb565 rgb565be rgb444 gray8; do
        printf '3x2:%s\n%036d' $format 0 | sed '2s/00/a\x07/g' >"$SEEDS/$format"
    done
}

seed_hex() {
    printf '2x2:rgb888\n// 0x00000000\nff0000\n00_ff_00\n0000FF\nxxxxxx\n' >"$SEEDS/written"
    printf '2x1:rgb565\n@2 f800 /* a */ 0x07e0\r\n@0 1f zZ # b' >"$SEEDS/addresses"
    printf '1x2:gray8\n0x 7 @2 ff 1' >"$SEEDS/gray"
}

seed_level() {
    cp classic.hex maze.csv "$SEEDS"
    printf '// a\n@0 1 1 1 1\n1 0 0 1 /* b */\n1 0 0 1\n1 1 1 1\n' >"$SEEDS/small"
}

seed_tiled() {
    cp "$ROOT"/tests/compat/v1.2/tiled/{room.tmj,room.csv,infinite.json,*.ts[xj],*.tx} "$SEEDS"
    jq --slurpfile set figures.tsj '.tilesets[1] = $set[0] + {firstgid: 5}' "$SEEDS/room.tmj" >"$SEEDS/embedded"
    echo '<tileset><tileoffset x="1" y="-2"/><tile id="0" x="1" y="1" width="2" height="3"><image source="rgb.png"/>
        <animation><frame tileid="1"/></animation></tile><image source="atlas.png"/></tileset>' >"$SEEDS/collection"
}

seed_obj() {
    cp cube.obj floor.obj strokes.obj "$SEEDS"
    printf '%s\n' 'l 1 2 3' 'p 4' | cat strokes.obj - >"$SEEDS/lines"
}

seed_gltf() {
    cp "$ROOT"/tests/compat/v1.2/models/*.{glb,gltf} "$SEEDS"
    sed -i 's#maps/##' "$SEEDS/parts.gltf"
}

# The fast path needs a long file.
seed_stl() {
    cp "$ROOT"/tests/compat/v1.2/models/*.stl "$SEEDS"
    sed -E 's/ ([0-9])$/ \1.25e-01/; s/x ([0-9]) /x -\1.123456789 /' "$SEEDS"/text.stl{,,} >"$SEEDS/long"
}

seed_ply() {
    cp "$ROOT"/tests/compat/v1.2/models/*.ply "$SEEDS"
    printf '%s\n' ply 'format ascii 1.0' 'comment TextureFile rgb.png' 'element vertex 3' \
        'property float '{x,y,z,nx,ny,nz,s,t,red,green,blue} 'element face 1' 'property list uchar int vertex_index' \
        'property list uchar float texcoord' 'property int texnumber' 'element tristrips 1' \
        'property list int int vertex_indices' 'element edge 1' 'property uchar '{vertex1,vertex2,r,g,b} end_header \
        {0,1,2}' 0 1 0 0 1 0.5 2 1 0.5 0' '3 0 1 2 6 0 0 1 0 1 1 0' '5 0 1 2 -1 1' '0 2 9 9 9' >"$SEEDS/all"
}

seed_mtl() {
    cp "$ROOT"/scenes/models/*.mtl "$SEEDS"
    printf '%s\n' 'newmtl red' 'Ka 0.2' 'Ks 1 1 1' 'Ns 90' 'illum 3' 'map_Kd -s 1 1 1 rgb.png' >"$SEEDS/textured"
    printf '%s\n' 'newmtl red' 'Ke 0.2' 'map_Kd -clamp on -o 9 9 leaf.png' 'map_Ke rgb.png' 'newmtl blue' 'd 1' \
        'map_d -s 300 0.1 rgb.png' >"$SEEDS/full"
}

seed_simulator() {
    # shellcheck disable=SC2016 # Verilog's own dollars
    echo 'module design_; reg clk = 0; reg [3:0] x, m[0:3]; wire [3:0] out = m[x] + 1; real r = 1;
        function f(input a); f = !a; endfunction always @(posedge clk) if (f(x[0])) m[0] <= x; else x <= out;
        initial begin $dumpfile("dump.vcd"); $dumpvars; #5 clk = 1; #5 x = 3; end endmodule' >design.v
    iverilog -o "$SEEDS/program" design.v
    vvp "$SEEDS/program" >/dev/null
    cp dump.vcd "$SEEDS"
    # Settings for 4x2 pixels, and then runs of pins; see designs.c.
    local line='\x2f\3\x0b\1\x0a\0\x0b\0' blank='\x0b\5\x0a\0\x0b\0' pulse='\x09\5\x08\0\x09\0' pins
    for pins in 01 03 04 07 0f 83 87; do
        # shellcheck disable=SC2059 # the format holds the bytes
        printf "\\x$pins\0\3\1\1\0\0\0\0\0$line$line$blank$pulse$blank" >"$SEEDS/pins-$pins"
    done
    printf '\x17\0\0\0\0\0\0\0\0\0\x27\xcf\3\x0f\2\x5f\3\x2f' >"$SEEDS/vga"
}

# A bench for each decoder, and a dump that gives it frames: as Icarus writes it, and in other tools' ways.
# shellcheck disable=SC2016 # Verilog's own dollars
seed_vcd() {
    local keys count=0
    echo 'module dut(input clk, rst); reg [4:0] n = 0; wire [7:0] v = n * 9; wire de = !n[2] && !n[3], hs = n[2:0] == 5,
        vs = n[3:1] == 5; wire [0:69] wide = n; real r = 0.5; always @(posedge clk) n <= rst ? 5'"'"'d12 : n + 1; endmodule
        module tb; reg clk = 0, rst = 1; dut dut(clk, rst); always #1 clk = !clk;
        initial begin $dumpfile("dump.vcd"); $dumpvars; #4 rst = 0; #110 $dumpoff; #4 $dumpon; #4 $finish; end endmodule' >dumped.v
    iverilog -o dumped dumped.v
    vvp dumped >/dev/null
    for keys in '"video": {"gray": "v", "enable": "de", "hsync": "hs", "vsync": "vs", "size": [4, 1]}' \
        '"stream": {"gray": "wide[62:69]", "valid": "de", "size": [2, 2]}, "frames": 2' \
        '"framebuffer": {"red": "v[7:4]", "green": "{v[0], n}", "blue": "~v", "write": "de & ~hs", "address": "n[1:0]", "size": [2, 2]}' \
        '"lcd": {"sck": "clk", "data": "v[3]", "dc": "de", "size": [1, 1]}' \
        '"stream": {"gray": "v", "valid": "de", "size": [1, 1]}, "unknown": "ignore"'; do
        echo "{\"top\": \"tb.dut\", \"dump\": \"input.vcd\", \"clock\": \"clk\", \"reset\": {\"port\": \"rst\"}, $keys}" >dump-$count.json
        { printf %d $count && cat dump.vcd; } >"$SEEDS/icarus-$count"
        count=$((count + 1))
    done
    printf '%s\r\n' '4$version Verilator $end $timescale 10 fs $end $comment a $end $scope module TOP $end $scope module tb $end' \
        '$scope module dut $end $var wire 1 ! clk $end $var reg 1 " \rst  $end $var wire 1 # de $end $var string 0 s t $end' \
        '$var wire 1 a v [0] $end $var wire 1 b v [1] $end $var wire 6 cc v[7:2] $end $var real 64 r r $end $var wire 4 m m[0] [3:0] $end' \
        '$upscope $end $upscope $end $upscope $end $enddefinitions $end #0 $dumpvars U! H" L# -a Wb bUZ1 cc r1e3 r sgo s $end' \
        '#5 0! 0" 1# #6 $dumpoff x! $end #8 $dumpon 0! $end #10 1! 1a 0b b101 cc #15 0! #20 1! #25 0! #30 1!' >"$SEEDS/others"
}

# The short strings in the folders of the reader, and numbers at the ends of C's types.
dictionary() {
    local folders
    case $1 in
    obj | mtl | mif | stl | ply) folders=(scene/model) ;;
    gltf) folders=(scene/model/gltf) ;;
    tiled) folders=(scene/tiled) ;;
    level) folders=(scene/level) ;;
    png | ppm | bmp | raw | hex) folders=(imageio) ;;
    simulator) folders=(capture/simulator sim/debug) ;;
    vcd) folders=(capture/dump) ;;
    verilog) folders=(capture/verilog) ;;
    vhdl) folders=(capture/vhdl) ;;
    report) folders=(report) ;;
    bench) folders=(capture) ;;
    *) folders=(scene suite) ;;
    esac
    (cd "$ROOT/core" && grep -rohE --include='*.c' '"[-A-Za-z0-9_.%$/@+]{1,20} ?"' "${folders[@]}") | sort -u
    printf '"%s"\n' 1e308 1e-320 1e12 -1e12 1e-30 nan inf 2147483647 4294967296 9223372036854775808 \
        '\xef\xbb\xbf' '\x0d\x0a' '\\\x0a'
}
