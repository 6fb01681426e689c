/* The library functions whose calls go to the runner, which has each with "cgrade_" in front. */
#ifndef COMPILE_STAND_INS_H
#define COMPILE_STAND_INS_H

#include "model/blocked_calls.h"

#define AS_WORD(name, deed) " " #name
#define STAND_INS                                                                                  \
    "malloc calloc realloc reallocarray aligned_alloc tmpfile _exit _Exit quick_exit "             \
    "fopen64 freopen64 open64 " CLOCK_STAND_INS " " CHANCE_STAND_INS " " READ_STAND_INS            \
    " " STORING_STAND_INS                                                                          \
    BLOCKED_CALLS(AS_WORD)

/* run/runner/clocks.c */
#define CLOCK_STAND_INS                                                                            \
    "time clock gettimeofday clock_gettime timespec_get ftime times getrusage sleep usleep "       \
    "nanosleep clock_nanosleep thrd_sleep select poll alarm pause"

/* run/runner/chance.c */
#define CHANCE_STAND_INS                                                                           \
    "getpid getppid gettid getpgrp getrandom getentropy arc4random arc4random_buf "                \
    "arc4random_uniform"

/* run/runner/stored_bytes.c */
#define STORING_STAND_INS "fwrite fread write read"

/* run/runner/reads.c */
#define READ_STAND_INS                                                                             \
    "scanf fscanf __isoc99_scanf __isoc99_fscanf __isoc23_scanf __isoc23_fscanf getchar getc "     \
    "fgetc fgets gets getline"

#endif
