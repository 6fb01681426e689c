/* The kinds of setting that hold one value. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/settings/plan.h"
#include "assignment/settings/setting.h"
#include "assignment/settings/value.h"
#include "base/formats/timestamp.h"
#include "base/text.h"

enum { SETTINGS_FORMAT = 1, MOST_TEXT_BYTES = 1000, WHOLE_IN_PERCENT = 100 * TENTHS_PER_POINT };

static int read_text(const struct slot *slot, const char *value)
{
    char **text = slot->field;

    if (!*value)
        return fail_input(slot->err, "needs a value");
    replace_string(text, text_printable_line(bytes_of(value), SIZE_MAX));
    if (strlen(*text) > MOST_TEXT_BYTES)
        return fail_input(slot->err, "is longer than %d bytes", MOST_TEXT_BYTES);
    return 0;
}

static char *write_text(const struct slot *slot)
{
    return xstrdup(*(char **)slot->field);
}

static void release_text(void *field)
{
    replace_string(field, NULL);
}

static int read_path(const struct slot *slot, const char *value)
{
    char **path = slot->field;

    if (read_text(slot, value) < 0)
        return -1;
    replace_string(path, assignment_path(slot->assignment, *path));
    return 0;
}

static int read_command(const struct slot *slot, const char *value)
{
    struct strlist words = {0};
    int result = value_words(value, &words, slot->err);

    if (result == 0 && words.count == 0)
        result = fail_input(slot->err, "needs a command");
    replace_string(slot->field, xstrdup(value));
    strlist_release(&words);
    return result;
}

static int read_group_name(const struct slot *slot, const char *value)
{
    return read_text(slot, value) < 0 ? -1 : value_group_name(value, slot->err);
}

static int read_deadline(const struct slot *slot, const char *value)
{
    struct deadline deadline;

    if (deadline_parse(value, &deadline, slot->err) < 0)
        return fail_input(slot->err, "takes a time such as 2026-03-02 17:00, not '%s'", value);
    return read_text(slot, value);
}

const struct setting_kind as_text = {read_text, write_text, .release = release_text},
                          as_path = {read_path, .release = release_text},
                          as_command = {read_command, .release = release_text},
                          as_group_name = {read_group_name, .release = release_text},
                          as_deadline = {read_deadline, write_text, .release = release_text};

static int read_whole(const struct slot *slot, const char *value)
{
    uint64_t number;

    if (value_whole(value, slot->setting->least, slot->setting->most, &number, slot->err) < 0)
        return -1;
    if (slot->setting->size == sizeof number)
        *(uint64_t *)slot->field = number;
    else
        *(unsigned *)slot->field = (unsigned)number;
    return 0;
}

static char *write_whole(const struct slot *slot)
{
    return slot->setting->size == sizeof(uint64_t) ? xasprintf("%" PRIu64, *(uint64_t *)slot->field)
                                                   : xasprintf("%u", *(unsigned *)slot->field);
}

const struct setting_kind as_whole = {read_whole, .write = write_whole};

static int read_switch(const struct slot *slot, const char *value)
{
    return value_switch(value, slot->field, slot->err);
}

static char *write_switch(const struct slot *slot)
{
    return xstrdup(*(bool *)slot->field ? "yes" : "no");
}

const struct setting_kind as_switch = {read_switch, .write = write_switch};

static int read_choice(const struct slot *slot, const char *value)
{
    size_t count = 0;

    while (slot->setting->choices[count])
        count++;
    int choice = value_choice(value, slot->setting->choices, count, slot->err);
    if (choice < 0)
        return -1;
    *(unsigned *)slot->field = (unsigned)choice;
    return 0;
}

static char *write_choice(const struct slot *slot)
{
    return xstrdup(slot->setting->choices[*(unsigned *)slot->field]);
}

const struct setting_kind as_choice = {read_choice, .write = write_choice};

static int read_tolerance(const struct slot *slot, const char *value)
{
    return value_tolerance(value, slot->field, slot->err);
}

static char *write_tolerance(const struct slot *slot)
{
    return xasprintf("%.17g", *(double *)slot->field);
}

const struct setting_kind as_tolerance = {read_tolerance, .write = write_tolerance};

static int read_points(const struct slot *slot, const char *value)
{
    return value_points(value, slot->field, slot->err);
}

static char *write_points(const struct slot *slot)
{
    return xstrdup(tenths_text(*(tenths *)slot->field).text);
}

static int read_format_penalty(const struct slot *slot, const char *value)
{
    slot->assignment->has_format_penalty = true;
    return read_points(slot, value);
}

static char *write_format_penalty(const struct slot *slot)
{
    return slot->assignment->has_format_penalty ? write_points(slot) : NULL;
}

const struct setting_kind as_points = {read_points, .write = write_points},
                          as_format_penalty = {read_format_penalty, .write = write_format_penalty};

static int read_late_penalty(const struct slot *slot, const char *value)
{
    static const char *const periods[] = {"", "once", "a day", "per day", "each day", "/day"};
    enum { FIRST_DAILY = 2 };
    struct late_rule *late = slot->field;
    char *amount = xstrndup(value, strspn(value, "0123456789."));
    const char *rest = value + strlen(amount);

    rest += strspn(rest, " \t");
    late->is_percent = *rest == '%';
    rest += late->is_percent;
    if (!late->is_percent && strncasecmp(rest, "point", strlen("point")) == 0)
        rest += strcspn(rest, " \t");
    int period = value_choice(rest + strspn(rest, " \t"), periods, COUNT_OF(periods), slot->err);
    bool is_valid = period >= 0 && value_points(amount, &late->amount, slot->err) == 0 &&
                    !(late->is_percent && late->amount > WHOLE_IN_PERCENT);
    late->per_day = period >= FIRST_DAILY;
    free(amount);
    return is_valid ? 0
                    : fail_input(slot->err,
                                 "takes points or a percentage, once or a day, such as `20%%`, "
                                 "`10%% a day` or `5 a day`, not '%s'",
                                 value);
}

static char *write_late_penalty(const struct slot *slot)
{
    const struct late_rule *late = slot->field;

    return xasprintf("%s%s%s", tenths_text(late->amount).text, late->is_percent ? "%" : "",
                     late->per_day ? " a day" : "");
}

const struct setting_kind as_late_penalty = {read_late_penalty, .write = write_late_penalty};

static int read_format(const struct slot *slot, const char *value)
{
    uint64_t number;

    if (value_whole(value, SETTINGS_FORMAT, SETTINGS_FORMAT, &number, slot->err) < 0)
        return fail_input(slot->err, "is '%s', and this cgrade reads only format %d", value,
                          SETTINGS_FORMAT);
    return 0;
}

const struct setting_kind as_format = {.read = read_format};

/* Other settings depend on the exercise, so it has been chosen already, by this very value. */
static int read_exercise(const struct slot *slot, const char *value)
{
    const char *name = slot->assignment->exercise->name;

    if (!name || strcasecmp(name, value) != 0)
        return fail_input(slot->err, "names no exercise that is built in");
    return 0;
}

static char *write_exercise(const struct slot *slot)
{
    return xstrdup(slot->assignment->exercise->name);
}

const struct setting_kind as_exercise = {read_exercise, .write = write_exercise};

static int read_reading(const struct slot *slot, const char *value)
{
    const char *const *readings = slot->assignment->exercise->readings;
    const char *choices[] = {readings[0], readings[1], "either"};

    if (!readings[0])
        return fail_input(slot->err, "does not apply: this exercise has only one reading");
    int choice = value_choice(value, choices, COUNT_OF(choices), slot->err);
    slot->assignment->reading = choice == 1;
    slot->assignment->accepts_either = choice == MAX_READINGS;
    return choice < 0 ? -1 : 0;
}

static char *write_reading(const struct slot *slot)
{
    return xstrdup(slot->assignment->accepts_either ? "either"
                                                    : assignment_reading_name(slot->assignment));
}

const struct setting_kind as_reading = {read_reading, .write = write_reading};
