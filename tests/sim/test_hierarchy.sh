# shellcheck shell=bash
# Signals below the top module.
source "$ROOT/tests/sim/lib.sh"

# nested RED GREEN BLUE [ENABLE]: writes bench.json, of one frame.
nested() {
    cp "$ROOT/tests/sim/nested.sv" .
    cat >bench.json <<END
{"top": "nested", "sources": ["nested.sv"], "reset": {"port": "rst"},
 "video": {"red": "$1", "green": "$2", "blue": "$3", "enable": "${4:-lane[2].last.visible}", "size": [8, 6]}}
END
}

test_paths_reach_every_kind_of_scope() {
    nested x y bus.shade
    shows 7
    nested columns.count nested.rows.count 'memory[3]'
    shows 42
    nested 'lane[0].shifted[3:-4]' 'words[2]' 'TOP.nested.words[3]'
    shows 170
    nested '{nibbles[1].ascending, nibbles[0].ascending[4:7]}' 'words[2][9:2]' '{memory[3][3:0], words[1][5:2]}'
    shows 165
    nested x y 'grid[2][5]'
    shows 99
}

test_paths_under_verilator() {
    nested '{nibbles[1].ascending, lane[0].shifted[-1:-4]}' 'words[2][9:2]' \
        '{bus.shade[1:0], nested.memory[3][3:1], grid[2][5][2:0]}'
    shows 235 --simulator verilator
}

test_wrong_paths_under_both_simulators() {
    local simulator path fact
    for simulator in icarus verilator; do
        while read -r path fact; do
            nested "$path" y y
            expect 3 rendercli sim bench.json --simulator "$simulator"
            said video.red
            said "$fact"
        done <<'END'
colums.count columns.count
rows.cuont rows.count
visible lane[2].last.visible
lane[3].shifted lane[0].shifted
nowhere clk, rst, alive
memory memory[2]
memory[6] 2 to 5
words[0] 1 to 3
words[1][1] 2 to 9
grid[1] grid[1][4]
grid[1][7] 4 to 6
nibbles[0].ascending[7:4] [4:7]
END
    done
}

test_a_path_holds_nothing_else() {
    local path
    for path in 'rows.' 'rows..count' 'lane[i].shifted' 'lane[0:1].shifted' 'rows.count;'; do
        nested "$path" y y
        expect 2 rendercli sim bench.json
        said video.red
    done
}
