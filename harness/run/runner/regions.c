/* Where in memory a program's state lies. */
#include "run/runner/runner.h"

#include <link.h>

/* The harness gives the student's .data and .bss these names, so the linker marks their ends. */
extern char __start_cgrade_data[] __attribute__((weak)), __stop_cgrade_data[] __attribute__((weak));
extern char __start_cgrade_bss[] __attribute__((weak)), __stop_cgrade_bss[] __attribute__((weak));
void __asan_init(void) __attribute__((weak));

struct search {
    struct regions *regions;
    bool with_libc;
};

static void add_region(struct regions *regions, uintptr_t start, uintptr_t end)
{
    if (start && start < end && regions->count < MOST_REGIONS) {
        regions->items[regions->count++] = (struct iovec){(void *)start, end - start};
        regions->size += end - start;
    }
}

static int add_regions_of(struct dl_phdr_info *object, size_t size, void *data)
{
    const struct search *search = data;
    const char *name = object->dlpi_name;
    bool is_libc = search->with_libc && (strstr(name, "/libc.so") || strstr(name, "/libm.so"));
    bool is_program = name[0] == '\0';
    uintptr_t read_only_end = 0, data_start = 0, data_end = 0;

    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        uintptr_t locals = (uintptr_t)object->dlpi_tls_data;

        /* clang links its sanitizer into the program, whose thread-locals are then not all ours. */
        if (segment->p_type == PT_LOAD && start <= (uintptr_t)__asan_init &&
            (uintptr_t)__asan_init < end)
            is_program = false;
        if (segment->p_type == PT_GNU_RELRO)
            read_only_end = end;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W)) {
            data_start = start;
            data_end = end;
        }
        if (segment->p_type == PT_TLS && (is_libc || is_program))
            add_region(search->regions, locals, locals + segment->p_memsz);
    }
    if (is_libc)
        add_region(search->regions, data_start > read_only_end ? data_start : read_only_end,
                   data_end);
    return 0;
}

void cgrade_find_regions(struct regions *regions, bool with_libc)
{
    add_region(regions, (uintptr_t)__start_cgrade_data, (uintptr_t)__stop_cgrade_data);
    add_region(regions, (uintptr_t)__start_cgrade_bss, (uintptr_t)__stop_cgrade_bss);
    if (with_libc) {
        /* The linker may have copied these three out of libc. */
        add_region(regions, (uintptr_t)&stdin, (uintptr_t)(&stdin + 1));
        add_region(regions, (uintptr_t)&stdout, (uintptr_t)(&stdout + 1));
        add_region(regions, (uintptr_t)&stderr, (uintptr_t)(&stderr + 1));
    }
    dl_iterate_phdr(add_regions_of, &(struct search){regions, with_libc});
}

void cgrade_reset_variables(void)
{
    enum { LARGEST_RESET = 256 << 10 };
    static struct regions regions;
    static char saved[LARGEST_RESET];
    static bool has_saved;
    char *copy = saved;

    if (!has_saved)
        cgrade_find_regions(&regions, false);
    for (int i = 0; regions.size <= sizeof saved && i < regions.count; i++) {
        const struct iovec *region = &regions.items[i];

        memcpy(has_saved ? region->iov_base : copy, has_saved ? copy : region->iov_base,
               region->iov_len);
        copy += region->iov_len;
    }
    has_saved = true;
}
