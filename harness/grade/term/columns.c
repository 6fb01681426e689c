#include "grade/term/columns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/formats/timestamp.h"
#include "base/text.h"
#include "grade/store/results.h"
#include "grade/store/store.h"
#include "lms/fold.h"
#include "model/record_json.h"
#include "report/phrases.h"

static void add_mistake(struct strlist *mistakes, struct bytes words, bool is_name)
{
    char *text = xstrndup(words.data, words.len);

    for (char *at = text; is_name && *at; at++)
        *at = (char)(*at == '-' ? ' ' : at == text ? toupper((unsigned char)*at) : *at);
    if (*text && !strlist_has(mistakes, text))
        strlist_add(mistakes, text);
    free(text);
}

/* Wrong output alone says nothing of what the mistake is. */
static void list_mistakes(const struct record *record, struct strlist *mistakes)
{
    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *it = &record->findings.items[i];

        if (it->kind == FINDING_NOTE || it->kind == FINDING_FUNCTION)
            continue;
        for (const char *name = it->diagnosis; name;
             name = strchr(name, '+') ? strchr(name, '+') + 1 : NULL)
            add_mistake(mistakes, (struct bytes){name, strcspn(name, "+")}, true);
        if (it->kind != FINDING_WRONG_OUTPUT || (it->only_text && !it->diagnosis))
            add_mistake(mistakes, bytes_of(it->only_text ? "Wrong text" : phrase_kind(it->kind)),
                        false);
    }
}

/* An item that a marker added has no name that another assignment would share. */
static void list_items(const struct record *record, const struct rubric *rubric,
                       struct strlist *mistakes)
{
    for (size_t i = 0; i < record->comments.count; i++) {
        const struct comment *it = &record->comments.items[i];
        const struct rubric_item *item =
            it->item && it->points < 0 ? rubric_find(rubric, it->item) : NULL;

        if (item)
            add_mistake(mistakes, bytes_of(item->is_added ? item->sentence : item->name),
                        !item->is_added);
    }
}

static void add_key(struct term_entry *entry, const char *text)
{
    char *key = fold(text);

    if (*key && !strlist_has(&entry->keys, key))
        strlist_add(&entry->keys, key);
    free(key);
}

/* What a folder's ids are like. */
struct id_scheme {
    struct bytes start; /* the "lab4-" in front of most */
    bool is_moodle;
};

/* `handle` is what follows the start of a repository's name, or NULL. */
static void add_entry(struct term_column *column, const struct record *record,
                      const struct ledger *ledger, const struct member *who, struct id_scheme ids,
                      const char *handle)
{
    struct term_entry *entry = APPEND(column->entries, column->count);
    bool is_participant = ids.is_moodle && !text_has_letter(bytes_of(who->id));
    /* A roster may give a name where an id is asked for. */
    bool is_name = !who->name && strcmp(who->id, record->id) != 0 && strchr(who->id, ' ');
    const char *login = who->logins.count ? who->logins.items[0] : handle;
    const char *lasting =
        is_participant || (handle && strcmp(who->id, record->id) == 0) ? login : who->id;

    *entry = (struct term_entry){.id = text_printable(bytes_of(who->id)),
                                 .name = xstrdup(is_name ? who->id : who->name),
                                 .record_id = xstrdup(record->id),
                                 .lasting_id = lasting ? text_printable(bytes_of(lasting)) : NULL,
                                 .goes_by_name = !lasting || is_name,
                                 .status = record->status,
                                 .has_score = record_has_score(record),
                                 .is_final = record_is_final(record),
                                 .late = record->late,
                                 .score = record->score};
    column->has_passing_ids |= (is_participant || handle) && !who->logins.count;
    if (!is_participant) {
        /* Two ids may differ only in their capitals. */
        strlist_take(&entry->keys, xasprintf("=%s", who->id));
        add_key(entry, who->id);
    }
    for (size_t i = 0; i < who->logins.count; i++)
        add_key(entry, who->logins.items[i]);
    add_key(entry, handle ? handle : "");
    list_mistakes(record, &entry->mistakes);
    list_items(record, &ledger->rubric, &entry->mistakes);
}

static size_t count_starting(const struct strlist *ids, const char *start, size_t len)
{
    size_t count = 0;

    for (size_t i = 0; i < ids->count; i++)
        count += strncmp(ids->items[i], start, len) == 0;
    return count;
}

/* In "2024-001", the start is part of who they are. */
static bool has_handles(const struct strlist *ids, const char *start, size_t len)
{
    for (size_t i = 0; i < ids->count; i++)
        if (strncmp(ids->items[i], start, len) == 0 &&
            text_has_letter(bytes_of(ids->items[i] + len)))
            return true;
    return false;
}

