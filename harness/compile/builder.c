#include "compile/builder.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "sandbox/tool.h"

/* The limits are on the program as the student wrote it. The sanitizers can make ten times the work
 * of that, which is our doing. */
enum { EXTRA_TIME_FACTOR = 12, EXTRA_MEMORY_FACTOR = 6 };
enum { LONGEST_QUOTE = 600 };

static const char *const kind_names[] = {
    [PROGRAM_PLAIN] = "plain",
    [PROGRAM_ZEROED] = "zeroed",
    [PROGRAM_PATTERNED] = "patterned",
    [PROGRAM_SANITIZED] = "sanitized",
    [PROGRAM_OPTIMISED] = "optimised",
    [PROGRAM_TRACED] = "traced",
    [PROGRAM_SANITIZED_PATTERNED] = "sanitized-patterned",
};

struct builder builder_for(const struct build *build, enum program_kind kind,
                           struct program *program, struct error *err)
{
    *program = (struct program){.build = build,
                                .kind = kind,
                                .end = BUILD_DONE,
                                .path = path_join(build->workspace.build_dir, kind_names[kind])};
    return (struct builder){.build = build,
                            .program = program,
                            .name = kind_names[kind],
                            .objects = xcalloc(build->unit_count + 1, sizeof(struct unit_object)),
                            .err = err};
}

void builder_release(struct builder *builder)
{
    for (size_t i = 0; i < builder->build->unit_count; i++) {
        free(builder->objects[i].name);
        traits_release(&builder->objects[i].traits);
    }
    free(builder->objects);
}

bool builder_goes_on(const struct builder *builder, int result)
{
    return result == 0 && builder->program->end == BUILD_DONE;
}

static bool hit_size_limit(struct bytes messages)
{
    static const char *const signs[] = {"cc1: out of memory", "virtual memory exhausted",
                                        "memory exhausted",   "LLVM ERROR: out of memory",
                                        "as: out of memory",  "File size limit exceeded"};

    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (bytes_find(messages, signs[i]))
            return true;
    return false;
}

int builder_run(struct builder *builder, struct strlist *argv, enum build_end if_refused)
{
    const struct build *build = builder->build;
    bool is_extra = builder->program->kind != PROGRAM_PLAIN;
    struct tool_result step = {0};
    int result = tool_run_within(
        &build->workspace, argv, build->limits.compile_seconds * (is_extra ? EXTRA_TIME_FACTOR : 1),
        TOOL_MEMORY_MB * (is_extra ? EXTRA_MEMORY_FACTOR : 1), &step, builder->err);

    builder->program->end = step.succeeded                              ? BUILD_DONE
                            : step.timed_out                            ? BUILD_TOO_SLOW
                            : hit_size_limit(buf_bytes(&step.messages)) ? BUILD_TOO_LARGE
                                                                        : if_refused;
    buf_add(&builder->program->messages, buf_bytes(&step.messages));
    buf_release(&step.messages);
    strlist_release(argv);
    return result;
}

int builder_read(struct builder *builder, const char *object, struct traits *traits)
{
    char *path = path_join(builder->build->workspace.build_dir, object);
    struct buf contents = {0};
    int result = file_read_regular(path, TOOL_FILE_MB << 20, &contents, builder->err);

    if (result < 0)
        (void)fail_grader(builder->err,
                          "the compiler wrote no object file (%s); check the assignment's flags, "
                          "or reinstall it",
                          builder->err->message);
    traits_add(buf_bytes(&contents), traits);
    buf_release(&contents);
    free(path);
    return result;
}

bool messages_lack_check(struct bytes said)
{
    return bytes_find(said, " check.h: No such file") ||
           bytes_find(said, "'check.h' file not found");
}

int build_blame_instructor(struct bytes said, const char *file, struct error *err)
{
    char *quote = text_printable(bytes_trim(bytes_slice(said, 0, LONGEST_QUOTE)));

    if (messages_lack_check(said))
        (void)fail_grader(err, "'%s' needs Check, which is not installed; install it with %s", file,
                          INSTALL_CHECK);
    else
        (void)fail_input(err, "the assignment's file '%s' does not compile:\n%s", file, quote);
    free(quote);
    return -1;
}
