#include "lms/groups.h"

#include <string.h>

#include "lms/fold.h"

static const char *const group_headers[] = {"group", "group_name", "group name", NULL};
static const char *const member_headers[] = {"canvas_user_id", "id",      "login_id", "login",
                                             "user_id",        "student", "name",     NULL};

/* The first cell under any of these headers that is not empty, or "". */
static const char *first_cell(const struct sheet *sheet, const struct sheet_row *row,
                              const char *const *headers)
{
    for (; *headers; headers++)
        if (*sheet_text(row, sheet_column(sheet, *headers)))
            return sheet_text(row, sheet_column(sheet, *headers));
    return "";
}

static int add_member(struct roster *roster, const char *member, const char *group,
                      struct error *err)
{
    struct matches found = roster_look_up_person(roster, member);

    if (!found.count)
        return fail_input(err,
                          "'%s' is not the id, login or name of one student in the gradebook; "
                          "correct the row, or delete it",
                          member);
    for (size_t i = 0; i < found.count; i++) {
        struct roster_student *student = found.keys[i].student;

        if (student->group && !fold_alike(student->group, group))
            return fail_input(err, "'%s' is in both '%s' and '%s'", member, student->group, group);
        replace_string(&student->group, xstrdup(group));
    }
    return 0;
}

/* "team 1" becomes "Team 1" if that came first. */
static void unify_spellings(struct roster *roster)
{
    roster_index(roster, KEY_GROUP);
    for (size_t i = 0; i < roster->count; i++) {
        struct roster_student *student = &roster->students[i];
        struct matches members = roster_look_up(roster, KEY_GROUP, student->group);

        for (size_t n = 0; n < members.count; n++)
            if (members.keys[n].student < student &&
                fold_alike(members.keys[n].student->group, student->group))
                replace_string(&student->group, xstrdup(members.keys[n].student->group));
    }
}

int groups_read(struct roster *roster, const char *path, struct error *err)
{
    struct sheet sheet;
    int result = sheet_read(path, group_headers, &sheet, err);

    if (result == 0 && (!sheet.header || !*first_cell(&sheet, sheet.header, member_headers)))
        result = fail_input(err,
                            "'%s' lacks the header 'id,group': give --groups such a sheet, or "
                            "Canvas's export of the group set",
                            path);
    for (size_t i = sheet.first_data_row; result == 0 && i < sheet.count; i++) {
        const struct sheet_row *row = &sheet.rows[i];
        const char *group = first_cell(&sheet, row, group_headers);

        if (*group && strcmp(group, first_cell(&sheet, sheet.header, group_headers)) != 0 &&
            add_member(roster, first_cell(&sheet, row, member_headers), group, err) < 0)
            result = fail_input(err, "'%s', line %zu: %s", path, row->line, err->message);
    }
    unify_spellings(roster);
    sheet_release(&sheet);
    return result;
}

/* Returns how many of the download's names that makes the name of a group. */
static size_t take_column(struct roster *roster, size_t column, const struct submissions *class)
{
    size_t found = 0;

    for (size_t i = 0; i < roster->count; i++) {
        const char *group = sheet_text(roster->students[i].row, column);

        replace_string(&roster->students[i].group, *group ? xstrdup(group) : NULL);
    }
    roster_index(roster, KEY_GROUP);
    for (size_t i = 0; i < class->count; i++)
        found += class->items[i].lms == LMS_MOODLE &&
                 roster_look_up(roster, KEY_GROUP, class->items[i].name).count;
    return found;
}

void groups_find_in_worksheet(struct roster *roster, const struct submissions *class)
{
    const struct gradebook_columns *columns = roster->columns;
    size_t best = sheet_column(roster->sheet, "Group"), most = 0;
    bool is_known = best != SHEET_NO_COLUMN;

    /* A small class's groups may have been taken for its states. */
    for (size_t column = columns->status; !is_known && column < columns->grade; column++) {
        size_t found = take_column(roster, column, class);

        if (found > most) {
            most = found;
            best = column;
        }
    }
    take_column(roster, best, class);
}
