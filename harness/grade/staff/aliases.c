#include "grade/staff/aliases.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/formats/sheet.h"
#include "base/text.h"
#include "grade/store/store.h"
#include "lms/fold.h"

struct columns {
    size_t id, alias, team;
    bool is_classroom;
};

static size_t either_column(const struct sheet *sheet, const char *ours, const char *classroom)
{
    size_t column = sheet_column(sheet, ours);

    return column == SHEET_NO_COLUMN ? sheet_column(sheet, classroom) : column;
}

/* `owners` has a list of ids under each folded alias. */
static int add_alias(json_t *owners, const char *alias, const char *id, bool is_team,
                     struct error *err)
{
    char *key = fold(alias + (*alias == '@'));
    json_t *ids = json_object_get(owners, key);
    bool is_new = *key;
    int result = 0;

    for (size_t i = 0; i < json_array_size(ids); i++)
        is_new = is_new && !fold_alike(json_string_value(json_array_get(ids, i)), id);
    if (is_new && ids && !is_team)
        result = fail_input(err, "'%s' is both '%s' and '%s'; keep one of the two rows", alias,
                            json_string_value(json_array_get(ids, 0)), id);
    else if (is_new && ids)
        json_array_append_new(ids, json_string(id));
    else if (is_new)
        json_object_set_new(owners, key, json_pack("[s]", id));
    free(key);
    return result;
}

/* "R&D team" is "R-D-team" in the name of a repository. */
static char *repository_word(const char *team)
{
    struct buf word = {0};

    for (bool after_gap = false; *team; team++) {
        bool is_kept = text_is_letter(*team) || strchr("0123456789_", *team);

        if (is_kept)
            buf_printf(&word, "%s%c", after_gap && word.len ? "-" : "", *team);
        after_gap = !is_kept;
    }
    return buf_detach(&word);
}

static int read_row(const struct sheet_row *row, struct columns columns, json_t *owners,
                    struct error *err)
{
    const char *id = sheet_text(row, columns.id), *alias = sheet_text(row, columns.alias);
    char *team = repository_word(sheet_text(row, columns.team));
    /* Classroom also lists those who have not said which student they are. */
    int result = *id                               ? add_alias(owners, alias, id, false, err)
                 : *alias && !columns.is_classroom ? fail_input(err, "'%s' has no id", alias)
                                                   : 0;

    if (result == 0 && *id)
        result = add_alias(owners, team, id, true, err);
    free(team);
    return result;
}

static int read_file(const char *path, json_t *owners, struct error *err)
{
    struct sheet sheet;
    int result =
        sheet_read(path, (const char *[]){"alias", "github_username", "id", NULL}, &sheet, err);
    struct columns columns = {0, 1, SHEET_NO_COLUMN, false};

    if (sheet.header)
        columns = (struct columns){either_column(&sheet, "id", "identifier"),
                                   either_column(&sheet, "alias", "github_username"),
                                   sheet_column(&sheet, "group_name"),
                                   sheet_column(&sheet, "github_username") != SHEET_NO_COLUMN};
    if (result == 0 && (columns.id == SHEET_NO_COLUMN || columns.alias == SHEET_NO_COLUMN))
        result = fail_input(
            err,
            "%s:%zu: the header needs the columns id,alias, or those of GitHub Classroom's roster",
            path, sheet.header->line);
    for (size_t i = 0; result == 0 && i < sheet.count; i++)
        if (&sheet.rows[i] != sheet.header &&
            (i >= sheet.first_data_row || *sheet_text(&sheet.rows[i], columns.id)) &&
            read_row(&sheet.rows[i], columns, owners, err) < 0)
            result = fail_input(err, "%s:%zu: %s", path, sheet.rows[i].line, err->message);
    sheet_release(&sheet);
    return result;
}

/* The longest alias that the folded id ends with; or NULL. */
static const char *alias_in(const json_t *owners, const char *id)
{
    while (id && !json_object_get(owners, id))
        id = strchr(id, '-') ? strchr(id, '-') + 1 : NULL;
    return id;
}

/* Beside "lab4-bwu", "lab4-ann-lee" is the work of ann-lee, listed or not, and never of lee. */
static bool extends_another(const struct strlist *starts, const char *id, size_t start_len)
{
    for (size_t i = 0; i < starts->count; i++)
        if (strlen(starts->items[i]) < start_len &&
            bytes_start_with(bytes_of(id), starts->items[i]))
            return true;
    return false;
}

/* What the gradebook said of a former alias goes with it, or its name would find that row. */
static void set_known_as(struct student *student, struct strlist known_as)
{
    if (student->known_as.count && !strlist_equal(&student->known_as, &known_as)) {
        replace_string(&student->name, NULL);
        replace_string(&student->section, NULL);
        strlist_release(&student->logins);
        members_release(student->members, student->member_count);
        student->members = NULL;
        student->member_count = 0;
    }
    strlist_release(&student->known_as);
    student->known_as = known_as;
}

int aliases_read(const char *dir, struct ledger *ledger, struct error *err)
{
    char *path = path_join(dir, ALIASES_FILE);
    json_t *owners = json_object();
    struct strlist ids = {0}, starts = {0};
    int result = path_exists(path) ? read_file(path, owners, err) : 0;

    for (size_t i = 0; i < ledger->count; i++) {
        strlist_take(&ids, fold(ledger->students[i]->id));
        const char *id = ids.items[i], *alias = alias_in(owners, id);
        char *start = xstrndup(id, alias ? (size_t)(alias - id) : 0);

        if (*start && !strlist_has(&starts, start))
            strlist_add(&starts, start);
        free(start);
    }
    for (size_t i = 0; i < ledger->count; i++) {
        struct student *student = ledger->students[i];
        const char *id = ids.items[i], *alias = alias_in(owners, id);
        struct strlist known_as = {0};

        if (alias && !student_is_only_a_row(student) && !student_latest_upload(student) &&
            !extends_another(&starts, id, (size_t)(alias - id)))
            json_get_strings(owners, alias, &known_as);
        set_known_as(student, known_as);
    }
    strlist_release(&starts);
    strlist_release(&ids);
    json_decref(owners);
    free(path);
    return result;
}
