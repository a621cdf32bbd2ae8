# shellcheck shell=bash
# Other builds of the program, and what each must draw. They are kept in $BUILD/everywhere.

# build NAME [MAKE_ARGUMENT...]: leaves the build's folder in $built.
build() {
    built=$BUILD/everywhere/$1
    make -s -C "$ROOT" BUILD="$built" "${@:2}" "$built/rendercli" >make.log 2>&1 || fail "$(tail -n 30 make.log)"
}

# levels_of COMMAND...: the values of --cpu that it accepts on this processor.
levels_of() {
    local level
    for level in scalar neon avx2 avx512; do
        if "$@" check "$ROOT/scenes/cube.json" --cpu $level >/dev/null 2>&1; then echo $level; fi
    done
}

# passes_goldens COMMAND...: every case that needs no simulator. Flags may follow the program.
passes_goldens() {
    local cases
    mapfile -t cases < <(jq -r '.cases[] | select(.run == null) | .name' "$ROOT/golden/suite.json")
    expect 0 "$@" "$ROOT/golden/suite.json" "${cases[@]}" --json report.json
    equal "${#cases[@]}" "$(jq '[.cases[] | select(.status == "match")] | length' report.json)"
}

# passes_goldens_at_every_level "THREADS..." COMMAND...
passes_goldens_at_every_level() {
    local levels level threads
    levels=$(levels_of "${@:2}")
    [[ $levels == scalar* ]] || fail "no level is accepted"
    for level in $levels; do
        for threads in $1; do
            passes_goldens "${@:2}" test --cpu "$level" -j "$threads"
        done
    done
}

# other_pictures COMMAND...: a line for each of what the goldens leave out: every frame's pose, other engines on the
# same level, other generated levels, filters, and the PNG files that it writes and reads.
other_pictures() {
    local scene engine seed
    for scene in "$ROOT"/scenes/*.json "$ROOT"/tests/oracle/scenes/*.json; do
        echo "$scene $("$@" "$scene" --size 37x23 -o - | cksum)"
    done
    jq --arg folder "$ROOT/scenes/" '.materials[] |= {texture: ($folder + .texture), filter: "bilinear"}
        | .samples = 2 | .camera = {position: [8.7, 0.5, 2.9], yaw: 33}' "$ROOT/scenes/hall.json" >smooth.json
    for engine in raycast portal trace raster; do
        "$@" smooth.json -e $engine --size 101x67 -o smooth.png
        echo "$engine $("$@" smooth.json -e $engine --size 101x67 -o - | cksum)"
        rendercli smooth.json -e $engine --size 101x67 -o ours.png
        rendercli diff ours.png smooth.png >&2
        "$@" diff smooth.png ours.png >&2
    done
    for seed in 1 2 3; do
        echo "{\"engine\": \"portal\", \"level\": {\"generate\": {\"seed\": $seed, \"size\": [40, 21]}}}" >generated.json
        echo "seed $seed $("$@" generated.json --size 37x23 -o - | cksum)"
    done
}

# draws_the_same COMMAND...: as the build under test.
draws_the_same() {
    other_pictures rendercli >ours.txt 2>>draws.log
    other_pictures "$@" >theirs.txt 2>>draws.log
    if grep ' 0$' ours.txt; then fail "drew nothing: $(tail draws.log)"; fi
    diff ours.txt theirs.txt
}

# is_the_same_everywhere COMMAND...
is_the_same_everywhere() {
    expect 0 "$@" test "$ROOT/golden/suite.json" --json report.json
    equal "render sim" "$(jq -r '[.cases[].run] | unique[]' report.json | xargs)"
    passes_goldens_at_every_level 29 "$@"
    draws_the_same "$@"
}
