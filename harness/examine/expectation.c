#include "examine/expectation.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/compare/solution_prompts.h"
#include "base/file.h"
#include "base/text.h"
#include "model/unit_case.h"

/* A case, and what the solution did with it. */
struct run {
    struct test_case *test;
    const struct output *made;
};

struct runs {
    struct run *items;
    size_t count;
    struct strlist unnamed; /* the files that are written where no case names them */
    bool asks_for_files;    /* some case expects or names one */
};

/* What the runs that write one file have in common. */
struct writers {
    size_t count, silent;
    bool same_contents, same_output;
    bool is_expected, is_left_out; /* by some case's NAME.expect/ */
};

enum purpose { SCRATCH, LEFT_OUT, ANSWER, UNKNOWN };

static bool is_filter(const struct test_case *test)
{
    return !test->input.arguments.count && !test->input.files.count;
}

/* NULL unless the solution made that file, or changed it. */
static const struct file *written(const struct run *run, const char *path)
{
    const struct file *left = files_find(&run->made->files, path);
    const struct file *given = files_find(&run->test->input.files, path);

    return left && !(given && bytes_equal(buf_bytes(&given->contents), buf_bytes(&left->contents)))
               ? left
               : NULL;
}

static struct bytes stem_of(const char *path)
{
    const char *name = path_base(path);

    return (struct bytes){name, *name ? 1 + strcspn(name + 1, ".") : 0};
}

/* The case gives its name, or one that differs only in its ending; or the solution prints it. */
static bool is_named(const struct run *run, const char *path)
{
    const struct input *input = &run->test->input;
    struct bytes name = bytes_of(path_base(path));
    bool found = text_holds_word(buf_bytes(&input->text), name) ||
                 text_holds_word(buf_bytes(&run->made->text), name);

    for (size_t i = 0; i < input->arguments.count; i++)
        found |= text_holds_word(bytes_of(input->arguments.items[i]), name) ||
                 bytes_equal(stem_of(input->arguments.items[i]), stem_of(path));
    for (size_t i = 0; i < input->files.count; i++)
        found |= bytes_equal(stem_of(input->files.items[i].path), stem_of(path));
    return found;
}

static struct writers writers_of(const struct runs *runs, const char *path)
{
    struct writers all = {.same_contents = true, .same_output = true};
    const struct run *first = NULL;

    for (const struct run *run = runs->items; run < runs->items + runs->count; run++) {
        const struct files *expected = &run->test->expected.files;
        const struct file *file = written(run, path);

        if (!file)
            continue;
        first = first ? first : run;
        all.count++;
        all.silent += !run->made->text.len;
        all.same_contents &=
            bytes_equal(buf_bytes(&file->contents), buf_bytes(&written(first, path)->contents));
        all.same_output &= run->made->status == first->made->status &&
                           bytes_equal(buf_bytes(&run->made->text), buf_bytes(&first->made->text));
        all.is_expected |= files_find(expected, path) || is_named(run, path);
        all.is_left_out |= expected->count && !files_find(expected, path);
    }
    return all;
}

/* Of a file that some case does not name. */
static enum purpose purpose_of(const struct runs *runs, const char *path)
{
    struct writers writers = writers_of(runs, path);
    bool output_tells_nothing = writers.same_output && (writers.count > 1 || writers.silent) &&
                                2 * writers.count >= runs->count;

    if (writers.is_expected || writers.is_left_out)
        return writers.is_expected ? ANSWER : SCRATCH;
    if (output_tells_nothing && !runs->asks_for_files && runs->unnamed.count == 1)
        return ANSWER;
    if (writers.count > 1 && writers.same_contents)
        return SCRATCH;
    if (2 * writers.silent > writers.count)
        return UNKNOWN;
    /* What is printed is an answer, and an instructor who wrote that down left the file out. */
    for (const struct run *run = runs->items; run < runs->items + runs->count; run++)
        if (written(run, path) &&
            (output_tells_nothing || (run->test->lacks_expected && !is_filter(run->test))))
            return UNKNOWN;
    return LEFT_OUT;
}

static void list_unnamed(struct runs *runs)
{
    for (const struct run *run = runs->items; run < runs->items + runs->count; run++) {
        runs->asks_for_files |= run->test->expected.files.count > 0;
        for (size_t i = 0; !run->test->expected.files.count && i < run->made->files.count; i++) {
            const char *path = run->made->files.items[i].path;

            if (written(run, path) && is_named(run, path))
                runs->asks_for_files = true;
            else if (written(run, path) && !strlist_has(&runs->unnamed, path))
                strlist_add(&runs->unnamed, path);
        }
    }
}

/* One input of a student's own is too little to go by, and decides no mark. */
static bool is_own_input(const struct runs *runs)
{
    return runs->count == 1 && runs->items->test->named && !runs->items->test->path;
}

static int list_answers(const struct runs *runs, struct strlist *answers, struct strlist *warnings,
                        struct error *err)
{
    for (size_t i = 0; i < runs->unnamed.count; i++) {
        const char *path = runs->unnamed.items[i];
        enum purpose purpose = purpose_of(runs, path);

        if (purpose == ANSWER)
            strlist_add(answers, path);
        if (is_own_input(runs))
            continue;
        if (purpose == LEFT_OUT)
            strlist_take(
                warnings,
                xasprintf("the solution writes '%s', which no case expects; if students must "
                          "write it, put it in the NAME.expect/ folder of one case",
                          path));
        if (purpose == UNKNOWN)
            return fail_input(err,
                              "it writes '%s', and no case shows whether students must. If so, put "
                              "that file in the NAME.expect/ folder of one case; if not, do not "
                              "leave it behind",
                              path);
    }
    return 0;
}

static void expect_files(const struct run *run, const struct strlist *answers)
{
    for (size_t i = 0; i < run->made->files.count; i++) {
        const struct file *file = &run->made->files.items[i];

        if (written(run, file->path) &&
            (is_named(run, file->path) || strlist_has(answers, file->path)))
            files_put(&run->test->expected.files, file->path, buf_bytes(&file->contents));
    }
}

/* A program that only turns stdin into stdout may end with any status. */
static void expect_output(const struct assignment *assignment, const struct run *run)
{
    struct output *expected = &run->test->expected;

    /* What the solution prints is no regular expression. */
    if (assignment_comparison_of(assignment, run->test) == COMPARE_REGEX) {
        expected->has_comparison = true;
        expected->comparison = COMPARE_CONTAINS;
    }
    buf_add(&expected->text, buf_bytes(&run->made->text));
    expected->checks_status = !is_filter(run->test);
    expected->status = run->made->status;
    run->test->lacks_expected = false;
}

int expectation_fill(struct assignment *assignment, const struct suite *printed, struct error *err)
{
    struct runs runs = {.items = xcalloc(printed->count + 1, sizeof *runs.items)};
    struct strlist answers = {0};

    for (struct test_case *test = assignment->suite.cases; runs.count < printed->count; test++) {
        if (is_unit_case(test))
            continue;
        runs.items[runs.count] = (struct run){test, &printed->cases[runs.count].expected};
        runs.count++;
    }
    list_unnamed(&runs);

    int result = list_answers(&runs, &answers, &assignment->warnings, err);
    for (const struct run *run = runs.items; run < runs.items + runs.count; run++) {
        if (!run->test->expected.files.count)
            expect_files(run, &answers);
        if (run->test->lacks_expected)
            expect_output(assignment, run);
        solution_prompts_copy(run->made, &run->test->expected);
    }
    strlist_release(&answers);
    strlist_release(&runs.unnamed);
    free(runs.items);
    return result;
}
