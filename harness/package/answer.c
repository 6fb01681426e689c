#include "package/answer.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/file.h"
#include "examine/examiner.h"
#include "intake/choose/source_file.h"
#include "package/secrets.h"

struct search {
    const struct assignment *assignment;
    const char *folder;
    const struct files *given;
    struct examiner *examiner;
    struct files skeleton; /* what a student hands in who has written nothing */
    struct error *err;
};

/* As it would be read if it were handed in. */
static void put_source(const struct search *search, struct files *files, const char *name,
                       const struct file *file)
{
    size_t limit = (size_t)search->assignment->limits.source_kb << 10;
    struct source_file source = source_file_decode(
        name, bytes_slice(buf_bytes(&file->contents), 0, source_file_read_size(limit)), limit);

    files_put(files, name, buf_bytes(&source.text));
    source_file_release(&source);
}

/* Those of the files that lie right in `folder`, which is "" or ends with '/', and are asked for.
 */
static size_t put_sources(const struct search *search, const struct files *from, const char *folder,
                          struct files *files)
{
    const struct strlist *sources = &search->assignment->sources;
    size_t count = 0;

    for (const struct file *file = from->items; file < from->items + from->count; file++) {
        for (size_t i = 0; bytes_start_with(bytes_of(file->path), folder) && i < sources->count;
             i++) {
            if (fnmatch(sources->items[i], file->path + strlen(folder), FNM_PATHNAME) == 0) {
                put_source(search, files, file->path + strlen(folder), file);
                count++;
            }
        }
    }
    return count;
}

/* 1 if so, 0 if not, and -1 if there is no telling. It releases `files`. */
static int earns_full_marks(const struct search *search, struct files *files)
{
    struct record record;

    examine_and_score(search->examiner, &(struct submission){.id = "starter", .files = *files},
                      &record);

    int result = record.status == STATUS_GRADER_ERROR
                     ? fail_grader(search->err, "cannot try the starter: %s", record.error)
                     : record_exit_status(&record) != EXIT_MARKS_LOST;
    record_release(&record);
    files_release(files);
    return result;
}

static int refuse_if(int earns_full_marks, const char *path, struct error *err)
{
    if (earns_full_marks <= 0)
        return earns_full_marks;
    return fail_input(err, "students would get '%s', which is the solution: it earns full marks",
                      path);
}

static bool is_in_starter_as(const struct search *search, const struct file *file, const char *name)
{
    char *path = path_join(search->folder, name);
    bool same = strcmp(path, file->path) == 0;

    free(path);
    return same;
}

static bool may_define_a_function(const struct file *file)
{
    return memchr(buf_string(&file->contents), '{', file->contents.len) &&
           memchr(buf_string(&file->contents), '(', file->contents.len);
}

/* The program, with each given file in turn in place of its file `name`. */
static int try_in_place_of(const struct search *search, const struct files *program,
                           const char *name)
{
    const struct files *given = search->given;
    int result = 0;

    for (const struct file *file = given->items; result == 0 && file < given->items + given->count;
         file++) {
        struct files files = {0};

        if (!may_define_a_function(file) ||
            (program == &search->skeleton && is_in_starter_as(search, file, name)))
            continue;
        for (const struct file *own = program->items; own < program->items + program->count; own++)
            if (!is_in_starter_as(search, file, own->path))
                files_put(&files, own->path, buf_bytes(&own->contents));
        put_source(search, &files, name, file);
        result = refuse_if(earns_full_marks(search, &files), file->path, search->err);
    }
    return result;
}

/* Whether the solution still passes with the skeleton's version of one of its files. */
static int needs_no_work(const struct search *search, const struct file *part)
{
    const struct file *start = files_find(&search->skeleton, part->path);
    struct files files = {0};

    files_put_all(&files, &search->assignment->solution_files);
    files_put(&files, part->path, start ? buf_bytes(&start->contents) : bytes_of(""));
    return earns_full_marks(search, &files);
}

/* No run finds a solution that stands in a comment, or in the statement. */
static int try_part_of_solution(const struct search *search, const struct file *part,
                                struct strlist *notes)
{
    const struct files *solution = &search->assignment->solution_files;
    const struct file *copy = secrets_find_text(search->given, buf_bytes(&part->contents));
    int is_ready = solution->count > 1 ? needs_no_work(search, part) : 0;

    if (is_ready > 0 && copy)
        strlist_take(notes,
                     xasprintf("Students get %s just as it is in the solution.", part->path));
    if (is_ready != 0)
        return is_ready < 0 ? -1 : 0;
    if (copy)
        return fail_input(search->err, "students would get '%s', which is the solution or holds it",
                          copy->path);
    return try_in_place_of(search, solution, part->path);
}

/* A solution of several files, kept in a folder or an archive of its own. */
static int try_folders(const struct search *search)
{
    const struct files *given = search->given;
    struct strlist tried = {0};
    int result = 0;

    strlist_take(&tried, path_join(search->folder, ""));
    for (const struct file *file = given->items; result == 0 && file < given->items + given->count;
         file++) {
        char *folder = xstrndup(file->path, (size_t)(path_base(file->path) - file->path));
        struct files files = {0};

        files_put_all(&files, &search->skeleton);
        if (!strlist_has(&tried, folder) && put_sources(search, given, folder, &files) > 1)
            result = refuse_if(earns_full_marks(search, &files), folder, search->err);
        files_release(&files);
        if (!strlist_has(&tried, folder))
            strlist_add(&tried, folder);
        free(folder);
    }
    strlist_release(&tried);
    return result;
}

static int try_skeleton(const struct search *search)
{
    struct files files = {0};

    files_put_all(&files, &search->skeleton);

    int result = files.count ? earns_full_marks(search, &files) : 0;
    if (result > 0)
        return fail_input(
            search->err,
            "the starter earns full marks as it stands: either what '%s' holds is the "
            "solution, or no case needs the students' work. If it is meant to pass, as when only "
            "its style is to be mended, add --starter-passes",
            search->folder);
    return result;
}

int answer_check(const struct assignment *assignment, const char *folder,
                 const struct files *starter, const struct files *given, struct strlist *notes,
                 struct error *err)
{
    /* The programs are the instructor's own. */
    static const struct judge_options options = {
        .allow_unconfined = true, .allow_no_valgrind = true, .status_only = true};
    struct search search = {assignment, folder, given, examiner_open(assignment, &options, err),
                            .err = err};
    bool has_solution = assignment->solution_files.count > 0;
    const struct files *program = has_solution ? &assignment->solution_files : &search.skeleton;

    put_sources(&search, starter, "", &search.skeleton);

    int result = search.examiner ? try_skeleton(&search) : -1;
    for (size_t i = 0; result == 0 && i < program->count; i++) {
        const struct file *part = &program->items[i];

        /* A header is often the same in the solution as in the starter. */
        if (!bytes_end_with(bytes_of(part->path), ".h"))
            result = has_solution ? try_part_of_solution(&search, part, notes)
                                  : try_in_place_of(&search, program, part->path);
    }
    if (result == 0)
        result = try_folders(&search);
    files_release(&search.skeleton);
    examiner_close(search.examiner);
    return result;
}
