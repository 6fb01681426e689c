#include "package/starter.h"

#include <elf.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>

#include "assignment/cases/case_writing.h"
#include "base/file.h"
#include "base/formats/encoding.h"
#include "compile/flags.h"
#include "model/unit_case.h"

#define STATEMENT "README.md"
/* Only this folder is read: a C file or a README beside assignment.ini may give the answer away. */
#define STARTER_FOLDER "starter"

enum { MOST_STARTER_MB = 64, DEEPEST_FOLDER = 8, MOST_UNNAMED_SAMPLES = 10 };

static int read_file(struct starter *starter, const char *path, const char *name, struct error *err)
{
    size_t room = ((size_t)MOST_STARTER_MB << 20) - files_size(&starter->files);
    struct buf raw = {0};
    int result = file_read(path, room, &raw, err);

    if (result < 0 && errno == EFBIG)
        (void)fail_input(err, "'%s' holds more than %d MB", starter->folder, MOST_STARTER_MB);
    else if (bytes_start_with(buf_bytes(&raw), ELFMAG)) /* it may be the solution's */
        strlist_take(&starter->notes, xasprintf("'%s' is compiled code, so it is left out.", path));
    else if (strcmp(name, STATEMENT) == 0)
        encoding_normalise(buf_bytes(&raw),
                           &files_put(&starter->files, name, bytes_of(""))->contents);
    else
        files_put(&starter->files, name, buf_bytes(&raw));
    buf_release(&raw);
    return result;
}

/* Dot files and an editor's backups were not put there for students. */
static int read_folder(struct starter *starter, const char *below, int depth, struct error *err)
{
    char *folder = path_join(starter->folder, below);
    struct strlist names = {0};
    int result = depth > DEEPEST_FOLDER
                     ? fail_input(err, "'%s' is more than %d folders deep", folder, DEEPEST_FOLDER)
                     : dir_list(folder, &names, err);

    for (size_t i = 0; result == 0 && i < names.count; i++) {
        char *name = path_join(below, names.items[i]), *path = path_join(folder, names.items[i]);

        if (names.items[i][0] != '.' && !bytes_end_with(bytes_of(name), "~"))
            result = dir_exists(path) ? read_folder(starter, name, depth + 1, err)
                                      : read_file(starter, path, name, err);
        free(path);
        free(name);
    }
    strlist_release(&names);
    free(folder);
    return result;
}

/* The exercise has one statement and one skeleton, whatever the assignment calls the source. */
static const struct embedded_file *built_in_text(const struct package *package, bool statement)
{
    for (const struct embedded_file *file = package->starter; file && file->path; file++)
        if ((strcmp(file->path, STATEMENT) == 0) == statement)
            return file;
    return NULL;
}

static struct buf *add_bare_file(struct starter *starter, const char *name)
{
    strlist_take(&starter->notes, xasprintf("%s is a bare one, since there is no '%s/%s'.", name,
                                            starter->folder, name));
    return &files_put(&starter->files, name, bytes_of(""))->contents;
}

static void write_bare_statement(const struct assignment *assignment, struct buf *text)
{
    struct buf sources = {0};
    char *flags = strlist_join(&assignment->flags, " ");
    const struct assignment *part;

    for (size_t i = 0; (part = assignment_part(assignment, i)); i++)
        for (size_t k = 0; k < part->sources.count; k++)
            buf_printf(&sources, "%s%s%s%s", sources.len ? "`, `" : "",
                       part->part ? part->part : "", part->part ? "/" : "", part->sources.items[k]);
    buf_printf(text,
               "# %s\n\n    make setup    # once: installs the compiler and Valgrind\n"
               "    make test     # checks your work\n"
               "    make steps    # plays a failing case step by step\n\nWrite your code in `%s`. ",
               assignment->title, sources.data);
    if (assignment->part_count)
        buf_printf(text, "`make test PART=%s` checks one part alone.", assignment->parts->part);
    else if (flags_set_standard(&assignment->flags))
        buf_printf(text, "It is compiled with `%s`, which sets the C standard.", flags);
    else
        buf_add_string(text, "It is compiled as C17, with gcc's extensions; C23's `bool`, `true`, "
                             "`false` and `nullptr` work too.");
    buf_printf(text,
               "\n\n%s`" PACKAGE_SAMPLES "/` shows what it must do. "
               "[TESTING.md](TESTING.md) says more.\n",
               assignment->part_count ? "Each part's " : "");
    free(flags);
    buf_release(&sources);
}

static void supply_statement(const struct package *package, struct starter *starter)
{
    const struct assignment *assignment = package->assignment;
    const struct file *own = files_find(&starter->files, STATEMENT);
    const struct embedded_file *built_in = built_in_text(package, true);

    if (own) {
        if (!assignment->part && !bytes_find(buf_bytes(&own->contents), "make test"))
            strlist_add(&starter->notes,
                        STATEMENT " does not mention `make setup` and `make test`. "
                                  "Open it with those, and name the C standard.");
    } else if (built_in) {
        files_put(&starter->files, STATEMENT, built_in->contents);
        if (assignment->dir || !assignment->accepts_either)
            strlist_add(&starter->notes, STATEMENT " describes the default marks, readings and C "
                                                   "standard. Edit it if yours differ.");
    } else if (!assignment->part) {
        write_bare_statement(assignment, add_bare_file(starter, STATEMENT));
    }
}

