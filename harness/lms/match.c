#include "lms/match.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* From the surest way to find a row to the least sure, which must not take a row from those. */
enum certainty { BY_ID_AND_NAME, BY_ID, BY_GUESS };

bool submission_is_anonymous(const struct submission *submission)
{
    struct bytes name = bytes_of(submission->download_name);

    return submission->lms == LMS_CANVAS &&
           (bytes_start_with(name, "anon_") || bytes_start_with(name, "LATE_anon_"));
}

/* An anonymous Moodle download has the word of the row's id in place of a name. */
static bool has_word_of_id(const struct roster_student *student, const char *name)
{
    const char *id = sheet_text(student->row, 0);
    char *word = xstrndup(id, strcspn(id, "0123456789"));
    char *ours = roster_name_key(word), *theirs = roster_name_key(name);
    bool has = *ours && strstr(theirs, ours);

    free(word);
    free(ours);
    free(theirs);
    return has;
}

/* Some word of the row's name is in the download's, where Canvas runs them together. */
static bool names_agree(const struct roster_student *student, const char *name)
{
    if (!name || has_word_of_id(student, name))
        return true;
    if (!student->name)
        return !student->group; /* the number could be a group's */
    char *ours = roster_name_key(student->name), *theirs = roster_name_key(name);
    struct bytes rest = bytes_of(ours), word;
    bool agree = strcmp(ours, theirs) == 0;

    while (!agree && bytes_next_word(&rest, &word))
        agree = word.len > 1 && memmem(theirs, strlen(theirs), word.data, word.len);
    free(ours);
    free(theirs);
    return agree;
}

/* Without the "-2" that tells it from another submission under the same number. */
static struct matches look_up_number(const struct roster *roster, const char *id)
{
    char *number = xstrndup(id, isdigit((unsigned char)*id) ? strcspn(id, "-") : strlen(id));
    struct matches found = roster_look_up(roster, KEY_ID, number);

    free(number);
    return found;
}

static struct matches match_by_id(const struct roster *roster, const struct submission *submission,
                                  enum certainty certainty)
{
    enum lms lms = submission->lms;
    struct matches found = {0};

    if (submission->known_as.count)
        return roster_look_up_person(roster, submission->known_as.items[0]);
    if (lms == LMS_NONE || lms == LMS_BLACKBOARD) {
        if (lms == LMS_NONE || roster->lms == lms)
            found = roster_look_up(roster, KEY_ID, submission->id);
        return found.count ? found : roster_look_up_one(roster, KEY_LOGIN, submission->id);
    }
    /* Brightspace's number is in no export. */
    if (lms != roster->lms || lms == LMS_BRIGHTSPACE || submission_is_anonymous(submission))
        return found;
    /* A Moodle group's number may also be some participant's, so there the name must agree. A
     * Canvas group has its own name and a member's id. */
    if (lms == LMS_MOODLE && roster_look_up(roster, KEY_GROUP, submission->name).count)
        return roster_look_up_one(roster, KEY_GROUP, submission->name);
    found = look_up_number(roster, submission->id);
    if (found.count && (lms == LMS_MOODLE || certainty == BY_ID_AND_NAME) &&
        !names_agree(found.keys->student, submission->name))
        return (struct matches){0};
    return found;
}

/* By name, or by a login in a name such as "lab4-alee". An LMS that puts its gradebook's ids in the
 * download leaves nothing to guess. */
static struct matches match_by_guess(const struct roster *roster,
                                     const struct submission *submission)
{
    enum lms lms = submission->lms;

    if (submission->known_as.count || lms == LMS_CANVAS || lms == LMS_MOODLE ||
        (lms == LMS_BLACKBOARD && roster->lms == lms))
        return (struct matches){0};
    const char *name = submission->name ? submission->name : submission->id;
    struct matches found = roster_look_up_one(roster, KEY_NAME, name);

    for (const char *at = submission->id; !lms && !found.count && (at = strpbrk(at, "-_ "));)
        if (at[1 + strspn(at + 1, "0123456789")] || strlen(at + 1) > 2)
            found = roster_look_up_one(roster, KEY_LOGIN, ++at);
        else
            break; /* the "-2" of a twin */
    if (!found.count && lms == LMS_BRIGHTSPACE) {
        char *first_word = xstrndup(name, strcspn(name, " "));

        /* Some sites put the username first. The name that follows must be that student's. */
        found = roster_look_up_one(roster, KEY_LOGIN, first_word);
        if (found.count && !names_agree(found.keys->student, name + strlen(first_word)))
            found = (struct matches){0};
        free(first_word);
    }
    return found;
}

