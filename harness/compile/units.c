/* Which files are compiled, and the compiling of each. */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "compile/builder.h"
#include "compile/control.h"
#include "sandbox/tool.h"
#include "source/missing_results.h"

/* Check's own macro leaves no trace of an exit test whose status is 0. compile/check/ must know,
 * since any other test fails if it ends the program. */
static const char check_header[] =
    "#pragma GCC system_header\n"
    "#include_next <check.h>\n"
    "#undef tcase_add_exit_test\n"
    "#undef tcase_add_loop_exit_test\n"
    "#define tcase_add_exit_test(tc, test, status) tcase_add_loop_exit_test(tc, test, status, 0, "
    "1)\n"
    "#define tcase_add_loop_exit_test(tc, test, status, start, end) \\\n"
    "    _tcase_add_test(tc, test, 0, (status) | 0x100, start, end)\n";

static bool is_compiled_already(const struct file *file)
{
    return bytes_end_with(bytes_of(file->path), ".o") || bytes_end_with(bytes_of(file->path), ".a");
}

static bool is_unit(const struct file *file, enum owner owner, const struct files *files)
{
    struct bytes name = bytes_of(file->path);

    if (bytes_end_with(name, ".c"))
        return true;
    if (owner == OWNER_PROVIDED)
        return is_compiled_already(file);
    /* A lone file is C, whatever its name. */
    for (size_t i = 0; i < files->count; i++)
        if (&files->items[i] != file && !bytes_end_with(bytes_of(files->items[i].path), ".h"))
            return false;
    return !bytes_end_with(name, ".h");
}

/* The tools need only read the folders on its path, so those can stay ours. */
static int put_file(const struct build *build, const char *name, struct bytes contents,
                    struct error *err)
{
    int result = 0;

    for (const char *end = name; result == 0 && (end = strchr(end, '/')); end++) {
        char *folder = xasprintf("%s/%.*s", build->workspace.build_dir, (int)(end - name), name);

        if (mkdir(folder, 0755) < 0 ? errno != EEXIST : chmod(folder, 0755) < 0)
            result = fail_grader_errno(err, "cannot create the temporary folder '%s'", folder);
        free(folder);
    }
    return result < 0 ? -1 : workspace_put(&build->workspace, name, contents, err);
}

static int add_files(struct build *build, const struct files *files, enum owner owner,
                     struct error *err)
{
    for (size_t i = 0; i < files->count; i++) {
        const struct file *file = &files->items[i];
        const struct file *winner = build_instructor_file(build, file->path);

        if (winner && winner != file)
            continue;
        if (put_file(build, file->path, buf_bytes(&file->contents), err) < 0)
            return -1;
        if (is_unit(file, owner, files))
            *APPEND(build->units, build->unit_count) = (struct unit){file, owner, {0}};
    }
    return 0;
}

static int add_instructor_files(struct build *build, struct error *err)
{
    const struct assignment *assignment = build->assignment;

    if (add_files(build, &assignment->provided, OWNER_PROVIDED, err) < 0 ||
        add_files(build, &assignment->driver, OWNER_DRIVER, err) < 0 ||
        add_files(build, &assignment->tests, OWNER_TESTS, err) < 0)
        return -1;
    if (assignment->tests.count &&
        put_file(build, CHECK_HEADER_FOLDER "/check.h", bytes_of(check_header), err) < 0)
        return -1;
    return assignment->driver.count || assignment->tests.count
               ? put_file(build, SET_MAIN_ASIDE_HEADER, bytes_of(set_main_aside_header), err)
               : 0;
}

static int add_watched_files(struct build *build, struct error *err)
{
    const struct assignment *assignment = build->assignment;
    struct files instructors = {0}, watched = {0};
    int result = 0;

    if (assignment) {
        files_put_all(&instructors, &assignment->provided);
        files_put_all(&instructors, &assignment->driver);
        files_put_all(&instructors, &assignment->tests);
    }
    build->watches_results = missing_results_watch(build->files, &instructors, &watched);
    if (build->watches_results)
        files_put(&watched, WATCHED_HEADER, bytes_of(missing_results_header));
    for (size_t i = 0; result == 0 && i < watched.count; i++) {
        char *path = path_join(WATCHED_FOLDER, watched.items[i].path);

        result = put_file(build, path, buf_bytes(&watched.items[i].contents), err);
        free(path);
    }
    files_release(&instructors);
    files_release(&watched);
    return result;
}

static void add_source(const struct build *build, const char *source, bool watched,
                       struct strlist *argv)
{
    const char *folder = watched ? WATCHED_FOLDER "/" : strchr("-@", source[0]) ? "./" : "";

