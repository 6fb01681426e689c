#include "examine/solution.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/bundle.h"
#include "assignment/cases/generator.h"
#include "assignment/compare/shown.h"
#include "assignment/compare/solution_prompts.h"
#include "base/hash.h"
#include "examine/examiner.h"
#include "examine/expectation.h"
#include "examine/further.h"
#include "examine/solution_cache.h"
#include "explain/difference.h"
#include "judge/score.h"
#include "model/unit_case.h"

static int check_agreement(const struct assignment *assignment, struct test_case *test,
                           const struct output *printed, struct error *err)
{
    struct comparison_result compared;
    struct findings list = {0};
    struct buf given = {0}, made = {0};

    if (compare_output(assignment, test, printed, &compared, err) < 0)
        return -1;
    if (compared.hedges) {
        free(compared.message);
        test->expected.may_hold_others = true;
        return check_agreement(assignment, test, printed, err);
    }
    if (compared.match >= MATCH_SPACING)
        return 0;
    if (!compared.message) {
        compare_texts_to_show(assignment, test, printed, &given, &made);
        compared.message = difference_describe(assignment, buf_bytes(&given), buf_bytes(&made),
                                               findings_add(&list, FINDING_WRONG_OUTPUT, NULL));
    }
    (void)fail_input(err, "%s for '%s': %s",
                     compared.part == PART_CHECKER && assignment->checker.count
                         ? "the checker fails its output"
                         : "it disagrees with the expected output",
                     test->path ? test->path : test->name, compared.message);
    free(compared.message);
    findings_release(&list);
    buf_release(&given);
    buf_release(&made);
    return -1;
}

static int fill_outputs(const struct examiner *examiner, struct assignment *assignment,
                        struct error *err)
{
    struct suite *suite = &assignment->suite, printed = {0};

    /* These borrow the names and inputs. */
    for (size_t i = 0; i < suite->count; i++)
        if (!is_unit_case(&suite->cases[i]))
            *APPEND(printed.cases, printed.count) =
                (struct test_case){.name = suite->cases[i].name, .input = suite->cases[i].input};

    int result = printed.count
                     ? examiner_record_outputs(examiner, &assignment->solution_files, &printed, err)
                     : 0;
    if (result == 0)
        result = solution_prompts_find(assignment, &printed, err);
    if (result == 0)
        result = expectation_fill(assignment, &printed, err);

    if (result == 0)
        result = shown_settle(assignment, err);
    for (size_t i = 0, run = 0; result == 0 && i < suite->count; i++)
        if (!is_unit_case(&suite->cases[i]))
            result =
                check_agreement(assignment, &suite->cases[i], &printed.cases[run++].expected, err);
    for (size_t i = 0; i < printed.count; i++)
        output_release(&printed.cases[i].expected);
    free(printed.cases);
    return result;
}

static char *describe_fault(const struct assignment *assignment, const struct finding *fault)
{
    struct buf text = {0};

    buf_add_string(&text,
                   finding_kind_name(fault->of_refusal ? FINDING_BLOCKED_CALL : fault->kind));
    if (fault->place.line)
        buf_printf(&text, " at line %zu", fault->place.line);
    if (fault->place.line && *fault->place.file && assignment->solution_files.count > 1)
        buf_printf(&text, " of %s", fault->place.file);
    if (fault->case_name)
        buf_printf(&text, " on the case '%s'", fault->case_name);
    buf_printf(&text, ": %s", fault->message);
    return buf_detach(&text);
}

/* The findings decide, since a fault costs no marks where memory is worth none. */
static const struct finding *first_fault(const struct record *record, bool outputs_count)
{
    for (size_t i = 0; i < record->findings.count; i++) {
        enum finding_kind kind = record->findings.items[i].kind;

        if (record->findings.items[i].of_refusal ||
            (kind != FINDING_NOTE && (outputs_count || kind != FINDING_WRONG_OUTPUT)))
            return &record->findings.items[i];
    }
    return NULL;
}

/* If the outputs could not be made, the solution is still judged, to find the line at fault. */
static int fill_and_prove(const struct examiner *examiner, struct assignment *assignment,
                          struct error *err)
{
    const struct submission solution = {
        .id = "solution", .path = assignment->solution, .files = assignment->solution_files};
    int result = fill_outputs(examiner, assignment, err);
    struct judgement judgement;
    struct record record;

