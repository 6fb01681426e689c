#include "cli/class_setup.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assignment/bundle.h"
#include "assignment/cases/generator.h"
#include "base/file.h"
#include "cli/setup.h"
#include "examine/solution.h"
#include "grade/store/remembered.h"
#include "grade/store/store.h"
#include "reference/exercise.h"

enum { MOST_JOBS = 256 };

struct class_setup {
    struct results *results;
    const struct arguments *given;
    struct arguments args; /* with the remembered options */
    struct remarks remarks;
    struct assignment assignment;
    struct class_run run;
    char *gradebook_copy;
};

int class_open(struct results *results, const char *dir, bool to_write, struct error *err)
{
    if (results_open(results, dir, &built_in_exercise, to_write, err) < 0)
        return -1;
    if (results->ledger.count == 0)
        return fail_input(err, "'%s' holds no results of `cgrade grade`", dir);
    return 0;
}

static bool forgets(const struct class_setup *setup, const char *name)
{
    return remembered_is_forgotten(&setup->given->names, &setup->given->values, name);
}

static int add_remembered(struct class_setup *setup, struct error *err)
{
    char *before = remembered_assignment(setup->results);
    struct strlist added = {0};

    setup->args.operands = setup->given->operands;
    strlist_add_all(&setup->args.names, &setup->given->names);
    strlist_add_all(&setup->args.values, &setup->given->values);
    /* Bringing a folder up to date works from anywhere, even from another assignment's folder. */
    if (setup->args.operands.count || (before && !path_exists(before)))
        arguments_add_assignment_here(&setup->args);
    free(before);
    if (forgets(setup, "time-zone"))
        time_zone_leave(&setup->results->zone);

    int result =
        remembered_add(setup->results, &setup->args.names, &setup->args.values, &added, err);
    char *options = strlist_join(&added, " ");
    if (added.count)
        strlist_take(&setup->remarks.notes, xasprintf("As before: %s", options));
    free(options);
    strlist_release(&added);
    return result;
}

/* Whether the option came from the folder's memory, and names something that is no longer there. */
static bool is_gone(const struct class_setup *setup, const char *name, const char *path)
{
    return path && !argument(setup->given, name) && access(path, F_OK) < 0;
}

static int read_gradebook_options(struct class_setup *setup, struct error *err)
{
    const struct arguments *args = &setup->args;
    struct gradebook_options *options = &setup->run.gradebook;

    *options = (struct gradebook_options){
        .path = argument(args, "gradebook"),
        .column = argument(args, "column"),
        .id_column = argument(args, "id-column"),
        .name_column = argument(args, "name-column"),
        .max_column = argument(args, "max-column"),
        .groups = argument(args, "groups"),
        .dir = setup->results->dir,
        .replace_grades = argument(args, "replace-grades") != NULL,
    };
    if (!options->path && (options->column || options->id_column || options->name_column ||
                           options->max_column || options->groups))
        return fail_input(err, "--groups and the options that name columns need --gradebook FILE");
    if (is_gone(setup, "gradebook", options->path)) {
        strlist_take(&setup->remarks.notes,
                     xasprintf("'%s' is gone, so the stored copy of that gradebook was used.",
                               options->path));
        options->path = setup->gradebook_copy = path_join(setup->results->dir, GRADEBOOK_COPY);
    }
    return 0;
}

static int list_adjustments(struct class_setup *setup, struct error *err)
{
    for (size_t i = 0; i < setup->args.names.count; i++) {
        const char *path = setup->args.values.items[i];

        if (strcmp(setup->args.names.items[i], "adjustments") != 0)
            continue;
        if (is_gone(setup, "adjustments", path))
            return fail_input(
                err,
                "the last run took its adjustments from '%s', which is gone; name the "
                "file with --adjustments, or go back to the folder's own with "
                "--forget adjustments",
                path);
        strlist_add(&setup->run.adjustments, path);
    }
    return 0;
}

static bool changes_the_assignment(const struct class_setup *setup)
{
    static const char *const names[] = {"seed", "reading", "compare"};
    bool changes = argument(&setup->args, "assignment") != NULL;

    for (size_t i = 0; i < COUNT_OF(names); i++)
        changes = changes || argument(setup->given, names[i]) || forgets(setup, names[i]);
    return changes;
}

/* The students' work is in the paths of earlier runs too, and no case is looked for there. */
static int load_beside_class(struct class_setup *setup, const struct assignment *earlier,
                             struct error *err)
{
    const struct ledger *ledger = &setup->results->ledger;
    struct arguments args = setup->args;

    args.operands = (struct strlist){0};
    strlist_add_all(&args.operands, &setup->args.operands);
    for (size_t i = 0; i < ledger->origin_count; i++)
        for (size_t k = 0; k < ledger->origins[i].paths.count; k++)
            strlist_take(&args.operands,
                         recalled_path(setup->results->dir, ledger->origins[i].paths.items[k]));

    int result = setup_load(&args, earlier, &setup->assignment, err);
    strlist_release(&args.operands);
    return result;
}

/* With no paths, what the solution and a Check program gave at the last run serves again, unless
 * they have changed. A generator is always run, since there is no telling what it reads. */
