#include "grade/staff/hand_marks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "grade/staff/staff_sheet.h"
#include "grade/store/store.h"

#define TAG_START "sha-"

enum { GROUP = 1, POINTS, COMMENT, SOURCE };

struct row {
    struct student *student;
    struct hand_mark mark;
    char *place;
};

struct reading {
    const struct assignment *assignment;
    struct row *rows;
    size_t count;
};

struct source_tag source_tag(struct key text)
{
    struct source_tag tag;

    snprintf(tag.text, sizeof tag.text, TAG_START "%.12s", key_is_set(text) ? text.hex : "none");
    return tag;
}

bool hand_mark_is_for(const struct hand_mark *mark, struct key text)
{
    return mark->tag ? strcasecmp(mark->tag, source_tag(text).text) == 0
                     : key_equal(mark->text, text);
}

const struct hand_mark *hand_mark_find(const struct student *student, const char *group,
                                       struct key text)
{
    const struct hand_mark *found = NULL;

    for (size_t i = 0; i < student->hand_mark_count; i++) {
        const struct hand_mark *mark = &student->hand_marks[i];

        if (strcmp(mark->group, group) == 0 && (!found || hand_mark_is_for(mark, text)))
            found = mark;
    }
    return found;
}

static const struct group *find_group(const struct assignment *assignment, const char *name,
                                      struct error *err)
{
    struct buf known = {0};

    if (!*name && assignment->hand_group_count == 1)
        return assignment->hand_groups;
    for (size_t i = 0; i < assignment->hand_group_count; i++)
        if (strcasecmp(assignment->hand_groups[i].name, name) == 0)
            return &assignment->hand_groups[i];
    for (size_t i = 0; i < assignment->hand_group_count; i++)
        buf_printf(&known, "%s%s", i ? ", " : "those that are: ", assignment->hand_groups[i].name);
    (void)fail_input(err, "the group '%s' is not marked by hand; %s", name,
                     known.len ? known.data
                               : "give it a line under [points], such as `style = 15 by hand`");
    buf_release(&known);
    return NULL;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Marks for two different sources are a first marking and a second, not a disagreement. */
static struct row *find_rival(const struct reading *reading, const struct row *row)
{
    for (size_t i = 0; i < reading->count; i++) {
        struct row *other = &reading->rows[i];

        if (other->student == row->student && strcmp(other->mark.group, row->mark.group) == 0 &&
            (same_text(other->mark.tag, row->mark.tag) ||
             ((!other->mark.tag || !row->mark.tag) && other->mark.points != row->mark.points)))
            return other;
    }
    return NULL;
}

static int add_row(struct reading *reading, struct row row, const char *comment, struct error *err)
{
    struct row *kept = find_rival(reading, &row);

    if (kept && kept->mark.points != row.mark.points)
        return fail_input(err, "%s has %s for '%s' here, and %s at %s; keep one of the two rows",
                          row.student->id, tenths_text(row.mark.points).text, row.mark.group,
                          tenths_text(kept->mark.points).text, kept->place);
    if (!kept) {
        kept = APPEND(reading->rows, reading->count);
        *kept =
            (struct row){row.student,
                         {xstrdup(row.mark.group), row.mark.points, .tag = xstrdup(row.mark.tag)},
                         xstrdup(row.place)};
    }
    if (*comment)
        staff_words_add(&kept->mark.comment, comment, " ");
    return 0;
}

static int take_row(void *context, const struct staff_row *cells, struct error *err)
{
    struct reading *reading = context;
    const char *tag = cells->cells[SOURCE];
    tenths points;

    if (!*cells->cells[POINTS])
        return 0;
    const struct group *group = find_group(reading->assignment, cells->cells[GROUP], err);
    if (!group || staff_points(cells->cells[POINTS], &points, err) < 0)
        return -1;
    if (points < 0 || points > group->points)
        return fail_input(err, "the points are '%s', and '%s' is marked from 0 to %s",
                          cells->cells[POINTS], group->name, tenths_text(group->points).text);
    if (*tag && strncasecmp(tag, TAG_START, strlen(TAG_START)) != 0)
        return fail_input(err,
                          "the source is '%s', and not a tag from the marking page; quote a "
                          "comment that has a comma, or empty that cell",
                          tag);

    struct row row = {
        cells->student,
        {text_printable(bytes_of(group->name)), points, .tag = *tag ? (char *)tag : NULL},
        (char *)cells->place};
    int result = add_row(reading, row, cells->cells[COMMENT], err);
    free(row.mark.group);
    return result;
}

static const struct staff_form form = {.columns = {"id", "group", "points", "comment", "source"},
                                       .value = POINTS,
                                       .needed = 3,
                                       .take = take_row};

static int read_folder(const char *folder, struct reading *reading, const struct ledger *ledger,
                       struct strlist *doubts, struct error *err)
{
    struct strlist names = {0};
    int result = dir_exists(folder) ? dir_list(folder, &names, err) : 0;

