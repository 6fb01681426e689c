#!/usr/bin/env bash
# The man page and --help say the same.
. harness/tests/support/e2e.sh

commands() {
    cgrade --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

# manual_options HEADING: the options that the man page lists under it.
manual_options() {
    sed 's/\\-/-/g' "$ROOT/docs/cgrade.1" | awk -v heading="$1" '
        /^\.S[HS] / { inside = substr($0, 5) == heading }
        inside && tagged && match($0, /--[a-z-]+/) { print substr($0, RSTART, RLENGTH) }
        { tagged = $0 == ".TP" }'
}

test_the_man_page_lists_every_command() {
    expect_equal "$(sed -n 's/^\.SS //p' "$ROOT/docs/cgrade.1" | sort)" "$(commands | sort)"
}

test_the_man_page_lists_the_options_of_each_command_and_help_has_examples() {
    for command in $(commands); do
        expect_exit 0 cgrade "$command" --help
        expect_text stdout "  cgrade $command"
        sed -n '/^Options:/,/^$/s/^  \(-., \)\?\(--[a-z-]*\) .*/\2/p' stdout | grep -vx -- --help |
            sort >in-help
        {
            manual_options "$command"
            ! grep -qx -- --seed in-help || manual_options 'ASSIGNMENT OPTIONS'
        } | sort >in-manual
        diff in-help in-manual || fail "docs/cgrade.1 and \`cgrade $command --help\` differ"
    done
}

test_the_man_page_has_the_version() {
    expect_text "$ROOT/docs/cgrade.1" "\"$(cgrade --version)\""
}

run_tests
