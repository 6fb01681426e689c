/* Outputs that no slips account for. White space that is wrong on the way is one mistake, and must
 * not hide the first line whose words are wrong, which is another. */
#include "explain/slips/steps.h"

#include "base/text.h"

/* At the end of the text, it is empty. */
static struct bytes next_written_line(struct bytes *rest)
{
    struct bytes line;

    while (bytes_next_line(rest, &line))
        if (bytes_trim(line).len)
            return line;
    return (struct bytes){rest->data, 0};
}

/* The mark stands for the line that follows, so that neither text seems to end here. */
static void cut_before(struct buf *text, struct bytes line)
{
    buf_set_len(text, (size_t)(line.data - text->data));
    buf_add_char(text, '.');
}

/* "1e9" and "nan" are a number's trouble. */
static bool has_word(struct bytes text)
{
    enum { SHORTEST_WORD = 4 };
    size_t letters = 0;

    for (size_t i = 0; i < text.len && letters < SHORTEST_WORD; i++)
        letters = text_is_letter(text.data[i]) ? letters + 1 : 0;
    return letters == SHORTEST_WORD;
}

/* Quotations are cut short, so a long start that both lines share is left out. */
static size_t shared_start(struct bytes wanted, struct bytes got)
{
    enum { LONG_START = 24 };
    size_t words = 0;

    for (size_t i = 0; i < wanted.len && i < got.len && wanted.data[i] == got.data[i]; i++)
        if (wanted.data[i] == ' ')
            words = i + 1;
    return words >= LONG_START && words < wanted.len && words < got.len ? words : 0;
}

bool slip_rest_note(struct mending *mending)
{
    struct bytes expected = buf_bytes(&mending->expected), actual = buf_bytes(&mending->actual);
    struct bytes wanted, got;

    do {
        wanted = next_written_line(&expected);
        got = next_written_line(&actual);
    } while (wanted.len && bytes_equal_but_for_space(wanted, got));

    size_t line = bytes_line_number(buf_bytes(&mending->expected), wanted.data);
    if (wanted.len && got.len) {
        size_t same = shared_start(wanted, got);

        mending->slips.rest =
            xasprintf("it has %s where line %zu should have %s",
                      quoted(bytes_trim(bytes_slice(got, same, SIZE_MAX))).text, line,
                      quoted(bytes_trim(bytes_slice(wanted, same, SIZE_MAX))).text);
        mending->slips.rest_has_words =
            has_word(got) && !text_has_letter(buf_bytes(&mending->expected));
        cut_before(&mending->expected, wanted);
        cut_before(&mending->actual, got);
        slip_spacing_note(mending);
    } else if (wanted.len) {
        mending->slips.rest =
            xasprintf("line %zu, %s, is missing", line, quoted(bytes_trim(wanted)).text);
    } else if (got.len) {
        mending->slips.rest = xasprintf("it should end before %s", quoted(bytes_trim(got)).text);
    }
    return true;
}
