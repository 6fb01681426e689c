#include "reference/game/printed.h"

#include <stdlib.h>

#include "reference/game/tokens.h"

/* Before its verb, a verdict may hold only words that are listed here: any other could be a
 * misspelt "not". The "t" is what remains of "isn't" and "can't". */
static const char *const negations[] = {"not", "no",     "never", "t",    "isnt",
                                        "nto", "cannot", "isnot", "nott", NULL};
static const char *const fillers[] = {
    "is",     "si",  "iss",   "s",    "isn",   "was",          "wasn", "has",    "hasn", "been",
    "be",     "can", "could", "does", "doesn", "the",          "a",    "target", "tile", "value",
    "number", "in",  "on",    "grid", "board", "successfully", "yet",  NULL};
static const char *const other_verbs[] = {"form",    "found", "exists",  "exist",    "reached",
                                          "present", "made",  "created", "achieved", NULL};

/* The tokens from `first` up to `end` say whether the target is formed. */
struct verdict {
    size_t first, end;
    bool formed;
    bool has_more;              /* words of its own follow the verb */
    const struct token *number; /* NULL if it names none */
};

static bool is_negated_formed(const struct token *token)
{
    return token_is(token, "notformed") || token_is(token, "unformed");
}

static bool is_formed(const struct token *token)
{
    return token_resembles(token, "formed") || token_is(token, "isformed") ||
           is_negated_formed(token);
}

static bool is_other_verb(const struct token *token)
{
    return token_is_one_of(token, other_verbs);
}

static bool ends_sentence(const struct token *token)
{
    return token->kind == TOKEN_SENTENCE_END || token->kind == TOKEN_LINE_END;
}

/* Whatever words lead up to the number are free, but "no 4 is formed" is not a yes. */
static bool lead_in_denies(const struct token *tokens, size_t number)
{
    for (size_t at = number; at > 0 && tokens[at - 1].kind == TOKEN_WORD; at--)
        if (token_is_one_of(&tokens[at - 1], negations))
            return true;
    return false;
}

/* Moves `end` to the end of the sentence. False if what it passes could undo the verdict, as in
 * "formed: false" and "formed?". A number must have a word before it, or it could be a cell. */
static bool pass_further_words(const struct token *tokens, struct verdict *verdict)
{
    static const char *const doubts[] = {"false", "if", "unless", "or", "maybe", "when", NULL};

    for (size_t verb = verdict->end - 1; !ends_sentence(&tokens[verdict->end]); verdict->end++) {
        const struct token *token = &tokens[verdict->end];

        if (token->text.data[0] == '?' || token_is_one_of(token, doubts) ||
            (verdict->formed && token_is_one_of(token, negations)) ||
            (token->kind == TOKEN_NUMBER &&
             (token[-1].kind != TOKEN_WORD || verdict->end == verb + 1)))
            return false;
        verdict->has_more |= !token_is_one_of(token, fillers);
    }
    return true;
}

static bool read_verdict_at(const struct token *tokens, size_t verb, struct verdict *verdict)
{
    int denials = is_negated_formed(&tokens[verb]);

    *verdict = (struct verdict){.first = verb, .end = verb + 1};
    while (!verdict->number && verdict->first > 0 && !ends_sentence(&tokens[verdict->first - 1])) {
        const struct token *token = &tokens[--verdict->first];

        if (token->kind == TOKEN_NUMBER)
            verdict->number = token;
        else if (token_is_one_of(token, negations))
            denials++;
        else if (token->kind != TOKEN_LABEL_END && !token_is_one_of(token, fillers))
            return false;
    }
    verdict->formed = denials == 0;
    return (denials == 1 || (denials == 0 && !lead_in_denies(tokens, verdict->first))) &&
           pass_further_words(tokens, verdict);
}

static bool contradicts(const struct verdict *a, const struct verdict *b)
{
    bool same_subject =
        a->number && b->number ? a->number->value == b->number->value : a->number == b->number;

    return same_subject && a->formed != b->formed;
}

static enum verdict_search find_verdict(const struct tokens *tokens,
                                        bool (*is_verb)(const struct token *), int target,
                                        struct verdict *last)
{
    enum verdict_search result = VERDICT_ABSENT;

    for (size_t at = tokens->count; at-- > 0;) {
        struct verdict verdict;

        if (!is_verb(&tokens->items[at]) || !read_verdict_at(tokens->items, at, &verdict))
            continue;
        /* With further words, only a sentence about the target is more than a remark. */
        if (verdict.has_more && !(verdict.number && verdict.number->value == target))
            continue;
        if (result == VERDICT_ABSENT)
            *last = verdict;
        else if (verdict.has_more && !last->has_more)
            continue; /* "4 formed at 0 1", from a move that was later undone */
        else if (contradicts(&verdict, last))
            return VERDICT_CONTRADICTED;
        result = VERDICT_FOUND;
    }
    return result;
}

