/* Each program in fixtures/compiler opens with what it must get, as "KIND LINE: WORDS", where KIND
 * is "any" if the compilers disagree on it. Those named strict_* are compiled as C90 with -Werror,
 * and those named course_* with the instructor's code in fixtures/course. Only gcc reports
 * those named *gcc_* as they say. ADVICE_COMPILERS lists other compilers to try. */
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/rng.h"
#include "base/text.h"
#include "explain/compiler/advice.h"
#include "explain/compiler/match.h"
#include "explain/compiler/rules.h"
#include "tests/support/unit.h"

#define PROGRAMS "harness/tests/fixtures/compiler"

#define COURSE "harness/tests/fixtures/course"
#define USUAL_FLAGS                                                                                \
    "-std=gnu17 -gdwarf-4 -Wall -Wno-error=implicit-function-declaration "                         \
    "-Wno-error=incompatible-pointer-types -Wno-error=int-conversion"
#define STRICT_FLAGS "-Wall -Wextra -Wshadow -Werror -ansi -pedantic"

enum { READ_LIMIT = 1 << 20 };

static bool is_named(const char *path, const char *word)
{
    return strstr(path_base(path), word) != NULL;
}

/* Appends what the compiler said, and returns whether it failed. A note needs no linking. */
static bool build(char *compiler, char *path, bool links, struct buf *said)
{
    char program[] = "/tmp/cgrade-advice-XXXXXX";
    struct strlist argv = {0};
    posix_spawn_file_actions_t actions;
    int ends[2], status;
    pid_t child;

    close(mkstemp(program));
    strlist_add(&argv, compiler);
    strlist_add_words(&argv, is_named(path, "strict_") ? STRICT_FLAGS : USUAL_FLAGS);
    strlist_add(&argv, strstr(path_base(compiler), "clang") ? "-fno-caret-diagnostics"
                                                            : "-fno-diagnostics-show-caret");
    strlist_add(&argv, path);
    strlist_add_words(&argv, is_named(path, "course_") ? "-I" COURSE " " COURSE "/driver.c" : "");
    strlist_add_words(&argv, links ? "-o" : "-S -o");
    strlist_add(&argv, program);
    setenv("LC_ALL", "C", 1);
    ck_assert_int_eq(pipe2(ends, O_CLOEXEC), 0);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    ck_assert_int_eq(posix_spawnp(&child, compiler, &actions, NULL, argv.items, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    ck_assert_int_eq(fd_read_all(ends[0], READ_LIMIT, said), 0);
    close(ends[0]);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    unlink(program);
    strlist_release(&argv);
    return status != 0;
}

/* Whether it holds the longest run of the wording's own words. */
static bool follows_wording(const char *message, const char *wording)
{
    struct bytes longest = {wording, 0};

    for (size_t len; *wording; wording += len + (wording[len] != '\0')) {
        wording += *wording >= '1' && *wording <= '9';
        len = strcspn(wording, "$@~");
        if (len > longest.len)
            longest = (struct bytes){wording, len};
    }
    return memmem(message, strlen(message), longest.data, longest.len) != NULL;
}

static void check_against_header(const char *label, const char *source,
                                 const struct findings *found)
{
    char kind[16], line[8], words[100];

    ck_assert_int_eq(sscanf(source, "/* %15s %7[0-9]: %99[^*]", kind, line, words), 3);
    words[strlen(words) - 1] = '\0';
    if (strcmp(kind, "nothing") == 0) {
        ck_assert_msg(found->count == 0, "%s: %s", label,
                      found->count ? found->items->message : "");
        return;
    }
    ck_assert_msg(found->count == 1, "%s: %zu findings, the last: %s", label, found->count,
                  found->count ? found->items[found->count - 1].message : "");
    const struct finding *got = found->items;
    bool right_kind = !strcmp(kind, "any") || !strcmp(kind, finding_kind_name(got->kind));
    ck_assert_msg(
        right_kind && got->place.line == strtoul(line, NULL, 10) && strstr(got->message, words),
        "%s: %s %zu: %s", label, finding_kind_name(got->kind), got->place.line, got->message);
}

static void check_program(char *compiler, const char *name, struct strlist *messages)
{
    char *path = path_join(PROGRAMS, name);
    char *label = xasprintf("%s %s", compiler, name);
    struct buf source = {0}, said = {0};
    struct findings found = {0};
    struct files files = {0};
    struct assignment course = {0};
    struct error err;

    ck_assert_int_eq(file_read(path, READ_LIMIT, &source, &err), 0);
    bool failed = build(compiler, path, !bytes_start_with(buf_bytes(&source), "/* no"), &said);
    files_put(&files, name, buf_bytes(&source));
    if (is_named(name, "course_")) {
        ck_assert_int_eq(file_read(COURSE "/driver.c", READ_LIMIT,
                                   &files_put(&course.driver, "driver.c", bytes_of(""))->contents,
                                   &err),
                         0);
        files_put(&course.provided, "course.h", bytes_of(""));
    }
    struct compiler_output output = {&files, &course, buf_bytes(&said), failed};
    bool not_portable = compiler_advise(&output, &found);

    files_release(&files);
    files_release(&course.driver);
    files_release(&course.provided);
    check_against_header(label, buf_string(&source), &found);
    ck_assert_msg(not_portable == bytes_start_with(bytes_of(name), "foreign_"), "%s", label);
    if (found.count)
        strlist_add(messages, found.items->message);
    findings_release(&found);
    buf_release(&said);
    buf_release(&source);
    free(label);
    free(path);
}

/* Messages that need several files, or a compiler that CI may lack. */
static const struct {
    const char *said, *words;
    size_t line;
} canned[] = {
    {"driver.c:2:10: fatal error: list.h: No such file or directory", "needs your \"list.h\"", 0},
    {"ld: b.o: multiple definition of `total'; a.o: first defined here", "more than one file", 2},
    {"driver.c:9:5: error: unknown type name 'Node'", "uses 'Node', which has not been", 0},
    {"driver.c:9:5: error: too many arguments to function 'total'", "your 'total' does not", 2},
    {"driver.c:9:5: error: expected ';' before 'int'", "together with your code", 0},
    {"a.c:2:1: error: '_Bool' is a C99 extension [-Werror,-Wc99-extensions]", "have '_Bool'", 2},
    {"a.c:2:1: error: function declaration isn't a prototype [-Werror=strict-prototypes]",
     "types of its parameters", 2},
    {"a.c:2:1: error: return type defaults to 'int' [-Wimplicit-int]", "a type is missing", 2},
    {"a.c:2:9: error: no newline at end of file [-Werror,-Wnewline-eof]", "end with a newline", 2},
};

static void check_canned(struct strlist *messages)
{
    struct files files = {0};
    struct assignment course = {0};

    files_put(&files, "a.c", bytes_of("int total(void);\nint total(void) { return 0; }"));
    files_put(&course.driver, "driver.c", bytes_of(""));
    for (size_t i = 0; i < COUNT_OF(canned); i++) {
        struct findings found = {0};

        compiler_advise(&(struct compiler_output){&files, &course, bytes_of(canned[i].said), true},
                        &found);
        ck_assert_msg(strstr(found.items->message, canned[i].words), "%s", found.items->message);
        ck_assert_uint_eq(found.items->place.line, canned[i].line);
        strlist_add(messages, found.items->message);
        findings_release(&found);
    }
    files_release(&files);
    files_release(&course.driver);
}

static void check_programs(char *compiler, struct strlist *messages)
{
    struct strlist names = {0};
    struct error err;

    ck_assert_int_eq(dir_list(PROGRAMS, &names, &err), 0);
    for (size_t i = 0; i < names.count; i++)
        if (!is_named(names.items[i], "gcc_") || !is_named(compiler, "clang"))
            check_program(compiler, names.items[i], messages);
    strlist_release(&names);
}

START_TEST(other_compilers_lead_to_the_same_advice)
{
    struct strlist compilers = {0}, messages = {0};

    strlist_add_words(&compilers, getenv("ADVICE_COMPILERS"));
    for (size_t i = 0; i < compilers.count; i++)
        check_programs(compilers.items[i], &messages);
    strlist_release(&compilers);
    strlist_release(&messages);
}

START_TEST(each_program_gets_its_advice_and_each_rule_has_a_program)
{
    struct strlist messages = {0};

    check_programs("gcc", &messages);
    check_canned(&messages);
    for (size_t rule = 0; compiler_rule_at(rule); rule++) {
        bool seen = false;

        for (size_t i = 0; i < messages.count; i++)
            seen |= follows_wording(messages.items[i], compiler_rule_at(rule)->message);
        ck_assert_msg(seen, "no program triggers: %s", compiler_rule_at(rule)->message);
    }
    strlist_release(&messages);
}

static struct findings advise(const char *source, struct bytes said, bool failed)
{
    struct findings found = {0};
    struct files files = {0};

    files_put(&files, "a.c", bytes_of(source));
    compiler_advise(&(struct compiler_output){&files, NULL, said, failed}, &found);
    files_release(&files);
    return found;
}

START_TEST(a_look_alike_is_placed_by_characters_and_not_by_bytes_or_tabs)
{
    struct findings found = advise("\n\tf(\"\xC3\xA9\xC2\xA0\",\xC2\xA0x);\n",
                                   bytes_of("a.c:2:16: error: stray '\\302' in program\n"), true);

    ck_assert_uint_eq(found.items->place.line, 2);
    ck_assert_uint_eq(found.items->place.column, 9);
    ck_assert_str_eq(found.items->detail, "a.c:2:16: error: stray '\\302' in program");
    findings_release(&found);
}

START_TEST(errors_are_capped_and_not_crowded_out_by_warnings)
{
    struct buf source = {0}, said = {0};

    for (int i = 0; i < 1000; i++) {
        buf_add_string(&source, "x;\n");
        buf_printf(&said, "a.c:%d:1: %s: 'v%d' undeclared\n", i + 1, i < 500 ? "warning" : "error",
                   i);
    }
    struct findings found = advise(source.data, buf_bytes(&said), true);
    ck_assert_uint_eq(found.count, 3);
    ck_assert_str_eq(found.items->message, "'v500' has not been declared");
    findings_release(&found);
    buf_release(&said);
    buf_release(&source);
}

START_TEST(any_bytes_give_a_printable_compile_error_within_the_source)
{
    static const char *const pieces[] = {
        "a.c:", "1:", "99999999999999999999:", " error: ", " note: ", ": undefined reference to `",
        "\n",   "'",  "expected ';' before ",  "\x1B[2J",  "\xFF",    "\xE2\x80\x9C",
        "/*",   "\"", "system(\"cls",          "{",        "\\",      "; did you mean '"};
    struct rng rng = {1};

    for (int round = 0; round < 100; round++) {
        struct buf text = {0};
        size_t lines = 1;

        for (int i = 0; i < round; i++) {
            buf_add_string(&text, pieces[rng_below(&rng, COUNT_OF(pieces))]);
            lines += text.data[text.len - 1] == '\n';
        }
        struct findings found = advise(buf_string(&text), buf_bytes(&text), true);
        ck_assert_int_eq(found.items->kind, FINDING_COMPILE_ERROR);
        for (const struct finding *it = found.items; it < found.items + found.count; it++) {
            char *all = xasprintf("%s%s%s", it->message, it->hint ? it->hint : "",
                                  it->detail ? it->detail : "");

            ck_assert(utf8_is_valid(bytes_of(all)) && !strchr(all, '\x1B'));
            ck_assert_uint_le(it->place.line, lines);
            free(all);
        }
        findings_release(&found);
        buf_release(&text);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_program_gets_its_advice_and_each_rule_has_a_program);
    if (getenv("ADVICE_COMPILERS"))
        tcase_add_test(tests, other_compilers_lead_to_the_same_advice);
    tcase_add_test(tests, a_look_alike_is_placed_by_characters_and_not_by_bytes_or_tabs);
    tcase_add_test(tests, errors_are_capped_and_not_crowded_out_by_warnings);
    tcase_add_test(tests, any_bytes_give_a_printable_compile_error_within_the_source);
}
