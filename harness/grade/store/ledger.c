#include "grade/store/ledger.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool text_differs(const void *owner)
{
    const struct stored_submission *stored = owner;

    return !key_equal(stored->text, stored->source);
}

static bool has_score(const void *mark)
{
    return ((const struct mark *)mark)->has_score;
}

static bool is_adjusted(const void *student)
{
    return ((const struct student *)student)->adjustment.reason;
}

const struct field stored_fields[] = {
    {NULL, FIELD_OBJECT, MEMBER(stored_submission, details), .fields = submission_fields},
    {"source", FIELD_KEY, MEMBER(stored_submission, source)},
    {"text", FIELD_KEY, MEMBER(stored_submission, text), .when = text_differs},
    {"identity", FIELD_KEY, MEMBER(stored_submission, identity)},
    {"together", FIELD_KEY, MEMBER(stored_submission, together)},
    {"origin", FIELD_SIZE, MEMBER(stored_submission, origin)},
    {"order", FIELD_SIZE, MEMBER(stored_submission, order)},
    {"shared_solution", FIELD_FLAG, MEMBER(stored_submission, is_shared_solution)},
    {0},
};

const struct field judged_fields[] = {
    {"submission", FIELD_SIZE, MEMBER(judged, submission)},
    {"source", FIELD_KEY, MEMBER(judged, source)},
    {"assignment", FIELD_KEY, MEMBER(judged, assignment)},
    {"tools", FIELD_KEY, MEMBER(judged, tools)},
    {"judgement", FIELD_KEY, MEMBER(judged, judgement)},
    {"old_record", FIELD_KEY, MEMBER(judged, old_record)},
    {"seed", FIELD_NUMBER, MEMBER(judged, seed)},
    {"text", FIELD_KEY, MEMBER(judged, text)},
    {0},
};

static const struct field mark_fields[] = {
    {"status", FIELD_CHOICE, MEMBER(mark, status), NAMES(status_names), .always = true},
    {"tenths", FIELD_NUMBER, MEMBER(mark, score), .when = has_score},
    {"tenths_by_hand", FIELD_NUMBER, MEMBER(mark, by_hand)},
    {"tenths_late", FIELD_NUMBER, MEMBER(mark, late_penalty)},
    {"tenths_adjusted", FIELD_NUMBER, MEMBER(mark, adjustment)},
    {0},
};

static const struct field adjustment_fields[] = {
    {"tenths", FIELD_NUMBER, MEMBER(adjustment, points), .always = true},
    {"reason", FIELD_STRING, MEMBER(adjustment, reason)},
    {"source", FIELD_KEY, MEMBER(adjustment, text)},
    {0},
};

const struct field hand_fields[] = {
    {"tenths", FIELD_NUMBER, MEMBER(hand_mark, points), .always = true},
    {"group", FIELD_TEXT, MEMBER(hand_mark, group), .never_null = true},
    {"comment", FIELD_TEXT, MEMBER(hand_mark, comment)},
    {"tag", FIELD_STRING, MEMBER(hand_mark, tag)},
    {"source", FIELD_KEY, MEMBER(hand_mark, text)},
    {"out_of_tenths", FIELD_NUMBER, MEMBER(hand_mark, out_of)},
    {"full", FIELD_FLAG, MEMBER(hand_mark, is_full)},
    {"lacks_points", FIELD_FLAG, MEMBER(hand_mark, lacks_points)},
    {"comments", FIELD_LIST, ITEMS(hand_mark, comments.items, comments.count),
     .fields = comment_fields},
    {"marker", FIELD_TEXT, MEMBER(hand_mark, marker), .never_null = true},
    {"typed_at", FIELD_TEXT, MEMBER(hand_mark, typed_at)},
    {"replaces", FIELD_TEXT, MEMBER(hand_mark, replaces)},
    {0},
};

const struct field note_fields[] = {
    {"like", FIELD_TEXT, MEMBER(note, like), .never_null = true},
    {"text", FIELD_TEXT, MEMBER(note, text), .never_null = true, .always = true},
    {"marker", FIELD_TEXT, MEMBER(note, marker), .never_null = true},
    {"set", FIELD_TEXT, MEMBER(note, set)},
    {"typed_at", FIELD_TEXT, MEMBER(note, typed_at)},
    {"failure", FIELD_KEY, MEMBER(note, failure)},
    {"programs", FIELD_STRINGS, MEMBER(note, programs)},
    {0},
};

