# shellcheck shell=bash
# New Debian systems, for the tests in system/. They need root and the network. Source it after e2e.sh.

# new_debian RELEASE [PACKAGE,...]: makes ./root from the archive that this machine's apt uses.
new_debian() {
    [ "$(id -u)" = 0 ] || skip "not running as root"
    local archive
    # shellcheck disable=SC2016 # this is apt's variable
    archive=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    [ -n "$archive" ] || skip "apt knows no Debian archive: run 'apt-get update' on Debian"
    eval "$(apt-config shell http_proxy Acquire::http::Proxy https_proxy Acquire::https::Proxy)"
    export http_proxy https_proxy
    expect_exit 0 apart debootstrap --variant=minbase ${2:+--include="$2"} "$1" root "$archive"
    cp /etc/hosts root/etc/
    echo force-unsafe-io >root/etc/dpkg/dpkg.cfg.d/unsafe-io
}

# No other process sees this command's mounts, and they end with it, so `rm -r` cannot enter one.
apart() {
    unshare --mount --ipc --uts --pid --fork --kill-child --mount-proc "$@"
}

# inside COMMAND...: runs it in ./root, with none of our own variables. The kernel's settings are
# this machine's, so no package's script may change them.
inside() {
    # shellcheck disable=SC2016 # for the inner shell
    apart sh -c 'mount -t proc proc root/proc && mount --bind -o ro root/proc/sys root/proc/sys &&
        mount -t devpts devpts root/dev/pts && exec chroot root "$@"' - \
        env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
        http_proxy="${http_proxy:-}" https_proxy="${https_proxy:-}" "$@"
}

# copy_checkout DIR: the files that a release has.
copy_checkout() {
    mkdir -p "$1"
    MAKEFLAGS='' make -s -C "$ROOT" dist BUILD="$PWD/dist" >/dev/null
    tar -xzf dist/cgrade-*.tar.gz --strip-components=1 -C "$1"
}
