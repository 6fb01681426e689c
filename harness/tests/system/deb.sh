#!/usr/bin/env bash
# The Debian package in a clean Debian 13, which has no checkout and no compiler until apt adds one.
# DEBIAN_ROOT names such a system to copy, in place of downloading one.
. harness/tests/support/e2e.sh

# The mounts end with the command.
inside() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount --pid --fork sh -c 'mount -t proc proc root/proc && exec chroot root "$@"' - \
        env -u XDG_CACHE_HOME -u TMPDIR PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"
}

test_apt_installs_the_package_and_it_grades() {
    [ "$(id -u)" = 0 ] || skip "not running as root"
    if [ -n "${DEBIAN_ROOT:-}" ]; then
        cp -a "$DEBIAN_ROOT" root
    else
        expect_exit 0 debootstrap --variant=minbase trixie root
    fi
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
