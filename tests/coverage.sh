#!/usr/bin/env bash
# coverage.sh BUILD_DIR: prints the line coverage of core/, and fails if it is under 90%. A line that is compiled
# several times, for each CPU level or from a header, counts once. BUILD_DIR/missed.txt lists those that never ran.
set -euo pipefail

find "$1/core" -name '*.gcno' -exec gcov --stdout {} + | awk -F: -v missed="$1/missed.txt" '
    $3 == "Source" && $2 == 0 { file = $4; sub(/^\.\//, "", file) }
    file ~ /^core\// && $1 ~ /^ *([0-9]+\*?|#####)$/ { ran[file ":" $2 + 0] += $1 !~ /#/ }
    END {
        for (line in ran) {
            split(line, names, "/")
            lines[names[2]]++
            covered[names[2]] += ran[line] > 0
            if (!ran[line]) print line | "sort -t: -k1,1 -k2n >" missed
        }
        for (folder in lines) {
            printf "core/%-8s %5.1f%% of %d lines\n", folder, 100 * covered[folder] / lines[folder], lines[folder] | "sort"
            all += lines[folder]
            all_covered += covered[folder]
        }
        close("sort")
        printf "core          %5.1f%% of %d lines\n", 100 * all_covered / all, all
        exit all_covered < 0.9 * all
    }'
