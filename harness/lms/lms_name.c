#include "lms/lms_name.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char digits[] = "0123456789";

static char *copy_range(const char *start, const char *end)
{
    return xstrndup(start, (size_t)(end - start));
}

/* NAME_ID_assignsubmission_PLUGIN[_FILE], where the default group has no id. */
static bool parse_moodle(const char *name, struct lms_name *parsed)
{
    static const char marker[] = "_assignsubmission_";
    const char *id_end = strstr(name, marker);

    if (!id_end || id_end == name)
        return false;
    const char *id = id_end, *plugin = id_end + strlen(marker);
    while (id > name && strchr(digits, id[-1]))
        id--;
    bool separate = id > name && id[-1] == '_';
    const char *prefix_end = strchrnul(plugin, '_');

    parsed->lms = LMS_MOODLE;
    parsed->student = copy_range(name, separate ? id - 1 : id_end);
    parsed->id = separate && id < id_end ? copy_range(id, id_end) : xstrdup(parsed->student);
    parsed->takes_no_feedback = !separate || id == id_end;
    parsed->prefix_len = (size_t)(prefix_end - name);
    parsed->file = xstrdup(prefix_end + (*prefix_end == '_'));
    return true;
}

/* TITLE_USERNAME_attempt_TIME_FILE, or TITLE_USERNAME_attempt_TIME.txt for the receipt. Some sites
 * translate "attempt". */
static bool parse_blackboard(const char *name, struct lms_name *parsed)
{
    const size_t time_len = strlen("2026-03-02-09-15-07");

    for (const char *end = strchr(name, '_'), *word_end; end && (word_end = strchr(end + 1, '_'));
         end = word_end) {
        const char *time = word_end + 1;
        const char *before_id = memrchr(name, '_', (size_t)(end - name));

        if (!before_id || strspn(time, "0123456789-") != time_len ||
            !strchr("_.", time[time_len]) ||
            (!time[time_len] && !bytes_start_with(bytes_of(end), "_attempt_")) ||
            (time[time_len] == '.' && strcmp(time + time_len, ".txt") != 0) ||
            !timestamp_parse((struct bytes){time, time_len}, &parsed->time))
            continue;
        parsed->lms = LMS_BLACKBOARD;
        parsed->id = copy_range(before_id + 1, end);
        parsed->prefix_len = (size_t)(end - name);
        parsed->file = xstrdup(time[time_len] == '_' ? time + time_len + 1 : "");
        return true;
    }
    return false;
}

static const char dash[] = " - ";

static const char *field_end(const char *field, const char *between)
{
    const char *end = strstr(field, between);

    return end ? end : field + strlen(field);
}

static const char *next_field(const char *field, const char *between)
{
    const char *end = field_end(field, between);

    return *end ? end + strlen(between) : end;
}

/* ID-ASSIGNMENT - NAME - TIME[ - FILE], where the name may hold " - " too. Some sites put '_'
 * between the fields from the name on, and within the name. */
static bool parse_brightspace(const char *name, const char *between, struct lms_name *parsed)
{
    const char *id_end = name + strspn(name, digits);

    if (id_end == name || *id_end != '-' ||
        id_end + 1 + strspn(id_end + 1, digits) != field_end(name, dash))
        return false;
    const char *student = next_field(name, dash), *time = next_field(student, between);
    while (*time &&
           !timestamp_parse((struct bytes){time, (size_t)(field_end(time, between) - time)},
                            &parsed->time))
        time = next_field(time, between);
    if (!*time && between == dash)
        time = next_field(student, between); /* written in a way that we cannot read */
    if (!*time)
        return false;
    parsed->lms = LMS_BRIGHTSPACE;
    parsed->id = copy_range(name, id_end);
    parsed->student = copy_range(student, time - strlen(between));
    for (char *at = parsed->student; between != dash && (at = strchr(at, '_'));)
        *at = ' ';
    parsed->prefix_len = (size_t)(field_end(time, between) - name);
    parsed->file = xstrdup(next_field(time, between));
    return true;
}

/* The length of the number at `piece` if an underscore follows it, else 0. */
static size_t number_len(const char *piece)
{
    size_t len = strspn(piece, digits);

    return *piece != '0' && piece[len] == '_' ? len : 0;
}

static bool is_text_entry(const char *file)
{
    return strcmp(file, "text.html") == 0 || strcmp(file, "link.html") == 0;
}

static bool follows_late(const char *name, const char *piece)
{
    size_t len = strlen("_late_");

    return (size_t)(piece - name) > len && strncasecmp(piece - len, "_late_", len) == 0;
}

/* A name such as "team_7" or a file such as "4_final.c" puts three numbers in a row. */
enum canvas_evidence { NO_ID, END_OF_GROUP_NAME, PLAUSIBLE, AFTER_LATE, ON_ROSTER };

static enum canvas_evidence weigh_canvas_id(const char *name, const char *id,
                                            const struct strlist *roster)
{
    size_t len = number_len(id);

    if (len == 0)
        return NO_ID;
    const char *second = id + len + 1;
    size_t second_len = number_len(second);
    if (second_len == 0)
        return is_text_entry(second) ? PLAUSIBLE : NO_ID;
    size_t third_len = number_len(second + second_len + 1);

    /* The roster is searched only when there is a choice, since each search reads all of it. */
    if (roster && (third_len || strcspn(name, digits) < (size_t)(id - name))) {
        char *text = xstrndup(id, len);
        bool known = strlist_has(roster, text);

        free(text);
        if (known)
            return ON_ROSTER;
    }
    if (follows_late(name, id))
        return AFTER_LATE;
    return len <= 2 && second_len > 2 && third_len >= second_len ? END_OF_GROUP_NAME : PLAUSIBLE;
}

