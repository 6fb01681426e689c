#!/usr/bin/env bash
# A new Debian 13 builds the .deb and installs it. The package that this writes is then tried there,
# and on an arm64 Debian 13 under qemu, beside a cgrade that is cross-compiled for `grade`.
. harness/tests/support/e2e.sh
. harness/tests/support/debian.sh

SAMPLE=(right/globals wrong/{leaks-rows,reads-past-row,uninitialised-flag,exists-returns-early})

# The arm64 system is only unpacked, in root/arm64, and serves the cross compiler too.
prepare_arm64() {
    local tools=aarch64-linux-gnu
    expect_exit 0 inside sh /cgrade/.make/sysroot.sh aarch64 /arm64 linux-image-cloud-arm64 \
        dash coreutils findutils grep sed tar gzip mount libc-bin make gcc valgrind libc6-dbg check \
        lib{c6,jansson,expat1,seccomp,md,dw,archive,csv,icu}-dev
    expect_exit 0 inside make -C /cgrade -j"$(nproc)" BUILD=/arm64-build /arm64-build/cgrade WERROR=-Werror \
        {,PLAIN_}CC="$tools-gcc --sysroot=/arm64" LD=$tools-ld AR=$tools-ar
    cp root/arm64-build/cgrade root/arm64/usr/bin
    mv root/arm64/boot/vmlinuz-* kernel
    rm -r root/arm64/usr/lib/modules root/arm64/usr/share/{doc,locale,man}
}

# on_arm64 COMMAND: starts that system with what ./work holds, runs the command there, and brings
# back the folder out/ through the console.
on_arm64() {
    mkdir -p root/arm64/{dev,proc,tmp} work/out
    chmod 1777 root/arm64/tmp
    cp -a work root/arm64
    cat >root/arm64/init <<INIT
#!/bin/sh
export PATH=/usr/bin:/usr/sbin HOME=/tmp
mount -t proc proc /proc && mount -t devtmpfs dev /dev && cd /work && $1
echo BEGIN && tar -cz out | base64 && echo END
INIT
    chmod +x root/arm64/init
    (cd root/arm64 && find . | cpio --quiet --create --format newc) >initrd
    # Like Apple's processors, this one has pointer authentication and no SVE. Its clock counts
    # instructions, so that cgrade's time limits hold however slow or busy the host is.
    timeout 3600 qemu-system-aarch64 -machine virt -cpu max,sve=off,pauth-impdef=on -smp 1 -m 4G \
        -icount shift=0,sleep=off -nic none -display none -serial file:console -no-reboot \
        -kernel kernel -initrd initrd -append 'console=ttyAMA0 quiet panic=-1'
    tr -d '\r' <console | sed '1,/^BEGIN$/d; /^END$/,$d' | base64 -d | tar -xz || fail "$(tail -n 40 console)"
}

# A search for a hint has a few seconds, so its program is small.
write_trial() {
    cp -r "$ROOT/docs/example-check" work/list
    mkdir work/sums
    printf '[assignment]\nsource = sum.c\n' >work/sums/assignment.ini
    echo 5 3 >work/sums/one.in
    echo 8 >work/sums/one.out
    printf '%s\n' '#include <stdio.h>' 'int main(void) {' 'int a, b;' 'scanf("%d %d", &a, &b);' \
        'printf("%d\n", a - b);' '}' >work/sum.c
    # libc reads past the end of each of these strings, into bytes that are not set.
    printf '%s\n' '#include <stdio.h>' 'int main(void) {' 'char s[99], t[101];' 'for (int n = 0; n < 70; n++) {' \
        's[n] = 0;' 'snprintf(t, sizeof t, "%s!", s);' "s[n] = 'a';" '}' 'puts("8");' '}' >work/strings.c
    cat >work/trial.sh <<'TRIAL'
starter/grader/cgrade doctor >out/doctor 2>&1
for program in class/*.c; do
    cp "$program" starter/2048.c
    make -s -C starter test ARGS='--format json' >"out/${program#class/}.json"
done
starter/grader/cgrade check sum.c --assignment sums --hint --format json >out/hint.json
starter/grader/cgrade check strings.c --assignment sums --format json >out/strings.json
cgrade check list/solution.c --assignment list --format json >out/unit-tests.json
cgrade grade class/globals.c class/leaks-rows.c --out marks >&2
cp marks/results.json out
TRIAL
}

expect_agreement() {
    local out verdict='[.status, .score, [.findings[] | .kind, .line, .diagnosis]]'
    for out in root/work/out out; do
        expect_text $out/doctor 'is ready to grade'
        expect_json $out/globals.c.json '.score == 100 and .cases.under_valgrind >= 1000'
        expect_json $out/exists-returns-early.c.json 'any(.findings[]; .kind == "function")'
        expect_json $out/hint.json '.hint.line == 5'
        expect_json $out/strings.json '.score == 100'
        expect_json $out/unit-tests.json '.score == 100'
        expect_json $out/results.json '[.submissions[].score] == [100, 95]'
    done
    expect_equal "$(jq -c "$verdict" out/*.c.json)" "$(jq -c "$verdict" root/work/out/*.c.json)"
}

test_a_new_debian_packages_for_both_machines_and_they_agree() {
    [ "$(uname -m)" = x86_64 ] || skip "not on x86-64"
    new_debian trixie make
    copy_checkout root/cgrade
    expect_exit 0 inside make -C /cgrade deb WERROR=-Werror
    expect_exit 0 inside sh -c 'apt-get install -y --no-install-recommends /cgrade/build/cgrade_*.deb'
    prepare_arm64
    rm -r root/cgrade
    expect_exit 0 inside cgrade package student --out /starter
    expect_no_text stdout 'make cross'

    local program
    mkdir -p work/class
    mv root/starter work
    for program in "${SAMPLE[@]}"; do cp "$ROOT/testcases/programs/$program.c" work/class; done
    write_trial
    cp -a work root
    expect_exit 0 inside sh -c 'cd /work && mkdir out && sh trial.sh'
    on_arm64 'sh trial.sh'
    expect_agreement
}

run_tests
