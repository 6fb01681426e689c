#include "base/elf_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static bool copy_out(struct bytes data, size_t offset, void *out, size_t size)
{
    struct bytes part = bytes_slice(data, offset, size);

    if (part.len == size)
        memcpy(out, part.data, size);
    return part.len == size;
}

static const char *string_at(const struct elf_file *file, size_t table, size_t offset)
{
    if (table >= file->section_count)
        return NULL;
    struct bytes rest = bytes_slice(file->sections[table].contents, offset, SIZE_MAX);
    return memchr(rest.data, '\0', rest.len) ? rest.data : NULL;
}

static bool parse_sections(struct bytes data, const Elf64_Ehdr *header, struct elf_file *file)
{
    struct bytes table = bytes_slice(data, header->e_shoff, SIZE_MAX);

    for (size_t i = 0; i < header->e_shnum; i++) {
        struct elf_section *section = APPEND(file->sections, file->section_count);

        if (!copy_out(table, i * sizeof section->header, &section->header, sizeof section->header))
            return false;
        size_t size = section->header.sh_type == SHT_NOBITS ? 0 : section->header.sh_size;
        section->contents = bytes_slice(data, section->header.sh_offset, size);
        if (section->contents.len != size)
            return false;
    }
    for (size_t i = 0; i < file->section_count; i++) {
        file->sections[i].name =
            string_at(file, header->e_shstrndx, file->sections[i].header.sh_name);
        if (!file->sections[i].name)
            return false;
    }
    return file->section_count > 0;
}

static bool parse_symbols(const struct elf_section *table, struct elf_file *file)
{
    Elf64_Sym entry;

    for (size_t at = 0; copy_out(table->contents, at, &entry, sizeof entry); at += sizeof entry) {
        const char *name = string_at(file, table->header.sh_link, entry.st_name);

        if (!name)
            return false;
        *APPEND(file->symbols, file->symbol_count) = (struct elf_symbol){name, entry};
    }
    return true;
}

bool elf_parse(struct bytes data, struct elf_file *file)
{
    Elf64_Ehdr header;

    *file = (struct elf_file){0};
    if (!copy_out(data, 0, &header, sizeof header) || !bytes_start_with(data, ELFMAG) ||
        header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_shentsize != sizeof(Elf64_Shdr) ||
        !parse_sections(data, &header, file))
        return false;
    for (size_t i = 0; i < file->section_count; i++)
        if (file->sections[i].header.sh_type == SHT_SYMTAB)
            return parse_symbols(&file->sections[i], file);
    return true;
}

void elf_release(struct elf_file *file)
{
    free(file->sections);
    free(file->symbols);
    *file = (struct elf_file){0};
}

static char *build_id_in(struct bytes data)
{
    struct elf_file file;
    struct buf hex = {0};
    bool parsed = elf_parse(data, &file);

    for (size_t i = 0; parsed && i < file.section_count; i++) {
        const struct elf_section *note = &file.sections[i];

        if (strcmp(note->name, ".note.gnu.build-id") != 0)
            continue;
        for (size_t at = sizeof(Elf64_Nhdr) + sizeof ELF_NOTE_GNU; at < note->contents.len; at++)
            buf_printf(&hex, "%02x", (unsigned char)note->contents.data[at]);
    }
    elf_release(&file);
    return hex.data;
}

char *elf_build_id(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    char *id = NULL;

    if (fd < 0)
        return NULL;
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (data != MAP_FAILED) {
        id = build_id_in((struct bytes){data, size});
        munmap(data, size);
    }
    close(fd);
    return id;
}
