# shellcheck shell=bash
# Keeps the samples and prints their medians.

# record SECTION WORK UNIT OURS [PEER THEIRS [REACH [AIM]]]
record() {
    [[ $4 =~ ^[0-9] && ${6-0} =~ ^[0-9] ]] || die "$2: a measurement failed"
    printf '%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "$1" "$2" "$3" "$4" "${5-}" "${6-}" "${7-}" "${8-}" >>samples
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
}
