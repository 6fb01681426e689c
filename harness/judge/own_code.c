#include "judge/own_code.h"

#include "base/file.h"
#include "compile/flags.h"
#include "compile/units.h"
#include "source/constructs.h"

/* A header is taken as the first file that includes it sees it. */
static int expand_files(struct trial *trial, struct error *err)
{
    const struct files *files = trial->build.files;
    struct buf whole = {0}, own = {0};
    int result = 0;

    for (size_t unit = 0; result == 0 && unit < files->count; unit++) {
        buf_set_len(&whole, 0);
        if (path_is_c(files->items[unit].path))
            result = build_preprocess(&trial->as_written, &files->items[unit], &whole, err);
        for (size_t i = 0; i < files->count; i++) {
            buf_set_len(&own, 0);
            constructs_own_text(buf_bytes(&whole), files->items[i].path, &own);
            if (own.len && !files_find(&trial->expanded, files->items[i].path))
                files_put(&trial->expanded, files->items[i].path, buf_bytes(&own));
        }
    }
    buf_release(&whole);
    buf_release(&own);
    return result;
}

/* Only the compiler can tell which are `const`. */
static int add_unoptimised_variables(struct trial *trial, struct error *err)
{
    struct build build = build_for(trial->assignment, trial->build.toolchain);
    struct strlist flags = {0};
    struct program program = {0};

    strlist_add_all(&flags, build.flags);
    strlist_add_words(&flags, "-O0 -w");
    build.flags = &flags;
    build.files = trial->build.files;
    int result =
        build_open(&build, err) < 0 ? -1 : build_program(&build, PROGRAM_PLAIN, &program, err);
    strlist_add_all(&trial->as_written.own_variables, &program.own_variables);
    program_release(&program);
    build_close(&build);
    strlist_release(&flags);
    return result;
}

static bool has_required_functions(const struct trial *trial)
{
    const struct strlist *required = &trial->assignment->require;

    for (size_t i = 0; i < required->count; i++)
        if (!strlist_has(&trial->as_written.own_functions, required->items[i]))
            return false;
    return true;
}

int own_code_read(struct trial *trial, struct error *err)
{
    const struct assignment *assignment = trial->assignment;

    if (!assignment->forbid.count && has_required_functions(trial))
        return 0;
    if (expand_files(trial, err) < 0)
        return -1;
    constructs_list_functions(&trial->expanded, &trial->as_written.own_functions);
    return strlist_has(&assignment->forbid, "globals") && flags_optimise(&assignment->flags)
               ? add_unoptimised_variables(trial, err)
               : 0;
}
