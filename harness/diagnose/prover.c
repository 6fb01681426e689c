#include "diagnose/prover.h"

#include <stdlib.h>

#include "diagnose/edited.h"
#include "diagnose/hint.h"
#include "diagnose/sieve.h"
#include "diagnose/suggester.h"
#include "source/edits/rules.h"

/* The default search is bounded by counts, so that it finds the same on any machine. */
enum {
    USUAL_BUILDS = 4,
    USUAL_CASES = 100,
    USUAL_SECONDS = 2,
    USUAL_CONFIRMATIONS = 2,
    CASES_CONFIRMED = 12,
    SOME_FURTHER = 5,
    FEWEST_CASES = 3
};

struct search {
    struct yardstick stick;
    struct example *example;
    struct hint *hint;
    struct budget budget;
};

/* A visible case before a hidden one, and a wrong answer before other failures. */
static struct example *choose_example(struct examples *examples, bool takes_faults)
{
    struct example *in_order[CASE_END_COUNT + 2] = {&examples->wrong_answer}, *hidden = NULL;
    size_t count = 1;

    for (int end = END_CRASHED; end < CASE_END_COUNT; end++)
        in_order[count++] = &examples->endings[end];
    in_order[count++] = &examples->wrong_text;
    for (size_t i = 0; takes_faults && i < examples->fault_count && count < COUNT_OF(in_order); i++)
        if (fault_kind(&examples->of_faults[i].fault) != FINDING_NOTE)
            in_order[count++] = &examples->of_faults[i];
    for (size_t i = 0; i < count; i++) {
        if (in_order[i]->test.name && !in_order[i]->test.hidden)
            return in_order[i];
        hidden = hidden || !in_order[i]->test.name ? hidden : in_order[i];
    }
    return hidden;
}

/* A build in which the program, as it is, fails: only then can passing tell one claim from another.
 */
static enum program_kind kind_to_search(const struct trial *trial)
{
    bool is_flawless = plain_pass_is_flawless(&trial->plain);

    if (is_flawless && trial->sanitizers.faults.count)
        return PROGRAM_SANITIZED;
    return is_flawless == (trial->filling == FILLING_PATTERN) ? PROGRAM_ZEROED : PROGRAM_PATTERNED;
}

/* Mending a few cases can be chance. So it must mend at least half of those that fail; and all of
 * them, unless it has a name or further inputs bear it out. */
static bool is_enough(const struct edit_claim *claim, const struct showing *showing)
{
    bool mends_all = !showing->left[GAUGE_VISIBLE];

    if (!showing->holds || showing->left[GAUGE_VISIBLE] > showing->mended[GAUGE_VISIBLE])
        return false;
    if (mends_all && claim->rule->rank == RANK_NAMED)
        return true;
    return showing_agrees(showing) && (mends_all || claim->rule->rank <= RANK_CASE ||
                                       showing->mended[GAUGE_FURTHER] >= SOME_FURTHER);
}

/* With few cases, almost any edit could be the one. The example is counted twice. */
static bool has_cases_for(const struct yardstick *stick, const struct claim_rule *rule)
{
    return rule->rank <= RANK_TEXT || stick->count > FEWEST_CASES + (rule->rank >= RANK_WIDE);
}

/* One input tells little about a guess, or a mistake that has no name. */
static bool may_be_chance(const struct claim_rule *rule, const struct showing *showing)
{
    return (!rule->name || rule_is_guess(rule)) &&
           showing->mended[GAUGE_VISIBLE] + showing->mended[GAUGE_FURTHER] < 2;
}

/* A mistake with no name is kept from students under `hints = no`. Beside a crash, which has a line
 * of its own, a guess may only be a way round. */
