# shellcheck shell=bash
# Bash completion for cgrade. It reads `cgrade --help`, so it knows whichever build is on the PATH.

# _cgrade_offer WORD COMPGEN-ARGUMENT...
_cgrade_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "${@:2}" -- "$1")
}

# _cgrade_value WORD LINE, where LINE is the option's in the help: "--compare HOW   a, b or c".
_cgrade_value() {
    local kind description list='^[a-z0-9]+((, | or )[a-z0-9]+)+$'
    read -r _ kind description <<<"--${2#*--}"
    description=${description// (the default)/}
    if [[ $description =~ $list ]]; then
        description=${description// or / }
        _cgrade_offer "$1" -W "${description//,/}"
    elif [ "$kind" = DIR ]; then
        compopt -o dirnames 2>/dev/null
    elif [ "$kind" = FILE ] || [ "$kind" = PATH ]; then
        compopt -o default 2>/dev/null
    fi
}

_cgrade() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 help line choices
    local takes_value='^  (-., )?--[a-z-]+ [A-Z]'
    COMPREPLY=()
    # Bash splits "--format=j" at the sign.
    [ "$previous" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [ "$word" != = ] || word=

    if [ "$COMP_CWORD" = 1 ] || [ "${COMP_WORDS[1]}" = help ]; then
        help=$("$program" --help 2>/dev/null)
        _cgrade_offer "$word" -W "$(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' <<<"$help")"
        [[ $word != -* ]] || _cgrade_offer "$word" -W '--help --version'
        return 0
    fi
    help=$("$program" help "${COMP_WORDS[1]}" 2>/dev/null)
    while IFS= read -r line; do
        if [[ $previous == -* && $line =~ $takes_value && ${BASH_REMATCH[0]} == *" $previous"[,\ ]* ]]; then
            _cgrade_value "$word" "$line"
            return 0
        fi
    done <<<"$help"

    # The usage line gives a choice of first operand as "a|b|c".
    choices=$(sed -n '1s/^Usage: cgrade [a-z]* \([a-z0-9]*|[a-z0-9|]*\) .*/\1/p' <<<"$help")
    if [[ $word == -* ]]; then
        _cgrade_offer "$word" -W "$(sed -n 's/^  \(-., \)\?\(--[a-z-]*\) .*/\2/p' <<<"$help")"
    elif [ -n "$choices" ]; then
        _cgrade_offer "$word" -W "${choices//|/ }"
    else
        compopt -o default 2>/dev/null
    fi
    return 0
}

complete -F _cgrade cgrade
