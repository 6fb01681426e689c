/* A language proves itself: it must name a weekday and a month that are both in the text, and the
 * day must fall on that weekday. */
#include "lms/written_time.h"

#include <stdlib.h>
#include <string.h>
#include <unicode/uloc.h>
#include <unicode/ures.h>

#include "base/strlist.h"
#include "base/text.h"
#include "lms/fold.h"

enum { WEEKDAYS = 7, MONTHS = 12, HALF_DAY = 12, LAST_YEAR = 2199 };

static const char digits[] = "0123456789";

/* All folded. The names are as in a date, and then as they stand alone. */
struct calendar {
    struct strlist weekdays; /* from Sunday */
    struct strlist months;
    struct strlist halves; /* AM and PM, in two lengths */
};

/* "p. m." becomes "pm". The caller frees it. */
static char *squeezed(struct bytes text)
{
    struct buf kept = {0};

    for (size_t i = 0; i < text.len; i++)
        if (!strchr(" .", text.data[i]))
            buf_add_char(&kept, text.data[i]);
    return buf_detach(&kept);
}

/* Returns the list at `path` in the locale's Gregorian calendar, or in its nearest parent's. */
static UResourceBundle *open_names(const char *locale, const char *const *path)
{
    UErrorCode status = U_ZERO_ERROR;
    UResourceBundle *names = ures_open(NULL, locale, &status);
    char parent[ULOC_FULLNAME_CAPACITY] = "";

    names = ures_getByKey(names, "calendar", names, &status);
    names = ures_getByKey(names, "gregorian", names, &status);
    for (const char *const *key = path; *key; key++)
        names = ures_getByKey(names, *key, names, &status);
    if (U_SUCCESS(status))
        return names;
    ures_close(names);
    status = U_ZERO_ERROR;
    uloc_getParent(locale, parent, sizeof parent, &status);
    return *parent ? open_names(parent, path) : NULL;
}

static void add_names(struct strlist *names, const char *locale, const char *const *path)
{
    UResourceBundle *list = open_names(locale, path);

    for (int32_t i = 0; i < ures_getSize(list); i++) {
        UErrorCode status = U_ZERO_ERROR;
        char name[256] = "";
        int32_t size = sizeof name - 1;

        ures_getUTF8StringByIndex(list, i, name, &size, true, &status);
        strlist_take(names, fold(name));
    }
    ures_close(list);
}

static void add_calendar(struct calendars *calendars, const char *locale)
{
    static const char *const uses[] = {"format", "stand-alone"};
    static const char *const markers[] = {"AmPmMarkers", "AmPmMarkersAbbr"};
    struct calendar *calendar = APPEND(calendars->items, calendars->count);

    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        add_names(&calendar->weekdays, locale, (const char *[]){"dayNames", uses[i], "wide", NULL});
        add_names(&calendar->months, locale, (const char *[]){"monthNames", uses[i], "wide", NULL});
        add_names(&calendar->halves, locale, (const char *[]){markers[i], NULL});
    }
    for (char **half = calendar->halves.items; half && *half; half++)
        replace_string(half, squeezed(bytes_of(*half)));
}

void calendars_release(struct calendars *calendars)
{
    for (size_t i = 0; i < calendars->count; i++) {
        strlist_release(&calendars->items[i].weekdays);
        strlist_release(&calendars->items[i].months);
        strlist_release(&calendars->items[i].halves);
    }
    free(calendars->items);
}

/* A folded text, taken apart. */
struct parts {
    char *date;           /* all before the time of day */
    char *before, *after; /* the words beside the time of day, squeezed */
    bool has_word_after;
    int hour, minute;
};

/* The time of day is the last "16:00", "16.00", "16h00" or "16 h 00", less any seconds. */
static const char *find_clock(const char *text, const char **minute)
{
    const char *clock = NULL;

    for (const char *at = text; (at = strpbrk(at, digits)); at += strspn(at, digits)) {
        const char *mark = at + strspn(at, digits);
        const char *next = mark + (strncmp(mark, " h ", 3) == 0 ? 3 : 1);

        if (mark - at <= 2 && *mark && (strchr(":.h", *mark) || next > mark + 1) &&
            strspn(next, digits) == 2) {
            clock = at;
            at = *minute = next;
        }
    }
    return clock;
}

static bool has_year(const char *text)
{
    for (const char *at = text; (at = strpbrk(at, digits)); at += strspn(at, digits))
        if (strspn(at, digits) == 4)
            return true;
    return false;
}

bool written_time_fits(const char *text)
{
    char *folded = fold(text);
    const char *minute;
    bool fits = has_year(folded) && find_clock(folded, &minute);

    free(folded);
    return fits;
}

/* Blanks out the longest of `names` that is in `text`, and returns its index, or -1. */
static int cut_name(char *text, const struct strlist *names)
{
    int best = -1;
    size_t len = 0;

    for (size_t i = 0; i < names->count; i++)
        if (strstr(text, names->items[i]) && strlen(names->items[i]) > len) {
            best = (int)i;
            len = strlen(names->items[i]);
        }
    if (len)
        memset(strstr(text, names->items[best]), ' ', len);
    return best;
}