static bool may_lead(const struct search *search, const struct claim_rule *rule,
                     const struct showing *showing)
{
    const struct example *example = search->example;
    bool has_line = example->has_fault && !example->in_loop && !example->in_recursion;

    /* With every output right, an edit that stops a fault may only hide it. */
    if (plain_pass_is_flawless(&search->stick.trial->plain))
        return false;
    if (rule->rank <= RANK_TEXT)
        return true;
    return (rule->name || search->stick.trial->assignment->hints) &&
           (search->hint || (has_cases_for(&search->stick, rule) && !may_be_chance(rule, showing) &&
                             (rule->rank <= RANK_BOUNDARY || !has_line)));
}

static bool is_better(const struct showing *a, const struct showing *b)
{
    const size_t faults[][2] = {{a->left[GAUGE_VISIBLE] + a->left[GAUGE_HIDDEN],
                                 b->left[GAUGE_VISIBLE] + b->left[GAUGE_HIDDEN]},
                                {a->unpassed, b->unpassed},
                                {a->left[GAUGE_FURTHER], b->left[GAUGE_FURTHER]},
                                {a->inexact, b->inexact}};

    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (faults[i][0] != faults[i][1])
            return faults[i][0] < faults[i][1];
    return false;
}

/* Ties go to the earlier, which has the better rank. Returns `claims->count` if none is left. */
static size_t best_claim(const struct search *search, const struct claims *claims,
                         const struct showing *showings)
{
    size_t best = claims->count;

    for (size_t i = 0; i < claims->count; i++)
        if ((search->hint || may_lead(search, claims->items[i].rule, &showings[i])) &&
            is_enough(&claims->items[i], &showings[i]) &&
            (best > i || is_better(&showings[i], &showings[best])))
            best = i;
    return best;
}

/* The sieve's program is not the edited file, and has no memory tool. Returns 1 if that holds too.
 */
static int confirm(const struct search *search, const struct file *file, struct bytes contents,
                   struct error *err)
{
    const struct yardstick *stick = &search->stick;
    unsigned allowed = kinds_of_fault(&stick->trial->faults);
    struct edited edited;
    int result = edited_open(&edited, stick->trial, file, contents, PROGRAM_SANITIZED, err);
    size_t count = 0;

    if (search->example->has_fault)
        allowed &= ~(1U << fault_kind(&search->example->fault));
    while (count < stick->count && count < CASES_CONFIRMED &&
           stick->gauges[count].kind != GAUGE_FURTHER)
        count++;
    if (result == 0 && edited.session)
        result = yardstick_measure(stick, edited.session, &edited.spec, count, allowed).holds;
    edited_close(&edited);
    return result;
}

static void take_proof(const struct sieve *sieve, const struct edit_claim *claim,
                       const struct showing *showing, struct proof *proof)
{
    /* Where one case was asked for, the assignment's others are among the further ones. */
    bool is_narrowed = sieve->stick->trial->assignment->left_out.count > 0;
    size_t left = showing->left[GAUGE_VISIBLE] + (is_narrowed ? showing->left[GAUGE_FURTHER] : 0);

    free(proof->cause);
    free(proof->advice);
    *proof = (struct proof){.place = place_at(sieve->file->path, claim->line, 0),
                            .name = claim->rule->name,
                            .cause = claim_words(claim, sieve->tree, claim->rule->cause),
                            .advice = claim_words(claim, sieve->tree, claim->rule->advice),
                            .is_of_text = claim->rule->rank == RANK_TEXT,
                            .is_guess = rule_is_guess(claim->rule),
                            .places = claim->edit_count,
                            .mended = showing->mended[GAUGE_VISIBLE],
                            .failing = showing->mended[GAUGE_VISIBLE] + left,
                            .tried_all = sieve->stick->has_every_case && !is_narrowed};
}

/* Returns 1 if it is the last claim that is wanted. */
static int try_claim(const struct search *search, const struct sieve *sieve,
                     const struct edit_claim *claim, const struct showing *showing,
                     struct error *err)
{
    struct proof *proof = &search->example->proof;
    struct buf contents = {0};
    int is_hint = 0, is_proof = 0;

