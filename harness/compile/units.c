#include "compile/units.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assignment/settings/unity_files.h"
#include "base/file.h"
#include "compile/flags.h"
#include "compile/patterns.h"
#include "compile/test_text.h"
#include "sandbox/tool.h"
#include "source/c_tokens.h"
#include "source/includes.h"
#include "source/missing_results.h"
#include "source/test_files.h"

/* Check's own macro leaves no trace of an exit test whose status is 0. compile/frameworks/ must
 * know, since any other test fails if it ends the program. */
static const char check_header[] =
    "#pragma GCC system_header\n"
    "#include_next <check.h>\n"
    "#undef tcase_add_exit_test\n"
    "#undef tcase_add_loop_exit_test\n"
    "#define tcase_add_exit_test(tc, test, status) \\\n"
    "    tcase_add_loop_exit_test(tc, test, status, 0, 1)\n"
    "#define tcase_add_loop_exit_test(tc, test, status, start, end) \\\n"
    "    _tcase_add_test(tc, test, 0, (status) | 0x100, start, end)\n";

bool is_compiled_already(const struct file *file)
{
    return bytes_end_with(bytes_of(file->path), ".o") || bytes_end_with(bytes_of(file->path), ".a");
}

/* One that the assignment does not list came along for an #include, which an #if may leave out. */
static bool is_only_included(const struct build *build, const struct file *file)
{
    return build->assignment && !assignment_asks_for(build->assignment, file->path) &&
           includes_any_names(build->files, file->path);
}

static bool is_unit(const struct build *build, const struct file *file, enum owner owner,
                    const struct files *files)
{
    struct bytes name = bytes_of(file->path);

    if (bytes_end_with(name, ".c"))
        return owner != OWNER_STUDENT || !is_only_included(build, file);
    if (owner == OWNER_PROVIDED || owner == OWNER_TESTS)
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

/* The file that an #include means, if it is not at that path here: it lay in another folder for its
 * author, or their system ignores letter case. */
static const char *find_moved_file(const struct build *build, struct bytes written)
{
    const struct assignment *assignment = build->assignment;
    const struct files *sets[] = {assignment ? &assignment->tests : build->files, build->files,
                                  assignment ? &assignment->provided : build->files};
    char *path = xstrndup(written.data, written.len);
    const char *name = path + strlen(path), *found = NULL;

    while (name > path && !strchr("/\\", name[-1]))
        name--;
    for (size_t set = 0; set < COUNT_OF(sets); set++)
        for (size_t i = 0; i < sets[set]->count; i++)
            if (strcasecmp(sets[set]->items[i].path, name) == 0)
                found = sets[set]->items[i].path;
    for (size_t set = 0; set < COUNT_OF(sets); set++)
        found = files_find(sets[set], path) ? NULL : found;
    free(path);
    return found;
}

static bool is_of_tests(const struct build *build, const struct file *file)
{
    return build->assignment && files_find(&build->assignment->tests, file->path);
}

void unit_mend_text(const struct build *build, const struct file *file, struct buf *out)
{
    /* A header in a folder has kept its place among its neighbours. */
    bool may_mend = patterns_match("*.[ch]", file->path) && !strchr(file->path, '/');
    bool is_tests = is_of_tests(build, file);
    struct bytes whole = buf_bytes(&file->contents);
    struct c_tokens tokens = c_tokenise(may_mend || is_tests ? whole : bytes_of(""));
    struct c_margin *margins = c_margins_for(&tokens);

    for (size_t at = 1; may_mend && at < tokens.count; at++) {
        struct bytes quoted = tokens.items[at].text;
        bool is_path = tokens.items[at].kind == C_STRING && bytes_end_with(quoted, "\"") &&
                       tokens.items[at].in_directive && c_token_is(&tokens, at - 1, "include");
        const char *moved =
            is_path ? find_moved_file(build, bytes_slice(quoted, 1, quoted.len - 2)) : NULL;

        margins[at].drops_token = moved != NULL;
        if (moved)
            buf_printf(&margins[at].after, "\"%s\"", moved);
    }
    if (is_tests)
        test_text_drop_ignores(&tokens, margins);
    c_margins_write(margins, &tokens, whole, out);
    free(tokens.items);
}

static int put_source(const struct build *build, const char *name, const struct file *file,
                      struct error *err)
{
    struct file mended = {.path = file->path};
    struct buf adapted = {0};

    unit_mend_text(build, file, &mended.contents);
    if (is_of_tests(build, file))
        test_text_adapt(&build->assignment->tests, &mended, &adapted);

    int result = put_file(build, name, buf_bytes(adapted.len ? &adapted : &mended.contents), err);
    buf_release(&mended.contents);
    buf_release(&adapted);
    return result;
}

int unit_put_variant(const struct build *build, const char *name, const struct file *file,
                     struct error *err)
{
    int result = 0;

    for (int watched = 0; result == 0 && watched <= build->watches_results; watched++) {
        char *inner = path_join(watched ? WATCHED_FOLDER : "", name);
        char *path = path_join(build->workspace.build_dir, inner);

        unlink(path);
        result = put_source(build, inner, file, err);
        free(path);
        free(inner);
    }
    return result;
}

static int add_files(struct build *build, const struct files *files, enum owner owner,
                     struct error *err)
{
    for (size_t i = 0; i < files->count; i++) {
        const struct file *file = &files->items[i];
        const struct file *winner = build_instructor_file(build, file->path);

        if (winner && winner != file)
            continue;
        if (put_source(build, file->path, file, err) < 0)
            return -1;
        bool is_helper = owner == OWNER_TESTS && !test_file_is_program(files, file);
        if (is_unit(build, file, owner, files))
            *APPEND(build->units, build->unit_count) =
                (struct unit){file, is_helper ? OWNER_TEST_HELPER : owner, {0}};
    }
    return 0;
}

static int add_instructor_files(struct build *build, struct error *err)
{
    const struct assignment *assignment = build->assignment;

    build->has_several_tests = test_programs_count(&assignment->tests) > 1;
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

        result = put_source(build, path, &watched.items[i], err);
        free(path);
    }
    files_release(&instructors);
    files_release(&watched);
    return result;
}