/* Returns how many there are, up to 4. */
static size_t read_numbers(const char *text, long *numbers)
{
    size_t count = 0;

    for (const char *at = text; count < 4 && (at = strpbrk(at, digits)); at += strspn(at, digits))
        numbers[count++] = strtol(at, NULL, 10);
    return count;
}

struct date {
    long year, month, day;
};

/* In numbers alone, 02/03/2026 could be either of two days. A month's name may hold a number. */
static struct date read_date(char *text, const struct calendar *calendar)
{
    long n[4];

    if (read_numbers(text, n) == 3 && n[0] > 31)
        return (struct date){n[0], n[1], n[2]};
    int month = cut_name(text, &calendar->months);
    size_t count = read_numbers(text, n);
    if (month >= 0 && count == 2)
        return (struct date){n[n[0] < n[1]], month % MONTHS + 1, n[n[0] > n[1]]};
    if (month < 0 && count == 3 && (n[0] > MONTHS || n[1] > MONTHS || n[0] == n[1]))
        return (struct date){n[2], n[n[0] > MONTHS], n[n[0] <= MONTHS]};
    return (struct date){0};
}

/* Moodle may write AM and PM in English in any language. Returns -1 beside an unknown word, which
 * could mean either. */
static int read_hour(const struct parts *parts, const struct calendar *calendar, bool is_proved)
{
    static const char *const english[] = {"am", "pm"};
    struct bytes before = bytes_of(parts->before), after = bytes_of(parts->after);

    if (parts->hour == 0 || parts->hour > HALF_DAY)
        return parts->hour;
    for (size_t i = 0; i < COUNT_OF(english) + calendar->halves.count; i++) {
        const char *half =
            i < COUNT_OF(english) ? english[i] : calendar->halves.items[i - COUNT_OF(english)];

        if (*half && (bytes_start_with(after, half) || bytes_end_with(before, half)))
            return parts->hour % HALF_DAY + (i % 2 ? HALF_DAY : 0);
    }
    bool has_word_before = before.len && text_is_letter(before.data[before.len - 1]);
    return parts->has_word_after || (has_word_before && !is_proved) ? -1 : parts->hour;
}

static struct timestamp read_as(const struct parts *parts, const struct calendar *calendar,
                                bool needs_weekday)
{
    char *text = xstrdup(parts->date);
    int weekday = cut_name(text, &calendar->weekdays);
    struct date date = weekday < 0 && needs_weekday ? (struct date){0} : read_date(text, calendar);
    int hour = date.year ? read_hour(parts, calendar, needs_weekday) : -1;
    struct timestamp time = {0};
    struct tm fields = {0};

    if (hour >= 0 && date.year <= LAST_YEAR) {
        replace_printf(&text, "%ld-%ld-%ld %d:%d", date.year, date.month, date.day, hour,
                       parts->minute);
        if (!timestamp_parse(bytes_of(text), &time) || !strptime(time.text, "%F", &fields) ||
            (needs_weekday && fields.tm_wday != weekday % WEEKDAYS))
            time = (struct timestamp){0};
    }
    free(text);
    return time;
}

/* With no weekday, the month must be a number or be in English. */
static struct timestamp read_parts(struct calendars *calendars, const struct parts *parts)
{
    if (calendars->count == 0)
        add_calendar(calendars, "en");
    struct timestamp time = read_as(parts, &calendars->items[0], true);
    if (*time.text)
        return time;

    for (int32_t i = 0; i < uloc_countAvailable(); i++) {
        if (calendars->count == (size_t)i + 1)
            add_calendar(calendars, uloc_getAvailable(i));
        struct timestamp other = read_as(parts, &calendars->items[i + 1], true);

        if (*other.text && *time.text && strcmp(other.text, time.text) != 0)
            return (struct timestamp){0};
        time = *other.text ? other : time;
    }
    return *time.text ? time : read_as(parts, &calendars->items[0], false);
}

struct timestamp written_time_read(struct calendars *calendars, const char *text)
{
    char *folded = fold(text);
    const char *minute = NULL, *clock = find_clock(folded, &minute);
    struct timestamp time = {0};

    if (clock) {
        const char *end = minute + strspn(minute, "0123456789:");
        struct parts parts = {
            .date = xstrndup(folded, (size_t)(clock - folded)),
            .before = squeezed((struct bytes){folded, (size_t)(clock - folded)}),
            .after = squeezed(bytes_of(end)),
            .has_word_after = text_is_letter(end[*end == ' ']),
            .hour = (int)strtol(clock, NULL, 10),
            .minute = (int)strtol(minute, NULL, 10),
        };

        time = read_parts(calendars, &parts);
        free(parts.date);
        free(parts.before);
        free(parts.after);
    }
    free(folded);
    return time;
}