static const char *find_canvas_id(const char *name, const struct strlist *roster)
{
    enum canvas_evidence strongest = NO_ID;
    const char *best = NULL;

    for (const char *at = strchr(name, '_'); at; at = strchr(at + 1, '_')) {
        enum canvas_evidence evidence = weigh_canvas_id(name, at + 1, roster);

        if (evidence > strongest) {
            strongest = evidence;
            best = at + 1;
        }
    }
    return best;
}

/* Takes ID_ATTACHMENT_FILE or ID_text.html. */
static bool take_canvas_tail(const char *name, const char *id, struct lms_name *parsed)
{
    const char *id_end = strchr(id, '_');

    if (!id_end || id_end == id || !(number_len(id_end + 1) || is_text_entry(id_end + 1)))
        return false;
    const char *prefix_end = number_len(id_end + 1) ? strchr(id_end + 1, '_') : id_end;
    parsed->lms = LMS_CANVAS;
    parsed->id = copy_range(id, id_end);
    parsed->upload = strtoull(id_end + 1, NULL, 10);
    parsed->takes_no_feedback = prefix_end == id_end;
    parsed->prefix_len = (size_t)(prefix_end - name);
    parsed->file = xstrdup(prefix_end + 1);
    return true;
}

/* NAMEID_question_QUESTION_ATTACHMENT_FILE, for a file that answers a quiz. */
static bool parse_canvas_quiz(const char *name, struct lms_name *parsed)
{
    static const char marker[] = "_question_";
    const char *id_end = strstr(name, marker), *id = id_end;

    while (id && id > name && strchr(digits, id[-1]))
        id--;
    if (id == id_end || !number_len(id_end + strlen(marker)) ||
        !take_canvas_tail(name, id_end + strlen(marker), parsed))
        return false;
    replace_string(&parsed->id, copy_range(id, id_end));
    parsed->student = copy_range(name, id > name && id[-1] == '_' ? id - 1 : id);
    parsed->takes_no_feedback = true;
    return true;
}

/* NAME[_LATE]_ID_ATTACHMENT_FILE, or [LATE_]anon_ID_ATTACHMENT_FILE. */
static bool parse_canvas(const char *name, const struct strlist *roster, struct lms_name *parsed)
{
    bool late_first = bytes_start_with(bytes_of(name), "LATE_");
    const char *start = late_first ? name + strlen("LATE_") : name;

    if (bytes_start_with(bytes_of(start), "anon_") &&
        take_canvas_tail(name, start + strlen("anon_"), parsed)) {
        parsed->late = late_first;
        return true;
    }
    const char *id = find_canvas_id(name, roster), *quiz = strstr(name, "_question_");
    if (quiz && id == quiz + strlen("_question_") && parse_canvas_quiz(name, parsed))
        return true;
    if (!id || !take_canvas_tail(name, id, parsed))
        return false;
    parsed->late = follows_late(name, id);
    parsed->student = copy_range(name, id - (parsed->late ? strlen("_late_") : 1));
    return true;
}

/* Canvas writes a name in lower case with no spaces, and its attachment ids are not small. */
static bool is_doubtful(const struct lms_name *canvas)
{
    return canvas->upload < 10000 ||
           (canvas->student && strpbrk(canvas->student, " ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
}

/* Students choose the end of a name. Where two LMSs' patterns fit, the one that ends first wins,
 * so that nobody takes another's id by what they call their file. */
static void keep_earlier(struct lms_name *best, struct lms_name *other)
{
    if (other->lms && (!best->lms || strlen(other->file) > strlen(best->file))) {
        lms_name_release(best);
        *best = *other;
        *other = (struct lms_name){0};
    }
    lms_name_release(other);
}

bool lms_name_parse(const char *name, const struct strlist *roster, struct lms_name *parsed)
{
    struct lms_name other = {0};

    *parsed = (struct lms_name){0};
    parse_moodle(name, parsed);
    if (parse_blackboard(name, &other))
        keep_earlier(parsed, &other);
    if (parse_brightspace(name, dash, &other))
        keep_earlier(parsed, &other);
    if (parse_brightspace(name, "_", &other))
        keep_earlier(parsed, &other);
    /* Canvas's pattern has no marker, and also fits a Blackboard title such as "CS_101_2026". */
    other.doubtful = parse_canvas(name, roster, &other) && is_doubtful(&other);
    if (!parsed->lms || !other.doubtful)
        keep_earlier(parsed, &other);
    lms_name_release(&other);
    return parsed->lms != LMS_NONE;
}

bool lms_name_fits(const char *name)
{
    struct lms_name parsed;
    bool fits = lms_name_parse(name, NULL, &parsed);

    lms_name_release(&parsed);
    return fits;
}

void lms_name_release(struct lms_name *parsed)
{
    free(parsed->id);
    free(parsed->student);
    free(parsed->file);
    *parsed = (struct lms_name){0};
}
