#!/usr/bin/env bash
# Prints what users' scripts and designs may rely on, a fact a line. It writes into the working folder.
set -euo pipefail

files=$(dirname "$0")/v1

flags() {
    local command
    for command in $(rendercli --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'); do
        rendercli "$command" --help | sed -nE "s/^  (-.), (--[a-z-]+).*/flag $command \1\nflag $command \2/p
                                               s/^      (--[a-z-]+).*/flag $command \1/p"
    done
}

# Each key of the formats, with its default and its words.
keys() {
    local format
    for format in scene camera bench suite; do
        rendercli schema "$format" | jq -r --arg format "$format" '
            (paths | select(.[-2] == "properties" and (.[-1] | IN("comment", "$schema") | not))) as $path
            | [range(1; $path | length) | select($path[. - 1] | IN("properties", "$defs")) | $path[.]] as $names
            | "key \([$format] + $names | join("."))" as $key
            | getpath($path) | $key + (if has("default") then " = \(.default | tojson)" else "" end),
              "\($key) takes \(del(.. | .properties?) | .. | .enum? // empty | .[])"'
    done
}

# report NAME STATUS COMMAND...: the keys of the report.json that it writes.
report() {
    local status=0
    rendercli "${@:3}" 2>>messages || status=$?
    ((status == $2)) || { cat messages >&2 && return 1; }
    jq -r --arg name "$1" 'paths(type != "object" and type != "array") as $path
        | "report \($name) \($path | map(if type == "number" then "[]" else ".\(.)" end) | add) \(getpath($path) | type)"' report.json
}

reports() {
    cp -r "$files" v1
    report render 0 v1/rooms.json --frames 0 -o out/ --stats report.json
    report diff 1 diff v1/golden/{csv,rom} --json report.json
    sed -i 's/"color_delay": 1/"color_delay": 0/' v1/bench.json
    report sim 1 sim v1/bench.json --golden v1/golden/bars --json report.json --junit sim.xml
    rm v1/rom.mif
    report test 2 test v1/suite.json csv rom --json report.json --junit test.xml
    xmllint --xpath '//testcase/@classname | //testcase/@name' sim.xml test.xml | sed 's/^ */junit /'
}

# A bench of each kind with a wrong golden, and a stream that breaks its protocol.
capture_reports() {
    local bench
    cp -r "$files.1" v1.1
    for bench in filter painter panel dvi; do
        report sim 1 sim "v1.1/$bench.json" --golden v1.1/golden/board --json report.json
    done
    sed -i 's/"last": "out_last"/"last": "out_first"/' v1.1/filter.json
    report sim 1 sim v1.1/filter.json --json report.json
}

# A dump, the flags that loosen a comparison, and the causes that advise them.
comparison_reports() {
    local pictures=$files.2/pictures
    report sim 0 sim "$files.2/dumps/vcd.json" --json report.json
    report diff 0 diff "$pictures"/hidden-{red,green}.png --bits 4 --ignore-hidden-color --json report.json
    echo P2 3 1 255 16 32 48 >padded.pgm && echo P2 3 1 15 1 2 3 >spread.pgm
    report diff 1 diff padded.pgm spread.pgm --json report.json
    report render 0 "$files.2/levels/scene.json" -e portal -o furnished/ --stats report.json
}

# ports SCENE MODULE: the exported files, and the module's ports at its default parameters.
ports() {
    rendercli export "$files/$1" -o "$2" >>messages 2>&1
    find "$2" -mindepth 1 -maxdepth 1 -name '[!.]*' -printf 'export %p\n'
    (cd "$2" && iverilog -g2012 -s "$2" -o ../ports.vvp -c sources.txt)
    awk -v top="$2" '/\.scope/ { inside = index($0, "\"" top "\" \"" top "\"") }
        inside && /\.port_info/ { gsub(/[\/";]/, ""); print "port", top, $5, tolower($3), $4 }' ports.vvp
}

{
    flags
    keys
    reports
    capture_reports
    comparison_reports
    ports level.json rc_raycast
    ports ../v1.2/core/scene.json rc_raycast_core
    ports rom.json rc_trace
} | LC_ALL=C sort -u
