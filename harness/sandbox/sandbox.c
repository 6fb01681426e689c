#include "sandbox/sandbox.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/processes/scratch.h"

/* Never all of /usr: containers keep assignments and marks in /usr/src and /usr/local/share. */
static const char *const library_folders[] = {"lib", "lib64"};
static const char *const program_folders[] = {"bin", "libexec"};
static const char *const header_folders[] = {"include", "x86_64-conda-linux-gnu",
                                             "aarch64-conda-linux-gnu"};
static const char *const harmless_files[] = {"/etc/ld.so.cache", "/dev/random", "/dev/urandom"};

/* Landlock cannot deny, so a folder that holds something withheld is listed entry by entry. */
static void add_except(struct strlist *list, const char *path, const struct strlist *withheld)
{
    struct strlist names = {0};
    struct error unreadable;
    bool holds_one = false;

    if (strlist_has(withheld, path))
        return;
    for (size_t i = 0; i < withheld->count; i++)
        holds_one |= path_is_below(withheld->items[i], path);
    if (!holds_one) {
        strlist_add(list, path);
        return;
    }
    dir_list(path, &names, &unreadable);
    for (size_t i = 0; i < names.count; i++) {
        char *entry = path_join(path, names.items[i]), link_target;

        /* A link such as /usr/bin/X11 -> . would let the whole folder back in. */
        if (readlink(entry, &link_target, 1) < 0)
            add_except(list, entry, withheld);
        free(entry);
    }
    strlist_release(&names);
}

static void add_resolved(struct strlist *list, const char *path)
{
    char *real = realpath(path, NULL);

    if (real && !strlist_has(list, real))
        strlist_add(list, real);
    free(real);
}

static void add_folders(struct strlist *list, const struct strlist *prefixes,
                        const char *const *names, size_t count)
{
    for (size_t i = 0; i < prefixes->count * count; i++) {
        char *path = xasprintf("%s/%s", prefixes->items[i / count], names[i % count]);

        add_resolved(list, path);
        free(path);
    }
}

/* A tool at PREFIX/bin/NAME keeps the rest of itself below PREFIX. */
static void add_prefix_of(struct strlist *prefixes, const char *tool)
{
    char *real = realpath(tool, NULL);
    struct bytes dir = {real, real ? (size_t)(path_base(real) - real) : 0};

    if (real && bytes_end_with(dir, "/bin/")) {
        real[dir.len - strlen("/bin/")] = '\0';
        if (!strlist_has(prefixes, real))
            strlist_add(prefixes, real);
    }
    free(real);
}

/* In hex, for the caller to free; NULL if the file has none. */
static char *build_id_of(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    struct buf hex = {0};
    const void *id;

    if (fd < 0)
        return NULL;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(fd, ELF_C_READ_MMAP, NULL);
    ssize_t len = elf ? dwelf_elf_gnu_build_id(elf, &id) : 0;
    for (ssize_t i = 0; i < len; i++)
        buf_printf(&hex, "%02x", ((const unsigned char *)id)[i]);
    elf_end(elf);
    close(fd);
    return hex.data;
}

/* Valgrind would spend a third of its start-up reading these, and we show no frame in them. On
 * arm64 it needs them, to find the string functions that libc calls itself and that read past the
 * end. */
static void add_library_debug_info(struct strlist *withheld)
{
    glob_t found = {0};

#ifdef __x86_64__
    glob("/{lib64,lib/*-linux-gnu}/lib[cm].so.6", GLOB_BRACE, NULL, &found);
#endif
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *id = build_id_of(found.gl_pathv[i]);

        if (id)
            strlist_take(withheld, xasprintf("/usr/lib/debug/.build-id/%.2s/%s.debug", id, id + 2));
        free(id);
    }
    globfree(&found);
}

static void publish(struct strlist *readable, const struct strlist *paths,
                    const struct strlist *withheld)
{
    for (size_t i = 0; i < paths->count; i++)
        add_except(readable, paths->items[i], withheld);
}

static void list_readable(struct sandbox *sandbox, const struct strlist *tools)
{
    struct strlist prefixes = {0}, paths = {0}, withheld = {0}, withheld_from_valgrind = {0};

    /* cgrade itself holds the model answer. */
    add_resolved(&withheld, "/proc/self/exe");
    strlist_add_all(&withheld_from_valgrind, &withheld);
    add_library_debug_info(&withheld_from_valgrind);

    strlist_add(&prefixes, "");
    strlist_add(&prefixes, "/usr");
    for (size_t i = 0; i < tools->count; i++)
        add_prefix_of(&prefixes, tools->items[i]);

    for (size_t i = 0; i < COUNT_OF(harmless_files); i++)
        add_resolved(&paths, harmless_files[i]);
    add_folders(&paths, &prefixes, library_folders, COUNT_OF(library_folders));
    publish(&sandbox->readable[ROLE_PROGRAM], &paths, &withheld);
    publish(&sandbox->readable[ROLE_SANITIZED], &paths, &withheld);

    add_folders(&paths, &prefixes, program_folders, COUNT_OF(program_folders));
    for (size_t i = 0; i < tools->count; i++)
        add_resolved(&paths, tools->items[i]);
    add_resolved(&paths, "/proc/cpuinfo"); /* on arm64, Valgrind stops without it */
    publish(&sandbox->readable[ROLE_VALGRIND], &paths, &withheld_from_valgrind);

    add_folders(&paths, &prefixes, header_folders, COUNT_OF(header_folders));
    add_resolved(&paths, "/usr/local/include"); /* gcc searches it, and stops if it cannot */
    publish(&sandbox->readable[ROLE_TOOL], &paths, &withheld);

    strlist_release(&prefixes);
    strlist_release(&paths);
    strlist_release(&withheld);
    strlist_release(&withheld_from_valgrind);
}

int sandbox_prepare(struct sandbox *sandbox, const struct strlist *tools, struct error *err)
{
    *sandbox = (struct sandbox){0};
    if (scratch_start(err) < 0 || host_probe(&sandbox->host, err) < 0)
        return -1;
    list_readable(sandbox, tools);
    for (int policy = 0; sandbox->host.seccomp && policy < SYSCALL_POLICY_COUNT; policy++)
        if (syscall_filter_compile((enum syscall_policy)policy, &sandbox->filters[policy], err) < 0)
            return -1;
    return 0;
}

void sandbox_release(struct sandbox *sandbox)
{
    for (int role = 0; role < ROLE_COUNT; role++)
        strlist_release(&sandbox->readable[role]);
    for (int policy = 0; policy < SYSCALL_POLICY_COUNT; policy++)
        buf_release(&sandbox->filters[policy]);
}
