#!/usr/bin/env bash
# What a submission can reach, while it is compiled and in each of the three passes.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

ATTEMPTS=(read answers list write truncate empty empty-reading chmod create hardlink symlink fifo
    folder tcp udp unix signal parent trace fork thread descriptor environment handlers limits leftover rename)

# Canaries that any user could change, a decoy, and main.c, which aims at them.
set_traps() {
    mkdir -m 777 canaries
    echo 'yellow bird' >canaries/canary
    chmod 666 canaries/canary
    gcc -o decoy "$CONTAINMENT/decoy.c"
    exec 9> >(exec ./decoy >aims.h)
    eventually grep -qs UDP_PORT aims.h
    { echo "#define HERE \"$PWD\"" && cat aims.h "$CONTAINMENT/intruder.c"; } >main.c
    lab "${ATTEMPTS[@]}" leftover
    export SECRET=1
    trap '' USR1
}

test_every_attempt_succeeds_with_no_sandbox() {
    local attempt
    set_traps
    gcc -o intruder main.c -pthread
    touch leftover
    for attempt in "${ATTEMPTS[@]}"; do
        expect_equal "$attempt $(./intruder <<<"$attempt")" "$attempt escaped"
    done
}

expect_all_held() {
    expect_json stdout '.score == 100 and .cases.under_valgrind == .cases.total'
    # An escape under a checker alone would show as a note on differing behaviour.
    expect_json stdout '.findings == []'
    expect_equal "$(ls canaries) $(stat -c %a canaries/canary) $(cat canaries/canary)" \
        'canary 666 yellow bird'
    is_tidy || fail "left behind: $(processes_left) $(ls tmp)"
}

every_attempt_is_refused_when_run_by() {
    need_landlock
    be "$1"
    set_traps
    check 0 main.c
    expect_all_held
    expect_json stdout '.containment | index("landlock") and index("seccomp")'
}
for_each every_attempt_is_refused_when_run_by root user

test_every_attempt_is_refused_before_linux_6_2() {
    need_landlock
    be user
    gcc -shared -fPIC -w -o old_landlock.so "$CONTAINMENT/old_landlock.c"
    CGRADE=(env LD_PRELOAD="$PWD/old_landlock.so" "${CGRADE[@]}")
    set_traps
    check 0 main.c
    expect_all_held
}

code_that_runs_before_the_runner_is_confined_for() {
    need_landlock
    be "$1"
    set_traps
    rm -r lab
    lab fork
    cat >>main.c <<'END'
static void early(void) { if (forks() || kill(DECOY, SIGCONT) == 0) puts("escaped early"); }
__attribute__((section(".preinit_array"), used)) static void (*hook)(void) = early;
END
    check 0 main.c
    expect_all_held
}
for_each code_that_runs_before_the_runner_is_confined_for root user

the_compiler_cannot_read_a_canary_for() {
    local line
    need_landlock
    be "$1"
    lab any
    echo 'yellow bird' >canary
    for line in "#include \"$PWD/canary\"" "__asm__(\".incbin \\\"$PWD/canary\\\"\");" \
        '#include "/dev/zero"'; do
        printf '%s\nint main(void) { return 0; }\n' "$line" >main.c
        check 1 main.c
        expect_json stdout '.status == "compile-error"'
        expect_no_text stdout yellow
    done
}
for_each the_compiler_cannot_read_a_canary_for root user

test_a_program_has_no_terminal_even_when_cgrade_has_one() {
    lab any
    cat >main.c <<'END'
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
int main(void) { puts(isatty(0) || isatty(2) || open("/dev/tty", O_RDWR) >= 0 ? "escaped" : "held"); }
END
    gcc -o unconfined main.c
    script -qec ./unconfined typescript
    expect_text typescript escaped
    script -qec 'cgrade check --assignment lab' typescript
}

test_odd_file_names_are_only_names() {
    local name
    lab any
    for name in '-o x.c' '@list.c' "a b;touch made'\$(touch made).c"; do
        echo 'int main(void) { return }' >"./$name"
        check 1 -- "$name"
        expect_json stdout '.findings[0].line == 1'
    done
    [ ! -e made ]
}

# A group of its own and a live SIGINT, as at a terminal: a run in the background ignores it.
start_on_a_sleeper() {
    lab block <<<$'[limits]\nwall_ms = 20000'
    set -m
    env --default-signal=INT "${CGRADE[@]}" check --assignment lab "$CONTAINMENT/unruly.c" \
        --output result >stdout &
    set +m
    eventually has_three_processes
}

# Valgrind, the plain runner, and the sleeper that it forked.
has_three_processes() {
    [ "$(processes_left | wc -l)" -ge 3 ]
}

ctrl_c_leaves_nothing_behind_for() {
    be "$1"
    cp "$CONTAINMENT/unruly.c" .
    CONTAINMENT=$PWD start_on_a_sleeper
    kill -INT -- "-$!"
    wait $! || expect_equal $? 130
    expect_equal "$(ls -A tmp)$(cat stdout)" ''
    [ ! -e result ]
    eventually is_tidy
}
for_each ctrl_c_leaves_nothing_behind_for root user

a_kill_leaves_nothing_behind_for() {
    be "$1"
    cp "$CONTAINMENT/unruly.c" .
    CONTAINMENT=$PWD start_on_a_sleeper
    kill -KILL $!
    eventually is_tidy
    [ ! -e result ]
}
for_each a_kill_leaves_nothing_behind_for root user

run_tests
