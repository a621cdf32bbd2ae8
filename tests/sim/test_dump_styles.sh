# shellcheck shell=bash disable=SC2016,SC2317 # the dollars are VCD's, and writers are called by name
# VCD as different simulators write it, and as it gets damaged.
# shellcheck source=tests/sim/dumps.sh
source "$ROOT/tests/sim/dumps.sh"

CONTROLS='$var wire 1 ! clk $end $var wire 1 " valid $end'

# Questa and ModelSim declare each bit of a net.
test_a_split_bus_is_joined() {
    local bit variables=$CONTROLS
    for bit in {7..0}; do variables+=" \$var wire 1 a$bit level [$bit] \$end"; done
    bit_by_bit() { for bit in {0..7}; do echo "$(($1 >> bit & 1))a$bit"; done; }
    ramp "$variables" bit_by_bit
    ramp_bench
    shows_ramp
    sed -i 's/$var wire 1 a3 level \[3\] $end//' ramp.vcd
    expect 3 rendercli sim bench.json
    said level

    in_halves() { bits_of "$1" | sed -E 's/(....)(....)/b\1 h\nb\2 l\n/'; }
    ramp "$CONTROLS"' $var wire 4 l level[3:0] $end $var wire 4 h level[7:4] $end' in_halves
    shows_ramp
}

test_the_order_of_a_split_bus_counts_only_where_it_is_the_declared_one() {
    local bit variables=$CONTROLS
    for bit in {0..7}; do variables+=" \$var wire 1 a$bit level [$bit] \$end"; done
    low_first() { for bit in {0..7}; do echo "$(($1 >> bit & 1))a$bit"; done; }
    high_first() { for bit in {0..7}; do echo "$(($1 >> (7 - bit) & 1))a$bit"; done; }
    ramp "$variables" low_first
    ramp_bench && shows_ramp
    sed -i '1i $version QuestaSim Version 2020.1 $end' ramp.vcd
    ramp_bench '' 'level[7:0]' && shows_ramp

    ramp "$variables" high_first
    ramp_bench '' 'level[0:7]' && shows_ramp
    sed -i '1i $version QuestaSim Version 2020.1 $end' ramp.vcd
    ramp_bench && shows_ramp
}

test_ranges_keep_their_indices() {
    ramp "$CONTROLS"' $var wire 8 # level [0:7] $end'
    ramp_bench '' '{level[0:3], level[4:7]}'
    shows_ramp
    ramp "$CONTROLS"' $var wire 8 # level [11:4] $end'
    ramp_bench '' 'level[11:4]'
    shows_ramp
    ramp "$CONTROLS"' $var wire 8 # level $end'
    ramp_bench '' 'level[7:0]'
    shows_ramp
    ramp "$CONTROLS"' $var wire 8 # lane[2] [7:0] $end $var wire 8 % lane[3] [7:0] $end'
    ramp_bench '' 'lane[2]'
    shows_ramp
}

test_aliases_and_escaped_names() {
    ramp "$RAMP_VARIABLES"' $scope module u $end $var wire 8 # \out.level [7:0] $end $upscope $end
        $scope begin lane(1) $end $var wire 8 # q[7:0] $end $upscope $end $var wire 8 # \a+b [7:0] $end'
    local name
    for name in '{level[7:4], u.out.level[3:0]}' 'lane[1].q' '\\a+b '; do
        ramp_bench '' "$name"
        shows_ramp
    done
}

test_scopes_are_found_as_people_name_them() {
    ramp
    sed -i 's/^$scope/$scope module TOP $end &/; s/^$upscope $end/& &/' ramp.vcd
    ramp_bench '' LEVEL
    shows_ramp
    shows_ramp --top TOP.tb
    shows_ramp --top /top/TB

    sed -i 's/^$enddefinitions/$scope module other $end $scope module tb $end $var wire 1 ! clk $end $upscope $end $upscope $end &/' ramp.vcd
    expect 3 rendercli sim bench.json
    said TOP.tb other.tb
}

test_the_nine_values_of_vhdl() {
    local digit
    weakly() { as_vector "$1" | tr 01 LH; }
    ramp_bench
    ramp '' weakly
    shows_ramp
    for digit in U X Z W - u z; do
        ramp
        sed -i "s/^b00100011 #/b0010${digit}011 #/" ramp.vcd
        expect 1 rendercli sim bench.json --json report.json
        equal 1 "$(jq '.frames[0].unknown' report.json)"
    done
}