    if (watched)
        strlist_add_words(argv, "-include " WATCHED_FOLDER "/" WATCHED_HEADER
                                " -ffile-prefix-map=" WATCHED_FOLDER "/=");
    /* For #include <course.h>. */
    if (build->assignment && build->assignment->provided.count)
        strlist_add(argv, watched ? "-I" WATCHED_FOLDER : "-I.");
    if (build->assignment && build->assignment->tests.count)
        strlist_add_words(argv, "-isystem " CHECK_HEADER_FOLDER);
    strlist_add_words(argv, "-x c");
    strlist_take(argv, xasprintf("%s%s", folder, source));
}

int unit_list_includes(const struct build *build, const struct unit *unit, struct strlist *names,
                       struct error *err)
{
    struct strlist argv = {0};
    struct tool_result rule = {0};

    flags_to_compile(build, (struct compilation){.dialect = dialects, .quiet = true}, &argv);
    strlist_add_words(&argv, "-MM -MG -MT cgrade-rule");
    add_source(build, unit->file->path, false, &argv);

    int result = tool_run(&build->workspace, &argv, build->limits.compile_seconds, &rule, err);
    const char *start = bytes_find(buf_bytes(&rule.messages), "cgrade-rule:");
    struct bytes rest = bytes_of(start ? strchr(start, ':') + 1 : ""), word;
    while (bytes_next_word(&rest, &word)) {
        char *path = xstrndup(word.data, word.len);

        if (!strchr("/\\", path[0]) && strcmp(path_base(path), unit->file->path) != 0)
            strlist_add(names, path_base(path));
        free(path);
    }
    buf_release(&rule.messages);
    strlist_release(&argv);
    return result;
}

static bool names_another_unit(const struct build *build, const struct unit *unit)
{
    for (const struct unit *other = build->units; other < build->units + build->unit_count; other++)
        if (other != unit && bytes_find(buf_bytes(&unit->file->contents), other->file->path))
            return true;
    return false;
}

int units_prepare(struct build *build, struct error *err)
{
    if (add_files(build, build->files, OWNER_STUDENT, err) < 0 ||
        (build->assignment && add_instructor_files(build, err) < 0) ||
        add_watched_files(build, err) < 0)
        return -1;
    for (struct unit *unit = build->units; unit < build->units + build->unit_count; unit++)
        if (!is_compiled_already(unit->file) && names_another_unit(build, unit) &&
            unit_list_includes(build, unit, &unit->includes, err) < 0)
            return -1;
    return 0;
}

void units_release(struct build *build)
{
    for (size_t i = 0; i < build->unit_count; i++)
        strlist_release(&build->units[i].includes);
    free(build->units);
    build->units = NULL;
    build->unit_count = 0;
}

static bool is_in_part(const struct unit *unit, enum owner entry)
{
    return unit->owner == OWNER_STUDENT || unit->owner == OWNER_PROVIDED || unit->owner == entry;
}

/* The unit of the part that #includes this one, or NULL. */
static const struct unit *includer_of(const struct build *build, enum owner entry,
                                      const struct unit *unit)
{
    for (const struct unit *other = build->units; other < build->units + build->unit_count; other++)
        if (is_in_part(other, entry) && strlist_has(&other->includes, unit->file->path) &&
            !(other > unit && strlist_has(&unit->includes, other->file->path)))
            return other;
    return NULL;
}

bool part_links(const struct build *build, enum owner entry, size_t index)
{
    return is_in_part(&build->units[index], entry) &&
           !includer_of(build, entry, &build->units[index]);
}

static int compile_as(struct builder *builder, const struct unit *unit, const char *object,
                      struct compilation how, const char *more)
{
    const struct build *build = builder->build;
    bool is_extended = builder->extension && unit == build->units;
    bool is_watched =
        build->watches_results && program_is_sanitized(builder->program) && !builder->is_retry;
    struct strlist argv = {0};

    flags_to_compile(build, how, &argv);
    strlist_add_words(&argv, more);
    if ((unit->owner == OWNER_DRIVER || unit->owner == OWNER_TESTS) && unit->includes.count)
        strlist_add_words(&argv, "-include " SET_MAIN_ASIDE_HEADER);
    strlist_add_words(&argv, "-c -o");
    strlist_add(&argv, object);
    add_source(build, is_extended ? EXTENDED_SOURCE : unit->file->path, is_watched, &argv);
    return builder_run(builder, &argv, BUILD_REJECTED);
}

static size_t count_errors(const struct buf *messages)
{
    struct bytes rest = buf_bytes(messages), line;
    size_t count = 0;

    while (bytes_next_line(&rest, &line))
        count += bytes_find(line, "error: ") != NULL;
    return count;
}

