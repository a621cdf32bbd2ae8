# shellcheck shell=bash
# A design is damaged in known ways, and sim has to name the damage.

# design BITS FAULT [OTHER_KEYS]: writes bench.json, of three frames.
design() {
    cp "$ROOT/tests/sim/damaged.sv" .
    cat >bench.json <<END
{"top": "damaged", "sources": ["damaged.sv"], "reset": {"port": "rst"}, "frames": 3, ${3:+$3,}
 "parameters": {"BITS": $1, "FAULT": "$2"},
 "video": {"red": "red", "green": "green", "blue": "blue", "enable": "enable", "size": [32, 24]}}
END
}

# reports COUNT TEXT: report.json, without its white space, holds the text so often.
reports() {
    equal "$1 of $2" "$(tr -d ' \t\n' <report.json | { grep -oF -- "$2" || true; } | wc -l) of $2"
}

# names_each_fault BITS [FLAG...]. Under sim, nothing shows that the very first frame is late.
names_each_fault() {
    local bits=$1 fault frames cause sentence
    design "$bits" none
    expect 0 rendercli sim bench.json -o golden "${@:2}"
    while IFS='|' read -r fault frames cause sentence; do
        design "$bits" "$fault"
        expect 1 rendercli sim bench.json -o "$fault" --golden golden --json report.json "${@:2}"
        said "$sentence"
        reports "$frames" "\"cause\":{\"kind\":$cause}"
        reports 3 '"cycle":'
        expect 1 rendercli diff golden "$fault" --json report.json
        reports 3 "\"cause\":{\"kind\":$cause}"
    done <<END
pipeline|3|"shift","dx":1,"dy":0|moved right by 1 pixel, as when a pipeline delay makes colour lag
ahead|3|"shift","dx":-2,"dy":0|moved left by 2 pixels
lower|3|"shift","dx":0,"dy":1|moved down by 1 line
mirror|3|"flip","axes":"x"|flipped left to right
upside-down|3|"flip","axes":"y"|flipped top to bottom
swap|3|"channel-swap","order":"bgr"|red and blue are swapped
rotate|3|"channel-swap","order":"gbr"|red shows green, green shows blue and blue shows red
reverse|3|"bit-order","channels":["green"],"bits":[$bits]|the bit order of $bits-bit green is reversed
reverse-bus|3|"bit-order","channels":["red","green","blue"],"bits":[$bits,$bits,$bits],"order":"bgr"|as one bus
stuck-low|3|"stuck-bit","channels":["red"],"bits":[$bits],"bit":1,"value":0|bit 1 of $bits-bit red is stuck at 0
stuck-high|3|"stuck-bit","channels":["blue"],"bits":[$bits],"bit":0,"value":1|bit 0 of $bits-bit blue is stuck at 1
early|3|"frame-offset","offset":1|1 frame early
late|2|"frame-offset","offset":-1|1 frame late
round|3|"rounding","channels":["blue"],"bits":[$bits],"tolerance":$((255 / (2 ** bits - 1))),"max_pixels":0|rounding, by one step of $bits-bit blue
noise|3|"none"|none found
block|3|"none"|the differences lie from (8, 8) to (15, 11)
END
    reports 3 '"box":{"x":8,"y":8,"width":8,"height":4}'
}

test_faults_are_named_at_2_bits() {
    names_each_fault 2
}

test_faults_are_named_at_8_bits() {
    names_each_fault 8
}

slow_faults_are_named_under_verilator() {
    names_each_fault 2 --simulator verilator
}

test_a_bit_is_numbered_by_the_pins() {
    design 10 none
    expect 0 rendercli sim bench.json -o golden
    sed -i "s/BITS'(2)/BITS'(16)/" damaged.sv && sed -i s/none/stuck-low/ bench.json
    expect 1 rendercli sim bench.json -o out --golden golden
    said 'bit 4 of 10-bit red is stuck at 0'
}

test_a_wrong_last_frame_of_a_still_picture_is_not_early() {
    design 2 none && expect 0 rendercli sim bench.json -o golden
    design 2 noise && expect 0 rendercli sim bench.json -o out
    cp golden/frame_000{0,1}.png && cp golden/frame_000{0,2}.png && cp golden/frame_000[01].png out
    expect 1 rendercli diff golden out --json report.json
    reports 1 '"cause":{"kind":"none"}'
}

test_unknown_pixels_are_a_cause_and_get_a_mask() {
    local bits
    for bits in 2 8; do
        design "$bits" none
        expect 0 rendercli sim bench.json -o golden
        design "$bits" unknown
        expect 1 rendercli sim bench.json -o out --golden golden --json report.json
        reports 3 '"pixels":32,"unknown":32'
        reports 3 '"cause":{"kind":"unknown-pixels"}'
    done
    # The same block in white on black is what the mask should be.
    sed -i "s/'x : {r, g, b}/'1 : '0/" damaged.sv
    expect 0 rendercli sim bench.json -o wanted
    expect 0 rendercli diff wanted/frame_0001.png out/frame_0001.unknown.png
    expect 1 rendercli diff golden out
    said 'mismatch in 3 of 3 frames'
    design 8 none
    expect 0 rendercli sim bench.json -o out --golden golden
    equal "$(ls golden)" "$(ls out)"
}
