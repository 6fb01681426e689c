#include "package/package.h"

#include <stdlib.h>

#include "assignment/bundle.h"
#include "base/file.h"
#include "model/unit_case.h"
#include "package/public_tests.h"
#include "package/scripts.h"
#include "package/secrets.h"
#include "package/starter.h"

extern const struct embedded_file template_files[], host_files[];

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

static void add_table(struct package *package, const char *folder, const struct embedded_file *file)
{
    for (; file->path; file++)
        package_add(package, folder, file->path, file->contents);
}

static int add_grader(const struct package_request *request, struct package *package,
                      struct error *err)
{
    struct bytes lacking = embedded_find(request->student_build, "lacking");
    enum bundle_form form = package_is_public(request->kind) ? BUNDLE_PUBLIC : BUNDLE_WHOLE;
    struct files bundle = {0};

    if (lacking.data)
        return fail_grader(err, "a package needs the students' build, and this cgrade has none: %s",
                           lacking.data);
    for (const struct embedded_file *file = request->student_build; file->path; file++)
        if (strcmp(file->path, "lacking-cross") == 0)
            strlist_add(&package->notes, file->contents.data);
        else
            package_add(package, PACKAGE_GRADER, file->path, file->contents);
    package_add_settings(request->assignment, package);

    int result = bundle_make(request->assignment, form, &bundle, err);
    package_add_all(package, PACKAGE_GRADER "/assignment", &bundle);
    files_release(&bundle);
    return result;
}

static void add_installer(struct package *package)
{
    static const char installer[] = PACKAGE_GRADER "/install-tools.sh";

    package_add(package, "", installer, embedded_find(template_files, installer));
}

int package_gather(const struct package_request *request, struct package *package,
                   struct error *err)
{
    *package = (struct package){0};
    if (package_is_public(request->kind)) {
        public_tests_cut(request->assignment, &package->notes);
        if (secrets_check_assignment(request->assignment, &package->notes, err) < 0)
            return -1;
    }
    if (add_grader(request, package, err) < 0)
        return -1;
    switch (request->kind) {
    case PACKAGE_STUDENT:
        add_table(package, "", template_files);
        package_add_instructor_files(request->assignment, package);
        return package_add_starter(request, package, err);
    case PACKAGE_GRADESCOPE:
        add_installer(package);
        package_add(package, "", "setup.sh", embedded_find(host_files, "setup.sh"));
        package_add(package, "", "run_autograder", embedded_find(host_files, "run_autograder.sh"));
        break;
    case PACKAGE_CLASSROOM50:
        add_installer(package);
        package_add(package, "", "autograder.py", embedded_find(host_files, "autograder.py"));
        break;
    }
    return 0;
}