/* Leaves `how` at the dialect that the unit is in. If it is in none, the messages are of the one
 * with the fewest errors, so that a missing semicolon is not buried under each `bool`. */
static int compile_in_any_dialect(struct builder *builder, const struct unit *unit,
                                  const char *object, struct compilation *how)
{
    struct program *program = builder->program;
    struct buf earlier = program->messages, said[DIALECT_COUNT] = {0};
    size_t count = flags_set_standard(builder->build->flags) ? 1 : DIALECT_COUNT, best = 0;
    int result = 0;

    for (size_t i = 0; i < count; i++) {
        how->dialect = &dialects[i];
        program->messages = (struct buf){0};
        result = compile_as(builder, unit, object, *how, "");
        said[i] = program->messages;
        bool is_settled = result < 0 || program->end != BUILD_REJECTED;
        if (is_settled || count_errors(&said[i]) < count_errors(&said[best]))
            best = i;
        if (is_settled)
            break;
    }
    program->messages = earlier;
    buf_add(&program->messages, buf_bytes(&said[best]));
    if (program->end == BUILD_DONE && best > 0 && !how->quiet) {
        program->uses_c23 |= how->dialect->is_c23;
        program->reuses_library_name |= how->dialect->is_strict;
        buf_add(&program->c17_messages, buf_bytes(&said[0]));
    }
    for (size_t i = 0; i < count; i++)
        buf_release(&said[i]);
    return result;
}

int unit_compile(struct builder *builder, size_t index, bool quiet)
{
    const struct unit *unit = &builder->build->units[index];
    struct object *object = &builder->objects[index];
    struct compilation how = {builder->program->kind, NULL, quiet, builder->is_retry};

    if (object->name)
        return 0;
    if (unit->owner == OWNER_PROVIDED && is_compiled_already(unit->file)) {
        object->name = xasprintf("./%s", unit->file->path);
        return builder_read(builder, object->name, &object->traits);
    }
    char *name = xasprintf("cgrade-%s-%zu.o", builder->name, index);
    int result = compile_in_any_dialect(builder, unit, name, &how);
    if (builder_goes_on(builder, result))
        result = builder_read(builder, name, &object->traits);
    /* gcc's nested functions run code from their frames, which ASan would move off the stack. */
    if (builder_goes_on(builder, result) && program_is_sanitized(builder->program) &&
        object->traits.runs_stack)
        result = compile_as(builder, unit, name, how, "--param=asan-use-after-return=0");
    if (builder_goes_on(builder, result))
        object->name = name;
    else
        free(name);
    return result;
}

/* With `text`, only those that it mentions. glibc's headers give scanf and the like a prefix. */
static void add_names(struct strlist *list, const struct strlist *names, const struct buf *text)
{
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        bool has_prefix = bytes_start_with(bytes_of(name), "__isoc") && strchr(name + 2, '_');

        if (!strlist_has(list, name) &&
            (!text || bytes_find(buf_bytes(text), has_prefix ? strchr(name + 2, '_') + 1 : name)))
            strlist_add(list, name);
    }
}

static void take_as_own(struct builder *builder, size_t index, const struct buf *text)
{
    const struct traits *traits = &builder->objects[index].traits;

    add_names(&builder->program->own_functions, &traits->functions, text);
    add_names(&builder->program->own_variables, &traits->variables, text);
    add_names(&builder->program->own_imports, &traits->imports, text);
}

/* The instructor's file that the first error is in, or NULL; and what it says. */
static const struct file *place_first_error(const struct build *build, struct bytes messages,
                                            struct bytes *words)
{
    static const char mark[] = "error: ";

    for (struct bytes line; bytes_next_line(&messages, &line);) {
        const char *at = bytes_find(line, mark);

        if (!at)
            continue;
        char *path = xstrndup(line.data, (size_t)(bytes_find(line, ":") - line.data));
        const struct file *file = build_instructor_file(build, path_base(path));
        *words = bytes_slice(line, (size_t)(at - line.data) + strlen(mark), line.len);
        free(path);
        return file;
    }
    return NULL;
}

/* A student's file that the instructor's includes is still compiled alone, for its own warnings and
 * names. If that fails, it may only lean on what comes before the #include. */
