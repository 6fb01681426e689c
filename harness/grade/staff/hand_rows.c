#include "grade/staff/hand_rows.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>

#include "base/formats/sheet.h"
#include "grade/hand_score.h"
#include "grade/staff/staff_sheet.h"

enum { GROUP = 1, POINTS, COMMENT, SOURCE, ITEM, FILE_NAME, LINE, SEEN };
enum { LAST_LINE = 10000000 };

struct reading {
    const struct assignment *assignment;
    struct rubric *rubric;
    struct strlist overruled; /* rows whose points for an item give way to the assignment's */
    struct strlist strangers; /* rows from the page whose student has since left the class */
    struct hand_rows *found;
    size_t count;
};

static int check_item_group(const struct rubric_item *item, const char *group, struct error *err)
{
    if (!*group || strcasecmp(group, item->group) == 0)
        return 0;
    return fail_input(err,
                      "the item '%s' is of the group '%s', not '%s'. Once it has been given, keep "
                      "it in its group, and make a new item for the other",
                      item->name, item->group, group);
}

static int add_item(struct reading *reading, const struct staff_row *row, tenths points,
                    struct error *err)
{
    const struct group *group = assignment_hand_group(reading->assignment, row->cells[GROUP], err);

    if (!group)
        return -1;
    if (!*row->cells[COMMENT])
        return fail_input(err, "'%s' is not in [rubric], so it needs a sentence as its comment",
                          row->cells[ITEM]);
    *APPEND(reading->rubric->items, reading->rubric->count) =
        (struct rubric_item){staff_words(row->cells[ITEM]),
                             xstrdup(group->name),
                             staff_words(row->cells[COMMENT]),
                             points,
                             staff_words(row->marker),
                             staff_words(row->typed_at),
                             .is_added = true};
    return 0;
}

/* The last edit wins, wherever it was made. Only the page can change the assignment's own item. */
static int change_item(struct reading *reading, struct rubric_item *item,
                       const struct staff_row *row, tenths points, struct error *err)
{
    if (!item->is_added && !*row->typed_at) {
        if (points != rubric_find(&reading->assignment->rubric, item->name)->points)
            strlist_add(&reading->overruled, row->place);
    } else if (staff_typed_later(row->typed_at, item->typed_at)) {
        item->points = points;
        replace_string(&item->marker, staff_words(row->marker));
        replace_string(&item->typed_at, staff_words(row->typed_at));
        if (item->is_added && *row->cells[COMMENT])
            replace_string(&item->sentence, staff_words(row->cells[COMMENT]));
    } else if (points != item->points && !staff_typed_later(item->typed_at, row->typed_at)) {
        return fail_input(err,
                          "'%s' is worth %s here, and %s in an earlier row; give its points once",
                          item->name, tenths_text(points).text, tenths_text(item->points).text);
    }
    return 0;
}

/* A row with an item and points says what the item is worth, whether or not it names a student. */
static int take_worth(void *context, const struct staff_row *row, struct error *err)
{
    struct reading *reading = context;
    struct rubric_item *item = rubric_find(reading->rubric, row->cells[ITEM]);
    tenths points;

    if (!*row->cells[ITEM] || !*row->cells[POINTS])
        return *row->cells[0] ? 0 : fail_input(err, "the id is empty");
    if (staff_points(row->cells[POINTS], &points, err) < 0)
        return -1;
    /* A spreadsheet drops a '+', which leaves no doubt only in a row of the page's. */
    if (points > 0 && *row->cells[POINTS] != '+' && !*row->typed_at)
        return fail_input(
            err, "the points beside an item are what it is worth, so they need a sign, as in -2; "
                 "give a group's points in a row of their own");
    if (item)
        return change_item(reading, item, row, points, err);
    /* `replaces` says that it was the assignment's item, which has since been taken out. */
    return *row->replaces && !*row->cells[0] ? 0 : add_item(reading, row, points, err);
}

