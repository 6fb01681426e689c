#include "grade/term/people.h"

#include <stdlib.h>
#include <string.h>

#include "lms/roster.h"

struct finder {
    struct term *term;
    json_t *owners; /* for each key, the index of a person; or null if two share it in one folder */
};

static bool is_name(const char *key)
{
    return *key == '\n';
}

static void prepare_keys(struct term_column *column, size_t index, json_t *owners)
{
    json_t *seen = json_object();

    for (struct term_entry *it = column->entries; it < column->entries + column->count; it++) {
        char *name = roster_name_key(it->name ? it->name : "");

        it->column = index;
        if (*name)
            strlist_take(&it->keys, xasprintf("\n%s", name));
        for (size_t i = 0; i < it->keys.count; i++) {
            if (json_object_get(seen, it->keys.items[i]))
                json_object_set_new(owners, it->keys.items[i], json_null());
            json_object_set_new(seen, it->keys.items[i], json_true());
        }
        free(name);
    }
    json_decref(seen);
}

static bool goes_by_name(const struct term *term, const struct person *person)
{
    for (size_t i = 0; i < term->column_count; i++)
        if (person->cells[i] && !person->cells[i]->goes_by_name)
            return false;
    return true;
}

/* Two who are both in some folder are two people. */
static bool can_be_one(const struct term *term, const struct person *a, const struct person *b)
{
    for (size_t i = 0; i < term->column_count; i++)
        if (a->cells[i] && b->cells[i])
            return false;
    return true;
}

static void claim_keys(const struct finder *finder, const struct term_entry *entry, size_t index)
{
    for (size_t i = 0; entry && i < entry->keys.count; i++)
        if (!json_is_null(json_object_get(finder->owners, entry->keys.items[i])))
            json_object_set_new(finder->owners, entry->keys.items[i],
                                json_integer((json_int_t)index));
}

static void merge(const struct finder *finder, struct person *from, struct person *to)
{
    for (size_t i = 0; i < finder->term->column_count; i++) {
        claim_keys(finder, from->cells[i], (size_t)(to - finder->term->people));
        to->cells[i] = to->cells[i] ? to->cells[i] : from->cells[i];
        from->cells[i] = NULL;
    }
}

/* A namesake is taken for the same person only where there is nothing else to go by. A team in a
 * folder from before 1.2 is one entry with all its members' logins, so it may fit several. */
static void place(const struct finder *finder, struct term_entry *entry)
{
    struct term *term = finder->term;
    struct person *found = NULL;

    for (size_t i = 0; i < entry->keys.count; i++) {
        const json_t *owner = json_object_get(finder->owners, entry->keys.items[i]);
        struct person *person =
            json_is_integer(owner) ? &term->people[json_integer_value(owner)] : NULL;

        if (!person || person == found || person->cells[entry->column] ||
            (is_name(entry->keys.items[i]) && !entry->goes_by_name && !goes_by_name(term, person)))
            continue;
        if (!found) {
            found = person;
        } else if (can_be_one(term, person, found)) {
            merge(finder, person, found);
        } else if (!is_name(entry->keys.items[i])) {
            person->cells[entry->column] = entry;
            entry->is_shared = true;
        }
    }
    if (!found) {
        found = APPEND(term->people, term->count);
        found->cells = xcalloc(term->column_count, sizeof(struct term_entry *));
    }
    found->cells[entry->column] = entry;
    if (!entry->is_shared)
        claim_keys(finder, entry, (size_t)(found - term->people));
}

static int by_count(const void *a, const void *b)
{
    const struct repeat *first = a, *second = b;

    return first->count != second->count ? first->count < second->count ? 1 : -1
                                         : strcmp(first->mistake, second->mistake);
}

static void find_repeats(const struct term *term, struct person *person)
{
    for (size_t i = 0; i < term->column_count; i++) {
        for (size_t k = 0; person->cells[i] && k < person->cells[i]->mistakes.count; k++) {
            struct repeat repeat = {person->cells[i]->mistakes.items[k], 0};
            bool is_first = true;

            for (size_t other = 0; other < term->column_count; other++) {
                bool has = person->cells[other] &&
                           strlist_has(&person->cells[other]->mistakes, repeat.mistake);

                repeat.count += has;
                is_first = is_first && !(has && other < i);
            }
            if (is_first && repeat.count > 1)
                *APPEND(person->repeats, person->repeat_count) = repeat;
        }
    }
    if (person->repeat_count)
        qsort(person->repeats, person->repeat_count, sizeof *person->repeats, by_count);
}

/* They keep their id if every folder agrees on it. One who was merged away gets none. */
static void describe(const struct term *term, struct person *person)
{
    const char *lasting = NULL;
    bool has_one_id = true;

    for (size_t i = 0; i < term->column_count; i++) {
        const struct term_entry *cell = person->cells[i];

        person->missed = entry_is_handed_in(cell) ? 0 : person->missed + 1;
        if (!cell || cell->is_shared)
            continue;
        has_one_id = has_one_id && (!person->id || strcmp(person->id, cell->id) == 0);
        person->id = person->id ? person->id : cell->id;
        person->name = person->name ? person->name : cell->name;
        lasting = lasting ? lasting : cell->lasting_id;
    }
    if (!has_one_id && lasting)
        person->id = lasting;
    find_repeats(term, person);
}

/* So that each member of a team is known before the team is placed. */
static int by_fewest_keys(const void *a, const void *b)
{
    const struct term_entry *first = *(struct term_entry *const *)a,
                            *second = *(struct term_entry *const *)b;

    if (first->keys.count != second->keys.count)
        return first->keys.count < second->keys.count ? -1 : 1;
    return first->column != second->column ? first->column < second->column ? -1 : 1
                                           : strcmp(first->id, second->id);
}

static int by_id(const void *a, const void *b)
{
    return strverscmp(((const struct person *)a)->id, ((const struct person *)b)->id);
}

void term_find_people(struct term *term)
{
    struct finder finder = {term, json_object()};
    struct term_entry **entries = NULL;
    size_t count = 0, kept = 0;

    for (size_t i = 0; i < term->column_count; i++) {
        prepare_keys(&term->columns[i], i, finder.owners);
        entries =
            xrealloc(entries, (count + term->columns[i].count + 1) * sizeof(struct term_entry *));
        for (size_t k = 0; k < term->columns[i].count; k++)
            entries[count++] = &term->columns[i].entries[k];
    }
    if (count)
        qsort(entries, count, sizeof(struct term_entry *), by_fewest_keys);
    for (size_t i = 0; i < count; i++)
        place(&finder, entries[i]);
    for (size_t i = 0; i < term->count; i++) {
        describe(term, &term->people[i]);
        if (term->people[i].id)
            term->people[kept++] = term->people[i];
        else
            free(term->people[i].cells);
    }
    term->count = kept;
    if (kept)
        qsort(term->people, kept, sizeof *term->people, by_id);
    free(entries);
    json_decref(finder.owners);
}

void term_release(struct term *term)
{
    for (size_t i = 0; i < term->count; i++) {
        free(term->people[i].cells);
        free(term->people[i].repeats);
    }
    for (size_t i = 0; i < term->column_count; i++)
        term_column_release(&term->columns[i]);
    free(term->people);
    free(term->columns);
}