static void take_state(const struct roster_student *student, bool is_first,
                       struct submission *submission)
{
    submission->locked |= student->locked;
    if (submission->lms != LMS_MOODLE)
        return;
    /* The worksheet's word replaces that of an earlier one. A team has its latest deadline. */
    submission->draft = student->draft;
    submission->late = student->late && (is_first || submission->late);
    submission->late_seconds = submission->late ? student->late_seconds : 0;
    if (is_first || !*student->submitted.text)
        replace_string(&submission->submitted_at,
                       *student->submitted.text ? xstrdup(student->submitted.text) : NULL);
    if (is_first || strcmp(student->due.text, submission->due_at ? submission->due_at : "") > 0)
        replace_string(&submission->due_at, *student->due.text ? xstrdup(student->due.text) : NULL);
}

static bool claim(struct matches found, struct submission *submission)
{
    for (size_t i = 0; i < found.count; i++)
        if (found.keys[i].student->submission)
            return false;
    for (size_t i = 0; i < found.count; i++) {
        struct roster_student *student = found.keys[i].student;

        replace_string(&student->submission, xstrdup(submission->id));
        take_state(student, i == 0, submission);
        if (student->name && found.keys[i].kind != KEY_GROUP)
            replace_string(&submission->name, xstrdup(student->name));
    }
    return found.count > 0;
}

/* A team's work has a row for each member, and keeps its own name. */
static bool claim_by_alias(const struct roster *roster, struct submission *submission,
                           struct strlist *doubts)
{
    size_t claimed = 0;

    for (size_t i = 0; i < submission->known_as.count; i++) {
        const char *who = submission->known_as.items[i];
        struct matches found = roster_look_up_person(roster, who);

        if (claim(found, submission))
            claimed++;
        else if (!found.count || submission->known_as.count > 1)
            strlist_take(
                doubts,
                xasprintf(
                    "aliases.csv gives %s to '%s', %s.", submission->id, who,
                    found.count
                        ? "who has other work too"
                        : "which is not the id, login or name of one student in the gradebook"));
    }
    if (claimed > 1)
        replace_string(&submission->name, xstrdup(submission->id));
    return claimed > 0;
}

static void doubt_match(const struct roster *roster, const struct submission *submission,
                        bool is_taken, struct submissions *class)
{
    struct matches same_number = submission->lms == roster->lms
                                     ? look_up_number(roster, submission->id)
                                     : (struct matches){0};
    const char *other = same_number.count ? same_number.keys->student->name : NULL;

    if (other && submission->name && submission->lms != LMS_BRIGHTSPACE)
        strlist_take(&class->doubts,
                     xasprintf("%s is '%s' in the download and '%s' in the gradebook, so its mark "
                               "is in no row.",
                               submission->id, submission->name, other));
    else
        strlist_take(&class->doubts, xasprintf("%s is graded, but has no row %sin the gradebook.",
                                               submission->id, is_taken ? "of their own " : ""));
}

static void doubt_owner(struct matches row, const struct submission *rival,
                        struct submissions *class)
{
    const char *owner = row.count ? row.keys->student->submission : NULL;

    if (owner)
        replace_string(&submissions_find(class, owner)->doubt,
                       xasprintf("'%s' may be this student's work too", rival->id));
}

/* A row that two guesses want goes to neither. */
static void settle_the_rest(struct roster *roster, struct submissions *class, bool *matched)
{
    size_t *wants = xcalloc(roster->count, sizeof *wants);

    for (size_t i = 0; i < class->count; i++) {
        struct matches found =
            matched[i] ? (struct matches){0} : match_by_guess(roster, &class->items[i]);

        if (found.count)
            wants[found.keys->student - roster->students]++;
    }
    for (size_t i = 0; i < class->count; i++) {
        struct submission *submission = &class->items[i];

        if (matched[i])
            continue;
        struct matches found = match_by_guess(roster, submission);
        struct matches by_id = match_by_id(roster, submission, BY_ID);
        bool is_taken = by_id.count;
        doubt_owner(is_taken ? by_id : found, submission, class);
        matched[i] = !is_taken && found.count &&
                     wants[found.keys->student - roster->students] == 1 && claim(found, submission);
        if (!matched[i])
            doubt_match(roster, submission, is_taken || found.count, class);
        else if (submission->lms != LMS_BRIGHTSPACE)
            strlist_take(&class->notes,
                         xasprintf("Took %s to be %s in the gradebook, by %s.", submission->id,
                                   found.keys->student->id,
                                   found.keys->kind == KEY_NAME ? "name" : "the login at its end"));
    }
    free(wants);
}

