# shellcheck shell=bash
# The generated pages are current. The written ones lead somewhere, and what they show works.
# shellcheck source=tests/examples/pages.sh
source "$ROOT/tests/examples/pages.sh"

MANUAL=("$ROOT"/docs/*.md "$ROOT"/docs/*/*.md)
PAGES=("$ROOT/README.md" "${MANUAL[@]}")

# is_current FORMAT FILE
is_current() {
    expect 0 rendercli schema "$1"
    diff -u "$ROOT/$2" stdout || fail "$2 is out of date; run: make docs"
}

test_reference_is_current() {
    is_current reference docs/reference/keys.md
}

test_reference_has_every_key_of_the_schemas() {
    local key
    for key in $(jq -r '.. | .properties? | objects | keys[]' "$ROOT"/docs/schema/*.json | sort -u); do
        [[ $key =~ ^(comment|.schema)$ ]] || grep -q "^| .$key. |" "$ROOT/docs/reference/keys.md" || fail "keys.md lacks $key"
    done
}

test_schemas_are_current() {
    is_current scene docs/schema/scene.json
    is_current camera docs/schema/camera.json
    is_current bench docs/schema/bench.json
    is_current suite docs/schema/suite.json
}

test_links_lead_to_files_and_headings() {
    local page
    for page in "${PAGES[@]}" "$ROOT"/{hdl,scenes}/*/README.md; do
        check_links "$page"
    done
}

test_named_sources_exist() {
    local page
    for page in "${PAGES[@]}"; do
        check_source_names "$page"
    done
}

# shellcheck disable=SC2016 # the backticks are Markdown's
test_a_wrong_link_or_name_on_a_page_is_noticed() {
    local line
    printf '%s\n' '# A `title`, too' '## Twice' '## Twice' '```sh' '# comment' '```' >other.md
    echo '[a](other.md#a-title-too) [b](other.md#twice-1) `core/base` `rc_status` `main()`' >page.md
    check_links ./page.md
    check_source_names page.md
    for line in '[a](none.md)' '[a](other.md) [b](other.md#twice-2)' '[a](other.md#comment)' '[a](#twice)' \
        '<img src="none.png">' '[a]: none.md' '`core/none.c`' '`rc_no_such_type`' '`no_such_function()`'; do
        echo "$line" >page.md
        ! (check_links ./page.md && check_source_names page.md) || fail "not noticed: $line"
    done
}

test_the_index_lists_every_page() {
    local page
    links "$ROOT/docs/README.md" >listed
    for page in "${MANUAL[@]#"$ROOT/docs/"}"; do
        [[ $page == README.md ]] || grep -qxF "$page" listed || fail "docs/README.md does not list $page"
    done
}

test_table_of_flags_agrees_with_the_program() {
    local command
    for command in $(rendercli --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'); do
        grep -q "^| .rendercli $command " "$ROOT/docs/reference/commands.md"
        diff <(rendercli "$command" --help | sed -nE 's/^ +(-., )?(--[a-z-]+).*/\2/p' | sort) \
            <(awk -F '|' -v named=" ($command|all)[ ,]" '$2 ~ /^ `-/ && $3 ~ named { print $2 }' "$ROOT/docs/reference/commands.md" |
                grep -oE -- '--[a-z-]+' | sort) || fail "docs/reference/commands.md has other flags for $command"
    done
}

test_pages_of_the_cores_name_their_ports() {
    local core port
    while read -r _ core port _; do
        [[ $port =~ ^(eye_y|light_y|gain_green|(right|up|forward)_[xyz])_i$ ]] && continue # inside "a to b"
        grep -qF "\`$port\`" "$ROOT/hdl/${core#rc_}/README.md" || fail "the README of $core lacks $port"
    done < <(grep '^port ' "$ROOT/tests/compat/v1/interface.txt")
}

test_json_of_the_pages_loads() {
    local page file key loaded=0
    write_files .
    rendercli test suite.json --json report.json
    cp -n scenes/outline/{outline.sv,scene.json} "$ROOT"/tests/sim/benches/*.v tests/
    ln -s scenes/models .
    cp golden/frame_0000.png tests/photo.png
    for page in "${PAGES[@]}"; do
        blocks json "$page" "blocks/${page##*/}"
    done
    for file in blocks/*/*.json; do
        echo "== $file"
        if grep -q '^"' "$file"; then # some keys of a bench
            jq ". + {$(cat "$file")}" bench.json >tests/shown.json
        elif jq -e .status "$file" >/dev/null; then
            for key in $(jq -r 'paths(scalars) | map(strings) | last' "$file"); do
                grep -q "^report .*\.$key " "$ROOT/tests/compat/v1/interface.txt" || grep -qF "\"$key\":" report.json ||
                    fail "no report has $key"
            done
            continue
        else
            cp "$file" tests/shown.json
        fi
        expect 0 rendercli check tests/shown.json
        loaded=$((loaded + 1))
    done
    ((loaded >= 10))
}

# Each recipe is for a design of the simulation tests, whose own bench has its small size, its pictures and its palette.
test_bench_recipes_give_the_right_pictures() {
    local recipe top count=0
    cp -r "$ROOT"/tests/sim/benches/* .
    blocks json "$ROOT/docs/guide/recipes.md" recipes
    for recipe in recipes/*; do
        top=$(jq -r .top "$recipe")
        jq --slurpfile own "$top.json" '$own[0] as $own
            | reduce ($own | paths | select(last | IN("size", "pictures", "palette"))) as $path (.; setpath($path; $own | getpath($path)))
            | .frames = $own.frames' "$recipe" >small.json
        expect 0 rendercli sim small.json --golden "$top" --frames 0 --strict
        count=$((count + 1))
    done
    equal "$(grep -c '^```json' "$ROOT/docs/guide/recipes.md")" "$count"
}

test_the_guide_shows_the_bench_of_the_example_filter() {
    blocks json "$ROOT/docs/guide/filter.md" shown
    diff shown/* "$ROOT/scenes/outline/bench.json"
}

# The pages that simulate large frames or run make are left to the slow test, and so is ffmpeg.
test_commands_of_the_pages_work_on_small_pictures() {
    local page pages=()
    for page in "${PAGES[@]}"; do
        [[ $page =~ /(README|simulation|hardware|filter|install).md ]] || pages+=("$page")
    done
    # shellcheck disable=SC2317 # the pages call it
    ffmpeg() { cat >/dev/null; }
    run_pages '.size = [32, 24]' "${pages[@]}"
}

slow_commands_of_the_pages_work() {
    run_pages . "${PAGES[@]}"
}

test_a_wrong_command_on_a_page_is_noticed() {
    local line
    for line in 'rendercli scene.json --frame 0 -o out/' 'make instal' 'rendercli diff golden/frame_000{0,1}.png'; do
        printf '%s\n' '```sh' "$line" 'rendercli --version' '```' >page.md
        # shellcheck disable=SC2016 # the inner shell expands these
        expect 1 bash -c 'source "$ROOT/tests/cli/lib.sh"; source "$ROOT/tests/examples/pages.sh"
            trap "exit 1" ERR; cd "$(mktemp -dp .)"; run_pages . "$PWD/../page.md"'
        said "== page.md"
    done
}

test_a_tour_is_checked_without_its_level() {
    echo '{"tour": {}}' >tour.json
    expect 0 rendercli check tour.json
    said "a camera script of a tour"
    expect 2 rendercli check "$ROOT/scenes/cube.json" -c tour.json
    said "goes through a level"
    echo '{"tour": {}, "speed": 0}' >tour.json
    expect 2 rendercli check tour.json
}

test_examples_are_valid() {
    expect 0 rendercli check "$ROOT"/scenes/*.json "$ROOT"/scenes/cameras/*.json "$ROOT/golden/suite.json"
}
