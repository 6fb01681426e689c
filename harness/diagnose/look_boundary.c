/* Is the program off by one? Each boundary is moved by one in turn, and the cases are run again. */
#include "diagnose/look.h"

#include <stdlib.h>

#include "diagnose/edited.h"
#include "source/edits/boundaries.h"
#include "source/edits/switchboard.h"

/* These keep the search to one short build, and a few hundred runs of quick cases. */
enum { MOST_EDITS = 48, MOST_BYTES = 48 << 10, MOST_CASES = 40, SLOWEST_CASE_US = 20000 };
/* With fewer, a wrong edit passes them too easily. */
enum { FEWEST_CASES = 3 };

struct search {
    const struct trial *trial;
    size_t cases[MOST_CASES], count; /* visible ones, the example first */
    size_t failing;                  /* of those */
    bool has_every_case;
};

static enum match match_of(const struct search *search, size_t index)
{
    return search->trial->plain.results[index].compared.match;
}

/* A prompt or a capital is another mistake, which no boundary mends. */
static bool failed(const struct search *search, size_t index)
{
    return match_of(search, index) < MATCH_ANSWER;
}

/* Hidden cases are left out, or the finding would tell of them. */
static void choose_cases(struct search *search, size_t example)
{
    const struct suite *suite = &search->trial->assignment->suite;

    search->has_every_case = true;
    for (size_t i = 0; i <= suite->count; i++) {
        size_t index = i ? i - 1 : example;

        if (suite->cases[index].hidden || (i && index == example))
            continue;
        if (search->count == MOST_CASES ||
            search->trial->plain.results[index].cpu_us > SLOWEST_CASE_US) {
            search->has_every_case = false;
            continue;
        }
        search->cases[search->count++] = index;
        search->failing += failed(search, index);
    }
}

/* How many failing cases the chosen edit mends; 0 if the example is not one, or it breaks any. */
static size_t count_mended(const struct search *search, struct edited *edited)
{
    struct error ignored;
    size_t mended = 0;

    for (size_t i = 0; i < search->count; i++) {
        struct failed_readings struck_off = {.other = true};

        enum match least =
            match_of(search, search->cases[i]) < MATCH_SPACING ? MATCH_ANSWER : MATCH_SPACING;
        bool passes = edited_passes(edited, search->cases[i], least, &struck_off, &ignored) > 0;
        if (!passes && (i == 0 || !failed(search, search->cases[i])))
            return 0;
        mended += passes && failed(search, search->cases[i]);
    }
    return mended;
}

static void search_file(const struct search *search, const struct file *file, struct boundary *best)
{
    struct boundaries found = boundaries_find(buf_bytes(&file->contents));
    struct switchboard board = switchboard_open(buf_bytes(&file->contents));
    bool left_out[MOST_EDITS];
    size_t count = 0, bytes = 0, most = 0;
    struct edited edited = {0};
    struct buf source = {0};
    struct error ignored;

    for (; count < found.edits.count && count < MOST_EDITS && bytes < MOST_BYTES; count++) {
        size_t cost = switchboard_cost(&board, &found.edits.items[count]);

        left_out[count] = !cost;
        bytes += cost;
    }
    switchboard_write(&board, found.edits.items, left_out, count, &source);
    if (bytes)
        edited_open(&edited, search->trial, file, buf_bytes(&source), PROGRAM_PATTERNED, &ignored);
    /* A program that passes this time with no edit has shown nothing. */
    bool is_steady = edited.session && !count_mended(search, &edited);
    best->was_sought |= is_steady;
    for (size_t i = 0; is_steady && i < count && most < search->failing; i++) {
        if (left_out[i])
            continue;
        session_choose_edit(edited.session, (int)i + 1);
        size_t mended = count_mended(search, &edited);
        size_t left = search->failing - mended;

        /* A count that is moved by one mends some cases by chance. A comparison changes only those
         * with equal values, and a program often has several such to mend. */
        if (mended <= most ||
            (left && (found.items[i].kind != BOUNDARY_OF_CHOICE || 2 * left >= search->count)))
            continue;
        most = mended;
        free(best->subject);
        *best = found.items[i];
        best->subject = xstrdup(best->subject);
        best->place = place_at(file->path, best->place.line, 0);
        best->mends_one = mended == 1;
        best->mends_all = mended == search->failing && search->has_every_case;
    }
    if (bytes)
        edited_close(&edited);
    buf_release(&source);
    switchboard_close(&board);
    boundaries_release(&found);
}

void look_at_boundary(const struct trial *trial, struct example *example)
{
    struct search search = {.trial = trial};
    const struct files *files = trial->build.files;

    /* A case that fails on a file, a status or a test has a message of its own, and no route. */
    if (faults_can_sway_output(&trial->faults) || trial->varies || example->route.earlier_if ||
        trial->plain.results[example->case_index].compared.message)
        return;
    choose_cases(&search, example->case_index);
    if (search.count < FEWEST_CASES || search.cases[0] != example->case_index)
        return;
    for (size_t i = 0; i < files->count && !example->route.boundary.subject; i++)
        search_file(&search, &files->items[i], &example->route.boundary);
}
