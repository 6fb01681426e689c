#include "compile/traits.h"

#include <gelf.h>
#include <stdlib.h>

#include "base/hash.h"
#include "compile/patterns.h"

/* A batch copies initialised data back for each case; past this size a fork is cheaper. */
enum { LARGEST_BATCHED_DATA = 8 << 20 };

/* The linker goes by the name, so the flags alone cannot clear a section. */
static const char unloaded_sections[] =
    ".debug_* .note.* .group .comment .symtab .strtab .shstrtab "
    ".llvm_* .deplibs .*.attributes .GCC.command.line";
/* The runner itself calls the constructors and destructors that have no priority, for each case. */
static const char batch_sections[] = ".text .text.* .rodata .rodata.* .data .bss .tdata .tbss "
                                     ".eh_frame .sframe .note.* .init_array .fini_array";
/* The rest run after the runner's, whose priority is 0, but only once in a process. */
static const char fork_sections[] =
    ".init_array.[1-9] .init_array.[1-9][0-9][0-9] .init_array.000[1-9][0-9] "
    ".init_array.00[1-9][0-9][0-9] .init_array.0[1-9][0-9][0-9][0-9] "
    ".init_array.[1-6][0-9][0-9][0-9][0-9] .fini_array.* .data.* .bss.* .gcc_except_table* "
    "asan_globals __sancov_*";

/* Leaks are found whatever allocates. These only say which short cuts to try. */
static const char allocators[] =
    "malloc calloc realloc reallocarray *memalign aligned_alloc valloc *str*dup wcsdup getline "
    "*getdelim *asprintf* open_*memstream realpath getcwd get_current_dir_name scandir* opendir "
    "fdopendir glob* regcomp tsearch hcreate* setlocale localtime* gmtime* mktime ctime* "
    "strftime tzset freopen* setvbuf setbuf";

static const char stream_openers[] = "fopen* fdopen fmemopen tmpfile*";

static const char signallers[] = "*kill* raise gsignal sigqueue* *alarm setitimer timer_* syscall";

/* A batch puts back all that libc and libm hold in memory, and the descriptors and the folder. So
 * any of their functions will do, but for those whose effect lies elsewhere: */
static const char lasting_imports[] =
    /* in the kernel, */
    "*signal sig[!n]* __sig* alarm ualarm *timer timer* mmap* mremap munmap mprotect m*lock "
    "m*lockall madvise *brk chdir fchdir chroot umask set*id setgroups *rlimit* nice setpriority "
    "prctl syscall ioctl fcntl* flock lockf* tc[gs]et* tcflow sched_* shm* sem* msg* mq_* "
    "personality "
    /* in other threads and processes, */
    "*fork clone* exec* fexecve popen posix_spawn* daemon pthread_* thrd_* aio_* quick_exit "
    /* in the processor, */
    "fe*except* fe*round fe*env fe*mode *context "
    /* in the memory tool, the loader or the first stack, */
    "mallopt dl* setenv putenv unsetenv clearenv "
    /* or in a variable that the linker copies out of libc. */
    "*environ *timezone *tzname *daylight *signgam program_invocation_* error_* h_errno";

struct reader {
    Elf *elf;
    struct traits *traits;
    struct buf code;
    size_t data_bytes;
};

static bool is_writable(const struct reader *reader, const GElf_Sym *symbol)
{
    GElf_Shdr header;

    return symbol->st_shndx == SHN_COMMON ||
           (gelf_getshdr(elf_getscn(reader->elf, symbol->st_shndx), &header) &&
            (header.sh_flags & SHF_WRITE));
}

