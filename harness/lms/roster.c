#include "lms/roster.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum key_kind { KEY_ID, KEY_LOGIN, KEY_NAME, KEY_GROUP, KEY_SUBMISSION };

/* One way to look a student up. Keys are kept sorted. */
struct roster_key {
    enum key_kind kind;
    char *text;
    size_t student;
};

struct matches {
    const struct roster_key *keys;
    size_t count;
};

static const char digits[] = "0123456789";

static int by_key(const void *a, const void *b)
{
    const struct roster_key *left = a, *right = b;

    if (left->kind != right->kind)
        return (int)left->kind - (int)right->kind;
    return left->kind == KEY_SUBMISSION ? strcmp(left->text, right->text)
                                        : strcasecmp(left->text, right->text);
}

static void sort_keys(struct roster *roster)
{
    if (roster->key_count)
        qsort(roster->keys, roster->key_count, sizeof *roster->keys, by_key);
}

static struct matches look_up(const struct roster *roster, enum key_kind kind, const char *text)
{
    const struct roster_key wanted = {.kind = kind, .text = (char *)text};
    const struct roster_key *first =
        bsearch(&wanted, roster->keys, roster->key_count, sizeof wanted, by_key);
    size_t count = 0;

    while (first && first > roster->keys && by_key(first - 1, &wanted) == 0)
        first--;
    while (first && first + count < roster->keys + roster->key_count &&
           by_key(first + count, &wanted) == 0)
        count++;
    return (struct matches){first, count};
}

/* Takes over `text`. */
static void add_key(struct roster *roster, enum key_kind kind, char *text, size_t student)
{
    if (!*text) {
        free(text);
        return;
    }
    *APPEND(roster->keys, roster->key_count) = (struct roster_key){kind, text, student};
    if (kind <= KEY_LOGIN)
        strlist_add(&roster->ids, text);
    if (kind == KEY_LOGIN)
        strlist_add(&roster->students[student].logins, text);
}

char *roster_name_key(const char *name)
{
    char *spaced = xstrdup(name);
    struct strlist words = {0};

    for (char *c = spaced; *c; c++)
        *c = (char)(strchr(",._-", *c) ? ' ' : tolower((unsigned char)*c));
    strlist_add_words(&words, spaced);
    strlist_sort(&words);
    char *key = strlist_join(&words, " ");
    strlist_release(&words);
    free(spaced);
    return key;
}

/* Moodle writes "Participant 48213". A spreadsheet may have made 51234 into 51234.0 or 51,234, or
 * into 5.1E+04, which gives NULL because digits are lost. */
static char *read_id(const char *cell, bool is_moodle)
{
    size_t len = strlen(cell), start = len;
    struct buf id = {0};

    if (isdigit((unsigned char)*cell) && strcasestr(cell, "E+"))
        return NULL;
    while (start > 0 && strchr(digits, cell[start - 1]))
        start--;
    if (cell[strspn(cell, "0123456789., ")])
        return xstrdup(is_moodle && start < len ? cell + start : cell);
    if (start > 0 && len - start < 3 && !cell[start + strspn(cell + start, "0")])
        len = start;
    for (size_t i = 0; i < len; i++)
        if (strchr(digits, cell[i]))
            buf_add_char(&id, cell[i]);
    return buf_detach(&id);
}

static char *read_name(const struct sheet_row *row, const struct gradebook_columns *columns)
{
    const char *name = sheet_text(row, columns->name),
               *first = sheet_text(row, columns->first_name);

    return *name ? xasprintf("%s%s%s", name, *first ? ", " : "", first) : NULL;
}

