#include "grade/store/remembered.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

struct option_kind {
    const char *name;
    bool is_path;
    const char *needs; /* it is forgotten with this one */
};

static const struct option_kind kinds[] = {
    {"assignment", true, NULL},
    {"seed", false, NULL},
    {"reading", false, NULL},
    {"compare", false, NULL},
    {"deadline", false, NULL},
    {"time-zone", false, NULL}, /* no option sets it, but it can be forgotten */
    {"adjustments", true, NULL},
    {"gradebook", true, NULL},
    {"groups", true, "gradebook"},
    {"column", false, "gradebook"},
    {"id-column", false, "gradebook"},
    {"name-column", false, "gradebook"},
    {"max-column", false, "gradebook"},
};

static const struct option_kind *kind_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kinds[i].name, name) == 0)
            return &kinds[i];
    return NULL;
}

/* It ends with '/'. The caller frees it. */
static char *real_folder(const char *path)
{
    char *real = realpath(path, NULL);
    char *folder = xasprintf("%s/", real && strcmp(real, "/") == 0 ? "" : real ? real : path);

    free(real);
    return folder;
}

static char *real_parent(const char *dir)
{
    char *up = path_join(dir, ".."), *parent = real_folder(up);

    free(up);
    return parent;
}

/* Takes over both. */
static char *relative_if_below(char *path, char *folder)
{
    if (bytes_start_with(bytes_of(path), folder) && path[strlen(folder)])
        replace_string(&path, xstrdup(path + strlen(folder)));
    free(folder);
    return path;
}

char *remembered_path(const char *dir, const char *path)
{
    char *trimmed = xstrdup(path), *whole;

    for (size_t len = strlen(trimmed); len > 1 && trimmed[len - 1] == '/';)
        trimmed[--len] = '\0';

    const char *name = path_base(trimmed);
    if (!*name || strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
        whole = real_folder(trimmed);
        replace_string(&whole, xstrndup(whole, whole[1] ? strlen(whole) - 1 : 1));
    } else {
        /* The last name stays, even if it is a link's, since it may be a student's id. */
        char *above = xasprintf("%.*s.", (int)(name - trimmed), trimmed);

        whole = real_folder(above);
        append_printf(&whole, "%s", name);
        free(above);
    }
    free(trimmed);
    return relative_if_below(whole, real_parent(dir));
}

char *recalled_path(const char *dir, const char *kept)
{
    char *parent = real_parent(dir);
    char *whole = xasprintf("%s%s", *kept == '/' ? "" : parent, kept);

    free(parent);
    return relative_if_below(whole, real_folder("."));
}

static int check_forgotten(const struct strlist *names, const struct strlist *values,
                           struct error *err)
{
    for (size_t i = 0; i < names->count; i++) {
        const char *name = values->items[i] + strspn(values->items[i], "-");
        struct buf known = {0};

        if (strcmp(names->items[i], "forget") != 0 || kind_named(name))
            continue;
        for (size_t k = 0; k < COUNT_OF(kinds); k++)
            buf_printf(&known, "%s%s", k ? ", " : "", kinds[k].name);
        (void)fail_input(err, "--forget takes one of %s, not '%s'", known.data, name);
        buf_release(&known);
        return -1;
    }
    return 0;
}

/* A seed is left out, since a summary may be shown to students or end up in a log. */
static char *as_typed(const char *name, const char *value)
{
    struct buf typed = {0};

    buf_printf(&typed, "--%s ", name);
    if (strcmp(name, "seed") == 0)
        buf_add_string(&typed, "(not shown)");
    else
        text_add_shell_word(&typed, value);
    return buf_detach(&typed);
}

bool remembered_is_forgotten(const struct strlist *names, const struct strlist *values,
                             const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], "forget") == 0 &&
            strcmp(values->items[i] + strspn(values->items[i], "-"), name) == 0)
            return true;
    return false;
}

char *remembered_assignment(const struct results *results)
{
    const struct ledger *ledger = &results->ledger;

    for (size_t i = ledger->option_names.count; i--;)
        if (strcmp(ledger->option_names.items[i], "assignment") == 0)
            return recalled_path(results->dir, ledger->option_values.items[i]);
    return NULL;
}

int remembered_add(const struct results *results, struct strlist *names, struct strlist *values,
                   struct strlist *added, struct error *err)
{
    const struct ledger *ledger = &results->ledger;
    struct strlist given = {0};
    int result = check_forgotten(names, values, err);

    strlist_add_all(&given, names);
    for (size_t i = 0; result == 0 && i < ledger->option_names.count; i++) {
        const struct option_kind *kind = kind_named(ledger->option_names.items[i]);
        const char *value = ledger->option_values.items[i];

        if (!kind || strlist_has(&given, kind->name) ||
            remembered_is_forgotten(names, values, kind->name) ||
            (kind->needs && remembered_is_forgotten(names, values, kind->needs)))
            continue;
        strlist_add(names, kind->name);
        strlist_take(values, kind->is_path ? recalled_path(results->dir, value) : xstrdup(value));
        strlist_take(added, as_typed(kind->name, values->items[values->count - 1]));
    }
    strlist_release(&given);
    return result;
}

void remembered_set(struct results *results, const struct strlist *names,
                    const struct strlist *values)
{
    struct ledger *ledger = &results->ledger;

    strlist_release(&ledger->option_names);
    strlist_release(&ledger->option_values);
    for (const struct option_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        for (size_t i = 0; i < names->count; i++) {
            if (strcmp(names->items[i], kind->name) != 0)
                continue;
            strlist_add(&ledger->option_names, kind->name);
            strlist_take(&ledger->option_values,
                         kind->is_path ? remembered_path(results->dir, values->items[i])
                                       : xstrdup(values->items[i]));
        }
    }
}
