#include "compile/link.h"

#include <stdlib.h>

#include "compile/flags.h"
#include "compile/stand_ins.h"
#include "compile/test_glue.h"

/* The renamed sections are for runner/snapshot.c and runner/entry.c, and the renamed calls for
 * runner/stand_ins.c and runner/reads.c. */
static const char adaptations[] =
    "--rename-section .data=cgrade_data --rename-section .bss=cgrade_bss "
    "--rename-section .init_array=cgrade_init --rename-section .fini_array=cgrade_fini";
static const char stand_ins[] = STAND_INS;

static char *part_name(const struct builder *builder, const struct unit *entry, const char *stage)
{
    return part_is_of_tests(entry) ? xasprintf("cgrade-%s-tests%td-%s.o", builder->name,
                                               entry - builder->build->units, stage)
                                   : xasprintf("cgrade-%s-main-%s.o", builder->name, stage);
}

static bool student_defines(const struct builder *builder, const struct unit *entry,
                            const char *name)
{
    const struct build *build = builder->build;

    for (size_t i = 0; i < build->unit_count; i++)
        if (build->units[i].owner == OWNER_STUDENT && part_links(build, entry, i) &&
            strlist_has(&builder->objects[i].traits.exports, name))
            return true;
    return false;
}

/* Every other `main` gives way to the entry's. And a student cannot know the names of the functions
 * of the entry and its helpers, so where both define one, those keep their own to themselves. */
static void list_changes(const struct builder *builder, const struct unit *entry, size_t index,
                         struct strlist *options)
{
    const struct build *build = builder->build;

    if (!part_has_as_own(entry, &build->units[index])) {
        if (entry && strlist_has(&builder->objects[index].traits.exports, "main"))
            strlist_add(options, "--localize-symbol=main");
        return;
    }
    for (size_t i = 0; i < build->unit_count; i++) {
        const struct strlist *exports = &builder->objects[i].traits.exports;

        for (size_t k = 0; part_has_as_own(entry, &build->units[i]) && k < exports->count; k++)
            if (strcmp(exports->items[k], "main") != 0 &&
                student_defines(builder, entry, exports->items[k]))
                strlist_take(options, xasprintf("--redefine-sym=%s=%s.own", exports->items[k],
                                                exports->items[k]));
    }
}

static int add_object(struct builder *builder, const struct unit *entry, size_t index,
                      struct strlist *objects)
{
    struct strlist argv = {0};

    strlist_add(&argv, builder->build->toolchain->objcopy);
    list_changes(builder, entry, index, &argv);
    if (argv.count == 1) {
        strlist_add(objects, builder->objects[index].name);
        strlist_release(&argv);
        return 0;
    }
    char *number = xasprintf("%zu", index);
    strlist_take(objects, part_name(builder, entry, number));
    strlist_add(&argv, builder->objects[index].name);
    strlist_add(&argv, objects->items[objects->count - 1]);
    free(number);
    return builder_run(builder, &argv, BUILD_REJECTED);
}

static int link_partly(struct builder *builder, const struct strlist *objects, const char *joined)
{
    struct strlist argv = {0};

    strlist_add(&argv, builder->build->toolchain->compiler);
    strlist_add_words(&argv, "-r -nostdlib -no-pie -Wl,--build-id=none");
    strlist_add_all(&argv, &builder->build->toolchain->flags[FLAGS_ALWAYS]);
    strlist_add_all(&argv, objects);
    strlist_add(&argv, "-o");
    strlist_add(&argv, joined);
    return builder_run(builder, &argv, BUILD_UNLINKED);
}

/* One name stays global, or a student's own `read` would replace the runner's. */
static int adapt(struct builder *builder, const struct unit *entry, const char *object)
{
    struct strlist argv = {0};

    strlist_add(&argv, builder->build->toolchain->objcopy);
    if (part_is_of_tests(entry)) {
        char *name = glue_main_of(builder->build, entry);

        strlist_take(&argv, xasprintf("--redefine-sym=main=%s", name));
        strlist_add(&argv, "--redefine-sym=free=cgrade_check_free");
        strlist_add(&argv, "-G");
        strlist_take(&argv, name);
    } else {
        strlist_add_words(&argv, "-G main");
    }
    strlist_add_words(&argv, adaptations);
    for (struct bytes rest = bytes_of(stand_ins), name; bytes_next_word(&rest, &name);)
        strlist_take(&argv, xasprintf("--redefine-sym=%.*s=cgrade_%.*s", (int)name.len, name.data,
                                      (int)name.len, name.data));
    strlist_add(&argv, object);
    strlist_take(&argv, part_name(builder, entry, "adapted"));
    return builder_run(builder, &argv, BUILD_REJECTED);
}

