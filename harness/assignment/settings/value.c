#include "assignment/settings/value.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { MOST_POINTS = 10000, WHOLE_IN_PERCENT = 100 * TENTHS_PER_POINT };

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

int value_late_penalty(const char *text, struct late_rule *late, struct error *err)
{
    static const char *const periods[] = {"", "once", "a day", "per day", "each day", "/day"};
    enum { FIRST_DAILY = 2 };
    char *amount = xstrndup(text, strspn(text, "0123456789."));
    const char *rest = text + strlen(amount);

    rest += strspn(rest, " \t");
    late->is_percent = *rest == '%';
    rest += late->is_percent;
    if (!late->is_percent && strncasecmp(rest, "point", strlen("point")) == 0)
        rest += strcspn(rest, " \t");
    int period = value_choice(rest + strspn(rest, " \t"), periods, COUNT_OF(periods), err);
    bool is_valid = period >= 0 && value_points(amount, &late->amount, err) == 0 &&
                    !(late->is_percent && late->amount > WHOLE_IN_PERCENT);
    late->per_day = period >= FIRST_DAILY;
    free(amount);
    return is_valid ? 0
                    : fail_input(err,
                                 "takes points or a percentage, once or a day, such as `20%%`, "
                                 "`10%% a day` or `5 a day`, not '%s'",
                                 text);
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
    strlist_release(words);
    for (const char *at = text + strspn(text, " \t"); *at; at += strspn(at, " \t")) {
        struct buf word = {0};
        char quote = 0;

        for (; *at && (quote || !isblank((unsigned char)*at)); at++) {
            if (*at == quote)
                quote = 0;
            else if (!quote && (*at == '"' || *at == '\''))
                quote = *at;
            else if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1]))))
                buf_add_char(&word, *++at);
            else
                buf_add_char(&word, *at);
        }
        strlist_take(words, buf_detach(&word));
        if (quote)
            return fail_input(err, "cannot be split into words: a %c is not closed", quote);
    }
    return 0;
}

char *value_of_words(const struct strlist *words)
{
    struct buf text = {0};

    for (size_t i = 0; i < words->count; i++) {
        buf_add_string(&text, i ? " " : "");
        text_add_shell_word(&text, words->items[i]);
    }
    return buf_detach(&text);
}

int value_list(const char *text, struct strlist *items, struct error *err)
{
    struct strlist words = {0};
    int result = value_words(text, &words, err);

    strlist_release(items);
    for (size_t i = 0; i < words.count; i++) {
        const char *separators = words.items[i][0] == '/' ? "" : ",";

        for (char *rest = words.items[i], *item; (item = strsep(&rest, separators));)
            if (*item && !strlist_has(items, item))
                strlist_add(items, item);
    }
    strlist_release(&words);
    return result;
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
