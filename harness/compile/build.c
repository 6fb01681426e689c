#include "compile/build.h"

#include <stdlib.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "sandbox/tool.h"

extern const struct embedded_file runner_object[];

/* Distributions differ in their defaults for all of these. With no PIE, ASan also starts on
 * kernels that randomise 32 bits of each address. Old Valgrinds cannot read clang's DWARF 5. */
static const char pinned_flags[] = "-std=gnu17 -O0 -gdwarf-4 -fstack-protector-strong -fno-pie "
                                   "-fno-common -fsigned-char -U_FORTIFY_SOURCE "
                                   "-fdiagnostics-color=never";
static const char link_flags[] = "-no-pie -Wl,--wrap=main,-z,now,--as-needed,--build-id=none";
static const char sanitizers[] = "-fsanitize=address,undefined";

/* Only `main` stays global, or a student's own `read` would replace the runner's. The renamed
 * sections are for runner/batch.c, and the renamed calls for runner/stand_ins.c. */
static const char adaptations[] =
    "--rename-section .data=cgrade_data --rename-section .bss=cgrade_bss";
static const char *const stand_ins[] = {"malloc", "calloc", "realloc",   "time",
                                        "sleep",  "usleep", "nanosleep", "tmpfile",
                                        "system", "_exit",  "_Exit"};

static const struct {
    const char *name, *flags;
} kinds[] = {
    [PROGRAM_PLAIN] = {"plain", "-Wall"},
    [PROGRAM_ZEROED] = {"zeroed", "-w"},
    [PROGRAM_PATTERNED] = {"patterned", "-w"},
    [PROGRAM_TRACED] = {"traced", "-w"},
    [PROGRAM_SANITIZED] = {"sanitized", "-w -fsanitize-recover=address -U__SANITIZE_ADDRESS__"},
    [PROGRAM_OPTIMISED] = {"optimised", "-w -O2 -g0"},
    [PROGRAM_EXTENDED] = {"extended", "-w -g0"},
};

struct builder {
    const struct build *build;
    const struct extension *extension;
    struct program *program;
    const char *name;
    struct error *err;
};

int build_open(struct build *build, struct error *err)
{
    struct workspace *workspace = &build->workspace;

    if (workspace_open(workspace, &build->toolchain->sandbox, err) < 0 ||
        workspace_check_space(workspace, err) < 0 ||
        workspace_put(workspace, "cgrade-runner.o", runner_object[0].contents, err) < 0)
        return -1;
    for (size_t i = 0; i < build->files->count; i++) {
        const struct file *file = &build->files->items[i];

        if (workspace_put(workspace, file->path, buf_bytes(&file->contents), err) < 0)
            return -1;
    }
    return 0;
}

const struct file *build_instructor_file(const struct build *build, const char *name)
{
    const struct assignment *assignment = build->assignment;
    const struct file *file = assignment ? files_find(&assignment->provided, name) : NULL;

    if (assignment && !file)
        file = files_find(&assignment->driver, name);
    return assignment && !file ? files_find(&assignment->tests, name) : file;
}

