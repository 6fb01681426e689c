/* The little that we read of 64-bit ELF files. A student shapes the bytes, so all are checked. */
#ifndef BASE_ELF_FILE_H
#define BASE_ELF_FILE_H

#include <elf.h>

#include "base/buf.h"

struct elf_section {
    const char *name;
    Elf64_Shdr header;
    struct bytes contents; /* empty for a section like .bss */
};

struct elf_symbol {
    const char *name;
    Elf64_Sym entry;
};

/* Its strings and contents point into the bytes that it was read from. */
struct elf_file {
    struct elf_section *sections;
    size_t section_count;
    struct elf_symbol *symbols;
    size_t symbol_count;
};

/* False if it is malformed. The caller releases `file` either way. */
bool elf_parse(struct bytes data, struct elf_file *file);
void elf_release(struct elf_file *file);

/* In hex, for the caller to free; NULL if the file has none. */
char *elf_build_id(const char *path);

#endif