/* The numbers that end a line. */
struct row {
    const struct token *end;
    size_t count;
    bool labelled;     /* other text comes before them */
    bool after_prompt; /* that text is the last prompt */
};

struct rows {
    struct row *items;
    size_t count;
};

static struct row row_ending_at(const struct token *tokens, size_t end)
{
    struct row row = {.end = &tokens[end]};
    size_t at = end;

    for (; at > 0 && tokens[at - 1].kind == TOKEN_NUMBER; at--)
        row.count++;
    row.labelled = at > 0 && tokens[at - 1].kind != TOKEN_LINE_END;
    row.after_prompt = row.labelled && at > 1 && token_is(&tokens[at - 2], "target");
    return row;
}

/* A line that ends in a number or two is no attempt at a row, and is left out. */
static struct rows list_rows(const struct tokens *tokens)
{
    struct rows rows = {0};

    for (size_t at = 0; at < tokens->count; at++) {
        if (tokens->items[at].kind != TOKEN_LINE_END)
            continue;

        struct row row = row_ending_at(tokens->items, at);
        if (row.count >= SIZE - 1)
            *APPEND(rows.items, rows.count) = row;
    }
    return rows;
}

/* How many rows just before `end` have SIZE numbers, and a label or none as `labelled` says. */
static size_t run_before(const struct row *rows, size_t end, bool labelled)
{
    size_t run = 0;

    while (run < end && rows[end - run - 1].count == SIZE &&
           rows[end - run - 1].labelled == labelled)
        run++;
    return run;
}

/* Bare rows must make whole grids, the first of which may begin after a prompt or other text. */
static bool bare_rows_make_grids(const struct row *rows, size_t end)
{
    size_t run = run_before(rows, end, false);
    const struct row *before = run < end ? &rows[end - run - 1] : NULL;

    if (run % SIZE == 0)
        return !(before && before->after_prompt && before->count == SIZE);
    return run % SIZE == SIZE - 1 && before && before->labelled && before->count >= SIZE;
}

static void copy_numbers(const struct token *end, int *numbers, int count)
{
    for (int i = 0; i < count; i++)
        numbers[i] = end[i - count].value;
}

static bool find_grid_in_rows(const struct rows *rows, struct grid *grid)
{
    size_t misshapen = 0;

    /* Several misshapen rows together are the final grid, and no earlier one may stand in. */
    for (size_t end = rows->count; end > 0 && misshapen < SIZE - 1; end--) {
        const struct row *last = &rows->items[end - 1];

        if (last->count == CELLS) {
            copy_numbers(last->end, grid->cells, CELLS);
            return true;
        }

        bool bare = last->count == SIZE && !last->labelled;
        if (bare && !bare_rows_make_grids(rows->items, end))
            return false;
        if (bare || run_before(rows->items, end, true) >= SIZE) {
            for (int row = 0; row < SIZE; row++)
                copy_numbers(last[row + 1 - SIZE].end, grid->at[row], SIZE);
            return true;
        }
        misshapen = last->labelled ? 0 : misshapen + 1;
    }
    return false;
}

/* The output's only numbers, with nothing but line breaks among them, wherever those fall. */
static bool find_only_numbers(const struct tokens *tokens, struct grid *grid)
{
    int count = 0;

    for (size_t at = 0; at < tokens->count; at++) {
        const struct token *token = &tokens->items[at];

        if (token->kind == TOKEN_NUMBER && count < CELLS)
            grid->cells[count++] = token->value;
        else if (token->kind == TOKEN_NUMBER ||
                 (token->kind != TOKEN_LINE_END && count > 0 && count < CELLS))
            return false;
    }
    return count == CELLS;
}

static bool find_grid(const struct tokens *tokens, struct grid *grid)
{
    if (find_only_numbers(tokens, grid))
        return true;

    struct rows rows = list_rows(tokens);
    bool found = find_grid_in_rows(&rows, grid);
    free(rows.items);
    return found;
}

struct printed printed_read(struct bytes output, int target)
{
    struct tokens tokens = tokens_of(output);
    struct printed printed = {0};
    struct verdict verdict = {0};

    printed.verdict = find_verdict(&tokens, is_formed, target, &verdict);
    if (printed.verdict == VERDICT_ABSENT)
        printed.verdict = find_verdict(&tokens, is_other_verb, target, &verdict);
    printed.answer.formed = verdict.formed;
    printed.answer.target = verdict.number ? verdict.number->value : target;

    /* The verdict may share a line with the grid, and its number is no cell. */
    for (size_t at = verdict.first; at < verdict.end; at++)
        tokens.items[at].kind = TOKEN_LINE_END;
    printed.has_grid = find_grid(&tokens, &printed.answer.grid);
    free(tokens.items);
    return printed;
}

bool printed_is_whole(const struct printed *printed)
{
    return printed->has_grid && printed->verdict == VERDICT_FOUND;
}
