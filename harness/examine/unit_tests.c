#include "examine/unit_tests.h"

#include <stdlib.h>

#include "assignment/settings/unity_files.h"
#include "base/file.h"
#include "base/text.h"
#include "compile/builder.h"
#include "compile/instructors_files.h"
#include "model/unit_case.h"
#include "model/unit_protocol.h"
#include "run/proof.h"
#include "run/session.h"
#include "source/c_tokens.h"
#include "source/test_code.h"
#include "source/test_files.h"

enum { LONGEST_QUOTE = 400 };

/* The tests are built with an empty file for each student's file that they include. */
struct lister {
    struct assignment outline; /* it owns only `provided` and `tests`, which may be cut down */
    struct files empty_files;
    struct build build;
    struct program program;
    const char *name; /* of the one program */
    enum framework framework;
};

static int find_students_includes(struct lister *lister, const struct files *files,
                                  struct error *err)
{
    struct strlist names = {0};
    int result = 0;

    for (size_t i = 0; result == 0 && i < files->count; i++)
        if (!is_unity_file(files->items[i].path))
            result =
                build_list_students_includes(&lister->build, files->items[i].path, &names, err);
    for (size_t i = 0; i < names.count; i++)
        files_put(&lister->empty_files, names.items[i], bytes_of(""));
    strlist_release(&names);
    return result;
}

static int build_cut_down(struct lister *lister, struct error *err)
{
    struct assignment *outline = &lister->outline;
    struct files all = {0};

    files_put_all(&all, &outline->provided);
    files_put_all(&all, &outline->tests);
    test_code_outline(&all, buf_bytes(&lister->program.messages));
    for (const struct file *file = all.items; file < all.items + all.count; file++)
        files_put(files_find(&outline->tests, file->path) ? &outline->tests : &outline->provided,
                  file->path, buf_bytes(&file->contents));
    files_release(&all);
    program_release(&lister->program);
    build_close(&lister->build);
    return build_open(&lister->build, err) < 0
               ? -1
               : build_once(&lister->build, PROGRAM_PLAIN, &lister->program, err);
}

static int build_outline(struct lister *lister, struct error *err)
{
    if (build_open(&lister->build, err) < 0 ||
        find_students_includes(lister, &lister->outline.provided, err) < 0 ||
        find_students_includes(lister, &lister->outline.tests, err) < 0)
        return -1;
    int result = lister->empty_files.count
                     ? build_cut_down(lister, err)
                     : build_once(&lister->build, PROGRAM_PLAIN, &lister->program, err);
    if (result == 0 && lister->empty_files.count && lister->program.end == BUILD_REJECTED)
        result = build_cut_down(lister, err);
    if (result < 0)
        return -1;
    if (lister->program.end == BUILD_DONE)
        return 0;
    (void)build_blame_instructor(buf_bytes(&lister->program.messages), lister->name, err);
    if (err->status == EXIT_BAD_INPUT && lister->empty_files.count)
        return fail_input(err,
                          "the tests are listed before any student's '%s' is at hand, so the code "
                          "that adds them can use nothing from it; %s",
                          lister->empty_files.items[0].path, err->message);
    return -1;
}

/* A test that Unity would skip whatever the program does, and that no student is to switch on. */
static bool is_switched_off(const struct files *tests, const char *name)
{
    char *function = xstrndup(name, strcspn(name, "."));
    bool found = false;

    for (size_t i = 0; !found && i < tests->count; i++) {
        struct bytes text = buf_bytes(&tests->items[i].contents);

        if (is_unity_file(tests->items[i].path) || !bytes_find(text, "TEST_IGNORE"))
            continue;
        struct c_tokens body = c_tokenise(test_code_body(text, function));
        found = c_token_is(&body, 1, "TEST_IGNORE_MESSAGE") ||
                (c_token_is(&body, 1, "TEST_IGNORE") && c_token_is(&body, 5, "}"));
        free(body.items);
    }
    free(function);
    return found;
}

/* A test that is in no TCase is in the group of its file. */
static void add_case(const char *file, const char *group, const char *name, struct suite *suite)
{
    char *stem = xstrndup(file, strlen(file) - strlen(".c"));

    if (!suite_find(suite, name))
        unit_case_add(suite, name, *group ? group : stem);
    free(stem);
}

static void add_cases(const struct lister *lister, const struct files *tests, struct bytes list,
                      struct suite *suite)
{
    bool has_several = test_programs_count(tests) > 1;

    for (struct bytes line; bytes_next_line(&list, &line);) {
        char *group = text_printable(line), *name = strchr(group, '\t');

        if (name && !(lister->framework == FRAMEWORK_UNITY && is_switched_off(tests, name + 1))) {
            *name++ = '\0';
            char *whole = path_join(has_several ? lister->name : "", name);
            add_case(lister->name, group, whole, suite);
            free(whole);
        }
        free(group);
    }
}

/* Every case has the same limit, so a shorter one would pass a program that Check fails. */
static int check_timeouts(const struct lister *lister, struct bytes list, struct error *err)
{
    unsigned cpu_ms = lister->build.limits.cpu_ms;

    for (struct bytes line; bytes_next_line(&list, &line);) {
        if (!bytes_start_with(line, UNIT_TIMEOUT) || bytes_find(line, "\t"))
            continue;
        unsigned long ms = strtoul(line.data + strlen(UNIT_TIMEOUT), NULL, 10);
        if (ms < cpu_ms)
            return fail_input(
                err,
                "'%s' sets a timeout of %lu ms, but every test here gets `cpu_ms`, "
                "which is %u; lower that in [limits], or take out the call of tcase_set_timeout()",
                lister->name, ms, cpu_ms);
    }
    return 0;
}

