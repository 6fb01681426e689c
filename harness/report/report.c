#include "report/report.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "model/record_json.h"
#include "report/hosts/hosts.h"
#include "report/steps/steps_page.h"

static int write_text(const struct record *record, const struct report_style *style,
                      struct buf *out, struct error *err)
{
    (void)err;
    report_text(record, style, out);
    return 0;
}

static int write_for_editor(const struct record *record, const struct report_style *style,
                            struct buf *out, struct error *err)
{
    struct report_style whole = *style;

    whole.verbose_option = NULL;
    whole.for_editor = true;
    return write_text(record, &whole, out, err);
}

static int write_json(const struct record *record, const struct report_style *style,
                      struct buf *out, struct error *err)
{
    (void)style, (void)err;
    host_json(record_to_json(record), out);
    return 0;
}

static const struct report_format formats[] = {
    {"text", write_text, false},
    {"json", write_json, false},
    {"junit", report_junit, false},
    {"tap", report_tap, false},
    {"github", report_github, false},
    {"gradescope", report_gradescope, false},
    {"classroom50", report_classroom50, true},
    {"html", report_steps_page, false},
    {"editor", write_for_editor, false},
};

const struct report_format *report_format_find(const char *name, struct error *err)
{
    struct buf known = {0};

    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(formats[i].name, name) == 0)
            return &formats[i];
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        buf_printf(&known, "%s%s", i ? ", " : "", formats[i].name);
    (void)fail_input(err, "unknown format '%s': choose one of %s", name, buf_string(&known));
    buf_release(&known);
    return NULL;
}

struct report_style report_style_for(int fd)
{
    /* Longer lines of prose are hard to read, and shorter ones hold no table. */
    enum { NARROWEST = 40, WIDEST = 100 };
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    struct report_style style = {0};
    struct winsize size;

    if (!isatty(fd))
        return style;
    style.colour = !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0);
    if (ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col >= NARROWEST)
        style.width = size.ws_col < WIDEST ? size.ws_col : WIDEST;
    return style;
}
