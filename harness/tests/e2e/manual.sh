#!/usr/bin/env bash
# The man page and --help say the same, and the guides' links lead somewhere.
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

# anchors PAGE: the names that GitHub gives to its headings.
anchors() {
    sed -n 's/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

test_every_link_in_the_guides_has_a_target() {
    local page link target
    for page in "$ROOT"/{README,docs/*,student_template/*}.md; do
        while read -r link; do
            target=${page%/*}/${link%%#*}
            [[ $link != \#* ]] || target=$page
            [ -e "$target" ] || fail "$page links to $link, which is not there"
            [[ $link != *\#* ]] || grep -qxF -- "${link#*#}" <(anchors "$target") ||
                fail "$page links to $link, which is no heading"
        done < <(grep -oP '\]\(\K[^):]+(?=\))' "$page")
    done
}

test_the_readme_lists_every_guide() {
    local page
    for page in "$ROOT"/docs/*.md; do
        expect_text "$ROOT/README.md" "| [${page##*/}](docs/${page##*/}) |"
    done
}

run_tests
