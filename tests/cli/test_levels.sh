# shellcheck shell=bash source=tests/cli/scenes.sh
# Level files.
source "$ROOT/tests/cli/scenes.sh"

# level_scene KEYS: the overlay shows every cell, and the orbit every wall.
level_scene() {
    cat >scene.json <<END
{"size": [48, 36], "overlay": {"scale": 4},
 "level": {$1, "walls": {"1": "#f00", "2": "#0f0", "11": "#00f"}},
 "camera": {"orbit": {"center": [2, 0.5, 1.5], "radius": 0.3, "height": 0}, "frames": 4}}
END
}

test_level_files_match_rows() {
    local name size content
    level_scene '"rows": ["1221", "B..2", "1b.1"]'
    rendercli scene.json -o - >rows.ppm
    while IFS='|' read -r name size content; do
        printf '%b' "$content" >"$name"
        level_scene "\"file\": \"$name\"${size:+, \"size\": $size}"
        rendercli scene.json -o - | cmp - rows.ppm || fail "$name: $content"
    done <<'END'
a.hex||1 2 2 1\nb 0 0 2\n1 b 0 1\n
a.hex||\n 01\t02  02 01 \r\n\r\n0B 0_0 00 02\f\r\n1 B 0 1
a.hex||1 2 2 1\rb 0 0 2\r1 b 0 1\r
a.mem||// 3 3\n1 2 2 1// 3\nb /* 3 */ 0 0 2 /* 3\n3 */ 1 b 0 1\n
a.hex||@0 1 2 2 1\n@4 b 0 0 2\n@00000008\n1 b 0 1\n
a.hex|[4, 3]|1\n2\n2\n1\nb\n0\n0\n2\n1\nb\n0\n1\n
a.hex|[4, 3]|1 2 2 1 b 0 0 2 1 b 0 1
a.hex|[4, 3]|@B 1 @7 2 1 b\n@0 1 2 2 1 b
a.csv||1,2,2,1\n11,0,0,2\n1,11,0,1\n
a.CSV||\xef\xbb\xbf1;2;2;1\r\n11;0;0;2\r\n1;11;0;1
a.csv||"1","2","2","1"\r\n"11","0","0","2"\r\n"1","11","0","1"\r\n
a.csv||,,,,\n1, 2, 2, 1,\n11 ,0,0,2,\n1.0,11.00,0,1,\n,,,,\n
a.csv||sep=;\r\n1;2;2;1\r\n11;0;0;2\r\n1;11;0;1\r\n
a.csv||1,0;2,0;2,0;1,0\n11,0;0,0;0,0;2,0\n1,0;11,0;0,0;1,0\n
a.csv||1.000e+00,2E+00,2,1\n1.100e+01,0.000e+00,0,2\n1,11,0,1\n
a.tsv||1\t2\t2\t1\n11\t0\t0\t2\n1\t11\t0\t1\n
a.csv|[4, 3]|1,2,2,1\n11,0,0,2\n1,11,0,1\n
a.csv|[4, 3]|1,2,2,1,11,0,0,2,1,11,0,1\n
END
}

test_bad_level_files_are_located() {
    local name size content texts
    while IFS='|' read -r name size content texts; do
        printf '%b' "$content" >"$name"
        level_scene "\"file\": \"$name\"${size:+, \"size\": $size}"
        refused "scene.json: level.file: $name: $texts" scene.json -o out
    done <<'END'
a.hex||||no cells
a.hex||// nothing\n||no cells
a.hex||1 1 1\n1 1\n|line 2|2 cells| 3
a.hex||1 1\n1 x\n|line 2, column 3|"x"|hex
a.hex||1111\n1001\n|line 1, column 1|"1111"|white space
a.hex||1 1 /* 1 1\n|line 1, column 5|comment
a.hex||1 1\n@8 1 1\n|line 2, column 1|address|"size"
a.hex|[2, 2]|1 1 1||3 cells|2x2| 4
a.hex|[2, 2]|1 1 1 1 1|line 1, column 9|2x2
a.hex|[2, 2]|@4 1|line 1, column 4|2x2
a.csv||1,1,1\r\n1,1\r\n|line 2|2 cells| 3
a.csv||a,b\n1,1\n|line 1, column 1|"a"|header
a.csv||1,,1\n|line 1, column 3|empty
a.csv||1,256\n|line 1, column 3|"256"|0 to 255
a.csv||1,NaN\n|line 1, column 3|"NaN"
a.csv||1,-2\n|line 1, column 3|"-2"
a.csv||1,1.5\n|line 1, column 3|"1.5"
a.csv||1;1,2\n|line 1, column 3|"1,2"
a.csv|[2, 3]|1,1,1\n1,0,1\n|line 1|3 cells|2 columns
END
}

test_level_file_serves_as_a_scene() {
    printf '1 1 1 1\n1 0 0 a\n1 1 1 1\n' >level.hex
    mkdir maps
    printf '1,1,1,1\n1,0,0,10\n1,1,1,1\n' >maps/level.csv
    echo '{"position": [1.5, 0.5, 1.5], "yaw": 0}' >camera.json
    rendercli level.hex -c camera.json -o placed.png
    expect 0 rendercli level.hex -o hex.png
    said '1 frame' 640x480 raycast
    rendercli maps/level.csv -o csv.png
    cmp hex.png placed.png
    cmp hex.png csv.png
}
