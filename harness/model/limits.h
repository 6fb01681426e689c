/* What a student's program may use. docs/containment.md says what it sees on reaching each. */
#ifndef MODEL_LIMITS_H
#define MODEL_LIMITS_H

struct limits {
    /* For one case. */
    unsigned cpu_ms;
    unsigned wall_ms; /* asleep or blocked; waiting for a busy CPU does not count */
    unsigned memory_mb;
    unsigned output_kb; /* for each of stdout and stderr */
    /* Room for the files that cases give and expect. These follow from the suite. */
    unsigned more_files, more_file_kb;
    /* For the submission. */
    unsigned total_seconds; /* CPU time over all the cases */
    unsigned source_kb;
    unsigned compile_seconds; /* CPU time */
};

/* That a program may leave in its folder, besides `more_files`. */
enum { MOST_FILES = 16 };

#define LIMITS_DEFAULT                                                                             \
    ((struct limits){.cpu_ms = 1000,                                                               \
                     .wall_ms = 2000,                                                              \
                     .memory_mb = 128,                                                             \
                     .output_kb = 1024,                                                            \
                     .total_seconds = 120,                                                         \
                     .source_kb = 256,                                                             \
                     .compile_seconds = 5})

#endif
