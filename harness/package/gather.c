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

/* The last is what .make/student-build.sh made: the programs and notices, or what they lack. */
extern const struct embedded_file template_files[], host_files[], student_build[];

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

static int check_given(const struct package *package, const char *folder,
                       const struct files *starter, const struct files *given,
                       struct strlist *notes, struct error *err)
{
    if (secrets_check_files(package->assignment, given, err) < 0)
        return -1;
    if (package->starter_may_pass)
        return 0;
    return answer_check(package->assignment, folder, starter, given, notes, err);
}

static int try_package(const struct package *package, const struct starter *starter,
                       struct strlist *notes, struct error *err)
{
    const struct assignment *assignment = package->assignment;
    struct files given = {0};

    add_given(starter->folder, &starter->files, &given);
    add_given("", &assignment->provided, &given);
    add_given("", &assignment->driver, &given);
    add_given("", &assignment->checker_files, &given);
    add_given("", package_public_tests(assignment), &given);

    int result = check_given(package, starter->folder, &starter->files, &given, notes, err);
    files_release(&given);
    return result;
}

int package_try_kept(const struct package *package, const char *dir, const struct files *kept,
                     struct error *err)
{
    struct files whole = {0}, given = {0};
    struct strlist told_already = {0};

    files_put_all(&whole, &package->files);
    files_put_all(&whole, kept);
    add_given(dir, kept, &given);

    int result = check_given(package, dir, &whole, &given, &told_already, err);
    strlist_release(&told_already);
    files_release(&given);
    files_release(&whole);
    return result;
}

static int add_grader(struct package *package, struct error *err)
{
    struct bytes lacking = embedded_find(student_build, "lacking");
    enum bundle_form form = package_is_public(package->kind) ? BUNDLE_PUBLIC : BUNDLE_WHOLE;
    struct files bundle = {0};

    if (lacking.data)
        return fail_grader(err, "a package needs the students' build, and this cgrade has none: %s",
                           lacking.data);
    for (const struct embedded_file *file = student_build; file->path; file++)
        if (strcmp(file->path, "lacking-cross") == 0)
            strlist_add(&package->notes, file->contents.data);
        else
            package_add(package, PACKAGE_GRADER, file->path, file->contents);
    package_add_settings(package);

    int result = bundle_make(package->assignment, form, &bundle, err);
    package_add_all(package, PACKAGE_GRADER "/assignment", &bundle);
    files_release(&bundle);
    return result;
}

static void add_for_kind(struct package *package, const struct starter *starter)
{
    static const char installer[] = PACKAGE_GRADER "/install-tools.sh";

    package_add(package, "", installer, embedded_find(template_files, installer));
    switch (package->kind) {
    case PACKAGE_STUDENT:
        for (const struct embedded_file *file = template_files; file->path; file++)
            package_add(package, "", file->path, file->contents);
        package_add_instructor_files(package);
        package_add_starter(package, starter);
        break;
    case PACKAGE_GRADESCOPE:
        package_add(package, "", "setup.sh", embedded_find(host_files, "setup.sh"));
        package_add(package, "", "run_autograder", embedded_find(host_files, "run_autograder.sh"));
        break;
    case PACKAGE_CLASSROOM50:
        package_add(package, "", "autograder.py", embedded_find(host_files, "autograder.py"));
        break;
    }
}

int package_gather(struct package *package, struct error *err)
{
    struct starter starter = {0};
    struct strlist from_trial = {0};
    bool is_public = package_is_public(package->kind);
    int result = secrets_check_seed(package, err) < 0 ? -1 : starter_read(package, &starter, err);

    /* It is tried while the assignment still has all its tests. */
    if (result == 0 && is_public)
        result = try_package(package, &starter, &from_trial, err);
    if (result == 0 && is_public) {
        public_tests_cut(package->assignment, &package->notes);
        result = secrets_check_assignment(package->assignment, &package->notes, err);
    }
    if (result == 0)
        result = add_grader(package, err);
    if (result == 0)
        add_for_kind(package, &starter);
    strlist_add_all(&package->notes, &from_trial);
    strlist_release(&from_trial);
    starter_release(&starter);
    return result;
}
