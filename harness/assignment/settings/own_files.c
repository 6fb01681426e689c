#include "assignment/settings/own_files.h"

#include <ar.h>
#include <elf.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assignment/settings/value.h"
#include "base/file.h"
#include "base/formats/encoding.h"

enum { DEEPEST = 16, MOST_OWN_FILES = 1000, MB = 1024 * 1024 };

static bool exists(const struct assignment *assignment, const char *name)
{
    char *path = assignment_path(assignment, name);
    bool found = access(path, F_OK) == 0;

    free(path);
    return found;
}

/* Adds the names that `name` stands for. */
static int expand(const struct assignment *assignment, const char *name, struct strlist *names,
                  struct error *err)
{
    if (!strpbrk(name, PATTERN_MARKS) || exists(assignment, name)) {
        strlist_add(names, name);
        return 0;
    }

    char *path = assignment_path(assignment, name);
    size_t folder_len = strlen(path) - strlen(name);
    struct buf pattern = {0};
    glob_t found = {0};

    for (size_t at = 0; path[at]; at++)
        buf_printf(&pattern, "%s%c", at < folder_len && strchr("*?[\\", path[at]) ? "\\" : "",
                   path[at]);
    int result = glob(buf_string(&pattern), 0, NULL, &found) == 0
                     ? 0
                     : fail_input(err, "no file matches '%s'", path);
    for (size_t i = 0; result == 0 && i < found.gl_pathc; i++)
        strlist_add(names, found.gl_pathv[i] + folder_len);
    globfree(&found);
    buf_release(&pattern);
    free(path);
    return result;
}

static int add_file(const char *path, const char *name, struct files *files, struct error *err)
{
    struct stat info;

    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode))
        return fail_input(err, "'%s' is not a regular file", path);
    if (files->count == MOST_OWN_FILES || files_size(files) > MOST_SUITE_BYTES)
        return fail_input(err, "'%s' is past the limit of %d files or %d MB", path, MOST_OWN_FILES,
                          MOST_SUITE_BYTES / MB);
    return file_read(path, MOST_CASE_BYTES, &files_put(files, name, bytes_of(""))->contents, err);
}

/* What a desktop or git leaves in a folder. */
static bool is_clutter(const char *name)
{
    static const char *const names[] = {".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep",
                                        ".keep",     ".git",      "__pycache__", "__MACOSX"};

    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return bytes_start_with(bytes_of(name), "._");
}

static int add_tree(const char *path, const char *name, int depth, struct files *files,
                    struct error *err)
{
    struct strlist entries = {0};

    if (!dir_exists(path))
        return add_file(path, name, files, err);
    if (depth > DEEPEST)
        return fail_input(err, "'%s' is more than %d folders deep; is there a loop of links?", path,
                          DEEPEST);

    int result = dir_list(path, &entries, err);
    for (size_t i = 0; result == 0 && i < entries.count; i++) {
        char *inner = path_join(path, entries.items[i]);
        char *inner_name = path_join(name, entries.items[i]);

        if (!is_clutter(entries.items[i]))
            result = add_tree(inner, inner_name, depth + 1, files, err);
        free(inner);
        free(inner_name);
    }
    strlist_release(&entries);
    return result;
}

int own_files_add_folder(const char *dir, struct files *files, struct error *err)
{
    return add_tree(dir, "", 0, files, err);
}

int own_files_add_data(const struct assignment *assignment, const char *name, struct files *files,
                       struct error *err)
{
    struct strlist names = {0};
    int result = expand(assignment, path_without_dot(name), &names, err);

    for (size_t i = 0; result == 0 && i < names.count; i++) {
        char *path = assignment_path(assignment, names.items[i]);

        if (value_is_inner_path(names.items[i]))
            result = add_tree(path, names.items[i], 0, files, err);
        else
            result = fail_input(err,
                                "'%s' is not below the assignment's folder, so it could not go "
                                "into a package; copy it there, or link to it",
                                names.items[i]);
        free(path);
    }
    strlist_release(&names);
    return result;
}

int own_files_add_named_by(const struct assignment *assignment, const struct strlist *command,
                           struct files *files, struct error *err)
{
    int result = 0;

    for (size_t i = 0; result == 0 && i < command->count; i++) {
        const char *word = command->items[i];
        char *path = assignment_path(assignment, word);

        if (*word != '/' && exists(assignment, word) && !dir_exists(path))
            result = own_files_add_data(assignment, word, files, err);
        free(path);
    }
    return result;
}

static int add_code_file(const char *path, const char *name, struct files *files, struct error *err)
{
    struct files raw = {0};
    int result = add_file(path, name, &raw, err);

    if (result == 0 && files_find(files, name))
        result = fail_input(err, "two files are named '%s'", name);
    if (result == 0) {
        struct bytes saved = buf_bytes(&raw.items[0].contents);

        if (bytes_start_with(saved, ELFMAG) || bytes_start_with(saved, ARMAG))
            files_put(files, name, saved);
        else
            encoding_for_program(saved, &files_put(files, name, bytes_of(""))->contents);
    }
    files_release(&raw);
    return result;
}

static bool is_c_name(const char *name)
{
    return *name != '.' && (path_is_c(name) || bytes_end_with(bytes_of(name), ".h"));
}

/* A folder stands for its .c and .h files. */
static int add_code(const char *path, struct files *files, struct error *err)
{
    struct strlist entries = {0};
    size_t before = files->count;

    if (!dir_exists(path))
        return add_code_file(path, path_base(path), files, err);

    int result = dir_list(path, &entries, err);
    for (size_t i = 0; result == 0 && i < entries.count; i++) {
        char *inner = path_join(path, entries.items[i]);

        if (is_c_name(entries.items[i]))
            result = add_code_file(inner, entries.items[i], files, err);
        free(inner);
    }
    strlist_release(&entries);
    if (result == 0 && files->count == before)
        return fail_input(err, "'%s' holds no .c or .h file", path);
    return result;
}

