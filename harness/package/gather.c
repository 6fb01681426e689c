#include "package/gather.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/bundle.h"
#include "assignment/parts.h"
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

/* A part of a sheet is packaged as an assignment is, and then put in a folder of its name. The
 * first piece is always the whole. */
struct piece {
    struct package package;
    struct starter starter;
};

static int check_given(const struct package *package, const struct assignment *part,
                       const char *folder, const struct files *starter, const struct files *given,
                       struct strlist *notes, struct error *err)
{
    if (secrets_check_files(part, given, err) < 0 ||
        (!package->starter_may_pass && answer_check(part, folder, starter, given, notes, err) < 0))
        return parts_blame(part, err);
    return 0;
}

/* What one part gives may be the answer to another, so each is tried against all of it. */
static int try_pieces(struct piece *pieces, size_t count, struct strlist *notes, struct error *err)
{
    struct files given = {0};
    int result = 0;

    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        const struct assignment *assignment = piece->package.assignment;
        const char *folder = assignment->part ? assignment->part : "";

        add_given(piece->starter.folder, &piece->starter.files, &given);
        add_given(folder, &assignment->provided, &given);
        add_given(folder, &assignment->driver, &given);
        add_given(folder, &assignment->checker_files, &given);
        add_given(folder, package_public_tests(assignment), &given);
    }
    for (struct piece *piece = pieces + (count > 1); result == 0 && piece < pieces + count; piece++)
        result = check_given(&piece->package, piece->package.assignment, piece->starter.folder,
                             &piece->starter.files, &given, notes, err);
    files_release(&given);
    return result;
}

/* Adds those below the folder of the part, by their paths within it. */
static void put_own(const struct assignment *sheet, const struct assignment *part,
                    const struct files *files, struct files *own)
{
    const char *rest;

    for (const struct file *file = files->items; file < files->items + files->count; file++)
        if (parts_split_name(sheet, file->path, &rest) == part)
            files_put(own, rest, buf_bytes(&file->contents));
}

int package_try_kept(const struct package *package, const char *dir, const struct files *kept,
                     struct error *err)
{
    const struct assignment *part;
    struct files given = {0};
    struct strlist told_already = {0};
    int result = 0;

    add_given(dir, kept, &given);
    for (size_t i = 0; result == 0 && (part = assignment_part(package->assignment, i)); i++) {
        char *folder = part->part ? path_join(dir, part->part) : xstrdup(dir);
        struct files own = {0};

        put_own(package->assignment, part, &package->files, &own);
        put_own(package->assignment, part, kept, &own);
        result = check_given(package, part, folder, &own, &given, &told_already, err);
        files_release(&own);
        free(folder);
    }
    strlist_release(&told_already);
    files_release(&given);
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

static void add_part(struct package *package, struct piece *piece)
{
    const char *name = piece->package.assignment->part;

    if (package->kind == PACKAGE_STUDENT) {
        package_add_settings(&piece->package);
        package_add_instructor_files(&piece->package);
        package_add_starter(&piece->package, &piece->starter);
        package_add_all(package, name, &piece->package.files);
    }
    for (size_t i = 0; i < piece->package.notes.count; i++)
        strlist_take(&package->notes, xasprintf("%s: %s", name, piece->package.notes.items[i]));
}

static int keep_secrets(struct piece *pieces, size_t count, struct strlist *from_trial,
                        struct error *err)
{
    /* It is tried while the assignment still has all its tests. */
    int result = try_pieces(pieces, count, from_trial, err);

    for (struct piece *piece = pieces; result == 0 && piece < pieces + count; piece++) {
        struct package *own = &piece->package;

        public_tests_cut(own->assignment, &own->notes);
        if (secrets_check_assignment(own->assignment, &own->notes, err) < 0)
            result = parts_blame(own->assignment, err);
    }
    return result;
}

int package_gather(struct package *package, struct error *err)
{
    size_t count = 1 + package->assignment->part_count;
    struct piece *pieces = xcalloc(count, sizeof *pieces);
    struct strlist from_trial = {0};
    int result = 0;

    for (size_t i = 0; result == 0 && i < count; i++) {
        struct package *own = &pieces[i].package;

        *own = *package;
        own->assignment = i ? &package->assignment->parts[i - 1] : package->assignment;
        own->starter = own->assignment->exercise == package->built_in ? package->starter : NULL;
        if (secrets_check_seed(own, err) < 0 || starter_read(own, &pieces[i].starter, err) < 0)
            result = parts_blame(own->assignment, err);
    }
    if (result == 0 && package_is_public(package->kind))
        result = keep_secrets(pieces, count, &from_trial, err);
    strlist_add_all(&package->notes, &pieces->package.notes);
    if (result == 0)
        result = add_grader(package, err);
    for (size_t i = 1; result == 0 && i < count; i++)
        add_part(package, &pieces[i]);
    if (result == 0)
        add_for_kind(package, &pieces->starter);
    strlist_add_all(&package->notes, &from_trial);
    strlist_release(&from_trial);
    for (size_t i = 0; i < count; i++) {
        package_release(&pieces[i].package);
        starter_release(&pieces[i].starter);
    }
    free(pieces);
    return result;
}