test_short_values_are_extended() {
    shortly() { as_vector "$1" | sed 's/^b0*/B/'; }
    ramp '' shortly
    ramp_bench '"unknown": "zero"'
    shows_ramp
    sed -i 's/^B10 #/bx0 #/' ramp.vcd
    ramp_bench '' 'level[7]'
    expect 1 rendercli sim bench.json
}

test_reals_strings_and_wide_variables() {
    among_others() { printf 'r%d.5e-3 r\nsIDLE s\nb%s%070000d wide\n' "$1" "$(bits_of "$1")" 0; }
    ramp "$CONTROLS"' $var real 64 r gain $end $var string 0 s state $end $var wire 70008 wide line [70007:0] $end' among_others
    ramp_bench '' 'line[70007:70000]'
    shows_ramp
    ramp_bench '' 'gain[7:0]'
    expect 3 rendercli sim bench.json
    said gain real

    ramp "${RAMP_VARIABLES/wire 1 \"/string 0 \"}"
    sed -i 's/^1"$/strue "/; s/^0"$/sfalse "/' ramp.vcd
    ramp_bench
    shows_ramp
}

test_the_order_of_changes_at_one_time_does_not_matter() {
    ramp_bench
    ramp
    sed -i -z -E 's/(1"\nb[01]+ #\n)1!\n/1!\n\1/g' ramp.vcd
    shows_ramp
    # Some writers repeat a time for each delta cycle, and a glitch in them is no edge.
    ramp
    sed -i -z -E 's/(#[0-9]+\n)(1"\nb[01]+ #\n)1!\n/\1\2\11!\n0!\n\11!\n/g' ramp.vcd
    shows_ramp
}

test_saved_in_other_ways() {
    local edit
    ramp_bench
    for edit in 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/ /\t /g' 's/^#20$/$comment #5 1! $end\n&/' '1i $date today $end $version a $end' \
        's/^#30$/& $dumpall 1" $end/' 's/^#.*/&.0/' 's/^\([01]\)!$/b\1 !/' 's/!/a_very_long_code/' 's/^b/b0b/' 's/1ns/ 10 ps/' '$a\\n'; do
        ramp
        sed -i "$edit" ramp.vcd
        shows_ramp
    done
    ramp
    truncate -s -1 ramp.vcd
    shows_ramp
}

test_damage_is_refused_with_its_line() {
    local edit
    ramp_bench
    for edit in '20s/.*/VCD info: dumpfile opened/' '20s/.*/#3/' '20s/.*/b012 #/' '20s/.*/b111111111 #/' '20s/.*/r1.5 #/' \
        '20s/.*/$var wire 1 % late $end/' '20s/.*/\x00/' '20i Hello' '20i reset released' '20i running' '20s/.*/1?/'; do
        ramp
        sed -i "$edit" ramp.vcd
        expect 2 rendercli sim bench.json
        said_in_order ramp.vcd "line 20"
    done
    # The line after this one is also a code.
    ramp "$RAMP_VARIABLES"' $var wire 1 1! other $end'
    sed -i '24i begin' ramp.vcd
    expect 2 rendercli sim bench.json
    said "line 24"
    ramp
    echo '#50' >>ramp.vcd
    expect 2 rendercli sim bench.json
    said backwards
}

test_other_formats_are_named() {
    ramp_bench
    ramp
    gzip -k ramp.vcd
    expect 2 rendercli sim bench.json --dump ramp.vcd.gz
    said zcat
    shows_ramp --dump - < <(zcat ramp.vcd.gz)
    printf '\xfd7zXZ\0' >tb.vcd.xz
    expect 2 rendercli sim bench.json --dump tb.vcd.xz
    said xzcat
    printf 'GHDLwave\n' >tb.ghw
    expect 2 rendercli sim bench.json --dump tb.ghw
    said GHW --vcd
    printf '\1\2\3' >tb.wlf
    expect 2 rendercli sim bench.json --dump tb.wlf
    said wlf2vcd
    expect 2 rendercli sim bench.json --dump bench.json
    said VCD
}

test_limits() {
    ramp_bench
    ramp "$RAMP_VARIABLES $(printf '$scope module a $end %.0s' {1..256})"
    expect 2 rendercli sim bench.json
    said 256
    ramp "\$var wire 1 % $(printf %05000d 0) \$end"
    expect 2 rendercli sim bench.json
    said 4,096
    expect 2 rendercli sim bench.json --dump - < <(ramp_header && tr '\0' b </dev/zero)
    said "16 MiB"

    # The bench's signals are found among any number of others.
    ramp "$(seq -f '$var wire 1 %% net%.0f $end' 110000) $RAMP_VARIABLES"
    shows_ramp
}