    claim_apply(claim, sieve->tree->source, &contents);
    if (search->hint && !showing->unpassed)
        is_hint = hint_try(&search->stick, sieve->file, buf_bytes(&contents), claim->line,
                           search->hint, err);
    if (is_hint == 0 && !proof->cause && has_cases_for(&search->stick, claim->rule) &&
        may_lead(search, claim->rule, showing))
        is_proof = confirm(search, sieve->file, buf_bytes(&contents), err);
    /* A hint always leads, so that the two cannot name different lines. */
    if (is_proof > 0 || (is_hint > 0 && may_lead(search, claim->rule, showing)))
        take_proof(sieve, claim, showing, proof);
    buf_release(&contents);
    return is_hint < 0 || is_proof < 0
               ? -1
               : is_hint || (proof->cause && (!search->hint || showing->unpassed));
}

/* An unset variable that never changes the output shows only under Valgrind. */
static void trust_starting_values(const struct search *search, const struct sieve *sieve,
                                  struct showing *showings)
{
    const char *unset = search->example->culprit.name;

    for (size_t i = 0; unset && i < sieve->claims->count; i++) {
        const struct c_node *subject = sieve->claims->items[i].subject;

        showings[i].holds = subject && subject->kind == C_VARIABLE &&
                            !sieve->claims->items[i].edits->original.len &&
                            c_token_is(&sieve->tree->tokens, subject->at, unset);
    }
}

static int search_file(const struct search *search, const struct file *file, struct error *err)
{
    const struct trial *trial = search->stick.trial;
    struct c_tree tree = c_tree_of(buf_bytes(&file->contents));
    struct claims claims = claims_of_behaviour(&tree);
    struct showing *showings = xcalloc(claims.count + 1, sizeof *showings);
    struct sieve sieve = {&search->stick,
                          file,
                          &tree,
                          &claims,
                          kind_to_search(trial),
                          search->hint ? SIZE_MAX
                                       : (USUAL_BUILDS + trial->build.files->count - 1) /
                                             trial->build.files->count,
                          search->hint != NULL,
                          search->budget};
    int result = sieve_run(&sieve, showings, err);

    if (result > 0 && plain_pass_is_flawless(&trial->plain))
        trust_starting_values(search, &sieve, showings);
    result = result < 0 ? -1 : 0;
    for (size_t tries = 0, best;
         result == 0 && (best = best_claim(search, &claims, showings)) < claims.count &&
         (tries < USUAL_CONFIRMATIONS || (search->hint && !budget_is_spent(search->budget)));
         tries++) {
        result = try_claim(search, &sieve, &claims.items[best], &showings[best], err);
        showings[best].holds = false;
    }
    free(showings);
    claims_release(&claims);
    c_tree_release(&tree);
    return result;
}

/* The answer is right, and the slip says all that there is to say. */
static bool has_wrong_words(const struct trial *trial, const struct example *example)
{
    const struct comparison_result *compared = &trial->plain.results[example->case_index].compared;

    return compared->match == MATCH_ANSWER && (compared->in_case || compared->in_prompts ||
                                               assignment_finds_answers(trial->assignment));
}

void prover_run(const struct trial *trial, struct examples *examples, struct quest quest)
{
    const struct files *files = trial->build.files;
    struct hint *hint = quest.hint;
    struct search search = {.example = choose_example(examples, hint != NULL),
                            .hint = hint,
                            .budget = budget_of(USUAL_SECONDS)};
    struct error ignored;

    if (!search.example || assignment_lacks_answer(trial->assignment))
        return;
    if (hint && quest.budget.real_end > search.budget.real_end)
        search.budget = quest.budget;

    int result = yardstick_make(&search.stick, trial, search.example,
                                hint ? trial->assignment->suite.count : USUAL_CASES, &ignored);
    search.example->passing = yardstick_nearest_pass(&search.stick);
    for (size_t i = 0;
         result == 0 && i < files->count && (hint || !has_wrong_words(trial, search.example)); i++)
        result = search_file(&search, &files->items[i], &ignored);
    if (hint && quest.may_ask && !hint->place.line)
        (void)suggester_ask(&search.stick, search.example, hint, &ignored);
    free(search.stick.gauges);
}