static const struct field repair_fields[] = {
    {"part", FIELD_STRING, MEMBER(repair, part)},
    {"path", FIELD_STRING, MEMBER(repair, path)},
    {"mended", FIELD_KEY, MEMBER(repair, mended)},
    {"original", FIELD_KEY, MEMBER(repair, original)},
    {"is_copy", FIELD_FLAG, MEMBER(repair, is_copy)},
    {0},
};

const struct field student_fields[] = {
    {"id", FIELD_STRING, MEMBER(student, id)},
    {"name", FIELD_STRING, MEMBER(student, name)},
    {"section", FIELD_STRING, MEMBER(student, section)},
    {"logins", FIELD_STRINGS, MEMBER(student, logins)},
    {"known_as", FIELD_STRINGS, MEMBER(student, known_as)},
    {"members", FIELD_LIST, ITEMS(student, members, member_count), .fields = member_fields},
    {"file_name", FIELD_STRING, MEMBER(student, file_name)},
    {NULL, FIELD_OBJECT, MEMBER(student, mark), .fields = mark_fields},
    {"error", FIELD_STRING, MEMBER(student, error)},
    {"submissions", FIELD_LIST, ITEMS(student, submissions, submission_count),
     .fields = stored_fields},
    {"judged", FIELD_LIST, ITEMS(student, judged, judged_count), .fields = judged_fields},
    {"extension", FIELD_STRING, MEMBER(student, extension)},
    {"released", FIELD_STRINGS, MEMBER(student, released)},
    {"released_work", FIELD_KEY, MEMBER(student, released_work)},
    {"shared_solution", FIELD_KEY, MEMBER(student, shared_solution)},
    {"adjustment", FIELD_OBJECT, MEMBER(student, adjustment), .fields = adjustment_fields,
     .when = is_adjusted},
    {"hand_marks", FIELD_LIST, ITEMS(student, hand_marks, hand_mark_count), .fields = hand_fields},
    {"repairs", FIELD_LIST, ITEMS(student, repairs, repair_count), .fields = repair_fields},
    {0},
};

static const struct field origin_fields[] = {
    {"number", FIELD_SIZE, MEMBER(origin, number)},
    {"paths", FIELD_STRINGS, MEMBER(origin, paths), .always = true},
    {"student_depth", FIELD_STRING, MEMBER(origin, student_depth)},
    {0},
};

const struct field ledger_fields[] = {
    {"source_name", FIELD_STRING, MEMBER(ledger, source_name)},
    {"assignment", FIELD_KEY, MEMBER(ledger, assignment)},
    {"solution", FIELD_KEY, MEMBER(ledger, solution)},
    {"deadline", FIELD_STRING, MEMBER(ledger, deadline)},
    {"has_worksheet", FIELD_FLAG, MEMBER(ledger, has_worksheet)},
    {"lacks_options", FIELD_FLAG, MEMBER(ledger, lacks_options)},
    {"option_names", FIELD_STRINGS, MEMBER(ledger, option_names), .always = true},
    {"option_values", FIELD_STRINGS, MEMBER(ledger, option_values), .always = true},
    {"unlogged_changes", FIELD_STRING, MEMBER(ledger, unlogged_changes)},
    {"rubric", FIELD_LIST, ITEMS(ledger, rubric.items, rubric.count), .fields = rubric_item_fields},
    {"notes", FIELD_LIST, ITEMS(ledger, notes, note_count), .fields = note_fields},
    {"origins", FIELD_LIST, ITEMS(ledger, origins, origin_count), .fields = origin_fields},
    {0},
};

struct key submission_identity(const struct submission *details, struct key text)
{
    /* With a time, `late` follows from the deadline, which may move. */
    const char *when = details->submitted_at ? details->submitted_at : details->late ? "late" : "";
    char *facts = xasprintf("%s\n%s\n%s", text.hex, when, details->problem ? details->problem : "");
    if (details->part)
        append_printf(&facts, "\n%s", details->part);
    struct key identity = key_of(bytes_of(facts));

    free(facts);
    return identity;
}

bool came_together(const struct stored_submission *a, const struct stored_submission *b)
{
    return a == b || (key_is_set(a->together) && key_equal(a->together, b->together) &&
                      a->origin == b->origin && a->order && b->order);
}

struct mark mark_of(const struct record *record)
{
    struct mark mark = {.status = record->status,
                        .has_score = record_has_score(record),
                        .late_penalty = record->late_penalty.points,
                        .adjustment = record->adjustment};

    mark.score = mark.has_score ? record->score : 0;
    for (size_t i = 0; i < record->group_count; i++)
        mark.by_hand += record->groups[i].by_hand ? record->groups[i].score : 0;
    return mark;
}

struct tenths_text mark_text(struct mark mark)
{
    struct tenths_text out = tenths_text(mark.score);

