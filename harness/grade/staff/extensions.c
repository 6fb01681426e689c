#include "grade/staff/extensions.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/formats/timestamp.h"
#include "grade/staff/staff_sheet.h"
#include "grade/store/store.h"

enum { DEADLINE = 1 };

/* Turns "25/3/2026 17:00" or "3/25/2026 17:00" into "2026-3-25 17:00". Dots are written only where
 * the day leads. Any other text comes back as it is. The caller frees it. */
static char *with_year_first(const char *text)
{
    enum { MONTHS = 12, YEAR_DIGITS = 4 };
    char *end;
    long first = strtol(text, &end, 10);
    char mark = *end;

    if (end == text || end - text > 2 || !mark || !strchr("/.-", mark))
        return xstrdup(text);
    long second = strtol(end + 1, &end, 10);
    bool day_leads = mark == '.' || first > MONTHS || first == second;
    if (*end != mark || strspn(end + 1, "0123456789") != YEAR_DIGITS ||
        (!day_leads && second <= MONTHS))
        return xstrdup(text);
    return xasprintf("%.4s-%ld-%ld%s", end + 1, day_leads ? second : first,
                     day_leads ? first : second, end + 1 + YEAR_DIGITS);
}

/* A spreadsheet saves a date in its own way. Any is read in which the day cannot be mistaken for
 * the month. The caller frees the result, which is NULL on failure. */
static char *read_deadline(const char *text, struct error *err)
{
    struct deadline parsed;
    struct timestamp clock;

    if (deadline_parse(text, &parsed, err) == 0)
        return xstrdup(text);

    const char *colon = strchr(text, ':');
    char *dated = with_year_first(text), *timed = xasprintf("%s%s", dated, colon ? "" : " 23:59");
    bool has_seconds = colon && strchr(colon + 1, ':');
    bool has_zone = colon && strpbrk(colon, "+-ZT");
    bool readable = !has_zone && timestamp_parse(bytes_of(timed), &clock);
    free(timed);
    free(dated);
    if (readable)
        return xstrndup(clock.text, strlen(clock.text) - (has_seconds ? 0 : strlen(":00")));
    (void)fail_input(
        err,
        "cannot read the deadline '%s'; write the year first, as in 2026-03-09 or "
        "2026-03-09 17:00, since a day and a month in figures could be in either order",
        text);
    return NULL;
}

static bool is_earlier(const char *deadline, const char *other)
{
    struct deadline first, second;
    struct error ignored;

    return deadline_parse(deadline, &first, &ignored) == 0 &&
           deadline_parse(other, &second, &ignored) == 0 && first.instant < second.instant;
}

static int take_row(void *context, const struct staff_row *row, struct error *err)
{
    const char *const *class_deadline = context;
    struct student *student = row->student;

    if (!*class_deadline)
        return fail_input(err, "there is no deadline to extend; give --deadline, or set `deadline` "
                               "under [late]");
    char *deadline = read_deadline(row->cells[DEADLINE], err);
    if (!deadline)
        return -1;
    if (is_earlier(deadline, *class_deadline))
        student->has_void_extension = true;
    else if (!student->extension || is_earlier(student->extension, deadline))
        replace_string(&student->extension, xstrdup(deadline));
    free(deadline);
    return 0;
}

static const struct staff_form form = {.columns = {"id", "deadline", "reason"},
                                       .value = DEADLINE,
                                       .needed = 2,
                                       .has_dates = true,
                                       .take = take_row};

/* NULL unless the LMS gives the student longer than the class. */
static char *extension_in_lms(const struct student *student, const char *class_deadline)
{
    const struct stored_submission *upload = student_latest_upload(student);
    const char *due = upload ? upload->details.due_at : NULL;

    return due && class_deadline && is_earlier(class_deadline, due) ? xstrdup(due) : NULL;
}

int extensions_read(const char *dir, const char *class_deadline, struct ledger *ledger,
                    struct error *err)
{
    char *path = path_join(dir, EXTENSIONS_FILE);
    int result = class_deadline ? staff_sheet_create(path, &form, err) : 0;

    for (size_t i = 0; i < ledger->count; i++)
        replace_string(&ledger->students[i]->extension,
                       extension_in_lms(ledger->students[i], class_deadline));
    if (result == 0 && access(path, F_OK) == 0)
        result = staff_sheet_read(path, &form, ledger, &class_deadline, err);
    free(path);
    return result;
}
