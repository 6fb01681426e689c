#include "package/gather.h"

#include <stdlib.h>

#include "assignment/bundle.h"
#include "base/file.h"
#include "base/formats/zip.h"
#include "package/answer.h"
#include "package/public_tests.h"
#include "package/scripts.h"
#include "package/secrets.h"
#include "package/starter.h"

extern const struct embedded_file template_files[], host_files[];

enum { DEEPEST_ARCHIVE = 4 };

struct unpacking {
    const char *archive;
    struct files *given;
    size_t depth;
};

static bool add_member(void *context, const struct zip_member *member)
{
    const struct unpacking *unpacking = context;
    char *path = path_join(unpacking->archive, member->name);

    files_put(unpacking->given, path, member->contents);
    if (unpacking->depth < DEEPEST_ARCHIVE)
        zip_read(member->contents, add_member,
                 &(struct unpacking){path, unpacking->given, unpacking->depth + 1});
    free(path);
    return true;
}

static void add_given(const char *folder, const struct files *files, struct files *given)
{
    for (const struct file *file = files->items; file < files->items + files->count; file++) {
        char *path = path_join(folder, file->path);

        files_put(given, path, buf_bytes(&file->contents));
        zip_read(buf_bytes(&file->contents), add_member, &(struct unpacking){path, given, 1});
        free(path);
    }
}

static int check_given(const struct package_request *request, const char *folder,
                       const struct files *starter, const struct files *given,
                       struct strlist *notes, struct error *err)
{
    if (secrets_check_files(request->assignment, given, err) < 0)
        return -1;
    if (request->starter_may_pass)
        return 0;
    return answer_check(request->assignment, folder, starter, given, notes, err);
}

int package_try(const struct package_request *request, uint64_t built_in_seed,
                struct strlist *notes, struct error *err)
{
    const struct assignment *assignment = request->assignment;
    struct files starter = {0}, given = {0};
    struct strlist told_later = {0};

    if (secrets_check_seed(assignment, built_in_seed, err) < 0)
        return -1;
    if (!package_is_public(request->kind))
        return 0;

    char *folder = starter_folder(assignment);
    int result =
        request->kind == PACKAGE_STUDENT ? starter_gather(request, &starter, &told_later, err) : 0;
    add_given(folder, &starter, &given);
    add_given("", &assignment->provided, &given);
    add_given("", &assignment->driver, &given);
    add_given("", &assignment->checker_files, &given);
    add_given("", package_public_tests(assignment), &given);
    if (result == 0)
        result = check_given(request, folder, &starter, &given, notes, err);
    strlist_release(&told_later);
    files_release(&given);
    files_release(&starter);
    free(folder);
    return result;
}

int package_try_kept(const struct package_request *request, const struct package *package,
                     const char *dir, const struct files *kept, struct error *err)
{
    struct files whole = {0}, given = {0};
    struct strlist told_already = {0};

    if (kept->count == 0)
        return 0;
    files_put_all(&whole, &package->files);
    files_put_all(&whole, kept);
    add_given(dir, kept, &given);

    int result = check_given(request, dir, &whole, &given, &told_already, err);
    strlist_release(&told_already);
    files_release(&given);
    files_release(&whole);
    return result;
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
