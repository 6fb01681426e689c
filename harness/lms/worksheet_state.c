/* A status is the state, and then whichever of these apply, with " - " between them: how late the
 * work is, some words without a number, and the end of an extension. */
#include "lms/worksheet_state.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lms/fold.h"
#include "lms/written_time.h"

static const char dash[] = " - ";

/* "1 day 2 hours late", for a class that was given no deadline. 0 in other languages. */
static long seconds_late(struct bytes rest)
{
    static const struct {
        const char *word;
        long seconds;
    } units[] = {{"year", 31536000}, {"day", 86400}, {"hour", 3600}, {"min", 60}, {"sec", 1}};
    struct bytes word;
    long total = 0, number = 0;

    while (bytes_next_word(&rest, &word)) {
        if (bytes_equal(word, bytes_of("late")))
            return total;
        for (size_t i = 0; i < COUNT_OF(units); i++)
            total += bytes_start_with(word, units[i].word) ? number * units[i].seconds : 0;
        number =
            word.len <= 4 && isdigit((unsigned char)*word.data) ? strtol(word.data, NULL, 10) : 0;
    }
    return 0;
}

/* Returns the part that gives an extension, for the caller to free, or NULL. */
static char *read_status(struct roster_student *student, const char *cell, bool has_work)
{
    char *status = fold(cell), *extension = NULL;

    for (char *part = status, *next; part; part = next) {
        if ((next = strstr(part, dash))) {
            *next = '\0';
            next += strlen(dash);
        }
        if (part == status) {
            /* "Draft (not submitted)": no other state has brackets. */
            student->draft = has_work && strchr(part, '(');
        } else if (written_time_fits(part)) {
            replace_string(&extension, xstrdup(part));
        } else if (has_work && strpbrk(part, "0123456789")) {
            student->late = true;
            student->late_seconds = seconds_late(bytes_of(part));
        }
    }
    free(status);
    return extension;
}

/* The cell that most students have in this column, and how many have it. */
static const char *commonest(const struct roster *roster, size_t column, size_t *most)
{
    const char *best = "";

    *most = 0;
    for (size_t i = 0; i < roster->count && 2 * *most <= roster->count; i++) {
        const char *cell = sheet_text(roster->students[i].row, column);
        size_t counted = 0;

        for (size_t n = i; n < roster->count; n++)
            counted += strcmp(sheet_text(roster->students[n].row, column), cell) == 0;
        if (counted > *most) {
            *most = counted;
            best = cell;
        }
    }
    return best;
}

/* No, Non, Nein, Nej ... */
static bool says_no(const char *answer)
{
    return tolower((unsigned char)*answer) == 'n' && strlen(answer) <= strlen("Nein");
}

/* Where neither answer is plainly "no", it is the rarer one. A wrong guess changes no grade, since
 * Moodle skips a locked row itself. */
static void read_locks(struct roster *roster, size_t column)
{
    size_t most;
    const char *usual = commonest(roster, column, &most);
    bool goes_by_count = 2 * most > roster->count;

    for (size_t i = 0; i < roster->count; i++)
        goes_by_count &= !says_no(sheet_text(roster->students[i].row, column));
    for (size_t i = 0; i < roster->count; i++) {
        const char *answer = sheet_text(roster->students[i].row, column);

        roster->students[i].locked = goes_by_count ? !fold_alike(answer, usual) : says_no(answer);
    }
}

/* The due date that most have is the class's. If some are due sooner, it may be a large group's
 * override, so then this is NULL, and each row's date stands. */
static const char *find_class_due(const struct roster *roster, size_t column,
                                  struct calendars *calendars)
{
    size_t most;
    const char *usual = commonest(roster, column, &most);
    struct timestamp due = written_time_read(calendars, usual);

    for (size_t i = 0; *due.text && i < roster->count; i++) {
        const char *cell = sheet_text(roster->students[i].row, column);

        if (*cell && strcmp(cell, usual) != 0 &&
            strcmp(written_time_read(calendars, cell).text, due.text) < 0)
            return NULL;
    }
    return usual;
}

void worksheet_read_states(struct roster *roster)
{
    const struct gradebook_columns *columns = roster->columns;
    struct calendars calendars = {0};
    const char *class_due = find_class_due(roster, columns->due, &calendars);

    read_locks(roster, columns->changeable);
    for (struct roster_student *student = roster->students;
         student < roster->students + roster->count; student++) {
        const char *submitted = sheet_text(student->row, columns->submitted);
        const char *due = sheet_text(student->row, columns->due);
        char *extension = read_status(student, sheet_text(student->row, columns->status),
                                      strcmp(submitted, "-") != 0);
        const char *own = extension ? extension : class_due && !strcmp(due, class_due) ? NULL : due;

        student->submitted = written_time_read(&calendars, submitted);
        /* An override may take the due date away, and then no time is too late. */
        if (own)
            student->due = *own ? written_time_read(&calendars, own) : student->submitted;
        /* The time must not be held against the class's deadline instead. */
        if (own && !*student->due.text)
            student->submitted = (struct timestamp){0};
        free(extension);
    }
    calendars_release(&calendars);
}
