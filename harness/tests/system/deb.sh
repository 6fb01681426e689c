#!/usr/bin/env bash
# This machine's Debian package in a new Debian 13, which has no compiler until apt adds one.
. harness/tests/support/e2e.sh
. harness/tests/support/debian.sh

test_apt_installs_the_package_and_it_grades() {
    new_debian trixie
    cp "$BUILD/cgrade_$(cgrade --version | cut -d' ' -f2)"_*.deb root/tmp/cgrade.deb
    mkdir root/class
    cp "$ROOT"/testcases/programs/{right/globals,wrong/leaks-rows,wrong/reads-past-row}.c root/class

    expect_exit 0 inside apt-get update
    expect_exit 0 inside apt-get install -y --no-install-recommends /tmp/cgrade.deb
    expect_exit 0 inside cgrade doctor
    expect_exit 0 inside cgrade grade /class --out /marks
    expect_json root/marks/results.json '[.submissions[].score] == [100, 95, 90]'
    expect_exit 0 inside cgrade package student --out /starter
    expect_exit 0 inside apt-get purge -y cgrade
    expect_equal "$(find root/usr -name 'cgrade*')" ''
}

run_tests
