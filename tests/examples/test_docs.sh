# shellcheck shell=bash
# The generated pages are current, and the written ones lead to files that exist.

# is_current FORMAT FILE
is_current() {
    expect 0 rendercli schema "$1"
    diff -u "$ROOT/$2" stdout || fail "$2 is out of date; run: make docs"
}

test_reference_is_current() {
    is_current reference docs/reference.md
}

test_schemas_are_current() {
    is_current scene docs/schema/scene.json
    is_current camera docs/schema/camera.json
    is_current bench docs/schema/bench.json
    is_current suite docs/schema/suite.json
}

test_links_lead_to_files() {
    local page target
    for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
        while read -r target; do
            [[ -e ${page%/*}/$target ]] || fail "$page links to $target, which is missing"
        done < <(grep -oE '\]\([^):]+\)' "$page" | sed -E 's/^..//; s/[#)].*//' || true)
    done
}

test_examples_are_valid() {
    expect 0 rendercli check "$ROOT"/scenes/*.json "$ROOT"/scenes/cameras/*.json "$ROOT/golden/suite.json"
}
