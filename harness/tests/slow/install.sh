#!/usr/bin/env bash
# Installing from the tarball and from a clone. Each test builds the project once.
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh

fresh_make() {
    as_student make -s -j2 "$@" >make.log 2>&1 || fail "make $* failed: $(tail make.log)"
}

test_installed_from_the_tarball_it_grades_and_packages_with_the_sources_gone() {
    fresh_make -C "$ROOT" dist BUILD="$PWD/dist"
    tar -xzf dist/cgrade-*.tar.gz
    fresh_make -C cgrade-* install CFLAGS=-O0 DESTDIR="$PWD/my stage" PREFIX=/opt/course
    cp -r 'my stage/opt/course' installed
    fresh_make -C cgrade-* uninstall DESTDIR="$PWD/my stage" PREFIX=/opt/course
    expect_equal "$(find 'my stage' ! -type d -o -name cgrade)" ''
    rm -r cgrade-*

    [ -s installed/share/man/man1/cgrade.1 ]
    cp "$ROOT/reference/2048.c" .
    expect_exit 0 installed/bin/cgrade check
    PATH=$PWD/installed/bin:$PATH make_package student repo
    expect_exit 1 as_student sh repo/grader/test.sh --format json
    expect_json stdout '.score <= 10'
}

test_a_clone_built_with_a_sanitizer_grades_and_says_why_it_cannot_package() {
    [ -e "$ROOT/.git" ] || skip "this is not a git checkout"
    git clone -q --depth 1 "file://$ROOT" clone
    fresh_make -C clone install CFLAGS='-O0 -fsanitize=shift' PREFIX="$PWD/installed"
    rm -rf clone
    expect_exit 0 installed/bin/cgrade check "$ROOT/reference/2048.c"
    expect_exit 3 installed/bin/cgrade package student --out repo
    expect_text stderr 'built with sanitizers'
    [ ! -e repo ]
}

run_tests
