#!/usr/bin/env bash
# Sleeps are free, and nothing that a program can seed from varies.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

program() {
    {
        printf '#include <%s.h>\n' assert fcntl poll signal stdio stdlib sys/random sys/select \
            sys/time sys/times threads time unistd
        printf '%s\n' 'volatile int rang;' 'void ring(int n) { rang = n; }' 'int main(void) {' "$1" '}'
    } >main.c
}

test_sleeps_cost_nothing_and_move_the_clock() {
    lab any
    program 'time_t start = time(NULL); struct timespec minute = {60, 0};
        sleep(3600); nanosleep(&minute, NULL); thrd_sleep(&minute, NULL);
        clock_nanosleep(CLOCK_MONOTONIC, 0, &minute, NULL); poll(NULL, 0, 60000);
        select(0, NULL, NULL, NULL, &(struct timeval){60, 0});
        for (int i = 0; i < 10000; i++) usleep(10000);
        assert(time(NULL) - start == 4000 && clock() < CLOCKS_PER_SEC);
        signal(SIGALRM, ring); alarm(50); while (!rang) sleep(1);
        assert(time(NULL) - start == 4050);
        puts("held");'
    check 0 main.c
    expect_json stdout '.findings == [] and .cases.under_valgrind == 1'
}

test_an_endless_loop_of_sleeps_is_named() {
    lab any
    program 'for (;;) usleep(1);'
    check 1 main.c
    expect_kinds timeout
    expect_json stdout '.findings[0] | .line == 17 and (.message | contains("sleeps"))'
}

test_waiting_for_a_clock_ends() {
    lab any
    program 'time_t end = time(NULL) + 30; while (time(NULL) < end) continue;
        clock_t stop = clock() + 30 * CLOCKS_PER_SEC; while (clock() < stop) continue;
        puts("held");'
    check 0 main.c
}

# The solution's output is expected, and a pass that printed anything else would bring a note.
test_every_seed_is_the_same_in_every_case_pass_and_mode() {
    lab a b <<<'solution = main.c'
    rm lab/*.out
    program 'struct timeval v; struct timespec s, g; long r[4]; struct tms t;
        gettimeofday(&v, NULL); clock_gettime(CLOCK_MONOTONIC, &s); timespec_get(&g, TIME_UTC);
        FILE *f = fopen("/dev/urandom", "rb"); int fd = open("/dev/random", O_RDONLY);
        assert(fread(r, 8, 1, f) == 1 && read(fd, r + 1, 8) == 8 && r[0] != r[1]);
        assert(getrandom(r + 2, 8, 0) == 8 && getentropy(r + 3, 8) == 0 && kill(getpid(), 0) == 0);
        printf("%ld %ld %d %d %ld %ld %ld %ld %u", time(NULL), clock(), getpid(), getppid(),
            v.tv_usec, s.tv_nsec, g.tv_nsec, times(&t), arc4random());
        printf(" %ld %ld %ld %ld\n", r[0], r[1], r[2], r[3]); fclose(f); close(fd);'
    cp main.c lab
    check 0 main.c
    expect_json stdout '.findings == [] and .cases.batched == 2'
    check 0 main.c --isolate
    expect_json stdout '.findings == []'
}

run_tests
