#include "compile/objects.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "compile/flags.h"
#include "compile/test_glue.h"

static int compile_as(struct builder *builder, const struct unit *unit, const char *object,
                      struct compilation how, const char *more)
{
    const struct build *build = builder->build;
    bool is_watched =
        build->watches_results && program_is_sanitized(builder->program) && !builder->is_retry;
    struct strlist argv = {0};

    flags_to_compile(build, how, &argv);
    strlist_add_words(&argv, more);
    if (unit->owner != OWNER_STUDENT && unit->owner != OWNER_PROVIDED && unit->includes.count)
        strlist_add_words(&argv, "-include " SET_MAIN_ASIDE_HEADER);
    strlist_add_words(&argv, "-c -o");
    strlist_add(&argv, object);
    unit_add_source(build, unit->file->path, is_watched, &argv);
    return builder_run(builder, &argv, BUILD_REJECTED);
}

/* Declares each function that a call had declared before its definition did. */
static void declare_late_functions(struct bytes said, struct buf *declarations)
{
    static const char conflict[] = "error: conflicting types for '";
    struct bytes line, name = {0};

    while (bytes_next_line(&said, &line)) {
        const char *at = bytes_find(line, conflict);

        if (name.len && bytes_find(line, "note: previous implicit declaration is here"))
            buf_printf(declarations, "void %.*s();\n", (int)name.len, name.data);
        name = bytes_slice(line, at ? (size_t)(at - line.data) + strlen(conflict) : line.len,
                           line.len);
        name.len -= bytes_end_with(name, "'");
    }
}

/* gcc lets a `void` function be called above its definition, with a warning, and clang does not. */
static int compile_as_gcc_would(struct builder *builder, const struct unit *unit,
                                const char *object, struct compilation how)
{
    struct program *program = builder->program;
    struct buf declarations = {0};
    int result = compile_as(builder, unit, object, how, "");

    if (result == 0 && program->end == BUILD_REJECTED && !how.dialect->is_c23 &&
        (how.quiet || flags_excuse_errors(builder->build->flags)))
        declare_late_functions(buf_bytes(&program->messages), &declarations);
    if (declarations.len) {
        char *more = xasprintf(
            "-Wno-unknown-warning-option -Wno-deprecated-non-prototype -include %s.h", object);
        char *header = strrchr(more, ' ') + 1;
        char *path = path_join(builder->build->workspace.build_dir, header);

        unlink(path);
        struct buf first = program->messages;
        program->messages = (struct buf){0};
        result = workspace_put(&builder->build->workspace, header, buf_bytes(&declarations),
                               builder->err) < 0
                     ? -1
                     : compile_as(builder, unit, object, how, more);
        /* The first errors name the real conflict, and not a line of ours. */
        buf_release(program->end == BUILD_DONE ? &first : &program->messages);
        if (program->end != BUILD_DONE)
            program->messages = first;
        free(path);
        free(more);
    }
    buf_release(&declarations);
    return result;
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
        result = compile_as_gcc_would(builder, unit, object, *how);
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

/* `unit` may be another version of the one at `index`. */
static int compile_unit(struct builder *builder, const struct unit *unit, size_t index, bool quiet)
{
    struct unit_object *object = &builder->objects[index];
    struct compilation how = {builder->program->kind, NULL, quiet, builder->is_retry};

    if (object->name)
        return 0;
    if (unit->owner != OWNER_STUDENT && is_compiled_already(unit->file)) {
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

int unit_compile(struct builder *builder, size_t index, bool quiet)
{
    return compile_unit(builder, &builder->build->units[index], index, quiet);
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

static int compile_students_unit(struct builder *builder, const struct unit *entry, size_t index)
{
    const struct build *build = builder->build;
    const struct unit *includer = part_includer_of(build, entry, &build->units[index]);

    if (includer)
        return includer->owner == OWNER_STUDENT
                   ? 0
                   : compile_included(builder, index, (size_t)(includer - build->units));
    int result = unit_compile(builder, index, false);
    take_as_own(builder, index, NULL);
    return result;
}

static int part_compile_students(struct builder *builder, const struct unit *entry)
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
static const struct file *file_with_bad_syntax(const struct build *build, struct bytes said)
{
    struct bytes words;
    const struct file *file = place_first_error(build, said, &words);

    return file && (bytes_start_with(words, "expected ") || bytes_start_with(words, "stray ") ||
                    bytes_start_with(words, "missing terminating"))
               ? file
               : NULL;
}

/* Takes over `text`. If that does not compile either, the earlier errors stand. */
static int compile_variant(struct builder *builder, size_t index, struct buf *text)
{
    struct unit unit = builder->build->units[index];
    struct file variant = {unit.file->path, *text};
    struct file named = {.path = xasprintf("cgrade-%s-%zu.c", builder->name, index)};
    size_t said_before = builder->program->messages.len;

    unit.file = &named;
    int result = unit_put_variant(builder->build, named.path, &variant, builder->err) < 0
                     ? -1
                     : compile_unit(builder, &unit, index, true);
    buf_set_len(&builder->program->messages, said_before);
    free(named.path);
    buf_release(text);
    return result;
}

/* What the student has not declared yet costs only the tests that need it. */
static int compile_tests_that_fit(struct builder *builder, size_t index, size_t said_before)
{
    const struct build *build = builder->build;
    const struct unit *unit = &build->units[index];
    struct program *program = builder->program;
    struct bytes said = bytes_slice(buf_bytes(&program->messages), said_before, SIZE_MAX);
    struct buf some = {0}, none = {0};
    int result = 0;

    if (!bytes_find(said, "error: ") || file_with_bad_syntax(build, said))
        return 0;
    glue_fail_all(said, &none);
    if (glue_fail_broken_functions(unit->file, said, &some))
        result = compile_variant(builder, index, &some);
    if (result == 0 && program->end == BUILD_REJECTED && unit->owner == OWNER_TESTS &&
        build->has_several_tests)
        result = compile_variant(builder, index, &none);
    if (program->end == BUILD_DONE)
        buf_set_len(&program->messages, said_before);
    buf_release(&some);
    buf_release(&none);
    return result;
}

int part_compile(struct builder *builder, const struct unit *entry)
{
    const struct build *build = builder->build;
    struct program *program = builder->program;
    int result = program->kind == PROGRAM_PLAIN ? part_compile_students(builder, entry) : 0;
    size_t said_before = program->messages.len;

    for (size_t i = 0; builder_goes_on(builder, result) && i < build->unit_count; i++) {
        enum owner owner = build->units[i].owner;

        if (part_links(build, entry, i))
            result = unit_compile(builder, i, true);
        if (result == 0 && program->end == BUILD_REJECTED && !build->only_lists_tests &&
            (owner == OWNER_TESTS || owner == OWNER_TEST_HELPER))
            result = compile_tests_that_fit(builder, i, said_before);
    }

    struct bytes said = bytes_slice(buf_bytes(&program->messages), said_before, SIZE_MAX);
    const struct file *file = file_with_bad_syntax(build, said);
    if (result == 0 && file && builder->is_retry && program->kind == PROGRAM_PLAIN)
        result = build_blame_instructor(said, file->path, builder->err);
    return result;
}
