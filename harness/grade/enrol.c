#include "grade/enrol.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/text.h"
#include "grade/file_names.h"
#include "grade/store/store.h"

/* Known only from a gradebook: nothing was ever handed in. */
static bool is_only_a_row(const struct student *student)
{
    const struct submission *entry = &student->attempt.entry;

    return entry->state == SUBMISSION_MISSING && !entry->path && !entry->download_name;
}

static void mark_absent(const struct enrolment *enrolment, const struct submissions *intake)
{
    const struct roll *roll = enrolment->roll;

    /* A gradebook says afresh who is missing. */
    for (size_t i = 0; i < roll->count; i++)
        roll->students[i]->absent = !enrolment->request->drop_absent &&
                                    !(enrolment->book && is_only_a_row(roll->students[i]));
    for (size_t i = 0; i < intake->count; i++) {
        struct student *student = roll_find(roll, intake->items[i].id);

        if (student)
            student->absent = false;
    }
}

/* The absent join the intake first, so that they keep their rows and are not taken for missing. */
static int match_gradebook(const struct enrolment *enrolment, struct submissions *intake,
                           struct error *err)
{
    const struct roll *roll = enrolment->roll;

    for (size_t i = 0; i < roll->count; i++)
        if (roll->students[i]->absent)
            *APPEND(intake->items, intake->count) =
                submission_copy(&roll->students[i]->attempt.entry);
    submissions_sort(intake);
    return gradebook_enrol(enrolment->book, intake, err);
}

static int store_source(const char *dir, struct submission *entry, char **key, struct error *err)
{
    if (entry->state != SUBMISSION_READY)
        return 0;
    int result = intake_load(entry, err);
    if (result == 0) {
        *key = files_hash(&entry->files);
        result = store_put(dir, SHELF_SOURCES, *key, submission_source(entry), err);
    }
    files_release(&entry->files);
    return result;
}

/* A file sent outside the LMS lacks the student's name, and the place for their feedback. */
static void inherit_identity(struct submission *entry, const struct submission *known)
{
    replace_string(&entry->name, xstrdup(known->name));
    if (entry->lms == LMS_NONE && known->lms != LMS_NONE) {
        entry->lms = known->lms;
        replace_string(&entry->download_name, xstrdup(known->download_name));
    }
}

static int take_entry(const struct enrolment *enrolment, struct submission *entry,
                      struct error *err)
{
    struct student *student = roll_enter(enrolment->roll, entry->id);
    struct submission *known = &student->attempt.entry;

    /* A gradebook spells a name better than a download's file names do. */
    if (entry->name && (enrolment->book || !known->name))
        replace_string(&known->name, xstrdup(entry->name));
    if (student->absent)
        return 0;
    student->offered = xcalloc(1, sizeof *student->offered);
    student->offered->entry = submission_copy(entry);
    inherit_identity(&student->offered->entry, known);
    return store_source(enrolment->request->dir, entry, &student->offered->source, err);
}

static void drop_the_rest(const struct enrolment *enrolment)
{
    struct roll *roll = enrolment->roll;
    struct strlist ids = {0};

    for (size_t i = roll->count; i--;) {
        const struct student *student = roll->students[i];

        if (student->absent || student->offered)
            continue;
        if (!is_only_a_row(student))
            strlist_add(&ids, student->id);
        strlist_add(enrolment->dropped_files, student->file_name);
        roll_remove(roll, i);
    }
    if (ids.count) {
        strlist_sort(&ids);
        char *list = strlist_join(&ids, ", ");
        strlist_take(enrolment->notes,
                     xasprintf("Dropped %zu student%s not in this run's paths: %s", ids.count,
                               plural(ids.count), list));
        free(list);
    }
    strlist_release(&ids);
}

/* A name, once given, is kept, so that a link to someone's feedback never comes to be another's. */
static void name_files(const struct roll *roll)
{
    struct file_names names = {0};

    for (size_t i = 0; i < roll->count; i++)
        if (roll->students[i]->file_name)
            file_names_reserve(&names, roll->students[i]->file_name);
    for (size_t i = 0; i < roll->count; i++)
        if (!roll->students[i]->file_name)
            roll->students[i]->file_name = file_names_choose(&names, roll->students[i]->id);
    file_names_release(&names);
}

int enrol(const struct enrolment *enrolment, struct submissions *intake, struct error *err)
{
    mark_absent(enrolment, intake);
    if (enrolment->book && match_gradebook(enrolment, intake, err) < 0)
        return -1;
    for (size_t i = 0; i < intake->count; i++)
        if (take_entry(enrolment, &intake->items[i], err) < 0)
            return -1;
    strlist_add_all(enrolment->notes, &intake->doubts);
    strlist_add_all(enrolment->notes, &intake->notes);
    drop_the_rest(enrolment);
    name_files(enrolment->roll);
    return 0;
}