    if (result < 0 && err->status != EXIT_BAD_INPUT)
        return -1;
    examine_submission(examiner, &solution, &judgement);
    score_judgement(assignment, &solution, &judgement, &record);

    const struct finding *fault = first_fault(&record, result == 0);
    if (judgement.blames_assignment) {
        result = fail_input(err, "%s", judgement.error);
    } else if (fault) {
        char *text = describe_fault(assignment, fault);

        result = fail_input(err, "%s", text);
        free(text);
    } else if (result == 0 && record.status == STATUS_GRADER_ERROR) {
        result = fail_grader(err, "%s", record.error);
    } else if (result == 0 && record.status != STATUS_PASSED) {
        result = fail_input(err, "it does not get full marks");
    } else if (result == 0 && record.attention[ATTENTION_BREAKS_RULE]) {
        result = fail_input(err, "it breaks a rule of `forbid` or `require`");
    }
    record_release(&record);
    judgement_release(&judgement);
    return result < 0 ? -1 : further_make(examiner, assignment, err);
}

static void add_hashes(struct buf *facts, const struct files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        char *hash = hash_hex(buf_bytes(&files->items[i].contents));

        buf_printf(facts, "%s %s\n", hash, files->items[i].path);
        free(hash);
    }
}

static char *key_with(const struct assignment *assignment, const char *more)
{
    char *hash = bundle_judgement_hash(assignment);
    struct buf facts = {0};

    buf_printf(&facts, "%s %s %s %d %d\n", hash, more, CGRADE_VERSION, assignment->sets_comparison,
               assignment->sets_prompts);
    for (size_t i = 0; i < assignment->suite.count; i++)
        buf_add_char(&facts, assignment->suite.cases[i].lacks_expected ? '?' : '.');
    add_hashes(&facts, &assignment->solution_files);
    replace_string(&hash, hash_hex(buf_bytes(&facts)));
    buf_release(&facts);
    return hash;
}

char *solution_key(const struct assignment *incomplete)
{
    return key_with(incomplete, "");
}

bool solution_adopt(struct assignment *incomplete, struct assignment *stored)
{
    struct suite *suite = &incomplete->suite;

    if (stored->suite.count != suite->count)
        return false;
    for (size_t i = 0; i < suite->count; i++)
        if (strcmp(suite->cases[i].name, stored->suite.cases[i].name) != 0)
            return false;
    for (size_t i = 0; i < suite->count; i++) {
        struct test_case *test = &suite->cases[i], *made = &stored->suite.cases[i];

        input_release(&test->input);
        output_release(&test->expected);
        test->input = made->input;
        test->expected = made->expected;
        test->lacks_expected = false;
        test->awaited_number = 0;
        made->input = (struct input){0};
        made->expected = (struct output){0};
    }
    suite_release(&incomplete->further);
    incomplete->further = stored->further;
    stored->further = (struct suite){0};
    return true;
}

/* The generator has run by now, since there is no telling what it reads. */
static int recall_or_prove(const struct examiner *examiner, struct assignment *assignment,
                           struct error *err)
{
    char *key = key_with(assignment, examiner_fingerprint(examiner));
    struct assignment stored = {0};
    size_t earlier_warnings = assignment->warnings.count;
    int result = 0;

    if (solution_cache_load(key, assignment->exercise, &stored) &&
        solution_adopt(assignment, &stored))
        strlist_add_all(&assignment->warnings, &stored.warnings);
    else if ((result = fill_and_prove(examiner, assignment, err)) == 0)
        solution_cache_save(key, assignment, earlier_warnings);
    assignment_release(&stored);
    free(key);
    return result;
}

int solution_complete(struct assignment *assignment, struct error *err)
{
    /* The program is the instructor's own, so it may run where files cannot be protected. */
    static const struct judge_options options = {.allow_unconfined = true};

    if (!assignment->solution)
        return 0;
    if (generator_make_inputs(assignment, err) < 0)
        return -1;

    struct examiner *examiner = examiner_open(assignment, &options, err);
    if (!examiner)
        return -1;

    int result = recall_or_prove(examiner, assignment, err);
    if (result < 0 && err->status == EXIT_BAD_INPUT)
        (void)fail_input(err, "the solution '%s' is refused: %s", assignment->solution,
                         err->message);
    examiner_close(examiner);
    return result;
}
