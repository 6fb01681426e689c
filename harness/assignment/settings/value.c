#include "assignment/settings/value.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/settings/ini_file.h"

enum { MOST_POINTS = 10000 };

int value_whole(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                struct error *err)
{
    char *end;

    errno = 0;
    *number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || *number < least || *number > most)
        return fail_input(err, "takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                          least, most, text);
    return 0;
}

/* Decimal and not negative: strtod alone would take "nan" and "0x10". */
static bool read_decimal(const char *text, double *number)
{
    char *end;

    *number = strtod(text, &end);
    return end != text && !*end && !text[strspn(text, "0123456789.eE+-")] && *number >= 0;
}

int value_points(const char *text, tenths *points, struct error *err)
{
    const double rounding = 1e-6;
    double number;

    if (!read_decimal(text, &number) || number > (double)MOST_POINTS ||
        fabs(remainder(number * (double)TENTHS_PER_POINT, 1)) > rounding)
        return fail_input(err, "takes points from 0 to %d in steps of 0.1, such as 12.5, not '%s'",
                          MOST_POINTS, text);
    *points = (tenths)lround(number * (double)TENTHS_PER_POINT);
    return 0;
}

int value_tolerance(const char *text, double *tolerance, struct error *err)
{
    if (!read_decimal(text, tolerance) || *tolerance >= 1)
        return fail_input(err, "takes a number from 0 to below 1, such as 0.001 or 1e-6, not '%s'",
                          text);
    return 0;
}

int value_switch(const char *text, bool *on, struct error *err)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    int choice = value_choice(text, words, COUNT_OF(words), err);

    if (choice < 0)
        return fail_input(err, "takes yes or no, not '%s'", text);
    *on = choice % 2;
    return 0;
}

int value_choice(const char *text, const char *const *choices, size_t count, struct error *err)
{
    struct buf list = {0};

    for (size_t i = 0; i < count; i++)
        if (strcasecmp(text, choices[i]) == 0)
            return (int)i;
    for (size_t i = 0; i < count; i++)
        buf_printf(&list, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", choices[i]);
    (void)fail_input(err, "takes %s, not '%s'", buf_string(&list), text);
    buf_release(&list);
    return -1;
}

int value_words(const char *text, struct strlist *words, struct error *err)
{
    if (ini_split_words(text, words, err) < 0)
        return fail_input(err, "cannot be split into words: %s", err->message);
    return 0;
}

int value_group_name(const char *text, struct error *err)
{
    static const char *const reserved[] = {"memory", "functions", "format_penalty"};

    if (value_choice(text, reserved, COUNT_OF(reserved), err) >= 0)
        return fail_input(err, "cannot name a group: '%s' has its own meaning in [points]", text);
    if (!value_is_plain_name(text, "") || strlen(text) > MOST_GROUP_NAME_BYTES)
        return fail_input(err, "cannot name a group: use up to %d letters, digits, '-' and '_'",
                          MOST_GROUP_NAME_BYTES);
    return 0;
}

char *value_as_group_name(const char *text)
{
    struct buf name = {0};

    for (bool after_gap = false; *text; text++) {
        unsigned char c = (unsigned char)*text;
        bool is_kept = isalnum(c) || c >= 0x80 || c == '_' || (name.len && strchr(".-+", c));

        if (is_kept)
            buf_printf(&name, "%s%c", after_gap && name.len ? "-" : "", c);
        after_gap = !is_kept;
    }
    return buf_detach(&name);
}

bool value_is_plain_name(const char *text, const char *also)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (!isalnum(*at) && *at < 0x80 && !strchr("._-+", *at) && !strchr(also, *at))
            return false;
    return *text && !strchr(".-+", *text);
}

bool value_is_inner_path(const char *text)
{
    do {
        size_t len = strcspn(text, "/");

        if (len <= strlen("..") && strspn(text, ".") >= len)
            return false;
        text += len + (text[len] == '/');
    } while (*text);
    return true;
}

int value_check_no_shell(const struct strlist *command, struct error *err)
{
    static const char *const operators[] = {"|", "<", ">", "&&", "||"};

    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (strlist_has(command, operators[i]))
            return fail_input(err,
                              "it is not run by a shell, so '%s' means nothing; put the command "
                              "in a script",
                              operators[i]);
    return 0;
}