static struct hand_rows *rows_for(struct reading *reading, const struct staff_row *row,
                                  const char *group)
{
    struct hand_mark mark = {xstrdup(group),
                             .tag = staff_words(row->cells[SOURCE]),
                             .lacks_points = true,
                             .marker = staff_words(*row->marker ? row->marker : "?"),
                             .typed_at = staff_words(row->typed_at),
                             .replaces = staff_words(row->replaces)};

    for (size_t i = reading->count; i--;) {
        struct hand_rows *rows = &reading->found[i];

        if (rows->student == row->student && strcmp(rows->path, row->path) == 0 &&
            strcmp(rows->mark.group, group) == 0 && strings_equal(rows->mark.tag, mark.tag) &&
            strcmp(rows->mark.marker, mark.marker) == 0 &&
            strings_equal(rows->mark.typed_at, mark.typed_at)) {
            fields_release(hand_fields, &mark);
            return rows;
        }
    }
    struct hand_rows *rows = APPEND(reading->found, reading->count);
    *rows = (struct hand_rows){row->student, mark, xstrdup(row->path), xstrdup(row->place)};
    return rows;
}

int hand_rows_refuse(const struct hand_rows *rows, tenths points, struct error *err)
{
    return fail_input(err, "%s has %s for '%s' here, and %s at %s; keep one of the two rows",
                      rows->student->id, tenths_text(points).text, rows->mark.group,
                      tenths_text(rows->mark.points).text, rows->place);
}

static int take_points(struct hand_rows *rows, const struct staff_row *row,
                       const struct group *group, struct error *err)
{
    tenths points = group->points;
    bool is_full = strcasecmp(row->cells[POINTS], "full") == 0;

    if (!is_full && staff_points(row->cells[POINTS], &points, err) < 0)
        return -1;
    if (points < 0 || points > group->points)
        return fail_input(err, "the points are '%s', and '%s' is marked from 0 to %s",
                          row->cells[POINTS], group->name, tenths_text(group->points).text);
    if (!rows->mark.lacks_points && rows->mark.points != points)
        return hand_rows_refuse(rows, points, err);
    rows->mark.points = points;
    rows->mark.lacks_points = false;
    rows->mark.is_full = is_full;
    replace_string(&rows->place, xstrdup(row->place));
    return 0;
}

static int read_place(const struct staff_row *row, struct place *place, struct error *err)
{
    double line = 0;

    if (*row->cells[LINE] && (!sheet_number(row->cells[LINE], &line) || line < 1 ||
                              line > (double)LAST_LINE || line != (double)(size_t)line))
        return fail_input(err, "the line is '%s'; give one line's number, from 1",
                          row->cells[LINE]);

    char *file = staff_words(row->cells[FILE_NAME]);
    *place = place_at(line > 0 ? file : NULL, (size_t)line, 0);
    free(file);
    return 0;
}

static int refuse_item(const struct rubric *rubric, const char *name, struct error *err)
{
    struct strlist known = {0};

    for (size_t i = 0; i < rubric->count; i++)
        strlist_add(&known, rubric->items[i].name);
    char *listing = remark_listing("The items", &known);
    (void)fail_input(err,
                     "the item '%s' is not in [rubric], and no row gives its points. If it was "
                     "taken out, put it back, with 0 points if it should cost nothing. %s",
                     name, known.count ? listing : "There are no items");
    free(listing);
    strlist_release(&known);
    return -1;
}

/* Words on a line, or with no group, are a comment of their own; any others are the group's. */
static void take_comments(struct reading *reading, const struct staff_row *row,
                          const struct group *group, const struct rubric_item *item,
                          const struct place *place)
{
    const char *const *cells = row->cells;
    bool gives = item || *cells[POINTS];
    struct comment said = {.place = *place};

    said.text =
        item && strcmp(cells[COMMENT], item->sentence) == 0 ? NULL : staff_words(cells[COMMENT]);
    said.seen = said.place.line ? staff_words(cells[SEEN]) : NULL;
    if (said.text &&
        (said.place.line || (!gives && !*cells[GROUP] && (!group || *cells[FILE_NAME]))))
        comments_add(&rows_for(reading, row, "")->mark.comments, &said);
    else if (said.text && group)
        staff_words_add(&rows_for(reading, row, group->name)->mark.comment, said.text, " ");
    else if (group || !*cells[GROUP])
        rows_for(reading, row, group ? group->name : "");
    free(said.text);
    if (item)
        comments_add(&rows_for(reading, row, group->name)->mark.comments,
                     &(struct comment){.place = said.place, .item = item->name, .seen = said.seen});
    free(said.seen);
}

