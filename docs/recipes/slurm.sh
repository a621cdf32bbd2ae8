#!/usr/bin/env bash
# One shard of a rendercli command for each task of a Slurm array:
#   sbatch --array=1-16 slurm.sh render scene.json --resume -o out/
#   REPORTS=reports sbatch --array=1-16 slurm.sh test suite.json
# Every node needs rendercli on its PATH, and the folder that the job is submitted from.
#SBATCH --job-name=rendercli
#SBATCH --output=rendercli-%A-%a.log
#SBATCH --requeue
set -euo pipefail

count=${SLURM_ARRAY_TASK_COUNT:?submit this with sbatch --array=1-N}
if ((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN + 1 != count)); then
    echo "the array has gaps; give one range, such as --array=1-$count" >&2
    exit 2
fi
shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))
exec rendercli "$@" --shard "$shard/$count" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    ${REPORTS:+--json "$REPORTS/shard-$shard.json"}
