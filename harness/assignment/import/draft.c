#include "assignment/import/draft.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "assignment/cases/case_writing.h"
#include "assignment/compare/loose.h"
#include "assignment/compare/pieces.h"
#include "assignment/compare/shown.h"
#include "assignment/settings/value.h"
#include "base/file.h"
#include "base/text.h"

enum { LONGEST_TITLE = 60, LONGEST_NOTE = 400, LONGEST_NAME = 32 };

void drafts_note(struct drafts *drafts, const char *title, const char *format, ...)
{
    char *shown = text_printable_line(bytes_of(title ? title : ""), LONGEST_TITLE);
    struct buf note = {0};
    va_list args;

    if (title)
        buf_printf(&note, "'%s' ", shown);
    va_start(args, format);
    buf_vprintf(&note, format, args);
    va_end(args);
    replace_string(&shown, text_printable_line(buf_bytes(&note), LONGEST_NOTE));
    if (!strlist_has(&drafts->notes, shown))
        strlist_add(&drafts->notes, shown);
    free(shown);
    buf_release(&note);
}

void draft_case_release(struct draft_case *one)
{
    free(one->title);
    test_case_release(&one->test);
    *one = (struct draft_case){0};
}

/* The number keeps the cases apart and in order, whatever their titles. */
static char *name_of(size_t number, const char *title)
{
    struct buf name = {0};
    bool after_gap = true;

    buf_printf(&name, "%02zu", number);
    for (; *title && name.len < LONGEST_NAME; title++) {
        if (isalnum((unsigned char)*title))
            buf_printf(&name, "%s%c", after_gap ? "-" : "", tolower((unsigned char)*title));
        after_gap = !isalnum((unsigned char)*title);
    }
    return buf_detach(&name);
}

void drafts_add_case(struct drafts *drafts, struct draft *draft, struct draft_case *one)
{
    struct output *expected = &one->test.expected;
    struct error unusable;

    expected->has_comparison = true;
    one->test.name = name_of(draft->count + 1, one->title);
    if (expected->text.len && !bytes_end_with(buf_bytes(&expected->text), "\n"))
        buf_add_char(&expected->text, '\n');
    if (loose_check(&(struct assignment){0}, &one->test, &unusable) < 0) {
        drafts_note(drafts, one->title, "is left out: %s.", unusable.message);
        draft_case_release(one);
        return;
    }
    *APPEND(draft->cases, draft->count) = *one;
    *one = (struct draft_case){0};
}

static bool passes_a_copy(const struct draft *draft, const struct test_case *test)
{
    struct text_rules rules = {.comparison = test->expected.comparison,
                               .any_case = draft->ignore_case,
                               .any_punctuation = draft->ignore_punctuation,
                               .tolerance = draft->tolerance};
    struct buf copy = {0};

    shown_copy_of(&test->input, &copy);

    bool passes = (comparison_is_loose(rules.comparison) ? loose_holds : same_under)(
        &rules, buf_bytes(&test->expected.text), buf_bytes(&copy));
    buf_release(&copy);
    return passes;
}

bool draft_is_numbers(struct bytes text)
{
    for (struct bytes word; bytes_next_word(&text, &word);)
        if (number_read(word).len != word.len)
            return false;
    return true;
}

/* `numbers` fails a right program that echoes, so it is used only where the decoys would refuse. */
void drafts_bar_copies(struct drafts *drafts, struct draft *draft)
{
    size_t passed = 0;

    for (size_t i = 0; i < draft->count; i++)
        passed += passes_a_copy(draft, &draft->cases[i].test);
    for (size_t i = 0; 2 * passed > draft->count && i < draft->count; i++) {
        struct test_case *test = &draft->cases[i].test;

        if (test->expected.comparison != COMPARE_CONTAINS ||
            !draft_is_numbers(buf_bytes(&test->expected.text)) || !passes_a_copy(draft, test))
            continue;
        test->expected.comparison = COMPARE_NUMBERS;
        drafts_note(drafts, draft->cases[i].title,
                    "is compared by `numbers`, since a copy of its input would have passed. The "
                    "output may now have no other number.");
    }
}

static enum comparison usual_comparison(const struct draft *draft)
{
    size_t counts[COMPARISON_COUNT] = {0}, best = 0;

    for (size_t i = 0; i < draft->count; i++)
        counts[draft->cases[i].test.expected.comparison]++;
    for (size_t i = 0; i < COMPARISON_COUNT; i++)
        best = counts[i] > counts[best] ? i : best;
    return (enum comparison)best;
}