static void add_keys(struct roster *roster, const struct sheet *sheet, size_t index)
{
    static const char *const logins[] = {"SIS User ID", "SIS Login ID", "Integration ID",
                                         "ID number",   "Username",     "Email address"};
    const struct roster_student *student = &roster->students[index];

    add_key(roster, KEY_ID, xstrdup(student->id), index);
    for (size_t i = 0; i < COUNT_OF(logins); i++) {
        const char *login = sheet_text(student->row, sheet_column(sheet, logins[i]));

        add_key(roster, KEY_LOGIN, xstrdup(login), index);
        if (strchr(login, '@'))
            add_key(roster, KEY_LOGIN, xstrndup(login, strcspn(login, "@")), index);
    }
    if (student->name)
        add_key(roster, KEY_NAME, roster_name_key(student->name), index);
    add_key(roster, KEY_GROUP,
            roster_name_key(sheet_text(student->row, sheet_column(sheet, "Group"))), index);
}

/* Not a repeated header, nor a line such as "Total" below numbered students. */
static bool is_student_row(const struct roster *roster, const struct sheet *sheet,
                           const struct gradebook_columns *columns, const struct sheet_row *row)
{
    const char *id = sheet_text(row, columns->id);
    bool numbered = roster->count && isdigit((unsigned char)*roster->students[0].id);

    return *id && strcmp(id, sheet_text(sheet->header, columns->id)) != 0 &&
           (!numbered || strpbrk(id, digits));
}

int roster_read(struct roster *roster, const char *path, const struct sheet *sheet,
                const struct gradebook_columns *columns, struct error *err)
{
    size_t status = sheet_column(sheet, "Status");

    *roster = (struct roster){0};
    for (size_t i = sheet->first_data_row; i < sheet->count; i++) {
        const struct sheet_row *row = &sheet->rows[i];
        const char *cell = sheet_text(row, columns->id);

        if (!is_student_row(roster, sheet, columns, row))
            continue;
        char *id = read_id(cell, !columns->maximum_row);
        if (!id)
            return fail_input(err,
                              "'%s', line %zu: a spreadsheet has rounded the id to %s; use "
                              "the export as the LMS gave it",
                              path, row->line, cell);
        *APPEND(roster->students, roster->count) = (struct roster_student){
            .row = row,
            .id = id,
            .name = read_name(row, columns),
            .late = strstr(sheet_text(row, status), " late") != NULL,
        };
        add_keys(roster, sheet, roster->count - 1);
    }
    sort_keys(roster);
    return roster->key_count ? 0 : fail_input(err, "'%s' lists no students", path);
}

void roster_release(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        free(roster->students[i].id);
        free(roster->students[i].name);
        strlist_release(&roster->students[i].logins);
        free(roster->students[i].submission);
    }
    for (size_t i = 0; i < roster->key_count; i++)
        free(roster->keys[i].text);
    free(roster->students);
    free(roster->keys);
    strlist_release(&roster->ids);
    *roster = (struct roster){0};
}

/* Nothing, if the key fits two people. */
static struct matches look_up_one(const struct roster *roster, enum key_kind kind, const char *text)
{
    struct matches found = look_up(roster, kind, text);

    for (size_t i = 1; i < found.count; i++)
        if (strcmp(roster->students[found.keys[i].student].id,
                   roster->students[found.keys[0].student].id) != 0)
            return (struct matches){0};
    return found;
}

static struct matches look_up_name(const struct roster *roster, enum key_kind kind,
                                   const char *name)
{
    char *key = roster_name_key(name);
    struct matches found = (kind == KEY_GROUP ? look_up : look_up_one)(roster, kind, key);

    free(key);
    return found;
}

static struct matches match_exactly(const struct roster *roster,
                                    const struct submission *submission)
{
    struct matches found = {0};

    /* A group's number may also be some participant's, so its name is tried first. */
    if (submission->lms == LMS_MOODLE)
        found = look_up_name(roster, KEY_GROUP, submission->name);
    if (!found.count && submission->lms != LMS_BRIGHTSPACE)
        found = look_up(roster, KEY_ID, submission->id);
    if (!found.count && (submission->lms == LMS_NONE || submission->lms == LMS_BLACKBOARD))
        found = look_up_one(roster, KEY_LOGIN, submission->id);
    return found;
}

/* By name, or by the login at the end of a clone's name. Canvas and Moodle give real ids, so one
 * of theirs that is not in the export is not guessed at. */
