#include "package/package.h"

#include <stdlib.h>

#include "base/file.h"
#include "model/unit_case.h"

void package_add(struct package *package, const char *folder, const char *name,
                 struct bytes contents)
{
    char *path = path_join(folder, name);

    files_put(&package->files, path, contents);
    free(path);
}

void package_add_all(struct package *package, const char *folder, const struct files *files)
{
    for (size_t i = 0; i < files->count; i++)
        package_add(package, folder, files->items[i].path, buf_bytes(&files->items[i].contents));
}

const struct files *package_public_tests(const struct assignment *assignment)
{
    static const struct files none;

    for (size_t i = 0; i < assignment->suite.count; i++)
        if (is_unit_case(&assignment->suite.cases[i]) &&
            !assignment_case_is_public(assignment, &assignment->suite.cases[i]))
            return &none;
    return &assignment->tests;
}

bool package_has_program(const struct assignment *assignment)
{
    for (size_t i = 0; i < assignment->suite.count; i++)
        if (!is_unit_case(&assignment->suite.cases[i]))
            return true;
    return false;
}

void package_release(struct package *package)
{
    files_release(&package->files);
    strlist_release(&package->notes);
}

bool package_is_public(enum package_kind kind)
{
    return kind != PACKAGE_GRADESCOPE;
}
