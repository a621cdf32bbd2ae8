# shellcheck shell=bash
# What every shell test has. It starts in an empty folder, with rendercli on the PATH and the checkout in $ROOT.
set -Eeuo pipefail
trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

fail() {
    echo "$*" >&2
    exit 1
}

# expect STATUS COMMAND...: runs it, leaving its output in ./stdout and ./stderr.
expect() {
    local wanted=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    ((status == wanted)) || fail "exit $status, not $wanted: $*"$'\n'"$(head -c 2000 stderr)"
}

# said TEXT...: the last expect printed each of these.
said() {
    local text
    for text; do
        grep -qaF -- "$text" stdout stderr || fail "did not say \"$text\":"$'\n'"$(head -c 2000 stderr stdout)"
    done
}

# said_in_order FACT...: one line has them all, in this order.
said_in_order() {
    local line pattern='*'
    pattern+=$(printf '%q*' "$@")
    while IFS= read -r line; do
        # shellcheck disable=SC2053 # it is a pattern
        [[ $line != $pattern ]] || return 0
    done < <(cat stdout stderr)
    fail "no line says $*:"$'\n'"$(head -c 2000 stderr stdout)"
}

# equal EXPECTED ACTUAL
equal() {
    [[ $1 == "$2" ]] || fail "expected \"$1\", found \"$2\""
}
