# shellcheck shell=bash
# Bash completion for rendercli. It asks the program for its commands, flags and words.

# The words that the program says it expected in place of "?".
_rendercli_expected() {
    "$@" '?' 2>&1 | sed -nE 's/.*expected //; T; s/,| or / /g; p'
}

_rendercli() {
    local program=${1/#\~/$HOME} typed=$2 before=$3 command=render commands help words
    # Bash makes three words of --flag=value.
    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
    commands=$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
    ! grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" || command=${COMP_WORDS[1]}
    help=$("$program" "$command" --help 2>/dev/null | sed -n '/^Options:/,/^$/p')

    case $before in
    -e | --engine | --simulator | --cpu) words=$(_rendercli_expected "$program" "$command" "$before") ;;
    schema) words=$(_rendercli_expected "$program" schema) ;;
    help) words=$commands ;;
    *)
        if [[ $typed == -* ]]; then
            words=$(sed -nE 's/^ +(-., )?(--[a-z-]+).*/\2/p' <<<"$help")
            ((COMP_CWORD > 1)) || words+=' --version'
        elif ((COMP_CWORD == 1)) && compgen -W "$commands help" -- "$typed" >/dev/null; then
            mapfile -t COMPREPLY < <(compgen -W "$commands help" -- "$typed"; compgen -f -- "$typed")
            return
        else
            words='' # Bash then offers files.
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _rendercli rendercli