static void write_comparisons(const struct draft *draft, struct buf *out)
{
    enum comparison usual = usual_comparison(draft);
    const char *heading = "\n[compare]\n";

    buf_printf(out, "compare = %s\n", comparison_names[usual]);
    if (draft->tolerance > 0)
        buf_printf(out, "tolerance = %g\n", draft->tolerance);
    if (draft->ignore_case)
        buf_printf(out, "ignore = case%s\n", draft->ignore_punctuation ? " punctuation" : "");
    for (const struct draft_case *one = draft->cases; one < draft->cases + draft->count; one++) {
        if (one->test.expected.comparison == usual)
            continue;
        buf_printf(out, "%s%s = %s\n", heading, one->test.name,
                   comparison_names[one->test.expected.comparison]);
        heading = "";
    }
}

/* Each is rounded so that the sum stays as it was. */
static void write_points(const struct draft *draft, struct buf *out)
{
    bool are_alike = true;
    double sum = 0;
    tenths given = 0;

    buf_add_string(out, "\n[points]\n; The old tests gave nothing for having no memory errors.\n"
                        "memory = 0\n");
    for (size_t i = 0; i < draft->count; i++)
        are_alike &= draft->cases[i].points == draft->cases[0].points;
    for (size_t i = 0; draft->has_points && i < draft->count; i++) {
        sum += draft->cases[i].points;
        if (are_alike && i + 1 < draft->count)
            continue;
        tenths points = (tenths)lround(sum * TENTHS_PER_POINT) - given;
        buf_printf(out, "%s = %s\n", are_alike ? "cases" : draft->cases[i].test.name,
                   tenths_text(points).text);
        given += points;
    }
}

static void write_settings(const struct draft *draft, struct buf *out)
{
    char *sources = strlist_join(&draft->sources, " "), *flags = value_of_words(&draft->flags);

    buf_add_string(out, "[assignment]\n");
    if (!*sources)
        buf_add_string(out, "; Name the students' file here, as in `source = sum.c`.\n");
    buf_printf(out, "sources = %s\n", *sources ? sources : "*.c *.h");
    if (*flags)
        buf_printf(out, "flags = %s\n", flags);
    write_comparisons(draft, out);
    write_points(draft, out);
    free(flags);
    free(sources);
}

/* Each part keeps the points that its tests had. */
static void write_sheet(const struct drafts *drafts, struct buf *out)
{
    struct buf points = {0};

    buf_add_string(out, "[assignment]\nparts =");
    for (const struct draft *draft = drafts->items; draft < drafts->items + drafts->count;
         draft++) {
        double sum = 0;

        for (size_t i = 0; i < draft->count; i++)
            sum += draft->cases[i].points;
        if (draft->count)
            buf_printf(out, " %s", draft->name);
        if (draft->count && draft->has_points)
            buf_printf(&points, "%s = %s\n", draft->name,
                       tenths_text((tenths)lround(sum * TENTHS_PER_POINT)).text);
    }
    buf_printf(out, "\n%s%s", points.len ? "\n[points]\n" : "", buf_string(&points));
    buf_release(&points);
}

void drafts_write(const struct drafts *drafts, struct files *files)
{
    if (drafts->count > 1)
        write_sheet(drafts, &files_put(files, SETTINGS_FILE, bytes_of(""))->contents);
    for (const struct draft *draft = drafts->items; draft < drafts->items + drafts->count;
         draft++) {
        const char *folder = drafts->count > 1 ? draft->name : "";

        if (draft->count == 0)
            continue;
        char *path = path_join(folder, SETTINGS_FILE);

        write_settings(draft, &files_put(files, path, bytes_of(""))->contents);
        for (size_t i = 0; i < draft->count; i++) {
            struct test_case placed = draft->cases[i].test;

            replace_string(&path, path_join(folder, "cases/"));
            append_printf(&path, "%s", placed.name);
            placed.name = path;
            case_files_add(&placed, files);
        }
        free(path);
    }
}

void drafts_release(struct drafts *drafts)
{
    for (struct draft *draft = drafts->items; draft < drafts->items + drafts->count; draft++) {
        for (size_t i = 0; i < draft->count; i++)
            draft_case_release(&draft->cases[i]);
        free(draft->cases);
        free(draft->name);
        strlist_release(&draft->sources);
        strlist_release(&draft->flags);
    }
    free(drafts->items);
    strlist_release(&drafts->notes);
}
