#!/usr/bin/env bash
# A rendercli command as N shards under GNU parallel, which runs one on each CPU:
#   parallel.sh 16 render scene.json --resume -o out/
#   REPORTS=reports parallel.sh 16 test suite.json
# For other machines, which need bash, rendercli and this folder:
#   PARALLEL='--sshloginfile hosts.txt' parallel.sh 16 render scene.json --resume -o out/
set -euo pipefail

if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS COMMAND ARGUMENT..." >&2
    exit 2
fi
count=$1
# The words travel in the environment, where parallel does not take a {} in a file's name for its own.
RENDERCLI_WORDS=$(printf '%q ' "${@:2}")
export RENDERCLI_WORDS REPORTS=${REPORTS:-} PARALLEL_SHELL=bash
# shellcheck disable=SC2016 # each job's shell expands these
seq "$count" | parallel --workdir . --env RENDERCLI_WORDS --env REPORTS \
    'eval "set -- $RENDERCLI_WORDS";' \
    'rendercli "$@" --jobs 1 ${REPORTS:+--json "$REPORTS/shard-"{}.json}' "--shard {}/$count"
