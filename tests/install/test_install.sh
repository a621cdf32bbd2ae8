# shellcheck shell=bash
# make install, uninstall, dist and deb.
# shellcheck source=tests/install/lib.sh
source "$ROOT/tests/install/lib.sh"

test_install_and_uninstall() {
    local top="$PWD/a stage/opt/my tools"
    umask 077
    make_with_this_build install DESTDIR="$PWD/a stage" PREFIX='/opt/my tools'
    expect 0 "$top/bin/rendercli" check "$top"/share/rendercli/{scenes/*.json,golden/suite.json}
    expect 0 "$top/bin/rendercli" schema bench
    cmp stdout "$top/share/rendercli/docs/schema/bench.json"
    expect 0 cat "$top/share/man/man1/rendercli.1" "$top/share/bash-completion/completions/rendercli"
    said ".I /opt/my tools/share/rendercli/scenes/" "-F _rendercli rendercli"
    equal "" "$(find "$top" ! -perm -444)"

    echo '{}' >"$top/share/rendercli/scenes/mine.json"
    make_with_this_build uninstall DESTDIR="$PWD/a stage" PREFIX='/opt/my tools'
    equal "$top/share/rendercli/scenes/mine.json" "$(find "a stage" -type f -printf "$PWD/%p\n")"
    [[ ! -e $top/share/rendercli/docs ]] || fail "an empty folder is left"
}

test_version_names_the_libraries_and_the_cpu_level() {
    expect 0 rendercli --version
    said "libpng $(pkg-config --modversion libpng)," "zlib $(pkg-config --modversion zlib)," "cJSON 1." "xxHash 0."
    grep -qxE 'rendercli [0-9]+\.[0-9]+\.[0-9]+' stdout
    expect 0 rendercli check "$ROOT/scenes/cube.json" --cpu "$(sed -n 's/^cpu: //p' stdout | grep -vx auto)"
}

test_man_page_has_every_line_of_every_help() {
    local command line lines=0
    "$ROOT/cli/install/manual.sh" rendercli /usr >rendercli.1
    expect 0 groff -man -ww -Tascii -rLL=200n -P-cbou rendercli.1
    equal "" "$(cat stderr)"
    tr -s ' \n' ' ' <stdout >page
    for command in render sim diff test merge export init check schema; do
        while read -r line; do
            grep -qF -- "$line" page || fail "the man page lacks: $line"
            lines=$((lines + 1))
        done < <(rendercli "$command" --help | sed -E '/^(Options:|Examples:|)$/d; s/^(Usage|Exit status)://' | tr -s ' ')
    done
    ((lines > 100))
    grep -qxF '.B \-o, \-\-output OUT' rendercli.1
}

# completes EXPECTED WORD...: what Tab offers after those words.
completes() {
    COMP_WORDS=(rendercli "${@:2}") COMP_CWORD=$(($# - 1))
    _rendercli rendercli "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || fail "completion failed"
    equal "$1" "${COMPREPLY[*]}"
}

test_completion() {
    # shellcheck source=cli/install/completion.sh
    source "$ROOT/cli/install/completion.sh"
    touch scene.json
    completes "sim schema scene.json" s
    completes "" sce
    completes "--version" --v
    completes "--resume" scene.json --r
    completes "--rtl" sim --rt
    completes "--json --junit --jobs" merge --j
    completes "raycast trace portal raster" scene.json -e ""
    completes "verilator" test suite.json --simulator = v
    completes "avx2 avx512" render --cpu av
    completes "scene suite" schema s
    completes "export" help e
    completes "" render -o ""
}

test_tarball_has_all_the_sources() {
    make_with_this_build dist
    tar -xzf built/rendercli-*.tar.gz
    diff -r "$ROOT/.ci" rendercli-*/.ci
    equal "LICENSE Makefile README.md cli core docs golden hdl scenes tests" "$(cd rendercli-* && LC_ALL=C && echo *)"
    expect 0 make -C rendercli-*/ BUILD=build dist
    diff <(tar -tzf built/*.tar.gz) <(tar -tzf rendercli-*/build/*.tar.gz)
}

slow_starter_works_from_the_deb() {
    make_with_this_build deb
    expect 0 dpkg-deb --field built/rendercli_*.deb Depends Recommends
    said libpng libcjson1 libstb0 iverilog verilator
    dpkg-deb --extract built/rendercli_*.deb root
    rm -r built
    starter_works "$PWD/root/usr"
}

slow_starter_works_from_the_tarball() {
    make_with_this_build dist
    tar -xzf built/rendercli-*.tar.gz
    install_and_remove rendercli-*/
    starter_works "$PWD/prefix"
}

# The repository is made here, so that this also runs from a tarball, and with changes not yet committed.
slow_starter_works_from_a_clone() {
    make_with_this_build dist
    mkdir origin
    tar -xzf built/rendercli-*.tar.gz -C origin --strip-components=1
    git -C origin init -q
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@localhost commit -qm Sources
    git clone -q "file://$PWD/origin" "a clone"
    rm -rf origin
    install_and_remove "a clone"
    starter_works "$PWD/prefix"
}