static int ask_for_tests(const struct lister *lister, struct buf *names, struct error *err)
{
    static const struct time_limits generous = {10000, 10000};
    struct launch_spec spec = plain_launch(&lister->program, true);
    struct input input = {0};
    struct outcome outcome = {0};

    strlist_add(&input.arguments, UNIT_OPTION);
    int result = session_run_once(&spec, &input, generous, &outcome, err);
    const struct file *list = files_find(&outcome.output.files, UNIT_RESULT_FILE);
    char *said = text_printable_line(bytes_trim(buf_bytes(&outcome.output.errors)), LONGEST_QUOTE);

    if (outcome.refusal.call && (outcome.end != END_EXITED || !list))
        replace_string(&said, blocked_call_describe(outcome.refusal.call));
    if (result == 0 && (outcome.end != END_EXITED || (!list && outcome.refusal.call)))
        result = fail_input(err, "cannot list the tests of '%s': %s", lister->name,
                            *said ? said
                                  : "its `main` did not finish. It is run with no student's code, "
                                    "so call that only from tests and fixtures; and Check's log "
                                    "files are not written");
    else if (result == 0 && !list)
        result =
            fail_input(err, "'%s' runs no test: its `main` must %s", lister->name,
                       lister->framework == FRAMEWORK_UNITY
                           ? "call Unity's own RUN_TEST for each"
                           : "add them to a TCase, that to a Suite, and call srunner_run_all()");
    else if (result == 0)
        buf_add(names, buf_bytes(&list->contents));
    free(said);
    outcome_release(&outcome);
    input_release(&input);
    return result;
}

static int recall_or_ask(struct lister *lister, struct buf *names, struct error *err)
{
    const struct toolchain *toolchain = lister->build.toolchain;
    char *hash = assignment_build_hash(&lister->build), *key = xasprintf("%s-tests", hash);
    int result = 0;

    if (!toolchain_recall_entry(toolchain, key, names)) {
        result = build_outline(lister, err) < 0 ? -1 : ask_for_tests(lister, names, err);
        if (result == 0)
            toolchain_remember_entry(toolchain, key, buf_bytes(names));
    }
    free(key);
    free(hash);
    return result;
}

static int list_program(const struct build *whole, const struct file *program, struct suite *suite,
                        struct error *err)
{
    const struct assignment *assignment = whole->assignment;
    const struct files *tests = &assignment->tests;
    struct buf names = {0};
    struct lister lister = {
        .outline = {.sources = assignment->sources, .exercise = assignment->exercise},
        .build = *whole,
        .name = program->path,
        .framework = test_program_framework(assignment, program)};

    if (lister.framework == FRAMEWORK_ASSERT) {
        add_case(program->path, "", program->path, suite);
        return 0;
    }
    files_put_all(&lister.outline.provided, &assignment->provided);
    for (const struct file *file = tests->items; file < tests->items + tests->count; file++)
        if (file == program || !test_file_is_program(tests, file))
            files_put(&lister.outline.tests, file->path, buf_bytes(&file->contents));
    lister.build.files = &lister.empty_files;
    lister.build.assignment = &lister.outline;
    lister.build.only_lists_tests = true;

    bool failed = recall_or_ask(&lister, &names, err) < 0 ||
                  check_timeouts(&lister, buf_bytes(&names), err) < 0;
    add_cases(&lister, tests, buf_bytes(&names), suite);

    buf_release(&names);
    program_release(&lister.program);
    build_close(&lister.build);
    files_release(&lister.empty_files);
    files_release(&lister.outline.provided);
    files_release(&lister.outline.tests);
    return failed ? -1 : 0;
}

/* With another framework, a program may well end with 0 though its tests fail. */
static int check_frameworks(const struct assignment *assignment, struct error *err)
{
    static const char way_round[] =
        "cgrade runs Check, Unity, or a plain `main` with assert(). Write the checks in one of "
        "those, or name the file as the `driver`, with a case for what it prints when all is right";
    const struct files *tests = &assignment->tests;

    for (const struct file *file = tests->items; file < tests->items + tests->count; file++) {
        const char *other = test_file_other_framework(file);

        if (other)
            return fail_input(err, "'%s' uses %s, but %s", file->path, other, way_round);
    }
    if (test_programs_count(tests) == 0)
        return fail_input(err, "no file of `tests` has a `main` to run them; for Unity, add one "
                               "with UNITY_BEGIN(), a RUN_TEST for each, and UNITY_END()");
    for (const struct file *file = tests->items; file < tests->items + tests->count; file++)
        if (test_file_is_program(tests, file) && !test_program_framework(assignment, file))
            return fail_input(err, "'%s' runs no test that can be seen to fail: %s", file->path,
                              way_round);
    return 0;
}

int unit_tests_list(const struct assignment *assignment, struct suite *suite, struct error *err)
{
    static const struct files none;
    const struct files *tests = &assignment->tests;
    struct toolchain toolchain;
    struct build whole = {.toolchain = &toolchain,
                          .files = &none,
                          .flags = &assignment->flags,
                          .limits = assignment->limits,
                          .assignment = assignment};

    if (tests->count == 0)
        return 0;
    if (check_frameworks(assignment, err) < 0)
        return -1;

    bool failed = toolchain_find(&toolchain, assignment->compiler, err) < 0 ||
                  toolchain_trust(&toolchain, err) < 0 || assignment_prove(&whole, err) < 0;
    for (size_t i = 0; !failed && i < tests->count; i++)
        failed = test_file_is_program(tests, &tests->items[i]) &&
                 list_program(&whole, &tests->items[i], suite, err) < 0;
    toolchain_release(&toolchain);
    return failed ? -1 : 0;
}