int part_join(struct builder *builder, const struct unit *entry, struct traits *traits)
{
    const struct build *build = builder->build;
    struct strlist objects = {0};
    int result = 0;

    for (size_t i = 0; builder_goes_on(builder, result) && i < build->unit_count; i++)
        if (part_links(build, entry, i))
            result = add_object(builder, entry, i, &objects);

    char *joined =
        objects.count == 1 ? xstrdup(objects.items[0]) : part_name(builder, entry, "joined");
    if (builder_goes_on(builder, result) && objects.count != 1)
        result = link_partly(builder, &objects, joined);
    if (builder_goes_on(builder, result))
        result = builder_read(builder, joined, traits);
    if (builder_goes_on(builder, result) && builder->program->kind != PROGRAM_OPTIMISED)
        result = adapt(builder, entry, joined);
    free(joined);
    strlist_release(&objects);
    return result;
}

/* It is compiled alone, since the assignment's flags may declare the functions that it defines. */
static int add_glue(struct builder *builder, struct bytes glue, struct strlist *to_link)
{
    struct file file = {.path = xasprintf("cgrade-%s-glue.c", builder->name)};
    struct strlist argv = {0};

    buf_add(&file.contents, glue);
    strlist_take(to_link, xasprintf("%s.o", file.path));
    strlist_add(&argv, builder->build->toolchain->compiler);
    strlist_add_words(&argv, "-w -c -o");
    strlist_add(&argv, to_link->items[to_link->count - 1]);
    strlist_add(&argv, file.path);

    int result = unit_put_variant(builder->build, file.path, &file, builder->err) < 0
                     ? -1
                     : builder_run(builder, &argv, BUILD_UNLINKED);
    strlist_release(&argv);
    buf_release(&file.contents);
    free(file.path);
    return result;
}

static int link_with(struct builder *builder, bool with_main, bool with_tests, struct bytes glue)
{
    const struct build *build = builder->build;
    struct strlist argv = {0};

    flags_to_link(builder->program, &argv);
    strlist_add_words(&argv, "cgrade-runner.o -o");
    strlist_add(&argv, builder->name);
    if (with_main)
        strlist_take(&argv, part_name(builder, NULL, "adapted"));
    else
        strlist_add(&argv, "-Wl,--defsym=main=cgrade_unit_main");
    for (size_t i = 0; with_tests && i < build->unit_count; i++)
        if (part_is_of_tests(&build->units[i]))
            strlist_take(&argv, part_name(builder, &build->units[i], "adapted"));
    if (glue.len && add_glue(builder, glue, &argv) < 0) {
        strlist_release(&argv);
        return -1;
    }
    if (build_has_tests(builder->build))
        strlist_add(&argv, "cgrade-frameworks.o");
    if (builder->program->kind == PROGRAM_TRACED)
        strlist_add(&argv, "cgrade-tracer.o");
    flags_of_instructor(builder->build, true, &argv);
    strlist_add(&argv, "-lm");
    return builder_run(builder, &argv, BUILD_UNLINKED);
}

/* The linker names what is missing, though only so much of what it says is kept. */
int parts_link(struct builder *builder, bool with_main, bool with_tests)
{
    struct program *program = builder->program;
    size_t said_before = program->messages.len, tried;
    struct buf glue = {0};
    int result;

    if (with_tests)
        glue_choose_program(builder->build, &glue);
    do {
        tried = glue.len;
        buf_set_len(&program->messages, said_before);
        result = link_with(builder, with_main, with_tests, buf_bytes(&glue));
        if (result == 0 && with_tests && program->end == BUILD_UNLINKED)
            glue_stand_in(program,
                          bytes_slice(buf_bytes(&program->messages), said_before, SIZE_MAX), &glue);
    } while (glue.len > tried);
    buf_release(&glue);
    return result;
}
