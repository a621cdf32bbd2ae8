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
