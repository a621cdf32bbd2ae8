# shellcheck shell=bash disable=SC2154 # bench.sh sets `samples`
# Keeps the samples and prints their medians.

# record SECTION WORK UNIT OURS [PEER THEIRS [REACH [AIM]]]: REACH and AIM are the row's targets; see print_table.
record() {
    [[ $4 =~ ^[0-9] && ${6-0} =~ ^[0-9] ]] || die "$2: a measurement failed"
    printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "$1" "$2" "$3" "$4" "${5-}" "${6-}" "${7-}" "${8-}" >>"$samples"
}

print_line() {
    local own
    own=$(awk -F '\t' -v section="$1" -v work="$2" '$1 == section && $2 == work' samples)
    awk -F '\t' -v ours="$(cut -f 4 <<<"$own" | median)" -v theirs="$(cut -f 6 <<<"$own" | median)" '
        function figure(value) { return sprintf(value < 1 ? "%.3f" : value < 100 ? "%.2f" : "%.0f", value) " " $3 }
        NR == 1 {
            line = sprintf("  %-32s %10s", $2, figure(ours))
            if ($5 != "")
                line = line sprintf("  %-26s %10s %7.2f %5s %3s%s", $5, figure(theirs), theirs / ours, $7, $8,
                                    theirs / ours < $7 + 0 ? "  short" : "")
            sub(/ +$/, "", line)
            print line
        }' <<<"$own"
}

print_section() {
    local work
    grep -q "^$1"$'\t' samples || return 0
    echo "$2"
    awk -F '\t' -v section="$1" '$1 == section && !seen[$2]++ { print $2 }' samples |
        while read -r work; do print_line "$1" "$work"; done
}

print_table() {
    printf '\n  %-32s %10s  %-26s %10s %7s %5s %3s\n' work ours peer theirs ratio reach aim
    print_section target "Targets"
    print_section general "Other scenes and sizes"
    print_section scale "Scaling"
    print_section watch "No target"
    printf '\n%s\n%s\n' "The ratio is theirs over ours, so above 1 we lead. reach is the least ratio that the project holds itself to," \
        "and a row below it is marked short. aim is the goal after that."
}

# figures_of FILE WORK: our figure in each round, in rising order.
figures_of() {
    awk -F '\t' -v work="$2" '$2 == work { print $4 }' "$1" | sort -g
}

print_changes() {
    local work unit
    printf '\n  %-32s %13s %13s %7s %7s\n' work ours baseline gain noise
    cut -f 2,3 samples | awk '!seen[$0]++' | while IFS=$'\t' read -r work unit; do
        [[ -n $(figures_of baseline-samples "$work") ]] || continue
        paste <(figures_of samples "$work") <(figures_of baseline-samples "$work") | awk -v work="$work" -v unit="$unit" '
            { ours[NR] = $1; theirs[NR] = $2 }
            END {
                middle = int(NR / 2) + 1
                gain = unit == "kHz" ? ours[middle] / theirs[middle] : theirs[middle] / ours[middle]
                is_worse = unit == "kHz" ? ours[NR] < theirs[1] : ours[1] > theirs[NR]
                printf "  %-32s %9.3f %-3s %9.3f %-3s %7.2f %6.0f%%%s\n", work, ours[middle], unit, theirs[middle], unit, gain,
                    100 * (theirs[NR] - theirs[1]) / theirs[middle], (is_worse && NR > 2 ? "  worse" : "")
            }'
    done
    printf '\n%s\n%s\n' "A gain above 1 is better than the baseline. The noise is the range of the baseline's rounds." \
        "A row is marked worse if each of three or more rounds is worse than all of the baseline's."
}
