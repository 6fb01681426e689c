#include "compile/traits.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/elf_file.h"
#include "base/hash.h"

/* A batch copies all static data back for each case; past this size a fork is cheaper. */
enum { LARGEST_BATCHED_BYTES = 8 << 20 };

/* Each list is of patterns, with spaces between them. */
static const char batch_sections[] =
    ".text .text.* .rodata .rodata.* .data .bss .tdata .tbss .eh_frame .sframe .note.*";
/* Constructors run after the runner's, whose priority is 0, but only once in a process. */
static const char fork_sections[] =
    ".init_array .init_array.[1-9] .init_array.[1-9][0-9][0-9] .init_array.000[1-9][0-9] "
    ".init_array.00[1-9][0-9][0-9] .init_array.0[1-9][0-9][0-9][0-9] "
    ".init_array.[1-6][0-9][0-9][0-9][0-9] .fini_array .fini_array.* .data.* .bss.* asan_globals";

static const char allocators[] =
    "malloc calloc realloc reallocarray aligned_alloc posix_memalign strdup strndup getline "
    "getdelim __getdelim asprintf vasprintf";

/* These keep their state in libc's memory, or in descriptors and files, which a batch also resets.
 */
static const char batch_imports[] =
    "_GLOBAL_OFFSET_TABLE_ __stack_chk_fail __stack_chk_guard __errno_location __assert_fail "
    "stdin stdout stderr *printf __*printf_chk *scanf puts fputs putchar putc fputc fwrite getchar "
    "getc fgetc fgets gets fread ungetc getchar_unlocked putchar_unlocked getc_unlocked "
    "putc_unlocked __uflow __overflow fflush fclose feof ferror clearerr fileno perror setbuf "
    "setvbuf setlinebuf rewind fseek ftell fgetpos fsetpos __fpurge read write lseek isatty "
    "str* __str*_chk stpcpy mem[cms]* __mem*_chk bcmp bzero bcopy index rindex "
    "is* to[lu]* __ctype_*_loc ato[ifl] atoll __isoc23_strto* abs labs llabs div ldiv lldiv "
    "fopen freopen fdopen tmpfile remove unlink rename open close dup dup2 fstat getpid _exit "
    "_Exit "
    "setlocale localtime gmtime ctime asctime gettimeofday clock_gettime "
    "qsort bsearch free exit atexit abort getenv system rand srand random srandom rand_r "
    "time clock difftime sleep usleep nanosleep _setjmp setjmp longjmp "
    "sqrt sqrt[fl] cbrt cbrt[fl] pow pow[fl] exp exp[2fl] exp2[fl] log log[2fl] log2[fl] log10 "
    "log10[fl] sin sin[fhl] cos cos[fhl] tan tan[fhl] sincos asin acos atan atan2 hypot "
    "fabs fabs[fl] floor floor[fl] ceil ceil[fl] round round[fl] lround llround trunc rint "
    "fmod fmod[fl] fmax fmax[fl] fmin fmin[fl] modf frexp ldexp __popcountdi2";

static bool is_listed(const char *patterns, const char *name)
{
    struct bytes rest = bytes_of(patterns), word;
    char pattern[64];

    while (bytes_next_word(&rest, &word)) {
        snprintf(pattern, sizeof pattern, "%.*s", (int)word.len, word.data);
        if (fnmatch(pattern, name, 0) == 0)
            return true;
    }
    return false;
}

static void read_section(const struct elf_section *section, struct traits *traits, struct buf *code)
{
    size_t size = section->header.sh_size;

    if (section->header.sh_type == SHT_RELA && !strstr(section->name, ".debug_"))
        buf_add(code, section->contents);
    /* The linker goes by the name, so the flags alone cannot clear a section. */
    if (!(section->header.sh_flags & SHF_ALLOC) &&
        is_listed(
            ".debug_* .note.* .group .comment .rela.* .symtab .strtab .shstrtab .llvm_addrsig",
            section->name))
        return;
    if (!is_listed(batch_sections, section->name)) {
        traits->can_batch = false;
        traits->can_fork &= is_listed(fork_sections, section->name);
    }
    traits->static_bytes += size < SIZE_MAX - traits->static_bytes ? size : 0;
    buf_printf(code, "%s %zu\n", section->name, size);
    buf_add(code, section->contents);
}

static void read_symbol(const struct elf_symbol *symbol, struct traits *traits, struct buf *code)
{
    unsigned type = ELF64_ST_TYPE(symbol->entry.st_info);

    if (type == STT_GNU_IFUNC)
        traits->can_fork = false;
    if (symbol->entry.st_shndx == SHN_COMMON)
        traits->can_batch = false;
    if (symbol->entry.st_shndx == SHN_UNDEF)
        strlist_add(&traits->imports, symbol->name);
    if (symbol->entry.st_shndx != SHN_UNDEF) {
        if (type == STT_FUNC)
            strlist_add(&traits->functions, symbol->name);
    } else if (is_listed(allocators, symbol->name)) {
        traits->allocates = true;
    } else if (!is_listed(batch_imports, symbol->name)) {
        traits->can_batch = false;
    }
    buf_printf(code, "%s %llu\n", symbol->name, (unsigned long long)symbol->entry.st_value);
}

void traits_read(struct bytes object, struct traits *traits)
{
    struct elf_file file;
    struct buf code = {0};
    bool parsed = elf_parse(object, &file);

    *traits = (struct traits){.can_fork = parsed, .can_batch = parsed};
    /* Entry 0 of each table is a placeholder. */
    for (size_t i = 1; parsed && i < file.section_count; i++)
        read_section(&file.sections[i], traits, &code);
    for (size_t i = 1; parsed && i < file.symbol_count; i++)
        read_symbol(&file.symbols[i], traits, &code);
    traits->can_batch &= traits->can_fork && traits->static_bytes <= LARGEST_BATCHED_BYTES;
    traits->code_hash = hash_hex(parsed ? buf_bytes(&code) : object);
    buf_release(&code);
    elf_release(&file);
}

void traits_release(struct traits *traits)
{
    strlist_release(&traits->functions);
    strlist_release(&traits->imports);
    free(traits->code_hash);
    *traits = (struct traits){0};
}