/* Adds to `paths` each file or folder that it reads. */
static int add_all_code(const struct assignment *assignment, const char *name, struct files *files,
                        struct strlist *paths, struct error *err)
{
    struct strlist names = {0};
    int result = expand(assignment, name, &names, err);

    for (size_t i = 0; result == 0 && i < names.count; i++) {
        strlist_take(paths, assignment_path(assignment, names.items[i]));
        result = add_code(paths->items[paths->count - 1], files, err);
    }
    strlist_release(&names);
    return result;
}

int own_files_add_code(const struct assignment *assignment, const char *name, struct files *files,
                       struct error *err)
{
    struct strlist paths = {0};
    int result = add_all_code(assignment, name, files, &paths, err);

    for (size_t i = 0; result == 0 && i < files->count; i++)
        if (!value_is_plain_name(files->items[i].path, ""))
            result = fail_input(err, "rename '%s' with only letters, digits, '.', '-' and '_'",
                                files->items[i].path);
    strlist_release(&paths);
    return result;
}

/* The first name of `sources`, patterns aside, that ends so and that the solution lacks. */
static const char *lacking_source(const struct assignment *assignment, const char *ending)
{
    for (size_t i = 0; i < assignment->sources.count; i++) {
        const char *name = assignment->sources.items[i];

        if (!strpbrk(name, PATTERN_MARKS) && bytes_end_with(bytes_of(name), ending) &&
            !files_find(&assignment->solution_files, name))
            return name;
    }
    return NULL;
}

/* One .c file and one header may have any name, such as solution.c, and take those that are left.
 */
static int name_as_sources(struct assignment *assignment, const struct files *found,
                           struct error *err)
{
    static const char *const endings[] = {".c", ".h"};
    const struct file *others[COUNT_OF(endings)] = {0};

    for (size_t i = 0; i < found->count; i++) {
        const struct file *file = &found->items[i];
        const struct file **other = &others[bytes_end_with(bytes_of(file->path), ".h")];

        if (found->count > 1 && assignment_own_file(assignment, file->path))
            continue;
        if (assignment_asks_for(assignment, file->path))
            files_put(&assignment->solution_files, file->path, buf_bytes(&file->contents));
        else if (*other)
            return fail_input(err, "neither '%s' nor '%s' is among the `sources`", (*other)->path,
                              file->path);
        else
            *other = file;
    }
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *name = lacking_source(assignment, endings[i]);

        if (others[i] && !lacking_source(assignment, ""))
            return fail_input(err, "'%s' is not among the `sources`", others[i]->path);
        if (others[i] && name)
            files_put(&assignment->solution_files, name, buf_bytes(&others[i]->contents));
    }

    const char *name = lacking_source(assignment, "");
    return name ? fail_input(err, "it has no '%s', which students hand in", name) : 0;
}

bool own_files_solution_includes(const struct suite_plan *plan, const char *path)
{
    for (size_t i = 0; is_c_name(path_base(path)) && i < plan->solution_paths.count; i++)
        if (path_is_within(path, plan->solution_paths.items[i]))
            return true;
    return false;
}

/* A command's `check` stands for the check.c that it was built from, too. */
static bool is_run_by(const struct strlist *command, const char *name)
{
    for (size_t i = 0; i < command->count; i++) {
        const char *word = path_base(command->items[i]);

        if (bytes_start_with(bytes_of(name), word) &&
            (!name[strlen(word)] || strcmp(name + strlen(word), ".c") == 0))
            return true;
    }
    return false;
}

bool own_files_include(const struct assignment *assignment, const struct suite_plan *plan,
                       const char *path)
{
    const char *name = path_base(path);
    struct strlist commands = {0};
    struct error ignored;

    if (assignment->generator)
        (void)value_words(assignment->generator, &commands, &ignored);
    strlist_add_all(&commands, &assignment->checker);
    strlist_add_all(&commands, &assignment->suggester);
    for (size_t i = 0; i < assignment->checker_files.count; i++)
        strlist_add(&commands, assignment->checker_files.items[i].path);

    bool found = strcmp(name, SETTINGS_FILE) == 0 || assignment_own_file(assignment, name) ||
                 is_run_by(&commands, name) || own_files_solution_includes(plan, path);
    strlist_release(&commands);
    return found;
}

int own_files_read_solution(struct assignment *assignment, struct suite_plan *plan,
                            struct error *err)
{
    struct strlist names = {0}, paths = {0};
    struct files found = {0};
    int result = 0;

    if (exists(assignment, plan->solution))
        strlist_add(&names, plan->solution);
    else
        result = value_words(plan->solution, &names, err);

    for (size_t i = 0; result == 0 && i < names.count; i++) {
        strlist_take(&paths, assignment_path(assignment, names.items[i]));
        result = add_all_code(assignment, names.items[i], &found, &plan->solution_paths, err);
    }
    if (result == 0)
        result = name_as_sources(assignment, &found, err);
    if (result == 0 &&
        files_size(&assignment->solution_files) > (size_t)assignment->limits.source_kb * 1024)
        result =
            fail_input(err, "it is larger than source_kb, %u KB", assignment->limits.source_kb);
    assignment->solution = strlist_join(&paths, " ");
    strlist_release(&paths);
    strlist_release(&names);
    files_release(&found);
    return result;
}
