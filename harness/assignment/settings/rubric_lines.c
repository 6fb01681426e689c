#include "assignment/settings/rubric_lines.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/settings/value.h"
#include "base/text.h"

/* A bare 2 could be given or taken off. */
static int read_points(const char *text, const struct group *group, tenths *points,
                       struct error *err)
{
    bool has_sign = *text == '-' || *text == '+';

    if (value_points(text + has_sign, points, err) < 0 || *points > group->points)
        return fail_input(err, "has '%s' points, and '%s' is marked from 0 to %s in steps of 0.1",
                          text, group->name, tenths_text(group->points).text);
    if (*points && !has_sign)
        return fail_input(
            err, "needs a sign before its points: -%s to take them off, or +%s to give them", text,
            text);
    *points *= *text == '-' ? -1 : 1;
    return 0;
}

static int read_line(const struct ini_entry *entry, struct assignment *assignment,
                     struct error *err)
{
    struct bytes rest = bytes_of(entry->value), name, number;
    tenths points = 0;

    if (!value_is_plain_name(entry->key, ""))
        return fail_input(err, "cannot name an item: use letters, digits, '-' and '_'");
    if (!bytes_next_word(&rest, &name) || !bytes_next_word(&rest, &number) || !bytes_trim(rest).len)
        return fail_input(
            err, "takes a group, points and a sentence, as in `style -2 Name the constants.`");

    char *word = xstrndup(name.data, name.len);
    const struct group *group = assignment_hand_group(assignment, word, err);
    replace_string(&word, xstrndup(number.data, number.len));
    int result = group ? read_points(word, group, &points, err)
                       : fail_input(err, "cannot be used: %s", err->message);
    if (result == 0)
        *APPEND(assignment->rubric.items, assignment->rubric.count) =
            (struct rubric_item){xstrdup(entry->key), xstrdup(group->name),
                                 text_printable(bytes_trim(rest)), .points = points};
    free(word);
    return result;
}

int rubric_lines_read(const struct ini_file *file, struct assignment *assignment, struct error *err)
{
    for (const struct ini_entry *it = file->entries; it < file->entries + file->count; it++)
        if (strcmp(it->section, "rubric") == 0 && read_line(it, assignment, err) < 0)
            return ini_fail_at(it, err->message, err);
    return 0;
}
