#include "package/package.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "package/starter.h"

extern const struct embedded_file template_files[], host_files[];

void package_add(struct package *package, const char *folder, const char *name,
                 struct bytes contents)
{
    struct exported_file *file = APPEND(package->files.items, package->files.count);

    file->path = path_join(folder, name);
    buf_add(&file->contents, contents);
}

void package_release(struct package *package)
{
    exported_files_release(&package->files);
    strlist_release(&package->editable);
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

static void add_variable(struct buf *out, const char *name, const char *value)
{
    buf_printf(out, "%s=", name);
    text_add_shell_word(out, value);
    buf_add_char(out, '\n');
}

/* So that the scripts, the Makefile and the workflows are the same for every assignment. */
static void add_settings(struct package *package, const struct assignment *assignment)
{
    char *flags = strlist_join(&assignment->flags, " ");
    struct buf text = {0};

    buf_add_string(&text, "# shellcheck shell=sh disable=SC2034\n"
                          "# What the scripts in this folder know of the assignment.\n");
    add_variable(&text, "source_name", assignment->sources.items[0]);
    add_variable(&text, "compiler", assignment->compiler);
    add_variable(&text, "flags", flags);
    buf_printf(&text, "tolerance=%.15g\n", assignment->tolerance);
    package_add(package, PACKAGE_GRADER, PACKAGE_SETTINGS, buf_bytes(&text));
    buf_release(&text);
    free(flags);
}

static int add_grader(const struct package_request *request, struct package *package,
                      struct error *err)
{
    struct bytes lacking = embedded_find(request->student_build, "lacking");
    enum export_form form = package_is_public(request->kind) ? EXPORT_PUBLIC : EXPORT_WHOLE;
    struct exported_files exported = {0};

    if (lacking.data)
        return fail_grader(err,
                           "a package needs the students' static build, and this cgrade has none: "
                           "%s. Run a plain `make clean all` on Debian or Ubuntu (a container will "
                           "do), and use that cgrade",
                           lacking.data);
    add_table(package, PACKAGE_GRADER, request->student_build);
    add_settings(package, request->assignment);

    int result = assignment_export(request->assignment, form, &exported, err);
    for (size_t i = 0; i < exported.count; i++)
        package_add(package, PACKAGE_GRADER "/assignment", exported.items[i].path,
                    buf_bytes(&exported.items[i].contents));
    exported_files_release(&exported);
    return result;
}

static void add_host_scripts(struct package *package)
{
    static const char installer[] = PACKAGE_GRADER "/install-tools.sh", finder[] = "find-source.sh";

    package_add(package, "", installer, embedded_find(template_files, installer));
    package_add(package, PACKAGE_GRADER, finder, embedded_find(host_files, finder));
}

int package_gather(const struct package_request *request, struct package *package,
                   struct error *err)
{
    *package = (struct package){0};
    if (add_grader(request, package, err) < 0)
        return -1;
#ifndef __x86_64__
    strlist_add(&package->notes, "Its cgrade runs only on this machine's kind of processor, and "
                                 "most hosts are x86-64. Make the package on one of those.");
#endif
    switch (request->kind) {
    case PACKAGE_STUDENT:
        add_table(package, "", template_files);
        return package_add_starter(request, package, err);
    case PACKAGE_GRADESCOPE:
        add_host_scripts(package);
        package_add(package, "", "setup.sh", embedded_find(host_files, "setup.sh"));
        package_add(package, "", "run_autograder", embedded_find(host_files, "run_autograder.sh"));
        break;
    case PACKAGE_CLASSROOM50:
        add_host_scripts(package);
        package_add(package, "", "autograder.py", embedded_find(host_files, "autograder.py"));
        break;
    }
    return 0;
}
