# shellcheck shell=bash source=tests/batches/slurm.sh
# The files of docs/recipes, run as they are.
source "$ROOT/tests/batches/slurm.sh"

RECIPES=$ROOT/docs/recipes
WALK=("$ROOT/scenes/maze.json" --size 160x120)

# task ID FIRST LAST [TASKS]: runs the recipe as Slurm runs one task of an array.
task() {
    SLURM_ARRAY_TASK_ID=$1 SLURM_ARRAY_TASK_MIN=$2 SLURM_ARRAY_TASK_MAX=$3 SLURM_ARRAY_TASK_COUNT=${4:-$(($3 - $2 + 1))} \
        REPORTS=reports "$RECIPES/slurm.sh" diff frames frames
}

test_a_slurm_task_that_is_submitted_again_runs_its_own_shard() {
    rendercli "$ROOT/scenes/maze.json" --size 16x12 --frames 0-7 -o frames
    local first id
    for first in 0 1; do
        rm -rf reports
        for ((id = first; id < first + 4; id++)); do
            expect 0 task "$id" "$first" $((first + 3))
        done
        expect 0 rendercli merge reports/*.json
        rm reports/shard-3.json
        for id in 1 3; do
            expect 2 task "$id" "$id" "$id"
            said SHARDS
        done
        expect 2 task 2 2 3
        expect 2 task 1 1 3 2
        SHARDS=4 expect 2 task 5 5 5
        SHARDS=4 expect 0 task 3 3 3
        expect 0 rendercli merge reports/*.json --json whole.json
        equal 8 "$(jq .counts.frames_made whole.json)"
    done
}

slow_slurm_array_gives_a_single_run() {
    rendercli "${WALK[@]}" -o whole
    start_slurm
    timeout 300 sbatch --wait --array=1-4 "$RECIPES/slurm.sh" render "${WALK[@]}" --resume -o 'the frames/' ||
        fail "$(tail ./*.log slurm/*.log)"
    equal '1/4 2/4 3/4 4/4' "$(cat rendercli-*.log | grep -o '[1-4]/4' | sort | paste -sd ' ')"
    diff -r whole 'the frames'
    rm 'the frames'/frame_0002.png
    SHARDS=4 timeout 300 sbatch --wait --array=3 "$RECIPES/slurm.sh" render "${WALK[@]}" --resume -o 'the frames/'
    equal 2 "$(cat rendercli-*.log | grep -c 3/4)"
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

# step JOB NAME: runs that step of the workflow as a runner does.
step() {
    bash -e -c "$(yq -r --arg name "$2" ".jobs.$1.steps[] | select(.name == \$name) | .run" "$RECIPES/github.yml")"
}

# matrix_gives STATUS: the shards, then the merge, against a single run.
matrix_gives() {
    local shards shard worst=0
    mapfile -t shards < <(yq '.jobs.shard.strategy.matrix.shard[]' "$RECIPES/github.yml")
    for shard in "${shards[@]}"; do
        SHARD=$shard SHARDS=${#shards[@]} step shard Test || worst=$?
    done
    equal "$1" $worst
    expect "$1" step report Merge
    expect "$1" rendercli test suite.json --junit whole.xml
    equal "$(grep -o '<testcase [^>]*name="[^"]*"\|<failure' whole.xml)" \
        "$(grep -o '<testcase [^>]*name="[^"]*"\|<failure' report.xml)"
    grep -q '<testcase' report.xml
    grep -q walk report.html
}

slow_github_matrix_gives_a_single_run() {
    mkdir rendercli
    ln -s "$BUILD" rendercli/build
    echo '{"cases": [{"name": "walk", "scene": "'"$ROOT"'/tests/hdl/walk.json", "size": [12, 9],
        "run": ["render", "sim"]}]}' >suite.json
    rendercli test suite.json --update
    matrix_gives 0
    cp golden/walk/frame_000{0,2}.png
    matrix_gives 1
    rm reports/shard-2.json
    step report Merge && fail 'a lost shard went unnoticed'
    REPORTS=by-parallel expect 1 env PARALLEL_HOME="$PWD" "$RECIPES/parallel.sh" 3 test suite.json
    expect 1 rendercli merge by-parallel/*.json
    said frame_0002.png
}
