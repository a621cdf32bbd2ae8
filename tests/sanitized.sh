#!/usr/bin/env bash
# sanitized.sh BUILD_DIR ...: run.sh, for a build with a sanitizer.
set -euo pipefail

# With much entropy in the addresses, programs land where the sanitizers keep their own memory.
# Some containers forbid turning it off.
fixed=(setarch -R)
"${fixed[@]}" true 2>/dev/null || fixed=()

if [[ $("${fixed[@]}" "$1/rendercli" --version 2>&1) == *"LeakSanitizer has encountered a fatal error"* ]]; then
    echo "LeakSanitizer needs ptrace, which is forbidden here: leaks go unchecked" >&2
    export ASAN_OPTIONS=detect_leaks=0
fi
exec "${fixed[@]}" "$(dirname "$0")/run.sh" "$@"