    for (size_t i = 0; result == 0 && i < names.count; i++) {
        const char *name = names.items[i], *suffix = strrchr(name, '.');
        char *path = path_join(folder, name);
        /* Spreadsheets and editors leave these beside a file that is open. */
        bool is_leftover = strchr(".~#", name[0]) || bytes_end_with(bytes_of(name), "~");

        if (!is_leftover && suffix && strcasecmp(suffix, ".csv") == 0)
            result = staff_sheet_read(path, &form, ledger, reading, err);
        else if (!is_leftover)
            strlist_take(doubts, xasprintf("'%s' was not read: hand marks are .csv files.", path));
        free(path);
    }
    strlist_release(&names);
    return result;
}

static tenths points_of(const struct assignment *assignment, const char *group)
{
    for (size_t i = 0; assignment && i < assignment->hand_group_count; i++)
        if (strcasecmp(assignment->hand_groups[i].name, group) == 0)
            return assignment->hand_groups[i].points;
    return 0;
}

/* Works out which source the marker saw, and which maximum. A new row was written from the last
 * run's results, unless it cannot have been; whoever edits a row's points knows today's maximum. */
static void recall(const struct student *student, const struct assignment *assignment,
                   const struct assignment *earlier, struct hand_mark *now)
{
    now->out_of = points_of(earlier, now->group);
    if (!now->tag)
        now->text = student_seen_text(student);
    for (size_t i = 0; i < student->hand_mark_count; i++) {
        const struct hand_mark *before = &student->hand_marks[i];

        if (strcasecmp(before->group, now->group) != 0 || !same_text(before->tag, now->tag))
            continue;
        if (before->points != now->points || before->out_of)
            now->out_of = before->points == now->points ? before->out_of : 0;
        if (before->points == now->points && same_text(before->comment, now->comment))
            now->text = before->text;
    }
    if (!now->out_of || now->points > now->out_of)
        now->out_of = points_of(assignment, now->group);
}

int hand_marks_read(const char *dir, const struct assignment *assignment,
                    const struct assignment *earlier, struct ledger *ledger, struct strlist *doubts,
                    struct error *err)
{
    struct reading reading = {.assignment = assignment};
    char *folder = path_join(dir, HAND_MARKS_FOLDER);
    int result = assignment->hand_group_count ? dir_create(folder, err) : 0;

    if (result == 0)
        result = read_folder(folder, &reading, ledger, doubts, err);
    for (struct row *row = reading.rows; row < reading.rows + reading.count; row++)
        recall(row->student, assignment, earlier, &row->mark);
    for (size_t i = 0; i < ledger->count; i++) {
        struct student *student = ledger->students[i];

        hand_marks_release(student->hand_marks, student->hand_mark_count);
        student->hand_marks = NULL;
        student->hand_mark_count = 0;
    }
    for (size_t i = 0; i < reading.count; i++) {
        struct row *row = &reading.rows[i];

        *APPEND(row->student->hand_marks, row->student->hand_mark_count) = row->mark;
        free(row->place);
    }
    free(reading.rows);
    free(folder);
    return result;
}
