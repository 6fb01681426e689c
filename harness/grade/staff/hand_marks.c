#include "grade/staff/hand_marks.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "grade/hand_score.h"
#include "grade/staff/hand_rows.h"
#include "grade/staff/staff_sheet.h"
#include "grade/store/store.h"

/* Between the names in `replaces`. */
#define BETWEEN_MARKERS "|"

static tenths points_of(const struct assignment *assignment, const char *group)
{
    struct error ignored;
    const struct group *found =
        assignment && *group ? assignment_hand_group(assignment, group, &ignored) : NULL;

    return found ? found->points : 0;
}

/* A row's number is that of the line when the row was written, even once it is reworded. */
static void recall_lines(const struct comments *before, struct comments *now)
{
    for (struct comment *it = now->items; it < now->items + now->count; it++) {
        const struct comment *same = comments_find(before, it);

        for (size_t i = 0; !same && i < before->count; i++)
            if (place_same_line(&before->items[i].place, &it->place) &&
                !comments_find(now, &before->items[i]))
                same = &before->items[i];
        if (same && !it->seen)
            it->seen = xstrdup(same->seen);
    }
}

/* Works out which source the marker saw, and which maximum. A new row was written from the last
 * run's results, unless it cannot have been; whoever edits a row's points knows today's maximum. */
static void recall(const struct student *student, const struct assignment *assignment,
                   const struct assignment *earlier, struct hand_mark *now)
{
    bool is_known = false;

    now->out_of = points_of(earlier, now->group);
    if (!now->tag)
        now->text = student_seen_text(student);
    for (size_t i = 0; i < student->hand_mark_count; i++) {
        const struct hand_mark *before = &student->hand_marks[i];
        bool same_points =
            before->points == now->points && before->lacks_points == now->lacks_points;

        if (strcasecmp(before->group, now->group) != 0 || !strings_equal(before->tag, now->tag))
            continue;
        recall_lines(&before->comments, &now->comments);
        if (!is_known && (!same_points || before->out_of))
            now->out_of = same_points ? before->out_of : 0;
        is_known |= same_points;
        /* Before 1.2, two markers' comments were stored as one. */
        if (same_points && comments_equal(&before->comments, &now->comments) &&
            (strings_equal(before->comment, now->comment) ||
             (!*before->marker && before->comment &&
              strstr(before->comment, now->comment ? now->comment : ""))))
            now->text = before->text;
    }
    if (!now->out_of || now->points > now->out_of || now->is_full)
        now->out_of = points_of(assignment, now->group);
}

static bool are_rivals(const struct hand_mark *a, const struct hand_mark *b)
{
    return strcmp(a->group, b->group) == 0 &&
           ((!a->tag && !b->tag) || hand_marks_share_source(a, b));
}

static bool replaces(const struct hand_mark *later, const struct hand_mark *mark)
{
    if (!are_rivals(later, mark) || !staff_typed_later(later->typed_at, mark->typed_at))
        return false;

    char *names = xasprintf(BETWEEN_MARKERS "%s" BETWEEN_MARKERS "%s" BETWEEN_MARKERS,
                            later->marker, later->replaces ? later->replaces : "");
    char *name = xasprintf(BETWEEN_MARKERS "%s" BETWEEN_MARKERS, mark->marker);
    bool is_named = strcasestr(names, name);
    free(name);
    free(names);
    return is_named;
}

static bool stands(const struct hand_rows *rows, const struct hand_rows *all, size_t count,
                   struct strlist *taken_over)
{
    for (const struct hand_rows *other = all; other < all + count; other++) {
        if (!replaces(&other->mark, &rows->mark))
            continue;
        if (!rows->mark.typed_at && !rows->mark.tag)
            strlist_add(taken_over, rows->place);
        return false;
    }
    return true;
}

/* Two markers' disagreement on the page holds the mark instead. */
static bool contradicts(const struct hand_mark *a, const struct hand_mark *b)
{
    return are_rivals(a, b) && hand_mark_is_given(a) && hand_mark_is_given(b) && !a->lacks_points &&
           !b->lacks_points && a->points != b->points && !hand_marks_disagree(a, b);
}

/* Gives one student those of `all` that stand. */
static int settle(struct hand_rows *all, size_t count, struct strlist *taken_over,
                  struct error *err)
{
    struct student *student = all->student;
    bool *standing = xcalloc(count, sizeof *standing);
    int result = 0;

    for (size_t i = 0; result == 0 && i < count; i++) {
        const struct hand_mark *mark = &all[i].mark;

        standing[i] = stands(&all[i], all, count, taken_over);
        for (size_t k = 0; result == 0 && standing[i] && k < i; k++) {
            if (standing[k] && contradicts(mark, &all[k].mark)) {
                (void)hand_rows_refuse(&all[k], mark->points, err);
                result = fail_input(err, "%s: %s", all[i].place, err->message);
            }
        }
        if (standing[i])
            fields_copy(hand_fields, mark, APPEND(student->hand_marks, student->hand_mark_count));
    }
    free(standing);
    return result;
}

/* One student's rows go by when they were typed, and then by their place in the files. */
static int by_student(const void *a, const void *b)
{
    const struct hand_rows *first = a, *second = b;
    int order = strcmp(first->student->id, second->student->id);

    if (!order)
        order = staff_typed_later(first->mark.typed_at, second->mark.typed_at) -
                staff_typed_later(second->mark.typed_at, first->mark.typed_at);
    return order ? order : strverscmp(first->place, second->place);
}

int hand_marks_read(const char *dir, const struct assignment *assignment,
                    const struct assignment *earlier, struct ledger *ledger,
                    struct remarks *remarks, struct error *err)
{
    char *folder = path_join(dir, HAND_MARKS_FOLDER);
    struct hand_rows *found = NULL;
    struct strlist taken_over = {0}, drafts = {0};
    size_t count = 0;
    int result = assignment->hand_group_count ? dir_create(folder, err) : 0;

    if (result == 0)
        result = hand_rows_read(folder, assignment, earlier, ledger, remarks, &found, &count, err);
    for (size_t i = 0; i < count; i++)
        recall(found[i].student, assignment, earlier, &found[i].mark);
    for (size_t i = 0; i < ledger->count; i++) {
        struct student *student = ledger->students[i];

        hand_marks_release(student->hand_marks, student->hand_mark_count);
        student->hand_marks = NULL;
        student->hand_mark_count = 0;
    }
    if (count)
        qsort(found, count, sizeof *found, by_student);
    for (size_t first = 0, end = 0; result == 0 && first < count; first = end) {
        while (end < count && found[end].student == found[first].student)
            end++;
        result = settle(found + first, end - first, &taken_over, err);
    }
    remark_on(&remarks->notes, "Marked again on the class page, so these rows were not used",
              &taken_over);
    for (size_t i = 0; i < count; i++) {
        const struct hand_mark *mark = &found[i].mark;

        if (mark->comment && !mark->typed_at && !hand_mark_is_given(mark))
            strlist_add(&drafts, found[i].place);
        fields_release(hand_fields, &found[i].mark);
        free(found[i].path);
        free(found[i].place);
    }
    remark_on(&remarks->notes,
              "These comments reach no student, since their file gives the group no points or item",
              &drafts);
    free(found);
    free(folder);
    return result;
}
