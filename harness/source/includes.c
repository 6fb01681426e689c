#include "source/includes.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "source/c_tokens.h"

enum { MOST_INCLUDES = 200 };

/* From the opening mark to the closing one; empty if the line has none. */
static struct bytes delimited(struct bytes rest)
{
    struct bytes line = bytes_line(rest, 1);
    const char *end = memchr(line.data + 1, *line.data == '<' ? '>' : '"', line.len - 1);
    return bytes_slice(line, 0, end ? (size_t)(end + 1 - line.data) : 0);
}

struct includes includes_find(struct bytes source)
{
    struct c_tokens tokens = c_tokenise(source);
    struct includes found = {0};

    for (size_t at = 2; at < tokens.count && found.count < MOST_INCLUDES; at++) {
        const char *opening = tokens.items[at].text.data;

        if (!c_token_is(&tokens, at - 2, "#") || !c_token_is(&tokens, at - 1, "include") ||
            (*opening != '<' && *opening != '"'))
            continue;
        size_t start = (size_t)(opening - source.data);
        struct bytes whole = delimited(bytes_slice(source, start, source.len));
        char *path = xstrndup(opening + 1, whole.len ? whole.len - 2 : 0);

        for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
            *backslash = '/';
        if (fnmatch("*.[ch]", path, FNM_CASEFOLD) == 0)
            *APPEND(found.items, found.count) =
                (struct include){path, start, whole.len, *opening == '<'};
        else
            free(path);
    }
    free(tokens.items);
    return found;
}

void includes_release(struct includes *includes)
{
    for (size_t i = 0; i < includes->count; i++)
        free(includes->items[i].path);
    free(includes->items);
    *includes = (struct includes){0};
}

bool includes_any_names(const struct files *files, const char *name)
{
    bool found = false;

    for (size_t i = 0; !found && i < files->count; i++) {
        if (!strcasestr(buf_string(&files->items[i].contents), name))
            continue;
        struct includes includes = includes_find(buf_bytes(&files->items[i].contents));

        for (size_t k = 0; k < includes.count; k++)
            found |= strcasecmp(path_base(includes.items[k].path), name) == 0;
        includes_release(&includes);
    }
    return found;
}

bool include_may_be_systems(const struct include *include)
{
    char *path = path_join("/usr/include", include->path);
    bool found = include->is_angled && path_exists(path);

    free(path);
    return found;
}