void build_close(struct build *build)
{
    workspace_close(&build->workspace);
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

/* Runs one step and releases `argv`. If the step fails, the program's end is `if_refused`. */
static int run_step(struct builder *builder, struct strlist *argv, enum build_end if_refused)
{
    const struct build *build = builder->build;
    struct tool_result step = {0};
    int result =
        tool_run(&build->workspace, argv, build->limits.compile_seconds, &step, builder->err);

    builder->program->end = step.succeeded                              ? BUILD_DONE
                            : step.timed_out                            ? BUILD_TOO_SLOW
                            : hit_size_limit(buf_bytes(&step.messages)) ? BUILD_TOO_LARGE
                                                                        : if_refused;
    buf_add(&builder->program->messages, buf_bytes(&step.messages));
    buf_release(&step.messages);
    strlist_release(argv);
    return result;
}

static int compile(struct builder *builder)
{
    const struct toolchain *toolchain = builder->build->toolchain;
    const char *source =
        builder->extension ? "cgrade-extended.c" : builder->build->files->items[0].path;
    enum program_kind kind = builder->program->kind;
    struct strlist argv = {0};

    strlist_add(&argv, toolchain->compiler);
    strlist_add_words(&argv, pinned_flags);
    strlist_add_all(&argv, &toolchain->flags[FLAGS_ALWAYS]);
    strlist_add_words(&argv, kinds[kind].flags);
    if (kind == PROGRAM_SANITIZED) {
        strlist_add(&argv, sanitizers);
        strlist_add_all(&argv, &toolchain->flags[FLAGS_SANITIZED]);
    }
    if (kind == PROGRAM_PATTERNED)
        strlist_add_all(&argv, &toolchain->flags[FLAGS_PATTERNED]);
    else if (kind != PROGRAM_PLAIN && kind != PROGRAM_OPTIMISED)
        strlist_add_all(&argv, &toolchain->flags[FLAGS_ZEROED]);
    /* clang warns of linker flags that it is given too early. */
    for (char *const *flag = builder->build->flags->items; flag && *flag; flag++)
        if (!bytes_start_with(bytes_of(*flag), "-l"))
            strlist_add(&argv, *flag);
    strlist_add_words(&argv, "-c -o");
    strlist_take(&argv, xasprintf("%s.o", builder->name));
    strlist_add_words(&argv, "-x c");
    strlist_take(&argv, xasprintf("%s%s", strchr("-@", source[0]) ? "./" : "", source));
    return run_step(builder, &argv, BUILD_REJECTED);
}

static int inspect(struct builder *builder)
{
    struct program *program = builder->program;
    char *path = xasprintf("%s.o", program->path);
    struct buf object = {0};
    int result = file_read_regular(path, TOOL_FILE_MB << 20, &object, builder->err);

    if (result < 0)
        (void)fail_grader(builder->err, "the compiler wrote no object file (%s); reinstall it",
                          builder->err->message);
    traits_read(buf_bytes(&object), &program->traits);
    if (program->traits.static_bytes >> 20 >= builder->build->limits.memory_mb)
        program->end = BUILD_STATIC_LIMIT;
    strlist_add_all(&program->own_functions, &program->traits.functions);
    strlist_add_all(&program->own_imports, &program->traits.imports);
    buf_release(&object);
    free(path);
    return result;
}

static int adapt(struct builder *builder)
{
    struct strlist argv = {0};

    strlist_add(&argv, builder->build->toolchain->objcopy);
    strlist_add(&argv, "-G");
    strlist_add(&argv, builder->extension ? builder->extension->exported : "main");
    strlist_add_words(&argv, adaptations);
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
        strlist_take(&argv, xasprintf("--redefine-sym=%s=cgrade_%s", stand_ins[i], stand_ins[i]));
    strlist_take(&argv, xasprintf("%s.o", builder->name));
    strlist_take(&argv, xasprintf("%s-adapted.o", builder->name));
    return run_step(builder, &argv, BUILD_REJECTED);
}

static int link_with(struct builder *builder, const char *more)
{
    struct strlist argv = {0};

    strlist_add(&argv, builder->build->toolchain->compiler);
    strlist_add_words(&argv, link_flags);
    if (builder->program->kind == PROGRAM_SANITIZED)
        strlist_add(&argv, sanitizers);
    strlist_add_words(&argv, "cgrade-runner.o -o");
    strlist_add(&argv, builder->name);
    strlist_take(&argv, xasprintf("%s-adapted.o", builder->name));
    strlist_add_words(&argv, more);
    strlist_add_all(&argv, builder->build->flags);
    strlist_add(&argv, "-lm");
    return run_step(builder, &argv, BUILD_UNLINKED);
}

static int link_program(struct builder *builder)
{
    if (!builder->extension)
        return link_with(builder, "");
    for (const char *const *choice = builder->extension->library_choices; *choice; choice++) {
        char *more = xasprintf("cgrade-extension.o %s", *choice);
        int result = link_with(builder, more);

        free(more);
        if (result < 0 || builder->program->end == BUILD_DONE)
            return result;
    }
    return 0;
}

static int put_extension(const struct build *build, const struct extension *extension,
                         struct error *err)
{
    char *code =
        xasprintf("#include \"%s\"\n%s", build->files->items[0].path, extension->appended_code);
    int result = workspace_put(&build->workspace, "cgrade-extended.c", bytes_of(code), err);

    free(code);
    return result < 0
               ? -1
               : workspace_put(&build->workspace, "cgrade-extension.o", extension->object, err);
}

static int attempt(const struct build *build, enum program_kind kind,
                   const struct extension *extension, struct program *program, struct error *err)
{
    static int (*const steps[])(struct builder *) = {compile, inspect, adapt, link_program};
    struct builder builder = {build, extension, program, kinds[kind].name, err};
    size_t count = kind == PROGRAM_OPTIMISED ? 2 : COUNT_OF(steps);

    *program = (struct program){
        .build = build, .kind = kind, .path = path_join(build->workspace.build_dir, builder.name)};
    for (size_t i = 0; i < count && program->end == BUILD_DONE; i++)
        if (steps[i](&builder) < 0)
            return -1;
    return 0;
}

/* A message can say anything, since the student's text is in it. What shows that a failure is
 * theirs is that the same tools can build a program known to be good. */
static int build_control(const struct build *like, enum program_kind kind, struct error *err)
{
    enum { LONGEST_QUOTE = 400 };
    struct build control = *like;
    struct program program = {0};
    struct files files = {0};

    files_put(&files, "empty.c", bytes_of("int main(void)\n{\n    return 0;\n}\n"));
    control.files = &files;
    int result = build_open(&control, err);
    if (result == 0)
        result = attempt(&control, kind, NULL, &program, err);
    if (result == 0 && program.end != BUILD_DONE) {
        char *quote =
            text_printable(bytes_trim(bytes_slice(buf_bytes(&program.messages), 0, LONGEST_QUOTE)));

        result = fail_grader(err, "'%s' cannot build even an empty program; %s. It said: %s",
                             like->toolchain->compiler,
                             kind == PROGRAM_SANITIZED
                                 ? "install its sanitizers (Debian: libasan and libubsan come with "
                                   "gcc, libclang-rt-dev for clang; Fedora: libasan libubsan)"
                             : like->flags->count ? "check the assignment's flags"
                                                  : "check the limits of `ulimit -a`, and that "
                                                    "gcc, binutils and libc6-dev are installed",
                             quote);
        free(quote);
    }
    program_release(&program);
    build_close(&control);
    files_release(&files);
    return result;
}

int build_check_flags(const struct build *build, struct error *err)
{
    static const struct strlist no_flags;
    struct build without_flags = *build;
    struct error with_flags;

    if (build->flags->count == 0 || build_control(build, PROGRAM_PLAIN, &with_flags) == 0)
        return 0;
    without_flags.flags = &no_flags;
    if (build_control(&without_flags, PROGRAM_PLAIN, err) < 0)
        return -1;
    return fail_input(err, "%s", with_flags.message);
}

int build_program(const struct build *build, enum program_kind kind,
                  const struct extension *extension, struct program *program, struct error *err)
{
    *program = (struct program){0};
    if ((extension && put_extension(build, extension, err) < 0) ||
        attempt(build, kind, extension, program, err) < 0)
        return -1;
    if (program->end == BUILD_DONE || program->end == BUILD_STATIC_LIMIT)
        return 0;
    if (build_control(build, extension ? PROGRAM_PLAIN : kind, err) < 0)
        return -1;
    if (program->end != BUILD_REJECTED && program->end != BUILD_UNLINKED)
        return 0;
    /* The tools work now, but may not have a moment ago: a failed fork, say. */
    program_release(program);
    return attempt(build, kind, extension, program, err);
}

void program_release(struct program *program)
{
    buf_release(&program->messages);
    buf_release(&program->c17_messages);
    buf_release(&program->tests_messages);
    strlist_release(&program->own_functions);
    strlist_release(&program->own_imports);
    traits_release(&program->traits);
    free(program->path);
    *program = (struct program){0};
}
