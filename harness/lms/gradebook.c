#include "lms/gradebook.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "lms/groups.h"
#include "lms/match.h"
#include "lms/offered.h"
#include "lms/upload.h"
#include "lms/worksheet_state.h"

/* Why the instructor is told of a student. */
enum aside { TYPED, REPLACED, LOST_ZERO, LOCKED, EXEMPT, ASIDE_COUNT };

struct gradebook {
    struct gradebook_options options;
    struct sheet sheet;
    struct gradebook_columns columns;
    struct roster roster;
    char decimal_mark;
    double step; /* the export shows a grade to this many hundredths */
    struct offered offered;
    struct strlist asides[ASIDE_COUNT];
};

static const char *column_title(const struct gradebook *book)
{
    return sheet_text(book->sheet.header, book->columns.grade);
}

static size_t decimals_in(const char *number)
{
    size_t count = 0, len = strlen(number);

    while (count < len && !strchr(".,", number[len - count - 1]))
        count++;
    return count < len ? count : 0;
}

static int check_maximums(const struct gradebook *book, struct error *err)
{
    enum { LARGEST = 1000000 };

    for (size_t i = 0; i < book->roster.count; i++) {
        const struct sheet_row *row = book->roster.students[i].row;
        const char *text = book->roster.students[i].maximum;
        size_t line = (book->columns.maximum_row ? book->columns.maximum_row : row)->line;
        double maximum;

        if (!sheet_number(text, &maximum) || maximum <= 0 || maximum > (double)LARGEST)
            return fail_input(err,
                              "'%s', line %zu: the maximum for '%s' is '%s', and marks can "
                              "only be scaled to a number above 0",
                              book->options.path, line, column_title(book), text);
        if (book->columns.lms != LMS_MOODLE && maximum >= 1 && decimals_in(text) == 3)
            return fail_input(err,
                              "'%s': the maximum for '%s' is %s, which could be thousands or a "
                              "fraction; write it there with two decimals",
                              book->options.path, column_title(book), text);
    }
    return 0;
}

static const char *old_grade(const struct gradebook *book, size_t student)
{
    return sheet_text(book->roster.students[student].row, book->columns.grade);
}

static int fail_anonymous(const struct gradebook *book, struct error *err)
{
    return fail_input(err,
                      "'%s' cannot take the marks while Canvas grades '%s' anonymously: turn that "
                      "off, or post the grades, then download the submissions and export the "
                      "gradebook again. Without --gradebook, they are graded under Canvas's "
                      "anonymous ids",
                      book->options.path, column_title(book));
}

/* Until an anonymous assignment is posted, Canvas gives N/A for everyone. */
static bool is_hidden_column(const struct gradebook *book)
{
    for (size_t i = 0; i < book->roster.count; i++)
        if (strcasecmp(old_grade(book, i), "N/A") != 0)
            return false;
    return book->columns.lms == LMS_CANVAS;
}

static char decimal_mark_in(const char *text)
{
    const char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
    double number;

    if ((!point && !comma) || !sheet_number(text, &number))
        return 0;
    return comma && (!point || comma > point) ? ',' : '.';
}

/* That of the column's own numbers, else of any other. Failing that, a point. */
static char decimal_mark(const struct gradebook *book)
{
    char mark = 0;

    for (size_t i = 0; !mark && i < book->roster.count; i++)
        mark = decimal_mark_in(book->roster.students[i].maximum);
    for (size_t i = 0; !mark && i < book->roster.count; i++)
        mark = decimal_mark_in(old_grade(book, i));
    for (size_t i = book->sheet.first_data_row; !mark && i < book->sheet.count; i++)
        for (size_t column = book->columns.id + 1; !mark && column < book->sheet.rows[i].count;
             column++)
            mark = decimal_mark_in(sheet_text(&book->sheet.rows[i], column));
    return (char)(mark ? mark : '.');
}

/* Moodle can be set to show fewer decimals than it keeps. */
static double find_step(const struct gradebook *book)
{
    size_t most = book->columns.lms == LMS_MOODLE ? 0 : 2;

    for (size_t i = 0; most < 2 && i < book->roster.count; i++) {
        size_t grade = decimals_in(old_grade(book, i));
        size_t maximum =
            decimals_in(sheet_text(book->roster.students[i].row, book->columns.maximum));

        most = grade > most ? grade : most;
        most = maximum > most ? maximum : most;
    }
    return most == 0 ? 100 : most == 1 ? 10 : 1;
}

