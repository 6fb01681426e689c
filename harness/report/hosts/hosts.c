#include "report/hosts/hosts.h"

#include <string.h>

#include "report/escapes.h"
#include "report/text/text.h"

char *host_text(const char *text, size_t limit)
{
    static const char notice[] = "\n... (cut short)\n";
    size_t len = limit - strlen(notice);

    if (strlen(text) <= limit)
        return xstrdup(text);
    while ((text[len] & 0xC0) == 0x80)
        len--;
    return xasprintf("%.*s%s", (int)len, text, notice);
}

char *host_report(const struct record *record)
{
    struct buf whole = {0};

    report_text(record, &(struct report_style){0}, &whole);
    char *report = host_text(buf_string(&whole), HOST_TEXT_LIMIT);
    buf_release(&whole);
    return report;
}

void host_json(json_t *json, struct buf *out)
{
    struct buf text = {0};

    json_append(json, true, &text);
    log_commands_defuse(buf_bytes(&text), ESCAPE_JSON, out);
    buf_add_char(out, '\n');
    buf_release(&text);
    json_decref(json);
}