    if (!mark.has_score)
        snprintf(out.text, sizeof out.text, "%s", status_name(mark.status));
    return out;
}

struct stored_submission *student_latest(const struct student *student)
{
    struct stored_submission *latest = student->submissions;

    for (size_t i = 1; i < student->submission_count; i++)
        if (student->submissions[i].order > latest->order)
            latest = &student->submissions[i];
    return latest;
}

bool student_is_only_a_row(const struct student *student)
{
    const struct submission *latest = &student_latest(student)->details;

    return latest->state == SUBMISSION_MISSING && !latest->path && !latest->download_name;
}

const struct stored_submission *student_seen(const struct student *student)
{
    return student->mark.has_score ? &student->submissions[student->counted.submission]
                                   : student_latest(student);
}

struct key student_text(const struct student *student, const struct judged *judged)
{
    return key_is_set(judged->text) ? judged->text : student->submissions[judged->submission].text;
}

struct key student_seen_text(const struct student *student)
{
    const struct stored_submission *seen = student_seen(student);

    if (student->mark.has_score)
        return student_text(student, &student->counted);
    return seen->details.part ? seen->identity : seen->text;
}

struct submission student_submission(const struct student *student, size_t index)
{
    struct submission submission = submission_copy(&student->submissions[index].details);

    replace_string(&submission.id, xstrdup(student->id));
    replace_string(&submission.name, xstrdup(student->name));
    return submission;
}

const struct stored_submission *student_latest_upload(const struct student *student)
{
    const struct stored_submission *latest = NULL;

    for (size_t i = 0; i < student->submission_count; i++)
        if (student->submissions[i].details.lms != LMS_NONE &&
            (!latest || student->submissions[i].order >= latest->order))
            latest = &student->submissions[i];
    return latest;
}

void student_set_download(const struct student *student, struct submission *submission)
{
    const struct stored_submission *upload = student_latest_upload(student);

    if (upload) {
        submission->lms = upload->details.lms;
        replace_string(&submission->download_name, xstrdup(upload->details.download_name));
    }
}

char *student_feedback_name(const char *file_name)
{
    return xasprintf("feedback/%s.txt", file_name);
}

bool student_is_repaired(const struct student *student, const struct judged *judged)
{
    return !key_equal(judged->source, student->submissions[judged->submission].source);
}

/* Where the student is, or would go. */
static size_t place_of(const struct ledger *ledger, const char *id)
{
    size_t low = 0, high = ledger->count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (strverscmp(ledger->students[middle]->id, id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct student *ledger_find(const struct ledger *ledger, const char *id)
{
    size_t at = place_of(ledger, id);

    return at < ledger->count && strcmp(ledger->students[at]->id, id) == 0 ? ledger->students[at]
                                                                           : NULL;
}

struct student *ledger_enter(struct ledger *ledger, const char *id)
{
    struct student *student = ledger_find(ledger, id);

    if (student)
        return student;
    size_t at = place_of(ledger, id);
    student = xcalloc(1, sizeof *student);
    student->id = xstrdup(id);
    ledger->students = grow_by_one(ledger->students, ledger->count, sizeof(struct student *));
    for (size_t i = ledger->count++; i > at; i--)
        ledger->students[i] = ledger->students[i - 1];
    ledger->students[at] = student;
    return student;
}

void hand_marks_release(struct hand_mark *marks, size_t count)
{
    fields_release_list(hand_fields, marks, count, sizeof *marks);
}

void notes_release(struct note *notes, size_t count)
{
    fields_release_list(note_fields, notes, count, sizeof *notes);
}

void repairs_release(struct repair *repairs, size_t count)
{
    fields_release_list(repair_fields, repairs, count, sizeof *repairs);
}

void ledger_remove(struct ledger *ledger, size_t index)
{
    struct student *student = ledger->students[index];

    for (ledger->count--; index < ledger->count; index++)
        ledger->students[index] = ledger->students[index + 1];
    /* A submission owns more than is stored of it. */
    for (size_t i = 0; i < student->submission_count; i++)
        submission_release(&student->submissions[i].details);
    fields_release(student_fields, student);
    free(student->doubt);
    free(student);
}

void ledger_drop_names(struct ledger *ledger)
{
    while (ledger->name_count)
        free(ledger->names[--ledger->name_count].key);
    free(ledger->names);
    ledger->names = NULL;
}

void ledger_release(struct ledger *ledger)
{
    while (ledger->count)
        ledger_remove(ledger, ledger->count - 1);
    free(ledger->students);
    ledger_drop_names(ledger);
    free(ledger->folder_id);
    fields_release(ledger_fields, ledger);
    *ledger = (struct ledger){0};
}
