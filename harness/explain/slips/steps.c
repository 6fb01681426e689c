#include "explain/slips/steps.h"

#include "base/text.h"

void slip_note(struct mending *mending, enum slip_kind kind, const char *hint, const char *format,
               ...)
{
    struct buf what = {0};
    va_list args;

    if (mending->slips.of[kind].what)
        return;
    va_start(args, format);
    buf_vprintf(&what, format, args);
    va_end(args);
    mending->slips.of[kind] = (struct slip){buf_detach(&what), hint};
    mending->slips.kinds[mending->slips.count++] = kind;
}

struct quotation quoted(struct bytes text)
{
    enum { LONGEST_QUOTE = 40 };
    struct quotation quotation;
    char *printable = text_printable_line(text, LONGEST_QUOTE);

    snprintf(quotation.text, sizeof quotation.text, strchr(printable, '"') ? "'%s'" : "\"%s\"",
             printable);
    free(printable);
    return quotation;
}

struct bytes sample_text(const struct slip_scene *scene, size_t index)
{
    const struct output *expected = &scene->assignment->suite.cases[index].expected;

    return bytes_slice(buf_bytes(&expected->text), 0, SAMPLE_BYTES / 4);
}
