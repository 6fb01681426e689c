#include "base/formats/timestamp.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TM_FIRST_YEAR = 1900, MOST_NUMBERS = 6 };

/* False for a day or an hour that does not exist. */
static bool timestamp_set(struct timestamp *time, struct tm wanted)
{
    struct tm real = wanted;

    timegm(&real);
    return wanted.tm_year >= 1970 - TM_FIRST_YEAR && real.tm_mon == wanted.tm_mon &&
           real.tm_mday == wanted.tm_mday && real.tm_hour == wanted.tm_hour &&
           real.tm_min == wanted.tm_min &&
           strftime(time->text, sizeof time->text, "%Y-%m-%dT%H:%M:%S", &real) > 0;
}

/* Reads `format` into `fields` and steps over it, or changes neither. */
static bool take(const char **text, const char *format, struct tm *fields)
{
    struct tm read = *fields;
    const char *rest = strptime(*text, format, &read);

    if (rest) {
        *text = rest;
        *fields = read;
    }
    return rest != NULL;
}

long local_offset(time_t instant)
{
    struct tm fields = {0};

    tzset();
    localtime_r(&instant, &fields);
    return fields.tm_gmtoff;
}

int deadline_parse(const char *text, struct deadline *deadline, struct error *err)
{
    struct tm fields = {.tm_hour = 23, .tm_min = 59, .tm_sec = 59, .tm_isdst = -1};
    struct timestamp clock;
    const char *rest = text;
    bool dated = take(&rest, "%Y-%m-%d", &fields);

    if (take(&rest, "T%H:%M", &fields) || take(&rest, " %H:%M", &fields))
        take(&rest, ":%S", &fields);
    bool zoned = take(&rest, " UTC", &fields) || take(&rest, " %z", &fields);
    if (!dated || *rest || !timestamp_set(&clock, fields))
        return fail_input(err,
                          "cannot read the deadline '%s': write it like 2026-03-02, "
                          "2026-03-02T23:59 or 2026-03-02T23:59:00+01:00",
                          text);
    long offset = fields.tm_gmtoff;
    deadline->instant = zoned ? timegm(&fields) - offset : mktime(&fields);
    deadline->skew = zoned && offset ? offset - local_offset(deadline->instant) : 0;
    return 0;
}

/* The numbers in a written time, in order, and what its words say. */
struct reading {
    int numbers[MOST_NUMBERS];
    size_t count;
    int month;     /* from 1; 0 if none is named */
    char half_day; /* 'a', 'p' or 0 */
};

static void read_word(struct bytes word, struct reading *reading)
{
    struct tm named = {0};
    char first = (char)tolower((unsigned char)word.data[0]);

    if (strptime(word.data, "%b", &named))
        reading->month = named.tm_mon + 1;
    if ((first == 'a' || first == 'p') &&
        (word.len == 1 || (word.len == 2 && tolower((unsigned char)word.data[1]) == 'm')))
        reading->half_day = first;
}

static bool read_fields(const char *text, struct reading *reading)
{
    while (*text) {
        size_t digits = strspn(text, "0123456789"), letters = 0;

        while (isalpha((unsigned char)text[letters]))
            letters++;
        if (digits > 4 || (digits && reading->count == MOST_NUMBERS))
            return false;
        if (digits)
            reading->numbers[reading->count++] = (int)strtol(text, NULL, 10);
        if (letters)
            read_word((struct bytes){text, letters}, reading);
        text += digits + letters ? digits + letters : 1;
    }
    return true;
}

bool timestamp_parse(struct bytes text, struct timestamp *time)
{
    char *copy = xstrndup(text.data, text.len);
    struct reading reading = {0};
    bool readable = read_fields(copy, &reading);
    size_t date_count = reading.month ? 2 : 3;
    const int *date = reading.numbers, *clock = date + date_count;

    free(copy);
    if (!readable || reading.count <= date_count)
        return false;
    /* With no month's name the year must lead: 02-03-2026 could be either of two days. */
    struct tm fields = {.tm_year = date[reading.month ? 1 : 0] - TM_FIRST_YEAR,
                        .tm_mon = (reading.month ? reading.month : date[1]) - 1,
                        .tm_mday = date[reading.month ? 0 : 2],
                        .tm_sec = clock[2]};
    bool run_together = reading.count == date_count + 1;
    fields.tm_hour = run_together ? clock[0] / 100 : clock[0];
    fields.tm_min = run_together ? clock[0] % 100 : clock[1];
    if (reading.half_day)
        fields.tm_hour = fields.tm_hour % 12 + (reading.half_day == 'p' ? 12 : 0);
    return timestamp_set(time, fields);
}