static int compile_included(struct builder *builder, size_t index, size_t includer)
{
    struct program *program = builder->program;
    struct buf earlier = program->messages, alone;
    struct bytes words;

    program->messages = (struct buf){0};
    int result = unit_compile(builder, index, false);
    alone = program->messages;
    program->messages = (struct buf){0};
    bool is_whole = result < 0 || program->end != BUILD_REJECTED;
    if (!is_whole) {
        program->end = BUILD_DONE;
        result = unit_compile(builder, includer, false);
    }
    take_as_own(builder, is_whole ? index : includer,
                is_whole ? NULL : &builder->build->units[index].file->contents);
    /* A brace that the student left open shows as an error at the end of the includer. */
    is_whole |= place_first_error(builder->build, buf_bytes(&program->messages), &words) != NULL;
    buf_add(&earlier, buf_bytes(is_whole ? &alone : &program->messages));
    buf_release(&program->messages);
    buf_release(&alone);
    program->messages = earlier;
    return result;
}

static int compile_students_unit(struct builder *builder, enum owner entry, size_t index)
{
    const struct build *build = builder->build;
    const struct unit *includer = includer_of(build, entry, &build->units[index]);

    if (includer)
        return includer->owner == OWNER_STUDENT
                   ? 0
                   : compile_included(builder, index, (size_t)(includer - build->units));
    int result = unit_compile(builder, index, false);
    take_as_own(builder, index, NULL);
    return result;
}

int part_compile_students(struct builder *builder, enum owner entry)
{
    const struct build *build = builder->build;
    struct program *program = builder->program;
    bool is_rejected = false;
    int result = 0;

    /* The student hears of the errors in all their files at once. */
    for (size_t i = 0; builder_goes_on(builder, result) && i < build->unit_count; i++) {
        if (build->units[i].owner == OWNER_STUDENT)
            result = compile_students_unit(builder, entry, i);
        if (program->end == BUILD_REJECTED) {
            is_rejected = true;
            program->end = BUILD_DONE;
        }
    }
    if (is_rejected)
        program->end = BUILD_REJECTED;
    return result;
}

/* The student's files compile. A name or a type that the instructor's file then lacks is for the
 * student to mend, but its syntax is not. */
static int blame_bad_syntax(const struct builder *builder, size_t said_before)
{
    struct bytes words, said = bytes_slice(buf_bytes(&builder->program->messages), said_before, SIZE_MAX);
    const struct file *file = place_first_error(builder->build, said, &words);

    return file && (bytes_start_with(words, "expected ") || bytes_start_with(words, "stray ") ||
                    bytes_start_with(words, "missing terminating"))
               ? build_blame_instructor(said, file->path, builder->err)
               : 0;
}

int part_compile(struct builder *builder, enum owner entry)
{
    const struct build *build = builder->build;
    int result =
        builder->program->kind == PROGRAM_PLAIN ? part_compile_students(builder, entry) : 0;

    size_t said_before = builder->program->messages.len;

    for (size_t i = 0; builder_goes_on(builder, result) && i < build->unit_count; i++)
        if (part_links(build, entry, i))
            result = unit_compile(builder, i, true);
    if (result == 0 && builder->is_retry && builder->program->kind == PROGRAM_PLAIN)
        result = blame_bad_syntax(builder, said_before);
    return result;
}

int build_accepts(const struct build *build, struct buf *messages, struct error *err)
{
    struct program program;
    struct builder builder = builder_for(build, PROGRAM_PLAIN, &program, err);
    bool only_tests =
        build->assignment && build->assignment->tests.count && !build->assignment->driver.count;
    int result = part_compile_students(&builder, only_tests ? OWNER_TESTS : OWNER_DRIVER);

    if (result == 0)
        result = program.end == BUILD_DONE;
    buf_add(messages, buf_bytes(&program.messages));
    builder_release(&builder);
    program_release(&program);
    return result;
}

int build_preprocess(const struct program *plain, const struct file *file, struct buf *out,
                     struct error *err)
{
    const struct build *build = plain->build;
    struct compilation how = {.dialect = dialects, .quiet = true};
    struct strlist argv = {0};
    struct tool_result step = {0};
    char *path = path_join(build->workspace.build_dir, "cgrade-preprocessed");

    while (how.dialect->is_c23 != plain->uses_c23 ||
           how.dialect->is_strict != plain->reuses_library_name)
        how.dialect++;
    flags_to_compile(build, how, &argv);
    strlist_add_words(&argv, "-D__NO_CTYPE -E -o cgrade-preprocessed");
    add_source(build, file->path, false, &argv);

    int result = tool_run(&build->workspace, &argv, build->limits.compile_seconds, &step, err);
    if (result == 0 && step.succeeded && file_read_regular(path, TOOL_FILE_MB << 20, out, err) < 0)
        result = fail_grader(err, "%s", err->message);
    buf_release(&step.messages);
    strlist_release(&argv);
    free(path);
    return result;
}
