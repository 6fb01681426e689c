#!/usr/bin/env bash
# Installing: from the tarball, which builds the project once more, with clang, and as a Debian package.
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh

fresh_make() {
    as_student make -s -j2 "$@" >make.log 2>&1 || fail "make $* failed: $(tail make.log)"
}

test_installed_from_the_tarball_it_grades_and_packages_with_the_sources_gone() {
    fresh_make -C "$ROOT" dist BUILD="$PWD/dist"
    tar -xzf dist/cgrade-*.tar.gz
    fresh_make -C cgrade-* install CC=clang CFLAGS=-O0 DESTDIR="$PWD/my stage" PREFIX=/opt/course
    cp -r 'my stage/opt/course' installed
    fresh_make -C cgrade-* uninstall DESTDIR="$PWD/my stage" PREFIX=/opt/course
    expect_equal "$(find 'my stage' ! -type d -o -name cgrade)" ''
    touch cgrade-*/.make/student-build.sh
    fresh_make -C cgrade-* install CC=clang LDFLAGS=-fsanitize=shift PREFIX="$PWD/sanitized"
    rm -r cgrade-*

    [ -s installed/share/man/man1/cgrade.1 ]
    local page link
    for page in installed/share/doc/cgrade/{README,docs/*}.md; do
        while read -r link; do
            [ -e "${page%/*}/$link" ] || fail "$page links to $link, which is not installed"
        done < <(grep -oP '\]\(\K[^):#]+(?=[)#])' "$page")
    done
    cp "$ROOT/reference/2048.c" .
    expect_exit 0 installed/bin/cgrade check
    PATH=$PWD/installed/bin:$PATH make_package student repo
    expect_exit 1 as_student sh repo/grader/test.sh --format json
    expect_json stdout '.score <= 10'

    expect_exit 3 sanitized/bin/cgrade package student --out refused
    expect_text stderr 'built with sanitizers'
    [ ! -e refused ]
}

# system/deb.sh installs it with apt.
test_the_debian_package_holds_a_cgrade_that_grades_and_asks_for_its_tools() {
    fresh_make -C "$ROOT" deb BUILD="${BUILD#"$ROOT"/}" DEB="$PWD/cgrade.deb"
    expect_exit 0 dpkg-deb --field cgrade.deb Depends
    expect_text stdout valgrind
    expect_text stdout libjansson
    expect_no_text stdout libicu
    dpkg-deb --extract cgrade.deb root
    [ -s root/usr/share/bash-completion/completions/cgrade ]
    write_lab "title = Halves"
    iconv -t UTF-16 right.c >half.c
    expect_exit 0 root/usr/bin/cgrade grade half.c --assignment lab --out marks
    expect_json marks/results.json '.submissions[0].score == 100'
}

run_tests