static int load_own(struct class_setup *setup, struct error *err)
{
    const struct ledger *ledger = &setup->results->ledger;
    struct class_run *run = &setup->run;
    struct assignment *assignment = &setup->assignment, earlier = {0};
    struct error ignored;
    bool has_earlier =
        !run->paths->count && !run->afresh && !ledger->lacks_options &&
        results_load_assignment(setup->results, ledger->assignment, &earlier, &ignored) == 0;
    int result = load_beside_class(setup, has_earlier ? &earlier : NULL, err);

    if (result == 0)
        result = generator_make_inputs(assignment, err);
    if (result == 0 && assignment->solution)
        run->solution = key_take(solution_key(assignment));
    if (result == 0 && has_earlier && assignment->solution &&
        key_equal(run->solution, ledger->solution) && solution_adopt(assignment, &earlier))
        result = setup_prove(assignment, err);
    else if (result == 0)
        result = setup_complete(assignment, err);
    assignment_release(&earlier);
    return result;
}

/* Format 1 did not keep where its assignment came from, which is no loss if it is the built-in one.
 */
static bool was_built_in(const struct class_setup *setup)
{
    struct assignment built_in = {0};
    struct error ignored;
    const struct stored_assignment *stored =
        results_get_assignment(setup->results, setup->results->ledger.assignment, &ignored);
    bool alike =
        stored && stored->assignment->exercise == &built_in_exercise &&
        setup_load(&setup->args, NULL, &built_in, &ignored) == 0 &&
        stored_marks_alike(stored, key_take(bundle_judgement_hash(&built_in)), &built_in) &&
        strcmp(stored->assignment->title, built_in.title) == 0;

    assignment_release(&built_in);
    return alike;
}

static int load_assignment(struct class_setup *setup, struct error *err)
{
    const struct ledger *ledger = &setup->results->ledger;
    const char *dir = argument(&setup->args, "assignment");

    if (is_gone(setup, "assignment", dir))
        return fail_input(err,
                          "the last run's assignment, '%s', is gone; say where it is now with "
                          "--assignment, or go on with the folder's copy of it by --forget "
                          "assignment",
                          dir);
    setup->run.is_stored_copy = key_is_set(ledger->assignment) && !changes_the_assignment(setup) &&
                                (ledger->lacks_options || forgets(setup, "assignment")) &&
                                !was_built_in(setup);
    if (!setup->run.is_stored_copy)
        return load_own(setup, err);
    strlist_add(&setup->remarks.notes, "The stored copy of the assignment was used. Give "
                                       "--assignment once to have later changes to it noticed.");
    setup->run.solution = ledger->solution;
    return results_load_assignment(setup->results, ledger->assignment, &setup->assignment, err);
}

static int read_options(struct class_setup *setup, struct error *err)
{
    const struct arguments *args = &setup->args;
    struct class_run *run = &setup->run;

    *run = (struct class_run){
        .results = setup->results,
        .remarks = &setup->remarks,
        .assignment = &setup->assignment,
        .assignment_is_given = argument(setup->given, "assignment") != NULL,
        .option_names = &args->names,
        .option_values = &args->values,
        .paths = &args->operands,
        .student_depth = argument(args, "student-depth"),
        .deadline = argument(args, "deadline"),
        .judge = setup_judge_options(args),
        .afresh = argument(args, "afresh") != NULL,
        .drop_absent = argument(args, "drop-absent") != NULL,
    };
    if (!args->operands.count && !ledger_exists(setup->results->dir))
        return fail_input(err,
                          "'%s' has no " LEDGER_FILE " from an earlier run, so say what to grade: "
                          "cgrade grade PATH... --out DIR",
                          setup->results->dir);
    if (!args->operands.count && run->student_depth)
        return fail_input(err, "give --student-depth together with the paths that it is for");
    if (argument_count(args, "jobs", MOST_JOBS, &run->jobs, err) < 0 ||
        read_gradebook_options(setup, err) < 0)
        return -1;
    return list_adjustments(setup, err);
}

/* An error may be about a file that this command line never named. */
static void blame_memory(const struct class_setup *setup, const char *name, struct error *err)
{
    const char *path = argument(&setup->args, name);

    if (path && !argument(setup->given, name) && err->status == EXIT_BAD_INPUT &&
        strstr(err->message, path))
        (void)fail_input(err, "%s\n'%s' remembers that --%s; give another, or --forget %s",
                         err->message, setup->results->dir, name, name);
}

int class_grade(struct results *results, const struct arguments *args, const char *note,
                struct error *err)
{
    struct class_setup setup = {.results = results, .given = args};
    const struct assignment *assignment = &setup.assignment;
    struct class_run *run = &setup.run;
    int result = -1;

    if (note)
        strlist_add(&setup.remarks.notes, note);
    if (add_remembered(&setup, err) == 0 && read_options(&setup, err) == 0 &&
        load_assignment(&setup, err) == 0) {
        run->gradebook.title = assignment->lacks_title ? NULL : assignment->title;
        if (!run->deadline)
            run->deadline = assignment->late.deadline;
        if (assignment->exercise == &built_in_exercise)
            run->starter = embedded_find(built_in_kit.starter, assignment->sources.items[0]);
        result = grade_class(run, err);
    }
    if (result < 0) {
        blame_memory(&setup, "gradebook", err);
        blame_memory(&setup, "groups", err);
    }
    assignment_release(&setup.assignment);
    strlist_release(&run->adjustments);
    strlist_release(&setup.args.names);
    strlist_release(&setup.args.values);
    remarks_release(&setup.remarks);
    free(setup.gradebook_copy);
    return result;
}
