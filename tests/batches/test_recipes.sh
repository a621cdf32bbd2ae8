# shellcheck shell=bash source=tests/batches/slurm.sh
# The files of docs/recipes, run as they are.
source "$ROOT/tests/batches/slurm.sh"

RECIPES=$ROOT/docs/recipes
WALK=("$ROOT/scenes/maze.json" --size 160x120)

slow_slurm_array_gives_a_single_run() {
    rendercli "${WALK[@]}" -o whole
    start_slurm
    timeout 300 sbatch --wait --array=1-4 "$RECIPES/slurm.sh" render "${WALK[@]}" --resume -o 'the frames/' ||
        fail "$(tail ./*.log slurm/*.log)"
    equal '1/4 2/4 3/4 4/4' "$(cat rendercli-*.log | grep -o '[1-4]/4' | sort | paste -sd ' ')"
    diff -r whole 'the frames'
}

slow_gnu_parallel_gives_a_single_run() {
    local odd="it's {} {#} \$x ü"
    export PARALLEL_HOME=$PWD
    rendercli "${WALK[@]}" -o whole
    expect 0 "$RECIPES/parallel.sh" 7 render "${WALK[@]}" --resume -o "$odd"
    equal 7 "$(grep -c '^shard ./7' stderr)"
    diff -r whole "$odd"
    REPORTS=$odd expect 0 "$RECIPES/parallel.sh" 2 sim "$ROOT/tests/hdl/walk.json" --size 12x9
    equal '[3,2]' "$(jq -sc 'map(.frames | length)' "$odd"/shard-[12].json)"
    expect 2 "$RECIPES/parallel.sh" 2 render missing.json -o out
}
