# shellcheck shell=bash
# Seeded cards with any timing, whose pins are shuffled and inverted across two ports.
# shellcheck source=tests/sim/lib.sh
source "$ROOT/tests/sim/lib.sh"

# roll VARIABLE LOW HIGH. Bash's own $RANDOM differs between its versions.
roll() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    printf -v "$1" %d $(($2 + (state >> 12) % ($3 - $2 + 1)))
}

# Sets `pin` to the expression that recovers each of the card's 27 outputs, and writes the module `shuffled`.
# Its ports take 27 bits, or 43 if $1 is 16, which is too many to be sent as they are.
shuffle_pins() {
    local order=({0..26}) i j flip place assigns=
    for i in {26..1}; do
        roll j 0 "$i"
        place=${order[i]} order[i]=${order[j]} order[j]=$place
    done
    for i in {0..26}; do
        roll flip 0 1
        ((order[i] < 14)) && place="up[$((order[i] + 2))]" || place="down[$((order[i] - 14))]"
        pin[i]=$place
        ((flip == 0)) || pin[i]="~$place"
        assigns+="assign $place = plain[$i] ^ 1'b$flip; "
    done
    echo "module shuffled (input clk, rst, output [2:15] up, output [$((12 + $1)):0] down); wire [26:0] plain;
          card #($2) card (.clk, .rst, .tint(8'd0), .wide(72'd0), .rgb(plain[23:0]), .hs(plain[24]),
                           .vs(plain[25]), .blank(plain[26]));
          $assigns endmodule" >shuffled.sv
}

channel() {
    local i text=
    for i in {7..0}; do text+=", ${pin[$1 + i]}"; done
    echo "{${text#, }}"
}

# random_card SEED SIMULATOR
random_card() {
    local state=$(($1 * 7919)) pin=() hf hs hb vf vs vb positive clocks repeats delay phase framing
    roll hf 0 5 && roll hs 1 7 && roll hb 0 5 && roll vf 0 3 && roll vs 1 3 && roll vb 1 4
    roll positive 0 1 && roll clocks 1 4 && roll repeats 1 2 && roll delay -2 2 && roll phase 0 $((clocks - 1))
    shuffle_pins $(($1 % 4 ? 0 : 16)) "8, $hf, $hs, $hb, 6, $vf, $vs, $vb, $positive, $clocks, $repeats, $delay"
    framing="\"hsync\": \"${pin[24]}\", \"back_porch\": [$hb, $vb]"
    (($1 % 3)) || framing="\"enable\": \"~${pin[26]}\""
    cp "$ROOT/tests/sim/card.sv" .
    cat >bench.json <<END
{"top": "shuffled", "sources": ["card.sv", "shuffled.sv"], "reset": {"port": "rst"}, "frames": 2,
 "video": {"red": "$(channel 16)", "green": "$(channel 8)", "blue": "$(channel 0)", "vsync": "${pin[25]}",
           $framing, "size": [8, 6], "color_delay": $delay, "clocks_per_pixel": $clocks,
           "sample_phase": $phase, "lines_per_pixel": $repeats}}
END
    shows "$((1 + 16 * phase)) $((2 + 16 * phase))" --simulator "$2"
    said "$(((8 + hf + hs + hb) * clocks))x$((6 * repeats + vf + vs + vb));"
}

test_random_cards_under_icarus() {
    local seed
    for seed in {1..24}; do random_card "$seed" icarus; done
}

slow_random_cards_under_verilator() {
    local seed
    for seed in {41..44}; do random_card "$seed" verilator; done
}

test_slices_constants_and_negations() {
    local red
    for red in "{5'b0, rgb[19:17]}" "~{5'b11111, ~rgb[19:17]}" "{5'b0, !(!rgb[19]), rgb[18:17], 2'b11}" \
        "{4'b0, !(~rgb[24:17]), rgb[19:17]}"; do
        bench "$SYNCS"
        sed -i "s/\"rgb\[24:17\]\"/\"$red\"/" bench.json
        shows "1 2"
    done
}