/* The ids are in order, so a start that most have is one of the middle one's. */
static struct id_scheme scheme_of(const struct ledger *ledger)
{
    struct id_scheme scheme = {.is_moodle = ledger->has_worksheet};
    struct strlist ids = {0};

    for (size_t i = 0; i < ledger->count; i++) {
        scheme.is_moodle |= student_latest(ledger->students[i])->details.lms == LMS_MOODLE;
        if (!student_is_only_a_row(ledger->students[i]))
            strlist_add(&ids, ledger->students[i]->id);
    }

    const char *middle = ids.count ? ledger_find(ledger, ids.items[ids.count / 2])->id : "";
    size_t most = ids.count / 2 + 1;
    for (const char *dash = middle; (dash = strchr(dash, '-')); dash++) {
        size_t len = (size_t)(dash + 1 - middle), count = count_starting(&ids, middle, len);

        /* Two students may well share a first name, but hardly a number. */
        if (count >= most && (count > 2 || (len > 1 && isdigit((unsigned char)dash[-1]))) &&
            has_handles(&ids, middle, len)) {
            most = count;
            scheme.start = (struct bytes){middle, len};
        }
    }
    strlist_release(&ids);
    return scheme;
}

static void add_student(struct term_column *column, const struct record *record,
                        const struct ledger *ledger, struct id_scheme ids)
{
    static const struct student stranger = {0};
    struct error unknown;
    const struct student *found = ledger_find_named(ledger, record->id, &unknown),
                         *student = found ? found : &stranger;
    const struct strlist *known_as = &student->known_as;
    struct member who = {record->id, record->name, .logins = {0}};
    bool has_handle = ids.start.len && strncmp(record->id, ids.start.data, ids.start.len) == 0;

    if (student->member_count > 1) {
        for (size_t i = 0; i < student->member_count; i++)
            add_entry(column, record, ledger, &student->members[i], ids, NULL);
    } else if (known_as->count > 1) {
        for (size_t i = 0; i < known_as->count; i++)
            add_entry(column, record, ledger, &(struct member){.id = known_as->items[i]}, ids,
                      NULL);
    } else {
        strlist_add_all(&who.logins, &student->logins);
        strlist_add_all(&who.logins, known_as);
        if (known_as->count) {
            strlist_add(&who.logins, record->id);
            who.id = student->member_count ? student->members->id : known_as->items[0];
        }
        add_entry(column, record, ledger, &who, ids,
                  has_handle ? record->id + ids.start.len : NULL);
        strlist_release(&who.logins);
    }
}

static int read_records(const char *path, const struct ledger *ledger, struct term_column *column,
                        struct error *err)
{
    json_t *json = json_load_file(path, 0, NULL), *records = json_object_get(json, "submissions");
    struct id_scheme ids = scheme_of(ledger);
    int result = records ? 0 : fail_input(err, "it is gone or damaged");

    for (size_t i = 0; result == 0 && i < json_array_size(records); i++) {
        struct record record;

        result = record_from_json(json_array_get(records, i), &record, err);
        if (result == 0) {
            add_student(column, &record, ledger, ids);
            column->max_score =
                record.max_score > column->max_score ? record.max_score : column->max_score;
        }
        if (!column->title)
            column->title = xstrdup(record.assignment);
        record_release(&record);
    }
    json_decref(json);
    return result < 0
               ? fail_input(err, "cannot read '%s': %s; run `cgrade grade --out` on that folder",
                            path, err->message)
               : 0;
}

int term_column_read(const char *dir, struct term_column *column, struct error *err)
{
    struct results results;
    struct deadline deadline;
    char *path = path_join(dir, RECORDS_FILE);
    int result = results_open(&results, dir, NULL, false, err);

    *column = (struct term_column){.dir = realpath(dir, NULL)};
    if (result == 0 && (!column->dir || results.ledger.count == 0))
        result = fail_input(err, "'%s' holds no results of `cgrade grade`", dir);
    if (result == 0)
        result = read_records(path, &results.ledger, column, err);
    if (result == 0 && results.ledger.deadline &&
        deadline_parse(results.ledger.deadline, &deadline, err) == 0)
        column->deadline = deadline.instant;
    if (result == 0 && !column->title)
        column->title = text_printable(bytes_of(path_base(column->dir)));
    results_close(&results);
    free(path);
    return result;
}

void term_column_release(struct term_column *column)
{
    for (struct term_entry *it = column->entries; it < column->entries + column->count; it++) {
        free(it->id);
        free(it->name);
        free(it->record_id);
        free(it->lasting_id);
        strlist_release(&it->keys);
        strlist_release(&it->mistakes);
    }
    free(column->entries);
    free(column->title);
    free(column->dir);
}