static int take_row(void *context, const struct staff_row *row, struct error *err)
{
    struct reading *reading = context;
    const char *const *cells = row->cells;
    const struct rubric_item *item = rubric_find(reading->rubric, cells[ITEM]);
    struct place place = {0};

    if (!row->student) {
        if (*cells[0] && !strlist_has(&reading->strangers, cells[0]))
            strlist_add(&reading->strangers, cells[0]);
        return 0;
    }
    if (*cells[ITEM] && !item)
        return refuse_item(reading->rubric, cells[ITEM], err);
    if ((item && check_item_group(item, cells[GROUP], err) < 0) || read_place(row, &place, err) < 0)
        return -1;
    bool gives = item || *cells[POINTS];
    if (!gives && !*cells[COMMENT] && !*row->typed_at)
        return 0;
    if (*cells[SOURCE] &&
        strncasecmp(cells[SOURCE], SOURCE_TAG_START, strlen(SOURCE_TAG_START)) != 0)
        return fail_input(err,
                          "the source is '%s', and not a tag from the marking page; quote a "
                          "comment that has a comma, or empty that cell",
                          cells[SOURCE]);

    const struct group *group =
        !gives && !*cells[GROUP] && *row->typed_at
            ? NULL
            : assignment_hand_group(reading->assignment, item ? item->group : cells[GROUP], err);
    if (gives && !group)
        return -1;
    take_comments(reading, row, group, item, &place);
    return gives && !item ? take_points(rows_for(reading, row, group->name), row, group, err) : 0;
}

/* When the settings were last saved, as the page would write it. The caller frees it. */
static char *time_of_settings(const struct assignment *assignment)
{
    enum { NS_PER_MS = 1000000 };
    char *path = assignment->dir ? assignment_path(assignment, SETTINGS_FILE) : NULL;
    char seconds[sizeof "2026-03-02T09:15:07"];
    struct stat info;
    struct timespec when = path && stat(path, &info) == 0 ? info.st_mtim : (struct timespec){0};

    strftime(seconds, sizeof seconds, "%FT%T", gmtime(&when.tv_sec));
    free(path);
    return xasprintf("%s.%03ldZ", seconds, when.tv_nsec / NS_PER_MS);
}

static void start_rubric(const struct assignment *assignment, const struct assignment *earlier,
                         struct rubric *rubric)
{
    struct rubric before = *rubric;
    char *stamp = time_of_settings(assignment);

    *rubric = (struct rubric){0};
    for (size_t i = 0; i < assignment->rubric.count; i++) {
        struct rubric_item own = assignment->rubric.items[i];
        const struct rubric_item *last = rubric_find(&before, own.name);
        const struct rubric_item *was = earlier ? rubric_find(&earlier->rubric, own.name) : NULL;

        if (last)
            own.typed_at = own.edited_at =
                was && was->points == own.points ? last->edited_at : stamp;
        fields_copy(rubric_item_fields, &own, APPEND(rubric->items, rubric->count));
    }
    rubric_release(&before);
    free(stamp);
}

int hand_rows_read(const char *folder, const struct assignment *assignment,
                   const struct assignment *earlier, struct ledger *ledger, struct remarks *remarks,
                   struct hand_rows **found, size_t *count, struct error *err)
{
    struct staff_form form = {.columns = {"id", "group", "points", "comment", "source", "item",
                                          "file", "line", "line_text"},
                              .value = POINTS,
                              .needed = 3,
                              .unless = 1 << POINTS | 1 << ITEM | 1 << LINE,
                              .may_lack_id = true,
                              .is_made_by_page = true,
                              .take = take_worth};
    struct reading reading = {assignment, .rubric = &ledger->rubric};

    start_rubric(assignment, earlier, reading.rubric);

    /* One marker may give an item that another's file defines, so the files are read twice. */
    int result = staff_folder_read(folder, &form, ledger, &reading, NULL, err);
    form.take = take_row;
    if (result == 0)
        result = staff_folder_read(folder, &form, ledger, &reading, &remarks->doubts, err);
    remark_on(&remarks->notes,
              "[rubric] sets an item's points, so those in these rows were not used",
              &reading.overruled);
    remark_on(&remarks->notes, "Marked on the class page, but no longer in the class",
              &reading.strangers);
    for (size_t i = 0; i < assignment->rubric.count; i++) {
        const struct rubric_item *own = &assignment->rubric.items[i],
                                 *now = &ledger->rubric.items[i];

        if (now->points != own->points)
            strlist_take(&remarks->notes,
                         xasprintf("%s changed the item '%s' from %s to %s on the class page.",
                                   now->marker, now->name, tenths_text(own->points).text,
                                   tenths_text(now->points).text));
    }
    *found = reading.found;
    *count = reading.count;
    return result;
}