static struct matches match_loosely(const struct roster *roster,
                                    const struct submission *submission)
{

    if (submission->lms == LMS_CANVAS || submission->lms == LMS_MOODLE)
        return (struct matches){0};
    struct matches found =
        look_up_name(roster, KEY_NAME, submission->name ? submission->name : submission->id);
    for (const char *at = submission->id; !found.count && (at = strpbrk(at, "-_"));)
        found = look_up_one(roster, KEY_LOGIN, ++at);
    return found;
}

static bool claim(struct roster *roster, struct matches found, struct submission *submission)
{
    for (size_t i = 0; i < found.count; i++)
        if (roster->students[found.keys[i].student].submission)
            return false;
    for (size_t i = 0; i < found.count; i++) {
        struct roster_student *student = &roster->students[found.keys[i].student];

        replace_string(&student->submission, xstrdup(submission->id));
        submission->late |= student->late;
        if (student->name && found.keys[i].kind != KEY_GROUP)
            replace_string(&submission->name, xstrdup(student->name));
    }
    return found.count > 0;
}

static bool settle(struct roster *roster, struct submission *submission, struct strlist *notes)
{
    const char *id = submission->id;
    struct matches found = match_exactly(roster, submission);

    if (!found.count)
        found = match_loosely(roster, submission);
    if (!found.keys || !claim(roster, found, submission)) {
        strlist_take(notes, xasprintf("%s is graded, but has no row %sin the gradebook.", id,
                                      found.count ? "of their own " : ""));
        return false;
    }
    strlist_take(notes, xasprintf("Took %s to be %s in the gradebook, by %s.", id,
                                  roster->students[found.keys->student].id,
                                  found.keys->kind == KEY_NAME ? "name" : "the login at its end"));
    return true;
}

/* Exact matches go first, so that a loose one cannot take their row. */
static size_t match_all(struct roster *roster, struct submissions *class)
{
    bool *exact = xcalloc(class->count, sizeof *exact);
    size_t matched = 0;

    for (size_t i = 0; i < class->count; i++)
        exact[i] = claim(roster, match_exactly(roster, &class->items[i]), &class->items[i]);
    for (size_t i = 0; i < class->count; i++)
        matched += exact[i] || settle(roster, &class->items[i], &class->notes);
    free(exact);
    return matched;
}

static int id_against_entry(const void *id, const void *entry)
{
    return strverscmp(id, ((const struct submission *)entry)->id);
}

static void add_absent_students(struct roster *roster, struct submissions *class)
{
    size_t handed_in = class->count;

    for (size_t i = 0; i < roster->count; i++) {
        const struct roster_student *student = &roster->students[i];

        /* Canvas lists its "Student View" account with the class. */
        if (student->submission || (student->name && strcmp(student->name, "Student, Test") == 0))
            continue;
        struct submission *absent = APPEND(class->items, class->count);
        absent->id = xstrdup(student->id);
        while (bsearch(absent->id, class->items, handed_in, sizeof *class->items, id_against_entry))
            replace_string(&absent->id, xasprintf("%s-absent", absent->id));
        absent->state = SUBMISSION_MISSING;
        absent->problem = xstrdup("Nothing was handed in: this student is only in the gradebook.");
        claim(roster, look_up(roster, KEY_ID, student->id), absent);
    }
    submissions_sort(class);
}

size_t roster_enrol(struct roster *roster, struct submissions *class)
{
    size_t matched = match_all(roster, class);

    add_absent_students(roster, class);
    for (size_t i = 0; i < roster->count; i++)
        if (roster->students[i].submission)
            add_key(roster, KEY_SUBMISSION, xstrdup(roster->students[i].submission), i);
    sort_keys(roster);
    return matched;
}

const struct roster_student *roster_owner(const struct roster *roster, const char *id, size_t n)
{
    struct matches found = look_up(roster, KEY_SUBMISSION, id);

    return n < found.count ? &roster->students[found.keys[n].student] : NULL;
}
