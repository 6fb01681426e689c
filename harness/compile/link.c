#include "compile/link.h"

#include <stdlib.h>

#include "compile/flags.h"
#include "compile/stand_ins.h"

/* The renamed sections are for runner/snapshot.c and runner/entry.c, and the renamed calls for
 * runner/stand_ins.c and runner/reads.c. */
static const char adaptations[] =
    "--rename-section .data=cgrade_data --rename-section .bss=cgrade_bss "
    "--rename-section .init_array=cgrade_init --rename-section .fini_array=cgrade_fini";
static const char stand_ins[] = STAND_INS;

static char *part_name(const struct builder *builder, enum owner entry, const char *stage)
{
    return xasprintf("cgrade-%s-%s-%s.o", builder->name, entry == OWNER_TESTS ? "tests" : "main",
                     stage);
}

/* The unit's index, or `unit_count` if the part takes its `main` from the others. */
static size_t entry_of(const struct builder *builder, enum owner entry)
{
    const struct build *build = builder->build;
    size_t index = 0;

    while (index < build->unit_count && build->units[index].owner != entry)
        index++;
    return index;
}

/* Every other `main` gives way to the entry's. And a student cannot know the names of the entry's
 * helpers, so where both define a function, the entry keeps its own to itself. */
static void list_clashes(const struct builder *builder, enum owner entry, size_t index,
                         struct strlist *clashes)
{
    const struct build *build = builder->build;
    const struct strlist *exports = &builder->objects[index].traits.exports;
    size_t entry_index = entry_of(builder, entry);

    if (index != entry_index) {
        if (entry_index < build->unit_count && strlist_has(exports, "main"))
            strlist_add(clashes, "main");
        return;
    }
    for (size_t other = 0; other < build->unit_count; other++) {
        if (build->units[other].owner != OWNER_STUDENT || !part_links(build, entry, other))
            continue;
        for (size_t i = 0; i < exports->count; i++)
            if (strcmp(exports->items[i], "main") != 0 &&
                strlist_has(&builder->objects[other].traits.exports, exports->items[i]))
                strlist_add(clashes, exports->items[i]);
    }
}

static int add_object(struct builder *builder, enum owner entry, size_t index,
                      struct strlist *objects)
{
    struct strlist clashes = {0}, argv = {0};

    list_clashes(builder, entry, index, &clashes);
    if (clashes.count == 0) {
        strlist_add(objects, builder->objects[index].name);
        return 0;
    }
    char *number = xasprintf("%zu", index);
    strlist_take(objects, part_name(builder, entry, number));
    strlist_add(&argv, builder->build->toolchain->objcopy);
    for (size_t i = 0; i < clashes.count; i++)
        strlist_take(&argv, xasprintf("--localize-symbol=%s", clashes.items[i]));
    strlist_add(&argv, builder->objects[index].name);
    strlist_add(&argv, objects->items[objects->count - 1]);
    free(number);
    strlist_release(&clashes);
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
static int adapt(struct builder *builder, enum owner entry, const char *object)
{
    struct strlist argv = {0};

    strlist_add(&argv, builder->build->toolchain->objcopy);
    if (entry == OWNER_TESTS) {
        strlist_add_words(&argv, "--redefine-sym=main=cgrade_tests_main -G cgrade_tests_main");
        strlist_add(&argv, "--redefine-sym=free=cgrade_check_free");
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

int part_join(struct builder *builder, enum owner entry, struct traits *traits)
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

int parts_link(struct builder *builder, bool with_main, bool with_tests)
{
    struct strlist argv = {0};

    flags_to_link(builder->program, &argv);
    strlist_add_words(&argv, "cgrade-runner.o -o");
    strlist_add(&argv, builder->name);
    if (with_main)
        strlist_take(&argv, part_name(builder, OWNER_DRIVER, "adapted"));
    else
        strlist_add(&argv, "-Wl,--defsym=main=cgrade_unit_main");
    if (with_tests)
        strlist_take(&argv, part_name(builder, OWNER_TESTS, "adapted"));
    if (build_has_tests(builder->build))
        strlist_add(&argv, "cgrade-frameworks.o");
    if (builder->program->kind == PROGRAM_TRACED)
        strlist_add(&argv, "cgrade-tracer.o");
    flags_of_instructor(builder->build, true, &argv);
    strlist_add(&argv, "-lm");
    return builder_run(builder, &argv, BUILD_UNLINKED);
}
