#include "assignment/settings/unity_files.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/settings/own_files.h"

static const char *const names[] = {UNITY_SOURCE, "unity.h", "unity_internals.h", "unity_config.h"};
enum { NEEDED_COUNT = 3 };

bool is_unity_file(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static bool uses_unity(const struct files *tests)
{
    static const char *const signs[] = {"\"unity.h", "<unity.h", "/unity.h", "UNITY_BEGIN"};

    for (size_t i = 0; i < tests->count; i++)
        for (size_t k = 0; k < COUNT_OF(signs); k++)
            if (bytes_find(buf_bytes(&tests->items[i].contents), signs[k]))
                return true;
    return false;
}

/* Only the tests are linked with it. */
static void take_from_provided(struct assignment *assignment)
{
    struct files all = assignment->provided;

    assignment->provided = (struct files){0};
    for (const struct file *file = all.items; file < all.items + all.count; file++)
        files_put(is_unity_file(file->path) ? &assignment->tests : &assignment->provided,
                  file->path, buf_bytes(&file->contents));
    files_release(&all);
}

/* The copy that lies nearest the top. */
static void look_for(struct assignment *assignment, const char *name)
{
    static const char *const folders[] = {"", "*/", "*/*/", "*/*/*/"};
    struct error absent;

    for (size_t i = 0; i < COUNT_OF(folders) && !files_find(&assignment->tests, name); i++) {
        char *pattern = xasprintf("%s%s", folders[i], name);

        (void)own_files_add_code(assignment, pattern, &assignment->tests, &absent);
        free(pattern);
    }
}

int unity_files_settle(struct assignment *assignment, struct error *err)
{
    if (!uses_unity(&assignment->tests))
        return 0;
    take_from_provided(assignment);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        look_for(assignment, names[i]);
        if (i < NEEDED_COUNT && !files_find(&assignment->tests, names[i]))
            return fail_input(err,
                              "they use Unity, and there is no '%s' below '%s'; copy unity.c, "
                              "unity.h and unity_internals.h there, or list them under `tests`",
                              names[i], assignment->dir);
    }
    return 0;
}
