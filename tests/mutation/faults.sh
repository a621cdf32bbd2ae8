# shellcheck shell=bash disable=SC2034,SC2154 # it shares the trial's variables with campaign.sh
# The changes that a trial can plant. Each plant_FAMILY takes the kind of change, and ends by calling `judge`.

# mutate KIND FILE...: faults of one clock come anywhere in the run, and often at the very ends of its parts.
mutate() {
    local last_pixel end at span
    read -r last_pixel end <clocks
    draw $((end + 40))
    choose "$drawn" "$drawn" "$drawn" $((last_pixel + drawn % (end - last_pixel)))
    [[ $1 != complaint ]] || choose "$chosen" "$chosen" "$chosen" 3 9 10 $((last_pixel + 1)) $((end - 1)) "$end" $((end + 1))
    at=$chosen
    choose 1 1 2 5 18
    span=$chosen
    draw 1000000
    awk -v kind="$1" -v pick="$drawn" -v at="$at" -v span="$span" -f "$MUTATION/mutate.awk" "${@:2}"
}

# Puts into $run one of the commands that compare a bench with its goldens.
choose_command() {
    choose "sim bench.json --golden golden" "sim bench.json --golden golden -o out/" "test suite.json"
    read -ra run <<<"$chosen"
}

# An edit that leaves a file's date, and often its size, gets past any cache that does not read the file.
keep_dates() {
    local file
    for file in *.sv *.vh *.hex golden/*; do touch -c -r "$top/$design/raster.sv" "$file"; done
}

plant_rtl() {
    start_with bars bars tiles tiles ramp
    choose_command
    mutate "$1" "$design.sv" raster.sv
    judge plain_verdict "${run[@]}"
}

# between_runs EDIT...: the bench passes, is edited, and runs again.
between_runs() {
    keep_dates
    passes_first "${run[@]}"
    "$@"
    keep_dates
    judge plain_verdict "${run[@]}"
}

plant_include() {
    start_with bars tiles ramp
    choose_command
    between_runs mutate "$1" "$design.vh"
}

# The design shows only the first six of the palette's eight words.
edit_memory() {
    draw 8
    case $1 in
    word) sed -i "$((drawn + 1))s/.$/1/" palette.hex ;;
    unknown) sed -i "$((drawn + 1))s/^./x/" palette.hex ;;
    shorten) sed -i "$((drawn + 1)),\$d" palette.hex ;;
    lengthen) echo 123 >>palette.hex ;;
    remark) sed -i "$((drawn + 1))s|$| // 123|" palette.hex ;;
    delete) rm palette.hex ;;
    esac
}

plant_memory() {
    start_with tiles
    choose_command
    between_runs edit_memory "$1"
}

# The bench leaves out raster.sv, which Verilator finds beside the top module.
plant_verilator() {
    if [[ $1 == memory ]]; then start_with tiles; else start_with bars; fi
    jq '.sources -= ["raster.sv"]' timed.json >bench.json
    timed=1 run=(sim bench.json --golden golden --simulator verilator)
    case $1 in
    submodule) between_runs sed -i "s/frame + 1/frame + $((trial + 1))'d1 + $((trial % 2))/" raster.sv ;;
    include) between_runs mutate constant bars.vh ;;
    assertion | complaint) between_runs mutate "$1" bars.sv ;;
    memory) choose word word lengthen && between_runs edit_memory "$chosen" ;;
    esac
}

# change_value FILE FRAME BITS: flips one of the low BITS bits of one channel of one pixel.
change_value() {
    local lines pixel channel values
    mapfile -t lines < <("$convert" decode <"$1")
    read -ra values <<<"${lines[0]}"
    draw $((values[1] * values[2]))
    pixel=$(($2 * (values[1] * values[2] + 1) + 1 + drawn))
    read -ra values <<<"${lines[pixel]}"
    draw 3
    channel=$drawn
    draw "$3"
    values[channel]=$((values[channel] ^ 1 << drawn))
    lines[pixel]=${values[*]}
    printf '%s\n' "${lines[@]}" | "$convert" encode 0 >"$1"
}

truncate_somewhere() {
    draw "$(stat -c %s "$1")"
    truncate -s "$drawn" "$1"
}

edit_golden() {
    local frame file other
    draw 3
    frame=$drawn file=golden/frame_000$drawn.png other=golden/frame_000$(((drawn + 1) % 3)).png
    case $1 in
    pixel) change_value "$file" 0 8 ;;
    low-byte) change_value "$file" 0 7 ;;
    delete) rm "$file" ;;
    add) choose frame_0003.png frame_0100.png "frame_0000$frame.png" notes.txt && cp "$file" "golden/$chosen" ;;
    swap) mv "$file" swapped && mv "$other" "$file" && mv swapped "$other" ;;
    truncate) truncate_somewhere "$file" ;;
    recompress) "$convert" encode 9 <"simulated/$frame" >"$file" ;;
    rename) choose "0000$frame" "00000$frame" 0004 && mv "$file" "golden/frame_$chosen.png" ;;
    esac
}

plant_golden() {
    if [[ $1 == low-byte ]]; then start_with ramp; else start_with bars tiles ramp; fi
    choose_command
    if ((trial % 3 == 1)); then
        cp -r golden out
        run=(diff golden out)
    fi
    between_runs edit_golden "$1"
}

plant_apng() {
    start_with bars tiles ramp
    cat simulated/* | "$convert" encode 0 | tee golden.apng >out.apng
    passes_first diff golden.apng out.apng
    case $1 in
    later-frame) choose 1 2 && change_value golden.apng "$chosen" 7 ;;
    frames)
        choose "0" "0 1" "0 2 1" "0 1 1" "0 1 2 2" "0 1 2" "0 1 2"
        (cd simulated && xargs cat <<<"$chosen") | "$convert" encode 9 >golden.apng
        ;;
    truncate) truncate_somewhere golden.apng ;;
    esac
    judge plain_animation_verdict diff golden.apng out.apng
}

# run_shard I ARGUMENT...: puts its report, and a note of its origin, in $reports/I.
run_shard() {
    mkdir -p "$reports/$1"
    origin "${@:2}" --shard "$1/$shards" >"$reports/$1/origin"
    rendercli "${@:2}" --shard "$1/$shards" --json "$reports/$1/report.json" 2>shard.log || (($? <= 3))
}

# run_shards_but I
run_shards_but() {
    local shard
    for ((shard = 1; shard <= shards; shard++)); do
        ((shard == $1)) || run_shard "$shard" "${run[@]}"
    done
}

# spoil_frame N: the design gets one frame wrong.
spoil_frame() {
    sed -i "s/assign green = \(.*\);/assign green = (\1) ^ (frame == $1 + 1);/" "$design.sv"
}

# Of three shards of three frames, shard I has frame I - 1. Most faults here hide the one report that would fail.
plant_report() {
    local reports=$PWD/reports shards=3 odd
    start_with bars tiles
    choose 1 2 3
    odd=$chosen
    case $1 in
    other-frames) run=(sim bench.json --golden golden) ;;
    other-suite | other-cases | update) run=(test suite.json) ;;
    *) choose_command ;;
    esac
    case $1 in
    rerun | reformat) ;;
    stale | other-suite) run_shard "$odd" "${run[@]}" ;;&
    other-suite) mkdir other && cp -a ./*.* cases golden other/ ;;&
    *) spoil_frame $((odd - 1)) ;;
    esac
    if [[ $1 == other-cases ]]; then
        jq '.cases += [{name: "b", bench: "bench.json", frames: (0, 1, 2 | select(. != '$((odd - 1))'))}][:1]' suite.json >edited
        mv edited suite.json
        mkdir cases/b
        cp "golden/frame_000$(jq '.cases[1].frames' suite.json).png" cases/b/
        run+=(a)
    fi
    run_shards_but "$odd"
    case $1 in
    none) run_shard "$odd" "${run[@]}" ;;
    drop | stale) ;;
    duplicate) cp -r "reports/$((odd % 3 + 1))" "reports/$odd" ;;
    truncate) run_shard "$odd" "${run[@]}" && truncate_somewhere "reports/$odd/report.json" ;;
    other-suite) (cd other && run_shard "$odd" "${run[@]}") ;;
    other-frames) run_shard "$odd" "${run[@]}" --frames $((odd == 1 ? 1 : 0)) ;;
    other-cases) run_shard "$odd" test suite.json b ;;
    tolerance) run_shard "$odd" "${run[@]}" --tolerance 255 ;;
    update) mkdir other && cp -rL ./*.* cases other/ && (cd other && run_shard "$odd" "${run[@]}" --update) ;;
    rerun) run_shard "$odd" "${run[@]}" && run_shards_but 1 && mv reports/1 reports/4 ;;
    reformat) run_shard "$odd" "${run[@]}" && jq -cS . reports/1/report.json >edited && mv edited reports/1/report.json ;;
    esac
    judge "plain_merge_verdict $shards ${run[*]}" merge reports/*/report.json
}
