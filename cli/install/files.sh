#!/usr/bin/env bash
# files.sh add DESTDIR PREFIX PROGRAM   install, from the top of the sources
# files.sh remove DESTDIR PREFIX        remove those files, and no others
set -euo pipefail
umask 022

prefix=${3/#\~/$HOME}
top=${2/#\~/$HOME}$prefix
program=$top/bin/rendercli
manual=$top/share/man/man1/rendercli.1
completion=$top/share/bash-completion/completions/rendercli
data=$top/share/rendercli

# These keep their places, so that the links of the pages and the paths in the examples hold.
data_files() {
    find README.md LICENSE docs scenes golden hdl/*/README.md -type f ! -name '*.[ch]' ! -name '.*'
}

case $1 in
add)
    install -D "$4" "$program"
    mkdir -p "${manual%/*}"
    cli/install/manual.sh "$4" "$prefix" >"$manual"
    install -D -m 644 cli/install/completion.sh "$completion"
    data_files | while read -r file; do
        install -D -m "$([[ -x $file ]] && echo 755 || echo 644)" "$file" "$data/$file"
    done
    ;;
remove)
    rm -f "$program" "$manual" "$completion"
    data_files | while read -r file; do rm -f "$data/$file"; done
    [[ ! -d $data ]] || find "$data" -type d -empty -delete
    ;;
esac