void unit_add_source(const struct build *build, const char *source, bool watched,
                     struct strlist *argv)
{
    const char *folder = watched ? WATCHED_FOLDER "/" : strchr("-@", source[0]) ? "./" : "";

    if (watched)
        strlist_add_words(argv, "-include " WATCHED_FOLDER "/" WATCHED_HEADER
                                " -ffile-prefix-map=" WATCHED_FOLDER "/=");
    /* For #include <course.h>. */
    if (build->assignment &&
        (build->assignment->provided.count || build->assignment->tests.count > 1))
        strlist_add(argv, watched ? "-I" WATCHED_FOLDER : "-I.");
    /* A compiler with its own system headers, such as conda's, has no check.h among them. */
    if (build_has_tests(build))
        strlist_add_words(argv, "-isystem " CHECK_HEADER_FOLDER " -idirafter /usr/include");
    if (build_has_tests(build) && files_find(&build->assignment->tests, UNITY_SOURCE))
        strlist_add_words(argv, UNITY_FLAGS);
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
    unit_add_source(build, unit->file->path, false, &argv);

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

static bool may_include_another_unit(const struct build *build, const struct unit *unit)
{
    for (const struct unit *other = build->units; other < build->units + build->unit_count; other++)
        if (other != unit && (bytes_find(buf_bytes(&unit->file->contents), other->file->path) ||
                              includes_any_names(build->files, other->file->path)))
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
        if (!is_compiled_already(unit->file) && may_include_another_unit(build, unit) &&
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

const struct unit *units_first(const struct build *build, enum owner owner)
{
    for (size_t i = 0; i < build->unit_count; i++)
        if (build->units[i].owner == owner)
            return &build->units[i];
    return NULL;
}

bool part_is_of_tests(const struct unit *entry)
{
    return entry && entry->owner == OWNER_TESTS;
}

bool part_has_as_own(const struct unit *entry, const struct unit *unit)
{
    return unit == entry || (unit->owner == OWNER_TEST_HELPER && part_is_of_tests(entry));
}

static bool is_in_part(const struct unit *unit, const struct unit *entry)
{
    return unit->owner == OWNER_STUDENT || unit->owner == OWNER_PROVIDED ||
           part_has_as_own(entry, unit);
}

const struct unit *part_includer_of(const struct build *build, const struct unit *entry,
                                    const struct unit *unit)
{
    for (const struct unit *other = build->units; other < build->units + build->unit_count; other++)
        if (is_in_part(other, entry) && strlist_has(&other->includes, unit->file->path) &&
            !(other > unit && strlist_has(&unit->includes, other->file->path)))
            return other;
    return NULL;
}

bool part_links(const struct build *build, const struct unit *entry, size_t index)
{
    return is_in_part(&build->units[index], entry) &&
           !part_includer_of(build, entry, &build->units[index]);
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
    unit_add_source(build, file->path, false, &argv);

    int result = tool_run(&build->workspace, &argv, build->limits.compile_seconds, &step, err);
    if (result == 0 && step.succeeded && file_read_regular(path, TOOL_FILE_MB << 20, out, err) < 0)
        result = fail_grader(err, "%s", err->message);
    buf_release(&step.messages);
    strlist_release(&argv);
    free(path);
    return result;
}