static void read_symbol(struct reader *reader, const GElf_Sym *symbol, const char *name)
{
    struct traits *traits = reader->traits;
    unsigned type = GELF_ST_TYPE(symbol->st_info);

    traits->can_fork &= type != STT_GNU_IFUNC;
    traits->can_batch &= symbol->st_shndx != SHN_COMMON;
    if (symbol->st_shndx == SHN_UNDEF) {
        strlist_add(&traits->imports, name);
        traits->allocates |=
            patterns_match(allocators, name) || patterns_match(stream_openers, name);
        traits->allocates_indirectly |=
            patterns_match(allocators, name) && !patterns_match("malloc calloc realloc", name);
        traits->can_signal |= patterns_match(signallers, name);
        traits->can_batch &= !patterns_match(lasting_imports, name);
    } else if (type == STT_FUNC) {
        strlist_add(&traits->functions, name);
        if (GELF_ST_BIND(symbol->st_info) != STB_LOCAL)
            strlist_add(&traits->exports, name);
    } else if ((type == STT_OBJECT || type == STT_TLS) && !strchr(name, '.') &&
               is_writable(reader, symbol)) {
        /* Compilers put a dot in the name of a function's static variable. */
        strlist_add(&traits->variables, name);
    }
    buf_printf(&reader->code, "%s %llu\n", name, (unsigned long long)symbol->st_value);
}

static bool read_symbols(struct reader *reader, const GElf_Shdr *header, Elf_Data *table)
{
    GElf_Sym symbol;

    /* Entry 0 is a placeholder. */
    for (int i = 1; gelf_getsym(table, i, &symbol); i++) {
        const char *name = elf_strptr(reader->elf, header->sh_link, symbol.st_name);

        if (!name)
            return false;
        read_symbol(reader, &symbol, name);
    }
    return true;
}

static bool read_section(struct reader *reader, Elf_Scn *section, size_t names)
{
    struct traits *traits = reader->traits;
    GElf_Shdr header;
    const char *name =
        gelf_getshdr(section, &header) ? elf_strptr(reader->elf, names, header.sh_name) : NULL;
    Elf_Data *data = name ? elf_getdata(section, NULL) : NULL;

    if (!data)
        return false;
    struct bytes contents = data->d_buf ? (struct bytes){data->d_buf, data->d_size} : bytes_of("");
    bool is_loaded = header.sh_flags & SHF_ALLOC;

    if (header.sh_type == SHT_SYMTAB)
        return read_symbols(reader, &header, data);
    if (header.sh_type == SHT_RELA && !is_loaded) {
        if (!strstr(name, ".debug_"))
            buf_add(&reader->code, contents);
        return true;
    }
    traits->runs_stack |= strcmp(name, ".note.GNU-stack") == 0 && (header.sh_flags & SHF_EXECINSTR);
    if (!is_loaded && patterns_match(unloaded_sections, name))
        return true;
    if (!patterns_match(batch_sections, name)) {
        traits->can_batch = false;
        traits->can_fork &= patterns_match(fork_sections, name);
    }
    if (header.sh_size < SIZE_MAX - traits->static_bytes)
        traits->static_bytes += header.sh_size;
    if (header.sh_flags & SHF_WRITE)
        reader->data_bytes += contents.len;
    buf_printf(&reader->code, "%s %zu\n", name, (size_t)header.sh_size);
    buf_add(&reader->code, contents);
    return true;
}

static bool read_sections(struct reader *reader)
{
    size_t names, count = 0;

    if (gelf_getclass(reader->elf) != ELFCLASS64 || elf_getshdrstrndx(reader->elf, &names) < 0)
        return false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reader->elf, section)); count++)
        if (!read_section(reader, section, names))
            return false;
    return count > 0;
}

void traits_add(struct bytes object, struct traits *traits)
{
    /* libelf wants memory that is aligned and that it may change. */
    char *copy = memcpy(xcalloc(object.len + 1, 1), object.data, object.len);

    elf_version(EV_CURRENT);
    struct reader reader = {.elf = elf_memory(copy, object.len), .traits = traits};
    if (traits->code_hash)
        buf_add_string(&reader.code, traits->code_hash);
    else
        traits->can_fork = traits->can_batch = true;
    if (!reader.elf || !read_sections(&reader)) {
        traits->can_fork = false;
        traits->can_signal = true;
        buf_add(&reader.code, object);
    }
    traits->can_batch &= traits->can_fork && reader.data_bytes <= LARGEST_BATCHED_DATA;
    replace_string(&traits->code_hash, hash_hex(buf_bytes(&reader.code)));
    buf_release(&reader.code);
    elf_end(reader.elf);
    free(copy);
}

void traits_release(struct traits *traits)
{
    strlist_release(&traits->functions);
    strlist_release(&traits->exports);
    strlist_release(&traits->variables);
    strlist_release(&traits->imports);
    free(traits->code_hash);
    *traits = (struct traits){0};
}
