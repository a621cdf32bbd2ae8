# shellcheck shell=bash
# Files as Windows, editors, spreadsheets and Blender save them.
# shellcheck source=tests/faults/lib.sh
source "$ROOT/tests/faults/lib.sh"

# as_windows FILE...: a byte order mark, CRLF, and no last line end.
as_windows() {
    local file text
    for file; do
        text=$(sed 's/$/\r/' "$file")
        printf '\xef\xbb\xbf%s' "${text%$'\r'}" >"$file"
    done
}

# as_powershell FILE
as_powershell() {
    iconv -f UTF-8 -t UTF-16 "$1" >wide && mv wide "$1"
}

picture() {
    expect 0 rendercli "$1" --size 32x24 -o -
    never_said warning >&2
    cksum <stdout
}

# model LIBRARY MAP: writes a textured square as Blender does.
model() {
    printf '%s\n' '# Blender 4.2.0' "mtllib $1" 'o My Plane.001' 'v -1 -1 0' 'v 1 -1 0' 'v 1 1 0' 'v -1 1 0' \
        'vn -0.0000 -0.0000 1.0000' 'vt 0 0' 'vt 1 0' 'vt 1 1' 'vt 0 1' 's off' 'g Left Side' 'usemtl Old Wood.001' \
        'f 1/1/1 2/2/1 3/3/1 4/4/1' >'my model.obj'
    printf '%s\n' 'newmtl Old Wood.001' 'Ns 250.000000' 'Ke 0.0 0.0 0.0' 'illum 2' "map_Kd $2" >'my model.mtl'
}

test_paths_of_another_machine_find_the_texture() {
    mkdir 'my textures'
    cp "$ROOT/tests/cli/pictures/rgb.png" 'my textures/old [wood].png'
    model 'my model.mtl' ''
    local plain clean map
    plain=$(picture 'my model.obj')
    model 'my model.mtl' 'my textures/old [wood].png'
    clean=$(picture 'my model.obj')
    [[ $clean != "$plain" ]] || fail "the texture does not show"
    for map in 'my textures\old [wood].png' '.\\my textures\\old [wood].png' '//my textures/old [wood].png' \
        'C:\Users\Me\My Textures\Old [Wood].PNG' '/home/me/art/my textures/old [wood].png' \
        '-s 1 1 1 -o 0 0 0 -bm 1.0 "MY TEXTURES/old [wood].png"'; do
        model 'My Model.MTL' "$map"
        as_windows my\ model.*
        equal "$clean" "$(picture 'my model.obj')"
    done

    cp "$ROOT/tests/cli/pictures/grey.png" 'my textures/OLD [WOOD].png'
    model 'my model.mtl' 'my textures/old [wood].png'
    equal "$clean" "$(picture 'my model.obj')"
    model 'my model.mtl' 'my textures/Old [Wood].png'
    expect 0 rendercli 'my model.obj' -o guess.png
    said 'Old [Wood].png'
}

test_levels_from_spreadsheets() {
    printf '1,2,3\n4,0,5\n6,7,8\n' >level.csv
    local clean text
    clean=$(picture level.csv)
    for text in 'sep=;\r\n1;2;3\r\n4;0;5\r\n6;7;8' '1,00;2,00;3,00\n4,00;0,00;5,00\n6,00;7,00;8,00\n' \
        '"1","2","3"\n"4","0","5"\n"6","7","8"\n' '1,2,3,,\n4,0,5,,\n6,7,8,,\n,,,,\n' \
        '"1,0","2,0","3,0"\n"4,0","0,0","5,0"\n"6,0","7,0","8,0"\n' '"sep=,"\n1,2,3\n4,0,5\n6,7,8\n' \
        'sep=|\n1|2|3\n4|0|5\n6|7|8\n' '1\t2\t3\r4\t0\t5\r6\t7\t8\r'; do
        printf %b "$text" >level.csv
        equal "$clean" "$(picture level.csv)"
    done
    printf '1;2;3\n4;0,5;5\n' >level.csv
    refused 'line 2, column 3|"0,5"|cell' level.csv -o out
}

test_a_project_from_windows() {
    project
    sed -i 's/"card.sv"/".\\\\Card.SV"/' bench.json
    sed -i 's/room.json/Room.json/' suite.json
    sed -i '/^\/\//d' card.sv
    printf '// caf\xe9\n' >>card.sv
    as_windows card.sv bench.json room.json suite.json
    expect 0 rendercli test suite.json
    expect 0 rendercli init new --top card card.sv --simulator icarus
    rendercli test suite.json room --shard 1/1 --json shard.json
    as_windows shard.json
    expect 0 rendercli merge shard.json
}

test_utf16_is_named() {
    project
    rendercli test suite.json room --json shard.json
    model 'my model.mtl' ''
    echo 1 | tee level.hex level.csv >rom.mif
    local file
    for file in card.sv room.json suite.json shard.json level.hex level.csv rom.mif 'my model.mtl'; do
        as_powershell "$file"
    done
    for file in room.json level.hex level.csv rom.mif; do
        refused "$file|UTF-16|UTF-8" "$file" -o out
    done
    refused 'my model.mtl|UTF-16' 'my model.obj' -o out
    refused 'card.sv|UTF-16' sim bench.json
    refused 'card.sv|UTF-16' init out --top card card.sv
    refused 'suite.json|UTF-16' test suite.json
    refused 'shard.json|UTF-16' merge shard.json
}

test_a_header_that_icarus_cannot_include_is_named() {
    bench ""
    sed -i '1i `include "sizes.vh"' card.sv
    echo '`define WIDE 8' >sizes.vh
    shows "1 2"
    as_windows sizes.vh
    refused 'sizes.vh|byte order mark' sim bench.json
    echo '`define WIDE 8' >sizes.vh
    as_powershell sizes.vh
    refused 'sizes.vh|UTF-16' sim bench.json
}

test_a_bench_without_its_top_is_still_known() {
    bench ""
    sed -i 's/"top": "card",//' bench.json
    refused '"top"' sim bench.json
}
