/* Finding the student whom a person means. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "grade/store/ledger.h"
#include "lms/roster.h"

/* In the order that they are tried. Each is the first letter of a key. */
enum way { BY_ID = 'a', BY_LOGIN, BY_NAME };

/* Spreadsheets drop the zeros at the front of a number, and may add ".0" to it. */
static char *key_for(enum way way, const char *text)
{
    char *form =
        way == BY_NAME ? roster_name_key(text) : text_printable_line(bytes_of(text), SIZE_MAX);
    size_t digits = strspn(form, "0123456789");

    if (digits && strcmp(form + digits, ".0") == 0)
        form[digits] = '\0';
    for (char *c = form; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    replace_printf(&form, "%c%s", way, form + strspn(form, "0"));
    return form;
}

static void add_entry(struct ledger *ledger, enum way way, const char *text,
                      struct student *student)
{
    if (text)
        *APPEND(ledger->names, ledger->name_count) =
            (struct name_entry){key_for(way, text), student};
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct name_entry *)a)->key, ((const struct name_entry *)b)->key);
}

static int by_key_then_id(const void *a, const void *b)
{
    const struct name_entry *first = a, *second = b;

    return by_key(a, b) ? by_key(a, b) : strverscmp(first->student->id, second->student->id);
}

void ledger_index_names(struct ledger *ledger)
{
    ledger_drop_names(ledger);
    for (size_t i = 0; i < ledger->count; i++) {
        struct student *student = ledger->students[i];

        add_entry(ledger, BY_ID, student->id, student);
        add_entry(ledger, BY_NAME, student->name, student);
        for (size_t n = 0; n < student->logins.count; n++)
            add_entry(ledger, BY_LOGIN, student->logins.items[n], student);
        for (size_t n = 0; n < student->known_as.count; n++)
            add_entry(ledger, BY_LOGIN, student->known_as.items[n], student);
    }
    if (ledger->names)
        qsort(ledger->names, ledger->name_count, sizeof *ledger->names, by_key_then_id);
}

/* The first student who has the key, and in `*other` a second one. */
static struct student *look_up(const struct ledger *ledger, enum way way, const char *typed,
                               struct student **other)
{
    struct name_entry wanted = {key_for(way, typed), NULL};
    const struct name_entry *first =
        ledger->names && (way != BY_NAME || wanted.key[1])
            ? bsearch(&wanted, ledger->names, ledger->name_count, sizeof wanted, by_key)
            : NULL;

    while (first && first > ledger->names && by_key(first - 1, &wanted) == 0)
        first--;
    for (const struct name_entry *entry = first;
         entry && !*other && entry < ledger->names + ledger->name_count &&
         by_key(entry, &wanted) == 0;
         entry++)
        *other = entry->student == first->student ? NULL : entry->student;
    free(wanted.key);
    return first ? first->student : NULL;
}

struct student *ledger_find_named(const struct ledger *ledger, const char *typed, struct error *err)
{
    struct student *found = ledger_find(ledger, typed), *other = NULL;

    for (enum way way = BY_ID; !found && way <= BY_NAME; way++)
        found = look_up(ledger, way, typed, &other);
    if (found && other)
        (void)fail_input(err, "'%s' could be the student '%s' or '%s'; give the id", typed,
                         found->id, other->id);
    else if (!found)
        (void)fail_input(err, "no student has the id, login or name '%s'; grades.csv lists them",
                         typed);
    return other ? NULL : found;
}
