#include "package/secrets.h"

#include <stdlib.h>

#include "base/encoding.h"
#include "base/file.h"

/* A header is often the same in the solution as in the starter. */
static bool is_secret(const struct file *file)
{
    return !bytes_end_with(bytes_of(file->path), ".h") &&
           bytes_trim(buf_bytes(&file->contents)).len;
}

/* Under any name, and however it was saved. */
static const struct file *find_copy(const struct files *files, const struct file *secret)
{
    const struct file *copy = NULL;
    struct buf wanted = {0};

    encoding_normalise(buf_bytes(&secret->contents), &wanted);
    for (size_t i = 0; !copy && i < files->count; i++) {
        struct buf text = {0};

        encoding_normalise(buf_bytes(&files->items[i].contents), &text);
        if (bytes_equal_but_for_space(buf_bytes(&text), buf_bytes(&wanted)))
            copy = &files->items[i];
        buf_release(&text);
    }
    buf_release(&wanted);
    return copy;
}

int secrets_check_assignment(const struct assignment *assignment, struct strlist *notes,
                             struct error *err)
{
    const struct files *solution = &assignment->solution_files;
    const struct {
        const char *key;
        const struct files *files;
    } given[] = {{"provided", &assignment->provided},
                 {"driver", &assignment->driver},
                 {"checker", &assignment->checker_files}};

    for (size_t i = 0; i < solution->count; i++) {
        for (size_t k = 0; k < COUNT_OF(given) && is_secret(&solution->items[i]); k++) {
            const struct file *copy = find_copy(given[k].files, &solution->items[i]);

            if (copy)
                return fail_input(err,
                                  "`%s` names '%s', which is the solution, and students can read "
                                  "this package; only a gradescope package may hold it",
                                  given[k].key, copy->path);
        }
    }
    if (assignment->tests.count && !package_public_tests(assignment)->count)
        strlist_take(notes,
                     xasprintf("%s has hidden tests that cannot be cut out of it, so all its "
                               "tests are left out. To give students some, package a copy "
                               "of the assignment whose file has only those.",
                               assignment->tests.items[0].path));
    if (assignment->checker_files.count)
        strlist_add(notes, "Students can read the checker, so it must not give the answer away.");
    return 0;
}

int secrets_check_starter(const struct assignment *assignment, const char *folder,
                          const struct files *starter, struct strlist *notes, struct error *err)
{
    const struct files *solution = &assignment->solution_files;
    const struct file *last_copy = NULL;
    bool holds_all = true;

    for (size_t i = 0; i < solution->count; i++) {
        if (!is_secret(&solution->items[i]))
            continue;
        const struct file *copy = find_copy(starter, &solution->items[i]);

        if (copy) {
            last_copy = copy;
            strlist_take(notes,
                         xasprintf("Students get %s just as it is in the solution.", copy->path));
        }
        holds_all = holds_all && copy;
    }
    if (holds_all && last_copy)
        return fail_input(err, "'%s/%s' is the solution, which students must not be given", folder,
                          last_copy->path);
    return 0;
}
