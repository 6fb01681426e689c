#include "compile/flags.h"

#include "compile/patterns.h"
#include "compile/traced.h"

/* gcc before 13 and clang before 15 take -std=c2x, but lack these keywords. */
#define C23_WORDS " -include stdbool.h -Dnullptr=((void*)0) -Dstatic_assert=_Static_assert"

const struct dialect dialects[DIALECT_COUNT] = {
    {"-std=gnu17", false, false},
    {"-std=c17", false, true},
    {"-std=gnu2x" C23_WORDS, true, false},
    {"-std=c2x" C23_WORDS, true, true},
};

/* Distributions and processors differ in their defaults for all of these. */
static const char language_flags[] = "-O0 -fno-common -fsigned-char -U_FORTIFY_SOURCE";
/* With no PIE, ASan also starts on kernels that randomise 32 bits of each address. Old Valgrinds
 * cannot read clang's DWARF 5. */
static const char grader_flags[] =
    "-gdwarf-4 -fstack-protector-strong -fno-pie -fdiagnostics-color=never";
static const char link_flags[] = "-no-pie -Wl,--wrap=main,-z,now,--as-needed,--build-id=none";
static const char sanitizers[] = "-fsanitize=address,undefined";

/* These change how a program is packed or watched, and not what it means. Each would blind a memory
 * tool or stop one of our builds. compile/frameworks/ stands in for Check's library. */
static const char ignored_flags[] =
    "-static -static-* -s -pie -g* -p -pg --coverage -fprofile-arcs -ftest-coverage -flto* "
    "-fsanitize* -fno-sanitize* -ffunction-sections -fdata-sections -fdiagnostics-* "
    "-fcolor-diagnostics -lcheck -lcheck_pic -lsubunit";
static const char strict_flags[] = "-Werror* -pedantic-errors --pedantic-errors";

const char set_main_aside_header[] =
    "#pragma GCC system_header\n"
    "#define main(...) CGRADE_MAIN_AT(__INCLUDE_LEVEL__)(__VA_ARGS__)\n"
    "#define CGRADE_MAIN_AT(level) CGRADE_PASTE(included_main_, level)\n"
    "#define CGRADE_PASTE(name, level) name##level\n"
    "#define included_main_0 main\n";

static bool has_flag(const struct strlist *flags, const char *patterns)
{
    for (size_t i = 0; i < flags->count; i++)
        if (patterns_match(patterns, flags->items[i]))
            return true;
    return false;
}

bool flags_set_standard(const struct strlist *instructors)
{
    return has_flag(instructors, "-std=* --std* -ansi --ansi");
}

/* Under the instructor's -Werror, a warning that we added or excused would decide a mark. */
static bool may_add_warnings(const struct strlist *instructors)
{
    return !has_flag(instructors, "-Werror");
}

bool flags_excuse_errors(const struct strlist *instructors)
{
    return !has_flag(instructors, "-Werror -pedantic-errors --pedantic-errors");
}

void flags_portable(const struct strlist *instructors, struct strlist *always,
                    struct strlist *if_accepted)
{
    strlist_add_words(always, language_flags);
    if (may_add_warnings(instructors))
        strlist_add(always, "-Wall");
    if (flags_excuse_errors(instructors))
        toolchain_flags_to_try(FLAGS_LENIENT, if_accepted);
}

void flags_of_instructor(const struct build *build, bool quiet, struct strlist *argv)
{
    for (size_t i = 0; i < build->flags->count; i++) {
        const char *flag = build->flags->items[i];

        if (!patterns_match(ignored_flags, flag) && !(quiet && patterns_match(strict_flags, flag)))
            strlist_add(argv, flag);
    }
}

/* These follow the instructor's flags, which must not undo what a build is for. */
static void add_flags_of_kind(const struct toolchain *toolchain, struct compilation how,
                              struct strlist *argv)
{
    switch (how.kind) {
    case PROGRAM_PLAIN:
        break;
    case PROGRAM_ZEROED:
        strlist_add_all(argv, &toolchain->flags[FLAGS_ZEROED]);
        break;
    case PROGRAM_PATTERNED:
        strlist_add_all(argv, &toolchain->flags[FLAGS_PATTERNED]);
        break;
    case PROGRAM_SANITIZED:
    case PROGRAM_SANITIZED_PATTERNED:
        strlist_add(argv, sanitizers);
        strlist_add_words(argv, "-fsanitize-recover=address -U__SANITIZE_ADDRESS__");
        strlist_add_all(argv, &toolchain->flags[FLAGS_SANITIZED]);
        strlist_add_all(
            argv,
            &toolchain->flags[how.kind == PROGRAM_SANITIZED ? FLAGS_ZEROED : FLAGS_PATTERNED]);
        if (!how.keeps_optimisation)
            strlist_add(argv, "-O0");
        break;
    case PROGRAM_OPTIMISED:
        strlist_add_words(argv, "-O2 -g0");
        break;
    case PROGRAM_TRACED:
        strlist_add_words(argv, "-O0 -fno-omit-frame-pointer -fno-stack-protector "
                                "-finstrument-functions");
        strlist_add_all(argv, &toolchain->flags[FLAGS_TRACED]);
        break;
    }
}

void flags_to_compile(const struct build *build, struct compilation how, struct strlist *argv)
{
    const struct toolchain *toolchain = build->toolchain;

    strlist_add(argv, toolchain->compiler);
    strlist_add_words(argv, how.dialect->flags);
    strlist_add_words(argv, language_flags);
    strlist_add_words(argv, grader_flags);
    strlist_add_all(argv, &toolchain->flags[FLAGS_ALWAYS]);
    strlist_add_all(argv, &toolchain->flags[how.quiet ? FLAGS_ALL_ERRORS : FLAGS_FEW_ERRORS]);
    if (how.quiet || may_add_warnings(build->flags))
        strlist_add(argv, how.quiet ? "-w" : "-Wall");
    if (how.quiet || flags_excuse_errors(build->flags))
        strlist_add_all(argv, &toolchain->flags[FLAGS_LENIENT]);
    flags_of_instructor(build, how.quiet, argv);
    add_flags_of_kind(toolchain, how, argv);
}

static void add_sanitizers_to_link(struct strlist *argv)
{
    enum { FRAME_CLASSES = 11 };

    strlist_add(argv, sanitizers);
    /* Or ld reads every library that the sanitizers need, which doubles its work. */
    strlist_add(argv, "-Wl,--allow-shlib-undefined");
    /* For run/runner/surroundings.c. */
    strlist_add(argv, "-Wl,--wrap=__asan_alloca_poison");
    for (int i = 0; i < FRAME_CLASSES; i++)
        strlist_take(argv, xasprintf("-Wl,--wrap=__asan_stack_malloc_%d", i));
}

void flags_to_link(const struct program *program, struct strlist *argv)
{
    const struct build *build = program->build;

    strlist_add(argv, build->toolchain->compiler);
    strlist_add_words(argv, link_flags);
    strlist_add_all(argv, &build->toolchain->flags[FLAGS_ALWAYS]);
    if (program_is_sanitized(program))
        add_sanitizers_to_link(argv);
    if (program->kind == PROGRAM_TRACED)
        strlist_add_words(argv, "-static-libgcc -Wl,--emit-relocs " TRACER_LINK_FLAGS);
    if (program->traits.runs_stack)
        strlist_add(argv, "-Wl,-z,execstack");
    if (build->only_lists_tests)
        strlist_add(argv, "-Wl,--unresolved-symbols=ignore-all");
}

bool flags_optimise(const struct strlist *flags)
{
    return has_flag(flags, "-O -O[!0]* -O0?*");
}
