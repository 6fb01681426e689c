# shellcheck shell=bash
# Bash completion for cgrade. The words come from its own --help, so they cannot fall behind.

_cgrade() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} choices=

    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help 2>/dev/null | sed -n 's/^  \([a-z]\+\)  .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$1" "$command" --help 2>/dev/null | sed -n 's/^ \+\(-., \)\?\(--[a-z0-9-]\+\).*/\2/p')
    elif ((COMP_CWORD == 2)); then
        # As in "cgrade package student|gradescope|classroom50".
        choices=$("$1" "$command" --help 2>/dev/null |
            sed -n "1s/.*cgrade [a-z]* \([a-z0-9]\+|[a-z0-9|]*\).*/\1/p" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# With no word of ours to offer, bash offers file names.
complete -o default -F _cgrade cgrade
