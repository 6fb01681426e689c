#include "explain/scratch_names.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/buf.h"

/* As base/processes/scratch.c and sandbox/workspace.c make them. */
#define RANDOM "[A-Za-z0-9]{6}"
#define ROOT "/cgrade-" RANDOM

static void replace_all(char **text, const char *pattern, const char *with)
{
    const char *rest = *text;
    struct buf out = {0};
    regex_t regex;

    if (regcomp(&regex, pattern, REG_EXTENDED) != 0)
        abort();
    for (regmatch_t at; regexec(&regex, rest, 1, &at, 0) == 0; rest += at.rm_eo)
        buf_printf(&out, "%.*s%s", (int)at.rm_so, rest, with);
    buf_add_string(&out, rest);
    regfree(&regex);
    replace_string(text, buf_detach(&out));
}

void scratch_names_hide(char **text)
{
    if (!*text || !strstr(*text, "cgrade-"))
        return;
    /* A file there keeps its own name. A folder becomes the one above ours, which may be full. */
    replace_all(text, "[^[:space:]'\"`(]*" ROOT "/" RANDOM "/(" RANDOM "/)?", "");
    replace_all(text, ROOT "(/" RANDOM ")?", "");
    replace_all(text, "cgrade-[-a-z0-9]+\\.o", "compiled code");
}
