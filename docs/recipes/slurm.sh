#!/usr/bin/env bash
# One shard of a rendercli command for each task of a Slurm array:
#   sbatch --array=1-16 slurm.sh render scene.json --resume -o out/
#   REPORTS=reports sbatch --array=1-16 slurm.sh test suite.json
# To run some tasks again, say how many shards the whole run has:
#   SHARDS=16 REPORTS=reports sbatch --array=3,7 slurm.sh test suite.json
# Every node needs rendercli on its PATH, and the folder that the job is submitted from.
#SBATCH --job-name=rendercli
#SBATCH --output=rendercli-%A-%a.log
#SBATCH --requeue
set -euo pipefail

refuse() {
    echo "$1" >&2
    exit 2
}

tasks=${SLURM_ARRAY_TASK_COUNT:?submit this with sbatch --array=1-N}
first=$SLURM_ARRAY_TASK_MIN last=$SLURM_ARRAY_TASK_MAX
# Only an array from 0 or 1 with no gaps is a whole run. One task alone may well be the first of many.
if [[ -z ${SHARDS:-} ]] && ((first > 1 || last - first + 1 != tasks || tasks == 1)); then
    refuse "cannot tell how many shards the whole run has; submit --array=1-N, or set SHARDS=N"
fi
count=${SHARDS:-$tasks}
[[ $count =~ ^[1-9][0-9]*$ ]] || refuse "SHARDS=$count: expected the number of shards"
((first > 0 ? last <= count : last < count)) || refuse "task $last is past the last of $count shards"
# Task N is shard N however it is submitted, so an array from 0 has task 0 for its last shard.
shard=$((SLURM_ARRAY_TASK_ID > 0 ? SLURM_ARRAY_TASK_ID : count))
exec rendercli "$@" --shard "$shard/$count" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    ${REPORTS:+--json "$REPORTS/shard-$shard.json"}
