# shellcheck shell=bash disable=SC2154 # campaign.sh sets `design`, `timed` and `convert`
# The plain verdicts that rendercli's must equal. Each function works on the current folder, prints why it fails, and
# never runs rendercli.

declare -A PINS=([bars]='-DSYNCS' [tiles]='-DSYNCS -DENABLE -DERROR' [ramp]='-DENABLE')
declare -A RASTER=(
    [bars]='largest=255 width=8 height=6 has_syncs=1 h_total=17 h_sync=3 h_back=4 v_total=12 v_sync=2 v_back=3 active=0'
    [tiles]='largest=255 width=10 height=5 has_syncs=1 has_enable=1
             h_total=18 h_sync=2 h_back=3 v_total=10 v_sync=1 v_back=2 active=1'
    [ramp]='largest=65535 width=7 height=4 has_enable=1 h_total=11 v_total=6')

# Leaves the frames in ./simulated.
# shellcheck disable=SC2086 # the tables hold lists of words
plain_simulation() {
    rm -rf simulated
    mkdir simulated
    iverilog -g2012 -DTOP="$design" ${PINS[$design]} -o plain.vvp "$MUTATION/testbench.sv" "$design.sv" raster.sv \
        2>plain.log || { echo "does not compile" && return 1; }
    vvp -n plain.vvp >plain.log 2>&1 || true
    awk -f "$MUTATION/check.awk" folder=simulated frames=3 timed="$timed" ${RASTER[$design]} plain.log
}

# The frames in ./simulated are those in ./golden, by number.
plain_comparison() {
    local file number
    rm -rf approved
    mkdir approved
    for file in golden/frame_*.png; do
        number=${file//[^0-9]/}
        [[ ! -e approved/$((10#0$number)) ]] || { echo "two goldens of one frame" && return 1; }
        "$convert" decode <"$file" >approved/$((10#0$number)) || { echo "$file is damaged" && return 1; }
    done
    diff -rq approved simulated
}

plain_verdict() {
    plain_simulation && plain_comparison
}

plain_animation_verdict() {
    "$convert" decode <golden.apng >approved.ppm || { echo "golden.apng is damaged" && return 1; }
    cat simulated/* | cmp approved.ppm -
}

# origin ARGUMENT...: what a report comes from: the command, and the content of the suite and the design.
origin() {
    echo "$* $(cat suite.json bench.json ./*.sv ./*.vh ./*.hex | cksum)"
}

# plain_merge_verdict SHARDS ARGUMENT...: ./reports has one whole report from each shard of that command on these files.
plain_merge_verdict() {
    local shard report
    for ((shard = 1; shard <= $1; shard++)); do origin "${@:2}" --shard "$shard/$1"; done >wanted
    sort reports/*/origin | cmp -s wanted - || { echo "not the shards of one run" && return 1; }
    for report in reports/*/report.json; do
        jq -e .version "$report" >/dev/null 2>&1 || { echo "$report is damaged" && return 1; }
    done
    plain_verdict
}