struct gradebook *gradebook_load(const struct gradebook_options *options, struct error *err)
{
    struct gradebook *book = xcalloc(1, sizeof *book);

    book->options = *options;
    if (gradebook_columns_read(options, &book->sheet, &book->columns, err) < 0 ||
        roster_read(&book->roster, options->path, &book->sheet, &book->columns, err) < 0 ||
        check_maximums(book, err) < 0 ||
        (is_hidden_column(book) && fail_anonymous(book, err) < 0) ||
        (options->groups && groups_read(&book->roster, options->groups, err) < 0)) {
        gradebook_free(book);
        return NULL;
    }
    if (book->columns.lms == LMS_MOODLE)
        worksheet_read_states(&book->roster);
    book->decimal_mark = decimal_mark(book);
    book->step = find_step(book);
    return book;
}

void gradebook_free(struct gradebook *book)
{
    if (!book)
        return;
    for (size_t i = 0; i < ASIDE_COUNT; i++)
        strlist_release(&book->asides[i]);
    json_decref(book->offered.all);
    json_decref(book->offered.column);
    roster_release(&book->roster);
    sheet_release(&book->sheet);
    free(book);
}

bool gradebook_is_worksheet(const struct gradebook *book)
{
    return book->columns.lms == LMS_MOODLE;
}

const struct strlist *gradebook_ids(const struct gradebook *book)
{
    return &book->roster.ids;
}

int gradebook_enrol(struct gradebook *book, struct submissions *class, struct error *err)
{
    const char *example = class->count ? class->items[0].id : NULL;
    bool is_anonymous = class->count && submission_is_anonymous(&class->items[0]);

    if (book->columns.lms == LMS_MOODLE && !book->options.groups)
        groups_find_in_worksheet(&book->roster, class);
    if (match_submissions(&book->roster, class, book->options.groups != NULL) > 0 || !example)
        return 0;
    if (is_anonymous)
        return fail_anonymous(book, err);
    return fail_input(err,
                      "no submission has a row in '%s': its ids are like %s and theirs like %s. Is "
                      "it the export for this assignment? If theirs are Git handles, list them in "
                      "the results folder's aliases.csv, as id,alias.\n%s",
                      book->options.path, book->roster.students[0].id, example,
                      class->doubts.items[class->doubts.count - 1]);
}

void gradebook_describe(const struct gradebook *book, const char *id, struct strlist *logins,
                        char **section)
{
    struct matches owners = roster_look_up(&book->roster, KEY_SUBMISSION, id);
    size_t column = sheet_column(&book->sheet, "Section");
    const char *text = owners.count ? sheet_text(owners.keys->student->row, column) : "";

    *section = *text ? xstrdup(text) : NULL;
    for (size_t i = 0; i < owners.count; i++) {
        const struct roster_student *student = owners.keys[i].student;

        strlist_add_all(logins, &student->logins);
        if (strcmp(student->id, id) != 0 && book->columns.lms != LMS_MOODLE &&
            !strlist_has(logins, student->id))
            strlist_add(logins, student->id);
    }
}

struct member *gradebook_members(const struct gradebook *book, const char *id, size_t *count)
{
    struct matches owners = roster_look_up(&book->roster, KEY_SUBMISSION, id);
    struct member *members = NULL;

    *count = 0;
    for (size_t i = 0; i < owners.count; i++) {
        const struct roster_student *it = owners.keys[i].student;

        fields_copy(member_fields, &(struct member){it->id, it->name, it->logins},
                    APPEND(members, *count));
    }
    return members;
}

/* Canvas's marks for a student who is excused, or to whom the assignment was not given. */
static bool is_exempt(const char *grade)
{
    return strcasecmp(grade, "EX") == 0 || strcasecmp(grade, "N/A") == 0;
}

/* To the nearest hundredth, but never up to the maximum with marks lost, nor past it but for a
 * bonus. Moodle refuses even that. */
static long long scale(const struct record *record, const char *out_of, enum lms lms)
{
    const double slack = 1e-6; /* for decimals that a double cannot hold */
    double maximum = 0;

    sheet_number(out_of, &maximum);
    long long full = (long long)(maximum * 100 + slack);
    long long nearest = llround(maximum * 100 * record->score / record->max_score + slack);

    if (record->score > record->max_score && lms != LMS_MOODLE)
        return nearest;
    if (record->score >= record->max_score)
        return full;
    return nearest < full || full == 0 ? nearest : full - 1;
}

