#include "grade/staff/adjustments.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "grade/staff/staff_sheet.h"
#include "grade/store/store.h"

enum { POINTS = 1, REASON };

static int take_row(void *context, const struct staff_row *row, struct error *err)
{
    struct student *student = row->student;
    struct adjustment *sum = &student->adjustment;
    tenths points;

    (void)context;
    if (staff_points(row->cells[POINTS], &points, err) < 0)
        return -1;
    for (size_t i = 0; student->member_count > 1 && i < student->logins.count; i++)
        if (strcasecmp(student->logins.items[i], row->cells[0]) == 0)
            replace_string(
                &student->doubt,
                xstrdup("an adjustment names one member, and would go to the whole team"));
    sum->points += points;
    staff_words_add(&sum->reason, row->cells[REASON], "; ");
    return 0;
}

static const struct staff_form form = {
    .columns = {"id", "points", "reason"}, .value = POINTS, .needed = 3, .take = take_row};

static bool same_file(const char *a, const char *b)
{
    struct stat first, second;

    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int read_files(const struct strlist *paths, const struct ledger *ledger, struct error *err)
{
    for (size_t i = 0; i < paths->count; i++) {
        bool is_repeat = false;

        for (size_t earlier = 0; earlier < i; earlier++)
            is_repeat = is_repeat || same_file(paths->items[i], paths->items[earlier]);
        if (!is_repeat && staff_sheet_read(paths->items[i], &form, ledger, NULL, err) < 0)
            return -1;
    }
    return 0;
}

static int refuse_row(void *context, const struct staff_row *row, struct error *err)
{
    (void)context;
    (void)row;
    return fail_input(err, "this row would not be read, since --adjustments names other files; "
                           "name this one too, or remove its rows");
}

/* Reading it as well could count a row twice. */
static int check_unread(const char *own, const struct strlist *paths, struct error *err)
{
    struct staff_form refusing = form;

    refusing.take = refuse_row;
    for (size_t i = 0; i < paths->count; i++)
        if (same_file(own, paths->items[i]))
            return 0;
    return staff_sheet_read(own, &refusing, NULL, NULL, err);
}

int adjustments_read(const char *dir, const struct strlist *paths, struct ledger *ledger,
                     struct error *err)
{
    struct adjustment *before = xcalloc(ledger->count, sizeof *before);
    struct strlist own = {0};

    strlist_take(&own, path_join(dir, ADJUSTMENTS_FILE));
    for (size_t i = 0; i < ledger->count; i++) {
        before[i] = ledger->students[i]->adjustment;
        ledger->students[i]->adjustment = (struct adjustment){0};
    }

    int result = staff_sheet_create(own.items[0], &form, err);
    if (result == 0 && paths->count)
        result = check_unread(own.items[0], paths, err);
    if (result == 0)
        result = read_files(paths->count ? paths : &own, ledger, err);
    for (size_t i = 0; i < ledger->count; i++) {
        struct adjustment *now = &ledger->students[i]->adjustment;
        bool unchanged = now->reason && before[i].reason && now->points == before[i].points &&
                         strcmp(now->reason, before[i].reason) == 0;

        if (now->reason)
            now->text = unchanged ? before[i].text : student_seen_text(ledger->students[i]);
        free(before[i].reason);
    }
    free(before);
    strlist_release(&own);
    return result;
}