static void share_within(struct matches members, struct submissions *class)
{
    const char *group = members.keys->student->group, *work = NULL;
    bool is_clear = true, has_others = false;

    for (size_t i = 0; i < members.count; i++) {
        const char *theirs = members.keys[i].student->submission;

        is_clear &= !theirs || !work || strcmp(theirs, work) == 0;
        has_others |= !theirs;
        work = theirs ? theirs : work;
    }
    if (has_others && !is_clear)
        strlist_take(&class->doubts,
                     xasprintf("Several members of '%s' handed in work, so each has their own "
                               "mark, and the others are missing.",
                               group));
    if (!work || !is_clear)
        return;
    replace_string(&submissions_find(class, work)->name, xstrdup(group));
    for (size_t i = 0; i < members.count; i++)
        if (!members.keys[i].student->submission)
            members.keys[i].student->submission = xstrdup(work);
}

static void share_in_every_group(struct roster *roster, struct submissions *class)
{
    for (size_t i = 0; i < roster->count; i++) {
        struct matches members = roster_look_up_one(roster, KEY_GROUP, roster->students[i].group);

        if (members.count && members.keys->student == &roster->students[i])
            share_within(members, class);
    }
}

/* A Canvas group's file has the group's name, and the id of one member. */
static void doubt_unnamed_groups(const struct roster *roster, struct submissions *class)
{
    const struct submission *example = NULL;
    size_t count = 0;

    for (size_t i = 0; roster->lms == LMS_CANVAS && i < class->count; i++) {
        struct matches found = match_by_id(roster, &class->items[i], BY_ID);

        if (found.count && !match_by_id(roster, &class->items[i], BY_ID_AND_NAME).count &&
            count++ == 0)
            example = &class->items[i];
    }
    if (example)
        strlist_take(&class->doubts,
                     xasprintf("%s is '%s' in the download and has another name in the "
                               "gradebook%s. If that is a group, name its members with "
                               "--groups FILE, or they stay missing.",
                               example->id, example->name,
                               count > 1 ? ", and so have others" : ""));
}

static void add_absent_students(struct roster *roster, struct submissions *class)
{
    size_t handed_in = class->count;

    for (size_t i = 0; i < roster->count; i++) {
        const struct roster_student *student = &roster->students[i];

        /* Canvas lists its "Student View" account with the class. */
        if (student->submission || (student->name && strcmp(student->name, "Student, Test") == 0))
            continue;
        struct submission *absent = APPEND(class->items, class->count);
        absent->id = xstrdup(student->id);
        while (submissions_find(&(struct submissions){.items = class->items, .count = handed_in},
                                absent->id))
            append_printf(&absent->id, "-absent");
        absent->state = SUBMISSION_MISSING;
        absent->problem = xstrdup("Nothing was handed in: this student is only in the gradebook.");
        claim(roster_look_up(roster, KEY_ID, student->id), absent);
    }
    submissions_sort(class);
}

size_t match_submissions(struct roster *roster, struct submissions *class, bool share_in_groups)
{
    bool *matched = xcalloc(class->count, sizeof *matched);
    size_t count = 0;

    if (!share_in_groups)
        doubt_unnamed_groups(roster, class);
    for (size_t i = 0; i < class->count; i++)
        matched[i] = claim_by_alias(roster, &class->items[i], &class->doubts);
    for (enum certainty certainty = BY_ID_AND_NAME; certainty < BY_GUESS; certainty++)
        for (size_t i = 0; i < class->count; i++)
            matched[i] = matched[i] ||
                         claim(match_by_id(roster, &class->items[i], certainty), &class->items[i]);
    settle_the_rest(roster, class, matched);
    if (share_in_groups)
        share_in_every_group(roster, class);
    for (size_t i = 0; i < class->count; i++)
        count += matched[i];
    free(matched);
    add_absent_students(roster, class);
    roster_index(roster, KEY_SUBMISSION);
    return count;
}