int gradebook_recall(struct gradebook *book, struct error *err)
{
    book->offered = offered_load(book->options.offered, book->options.dir, &book->roster);
    if (book->options.column || !offered_elsewhere(&book->offered))
        return 0;
    return fail_input(err,
                      "the marks of '%s' have gone to another column than '%s'; check that '%s' is "
                      "the right export, or name that column with --column",
                      book->options.dir, column_title(book), book->options.path);
}

/* False if the cell holds no grade. Blackboard puts states there too: "Needs Grading", and after a
 * new attempt "Needs Grading(8.50)". A grade that is no number is NAN. */
static bool read_old_grade(const struct gradebook *book, const char *cell, double *hundredths)
{
    const char *start = book->columns.lms == LMS_BLACKBOARD ? strpbrk(cell, "0123456789") : cell;

    if (!start || !*start || strcmp(start, "-") == 0)
        return false;
    char *number = xstrndup(start, strcspn(start, ")"));
    *hundredths = sheet_number(number, hundredths) ? *hundredths * 100 : (double)NAN;
    free(number);
    return true;
}

static void set_aside(struct gradebook *book, enum aside why, const struct roster_student *student,
                      const char *mark)
{
    char *text = xstrdup(student->id);

    if (student->name)
        append_printf(&text, " %s", student->name);
    if (why == TYPED || why == REPLACED)
        append_printf(&text, " (%s there, %s here)", sheet_text(student->row, book->columns.grade),
                      mark);
    strlist_take(&book->asides[why], text);
}

/* Moodle takes 0 for no change if the student has a record of grading with no grade in it. */
static bool drops_zero(const struct gradebook *book, const struct roster_student *student)
{
    const char *marked = sheet_text(student->row, book->columns.marked);

    return *marked && strcmp(marked, "-") != 0;
}

static bool fill_row(struct gradebook *book, struct roster_student *student,
                     const struct record *record)
{
    const char *cell = sheet_text(student->row, book->columns.grade);
    long long grade = scale(record, student->maximum, book->roster.lms);
    double old = 0;
    bool has_old = read_old_grade(book, cell, &old);
    bool is_typed = has_old && !offered_recognise(&book->offered, student->id, old, book->step);
    bool differs = !(fabs(old - (double)grade) < 0.5);

    if (student->locked || is_exempt(cell)) {
        set_aside(book, student->locked ? LOCKED : EXEMPT, student, NULL);
        return false;
    }
    char *mark = xasprintf("%lld%c%02lld", grade / 100, book->decimal_mark, grade % 100);
    if (is_typed && differs)
        set_aside(book, book->options.replace_grades ? REPLACED : TYPED, student, mark);
    if (!has_old && grade == 0 && drops_zero(book, student))
        set_aside(book, LOST_ZERO, student, mark);
    /* A person's grade that agrees with ours stays theirs. */
    if (!is_typed || book->options.replace_grades)
        offered_add(&book->offered, student->id, grade);
    else if (differs)
        replace_string(&mark, NULL);
    replace_string(&student->mark, mark);
    return mark != NULL;
}

enum gradebook_reach gradebook_fill(struct gradebook *book, const char *id,
                                    const struct record *record)
{
    struct matches owners = roster_look_up(&book->roster, KEY_SUBMISSION, id);
    size_t filled = 0;

    if (!record_is_final(record) || record->max_score <= 0)
        return REACHES_NONE;
    for (size_t i = 0; i < owners.count; i++)
        filled += fill_row(book, owners.keys[i].student, record);
    return filled == 0 ? REACHES_NONE : filled < owners.count ? REACHES_SOME : REACHES_ALL;
}

void gradebook_remember(const struct gradebook *book, struct buf *out)
{
    json_append(book->offered.all, false, out);
}

void gradebook_upload(const struct gradebook *book, struct files *out, struct strlist *notes)
{
    static const char *const words[] = {
        [TYPED] = "Left alone without --replace-grades, since cgrade did not write their grades",
        [REPLACED] = "The upload replaces grades that cgrade did not write",
        [LOST_ZERO] = "Moodle may skip a 0 for these, so check it, and type it in by hand",
        [LOCKED] = "Left alone, since their grades are locked",
        [EXEMPT] = "Left alone, since they have EX or N/A",
    };

    upload_make(&book->roster, book->options.dir, out, notes);
    for (size_t i = 0; i < ASIDE_COUNT; i++) {
        char *students = strlist_join(&book->asides[i], "; ");

        if (*students)
            strlist_take(notes,
                         xasprintf("%s (%zu): %s.", words[i], book->asides[i].count, students));
        free(students);
    }
}