static bool has_match(const struct files *files, const char *pattern)
{
    for (size_t i = 0; i < files->count; i++)
        if (fnmatch(pattern, files->items[i].path, FNM_PATHNAME) == 0)
            return true;
    return false;
}

/* Of the bare files, the first C file gets the main, unless a given one may have it. */
static void supply_sources(const struct package *package, struct starter *starter)
{
    const struct assignment *assignment = package->assignment;
    const struct embedded_file *built_in = built_in_text(package, false);
    bool needs_main = package_has_program(assignment) && !assignment->driver.count &&
                      !has_match(&starter->files, "*.c");

    for (size_t i = 0; i < assignment->sources.count; i++) {
        const char *source = assignment->sources.items[i];
        const char *name = strpbrk(source, "*?[") ? "main.c" : source;
        bool gets_main = needs_main && !bytes_end_with(bytes_of(name), ".h");

        if (has_match(&starter->files, source) || fnmatch(source, name, 0) != 0)
            continue;
        if (gets_main && built_in)
            files_put(&starter->files, name, built_in->contents);
        else if (gets_main)
            buf_add_string(add_bare_file(starter, name),
                           "#include <stdio.h>\n\nint main(void)\n{\n"
                           "    /* Your code goes here. */\n    return 0;\n}\n");
        else
            buf_add_string(add_bare_file(starter, name), "/* Your code goes here. */\n");
        needs_main = needs_main && !gets_main;
    }
}

/* A sample must be right for every student, so the accepted readings must agree on it. */
static bool readings_agree(const struct assignment *assignment, const struct test_case *test)
{
    return !assignment->accepts_either ||
           bytes_equal(buf_bytes(&test->expected.text), buf_bytes(&test->other_answer));
}

static void gather_samples(const struct assignment *assignment, bool named, size_t most,
                           struct files *samples)
{
    for (size_t i = 0, count = 0; i < assignment->suite.count && count < most; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (test->named == named && !is_unit_case(test) && readings_agree(assignment, test) &&
            assignment_case_is_public(assignment, test)) {
            case_files_add(test, samples);
            count++;
        }
    }
}

void package_add_samples(struct package *package)
{
    const struct assignment *assignment = package->assignment;
    struct files samples = {0};

    gather_samples(assignment, true, SIZE_MAX, &samples);
    if (!samples.count)
        gather_samples(assignment, false, MOST_UNNAMED_SAMPLES, &samples);
    if (!samples.count && !assignment->part_count && !package_public_tests(assignment)->count)
        strlist_add(&package->notes, "No case can be a sample, so `make test` will have nothing to "
                                     "run on macOS.");
    package_add_all(package, PACKAGE_SAMPLES, &samples);
    files_release(&samples);
}

/* Beside the part's own, it would leave students with two files to choose from. */
static int refuse_skeletons(const struct assignment *sheet, const struct starter *starter,
                            struct error *err)
{
    for (size_t i = 0; i < starter->files.count; i++)
        if (assignment_asks_for(sheet, path_base(starter->files.items[i].path)))
            return fail_input(
                err, "'%s/%s' is a part's skeleton; move it to that part's own " STARTER_FOLDER "/",
                starter->folder, starter->files.items[i].path);
    return 0;
}

int starter_read(const struct package *package, struct starter *starter, struct error *err)
{
    const char *dir = package->assignment->dir;

    starter->folder = path_join(dir ? dir : "", STARTER_FOLDER);
    if (package->kind != PACKAGE_STUDENT)
        return 0;
    if (dir && dir_exists(starter->folder) && read_folder(starter, "", 0, err) < 0)
        return -1;
    supply_statement(package, starter);
    if (package->assignment->part_count)
        return refuse_skeletons(package->assignment, starter, err);
    supply_sources(package, starter);
    return 0;
}

void starter_release(struct starter *starter)
{
    free(starter->folder);
    files_release(&starter->files);
    strlist_release(&starter->notes);
}

void package_add_starter(struct package *package, const struct starter *starter)
{
    strlist_add_all(&package->notes, &starter->notes);
    package_add_samples(package);
    for (size_t i = 0; i < starter->files.count; i++) {
        const struct file *file = &starter->files.items[i];
        const struct file *ours = files_find(&package->files, file->path);

        if (!ours)
            package_add(package, "", file->path, buf_bytes(&file->contents));
        else if (!bytes_equal(buf_bytes(&ours->contents), buf_bytes(&file->contents)))
            strlist_take(&package->notes,
                         xasprintf("'" STARTER_FOLDER "/%s' is left out, since the package has a "
                                   "file of that name.",
                                   file->path));
    }
}
