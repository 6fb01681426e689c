#include "lms/roster.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lms/fold.h"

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

/* Its words, split at white space and `breaks`, without the marks that a file name cannot have.
 * Moodle escapes a group's name as HTML before it drops them, so "R&D" becomes "Ramp;D". */
static char *key_of(const char *text, const char *breaks, bool any_order)
{
    char *plain = fold(text);
    struct buf kept = {0};
    struct strlist words = {0};

    for (const char *c = plain; *c; c++)
        if (!strncmp(c, "amp;", 4) || !strncmp(c, "lt;", 3) || !strncmp(c, "gt;", 3))
            c = strchr(c, ';');
        else if (!strchr("&<>\"`|':\\/", *c))
            buf_add_char(&kept, (char)(strchr(breaks, *c) ? ' ' : *c));
    strlist_add_words(&words, buf_string(&kept));
    if (any_order)
        strlist_sort(&words);
    char *key = strlist_join(&words, " ");
    strlist_release(&words);
    buf_release(&kept);
    free(plain);
    return key;
}

char *roster_name_key(const char *name)
{
    return key_of(name, ",._-", true);
}

static char *key_text(const struct roster *roster, enum key_kind kind, const char *text)
{
    if (kind == KEY_GROUP)
        return roster->lms == LMS_MOODLE ? key_of(text, "_", false) : fold(text);
    return kind == KEY_NAME ? roster_name_key(text) : xstrdup(text);
}

struct matches roster_look_up(const struct roster *roster, enum key_kind kind, const char *text)
{
    const struct roster_key wanted = {.kind = kind,
                                      .text = key_text(roster, kind, text ? text : "")};
    const struct roster_key *first =
        bsearch(&wanted, roster->keys, roster->key_count, sizeof wanted, by_key);
    size_t count = 0;

    while (first && first > roster->keys && by_key(first - 1, &wanted) == 0)
        first--;
    while (first && first + count < roster->keys + roster->key_count &&
           by_key(first + count, &wanted) == 0)
        count++;
    free(wanted.text);
    return (struct matches){first, count};
}

struct matches roster_look_up_one(const struct roster *roster, enum key_kind kind, const char *text)
{
    struct matches found = roster_look_up(roster, kind, text);

    for (size_t i = 1; i < found.count; i++) {
        const struct roster_student *one = found.keys[0].student;
        const struct roster_student *other = found.keys[i].student;

        if (kind == KEY_GROUP ? strcmp(one->group, other->group) != 0
                              : strcmp(one->id, other->id) != 0)
            return (struct matches){0};
    }
    return found;
}

struct matches roster_look_up_person(const struct roster *roster, const char *text)
{
    struct matches found = {0};

    for (enum key_kind kind = KEY_ID; !found.count && kind <= KEY_NAME; kind++)
        found = roster_look_up_one(roster, kind, text);
    return found;
}

static void add_key(struct roster *roster, enum key_kind kind, const char *text,
                    struct roster_student *student)
{
    if (text && *text)
        *APPEND(roster->keys, roster->key_count) =
            (struct roster_key){kind, key_text(roster, kind, text), student};
}

void roster_index(struct roster *roster, enum key_kind kind)
{
    size_t kept = 0;

    for (size_t i = 0; i < roster->key_count; i++)
        if (roster->keys[i].kind == kind)
            free(roster->keys[i].text);
        else
            roster->keys[kept++] = roster->keys[i];
    roster->key_count = kept;
    for (struct roster_student *it = roster->students; it < roster->students + roster->count; it++)
        add_key(roster, kind, kind == KEY_GROUP ? it->group : it->submission, it);
    sort_keys(roster);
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

static const char *read_maximum(const struct sheet_row *row,
                                const struct gradebook_columns *columns)
{
    if (columns->maximum != SHEET_NO_COLUMN)
        return sheet_text(row, columns->maximum);
    return columns->maximum_row ? sheet_text(columns->maximum_row, columns->grade)
                                : columns->maximum_in_header;
}

/* Brightspace puts '#' before an id, so that a spreadsheet leaves it alone. */
static const char *without_hash(const char *cell)
{
    return cell + (*cell == '#');
}

static void add_login(struct roster_student *student, size_t column)
{
    const char *login = without_hash(sheet_text(student->row, column));

    if (!*login || strlist_has(&student->logins, login))
        return;
    strlist_add(&student->logins, login);
    if (strchr(login, '@'))
        strlist_take(&student->logins, xstrndup(login, strcspn(login, "@")));
}

static void add_keys(struct roster *roster, struct roster_student *student)
{
    static const char *const headers[] = {"SIS Login ID",   "Username",      "SIS User ID",
                                          "Integration ID", "ID number",     "Student ID",
                                          "OrgDefinedId",   "Email address", "Email"};

    for (size_t i = 0; i < roster->columns->login_count; i++)
        add_login(student, roster->columns->logins[i]);
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        add_login(student, sheet_column(roster->sheet, headers[i]));
    add_key(roster, KEY_ID, student->id, student);
    add_key(roster, KEY_NAME, student->name, student);
    for (size_t i = 0; i < student->logins.count; i++)
        add_key(roster, KEY_LOGIN, student->logins.items[i], student);
    strlist_add(&roster->ids, student->id);
    strlist_add_all(&roster->ids, &student->logins);
}

/* Not a repeated header, nor a line such as "Total" below the students. */
static bool is_student_row(const struct roster *roster, const struct gradebook_columns *columns,
                           const struct sheet_row *row)
{
    const char *id = sheet_text(row, columns->id);

    if (!*without_hash(id) || strcmp(id, sheet_text(roster->sheet->header, columns->id)) == 0)
        return false;
    if (roster->lms >= LMS_BLACKBOARD)
        return columns->name == SHEET_NO_COLUMN || *sheet_text(row, columns->name) ||
               *sheet_text(row, columns->first_name);
    return !roster->count || !isdigit((unsigned char)*roster->students[0].id) ||
           strpbrk(id, digits);
}

int roster_read(struct roster *roster, const char *path, const struct sheet *sheet,
                const struct gradebook_columns *columns, struct error *err)
{
    *roster = (struct roster){.lms = columns->lms, .sheet = sheet, .columns = columns};
    for (size_t i = sheet->first_data_row; i < sheet->count; i++) {
        const struct sheet_row *row = &sheet->rows[i];
        const char *cell = sheet_text(row, columns->id);

        if (!is_student_row(roster, columns, row))
            continue;
        char *id = read_id(without_hash(cell), columns->lms == LMS_MOODLE);
        if (!id)
            return fail_input(err,
                              "'%s', line %zu: a spreadsheet has rounded the id to %s; use "
                              "the export as the LMS gave it",
                              path, row->line, cell);
        *APPEND(roster->students, roster->count) =
            (struct roster_student){.row = row,
                                    .id = id,
                                    .name = read_name(row, columns),
                                    .maximum = read_maximum(row, columns)};
    }
    for (size_t i = 0; i < roster->count; i++)
        add_keys(roster, &roster->students[i]);
    sort_keys(roster);
    return roster->key_count ? 0 : fail_input(err, "'%s' lists no students", path);
}

void roster_release(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        free(roster->students[i].id);
        free(roster->students[i].name);
        free(roster->students[i].group);
        strlist_release(&roster->students[i].logins);
        free(roster->students[i].submission);
        free(roster->students[i].mark);
    }
    for (size_t i = 0; i < roster->key_count; i++)
        free(roster->keys[i].text);
    free(roster->students);
    free(roster->keys);
    strlist_release(&roster->ids);
    *roster = (struct roster){0};
}
