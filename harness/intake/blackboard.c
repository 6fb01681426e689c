#include "intake/blackboard.h"

#include <stdlib.h>
#include <string.h>

#include "base/formats/encoding.h"

enum { LONGEST_RECEIPT = 256 * 1024 };

/* TITLE_USERNAME */
static struct bytes prefix_of(const struct part *part)
{
    return (struct bytes){part->node->name, part->label.prefix_len};
}

static int by_prefix(const void *a, const void *b)
{
    const struct part *left = a, *right = b;
    struct bytes one = prefix_of(left), two = prefix_of(right);
    int order = memcmp(one.data, two.data, one.len < two.len ? one.len : two.len);

    return order ? order : (one.len > two.len) - (one.len < two.len);
}

/* The labels are in the instructor's language, so only what follows them is read. */
static struct bytes value_of(struct bytes line)
{
    const char *colon = bytes_find(line, ":");

    return bytes_trim(
        bytes_slice(line, colon ? (size_t)(colon - line.data) + 1 : line.len, line.len));
}

/* One student's parts. */
struct student {
    struct part *parts;
    size_t count;
    char *username, *name;
};

/* The first line is "Name: Ana Lee (alee)". */
static void read_student(struct student *student, struct bytes line)
{
    struct bytes value = value_of(line);
    const char *open = memrchr(value.data, '(', value.len);

    if (student->username || !open || !bytes_end_with(value, ")"))
        return;
    struct bytes name = bytes_trim((struct bytes){value.data, (size_t)(open - value.data)});
    char *ending = xasprintf("_%.*s", (int)(value.data + value.len - open - 2), open + 1);
    if (bytes_end_with(prefix_of(&student->parts[0]), ending)) {
        student->username = xstrdup(ending + 1);
        student->name = xstrndup(name.data, name.len);
    }
    free(ending);
}

/* Each file has two lines: the name that the student gave it, then its name in the download. */
static void read_file_names(const struct student *student, struct bytes rest)
{
    struct bytes line, original = {0};

    while (bytes_next_line(&rest, &line)) {
        struct bytes value = value_of(line);

        for (size_t i = 0; original.len && i < student->count; i++)
            if (bytes_equal(value, bytes_of(student->parts[i].node->name)))
                replace_string(&student->parts[i].label.file,
                               xstrndup(original.data, original.len));
        original = value;
    }
}

static void read_receipt(const struct node *node, struct student *student)
{
    struct buf raw = {0}, text = {0};
    struct error unreadable;

    if (node_read(node, LONGEST_RECEIPT, &raw, &unreadable) == 0)
        encoding_normalise(buf_bytes(&raw), &text);
    struct bytes rest = bytes_trim(buf_bytes(&text)), line;
    if (bytes_next_line(&rest, &line))
        read_student(student, line);
    read_file_names(student, rest);
    buf_release(&raw);
    buf_release(&text);
}

/* The longest ending that is on the roster; else what follows the title; else the last piece. */
static char *guess_username(const struct layout *layout, const struct part *part, size_t title_len)
{
    char *prefix = xstrndup(part->node->name, part->label.prefix_len);
    const char *username = title_len ? prefix + title_len : part->label.id;

    for (const char *at = strchr(prefix, '_'); layout->roster && at; at = strchr(at + 1, '_'))
        if (strlist_has(layout->roster, at + 1)) {
            username = at + 1;
            break;
        }
    char *copy = xstrdup(username);
    free(prefix);
    return copy;
}

/* How much two names share, up to and including an underscore. */
static size_t shared_title_len(struct bytes first, struct bytes last)
{
    size_t len = 0;

    for (size_t i = 0; i + 1 < first.len && i + 1 < last.len && first.data[i] == last.data[i]; i++)
        if (first.data[i] == '_')
            len = i + 1;
    return len;
}

static void settle_student(const struct layout *layout, struct student *student, size_t title_len)
{
    for (size_t i = 0; i < student->count; i++) {
        struct part *part = &student->parts[i];

        part->is_receipt = !*part->label.file && part->node->kind == NODE_FILE;
        if (part->is_receipt)
            read_receipt(part->node, student);
    }
    if (!student->username)
        student->username = guess_username(layout, &student->parts[0], title_len);
    for (size_t i = 0; i < student->count; i++) {
        replace_string(&student->parts[i].label.id, xstrdup(student->username));
        replace_string(&student->parts[i].label.student, xstrdup(student->name));
    }
    free(student->username);
    free(student->name);
}

void blackboard_settle(struct layout *layout)
{
    struct part *parts = layout->parts;
    size_t count = 0;

    /* The Blackboard parts come to the front; each part remembers its first place. */
    for (size_t i = 0; i < layout->count; i++)
        if (parts[i].label.lms == LMS_BLACKBOARD) {
            struct part displaced = parts[count];

            parts[count++] = parts[i];
            parts[i] = displaced;
        }
    if (count == 0)
        return;
    qsort(parts, count, sizeof *parts, by_prefix);
    size_t title_len = shared_title_len(prefix_of(&parts[0]), prefix_of(&parts[count - 1]));

    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && by_prefix(&parts[start], &parts[end]) == 0)
            end++;
        settle_student(layout, &(struct student){.parts = parts + start, .count = end - start},
                       title_len);
    }
}

bool blackboard_titles_differ(const struct part *parts, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (parts[i - 1].label.lms == LMS_BLACKBOARD && parts[i].label.lms == LMS_BLACKBOARD &&
            !bytes_equal(prefix_of(&parts[i - 1]), prefix_of(&parts[i])))
            return true;
    return false;
}
