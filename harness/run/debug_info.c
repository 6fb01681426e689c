#include "run/debug_info.h"

#include <dwarf.h>
#include <gelf.h>
#include <stdlib.h>

#include "base/file.h"
#include "sandbox/tool.h"

enum { DEEPEST_NESTING = 32, MOST_FUNCTIONS = 20000, MOST_PLACES = 256 };

static const char block_hook[] = "__sanitizer_cov_trace_pc";

const struct file *source_named(const struct files *files, const char *path)
{
    const struct file *found = NULL;

    for (size_t i = 0; path && i < files->count; i++) {
        const char *own = files->items[i].path;

        if (strcmp(path_base(own), path_base(path)) == 0 &&
            (!found || bytes_end_with(bytes_of(path), own)))
            found = &files->items[i];
    }
    return found;
}

/* libdw would open another file that a section names, and unpack one to any size. */
static bool is_self_contained(Elf *elf)
{
    size_t names;
    GElf_Shdr header;

    if (elf_getshdrstrndx(elf, &names) != 0)
        return false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;

        if (!name || strstr(name, "debugaltlink") || strstr(name, "debug_sup") ||
            strstr(name, ".zdebug") ||
            ((header.sh_flags & SHF_COMPRESSED) && header.sh_size > 0 &&
             (!gelf_getchdr(section, &(GElf_Chdr){0}) ||
              gelf_getchdr(section, &(GElf_Chdr){0})->ch_size > TOOL_FILE_MB << 20)))
            return false;
    }
    return true;
}

static void add_functions(struct debug_info *info, Dwarf_Die *unit, Dwarf_Die *parent, int depth)
{
    Dwarf_Die die;

    for (int end = dwarf_child(parent, &die); !end && info->function_count < MOST_FUNCTIONS;
         end = dwarf_siblingof(&die, &die)) {
        struct function function = {.name = dwarf_diename(&die), .die = die, .unit = *unit};
        int tag = dwarf_tag(&die);

        if (tag == DW_TAG_subprogram && function.name && dwarf_lowpc(&die, &function.start) == 0 &&
            dwarf_highpc(&die, &function.end) == 0)
            *APPEND(info->functions, info->function_count) = function;
        if ((tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block) && depth < DEEPEST_NESTING)
            add_functions(info, unit, &die, depth + 1);
    }
}

/* The linker was asked to keep its relocations, and there is one for each call of the hook. */
static void add_block_starts(struct debug_info *info, Elf_Scn *section, const GElf_Shdr *header)
{
    Elf_Scn *table = elf_getscn(info->elf, header->sh_link);
    Elf_Data *relocations = elf_getdata(section, NULL), *symbols = elf_getdata(table, NULL);
    GElf_Shdr table_header;
    GElf_Rela relocation;
    GElf_Sym symbol;

    if (!gelf_getshdr(table, &table_header))
        return;
    for (int i = 0; gelf_getrela(relocations, i, &relocation); i++) {
        const char *name = gelf_getsym(symbols, (int)GELF_R_SYM(relocation.r_info), &symbol)
                               ? elf_strptr(info->elf, table_header.sh_link, symbol.st_name)
                               : NULL;

        /* On x86 the call begins a byte before the address in it. */
        if (name && strcmp(name, block_hook) == 0)
            *APPEND(info->block_starts, info->block_count) = relocation.r_offset - 1;
    }
}

static int by_address(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;

    return (first > second) - (first < second);
}

static int by_start(const void *a, const void *b)
{
    return by_address(&((const struct function *)a)->start, &((const struct function *)b)->start);
}

void debug_info_open(const struct program *program, struct debug_info *info)
{
    struct error unreadable;
    GElf_Shdr header;
    Dwarf_Die unit;
    size_t header_size;

    *info = (struct debug_info){.files = program->build->files};
    info->trees = xcalloc(info->files->count, sizeof *info->trees);
    elf_version(EV_CURRENT);
    if (file_read_regular(program->path, TOOL_FILE_MB << 20, &info->image, &unreadable) < 0 ||
        !(info->elf = elf_memory(info->image.data, info->image.len)) ||
        !is_self_contained(info->elf) ||
        !(info->dwarf = dwarf_begin_elf(info->elf, DWARF_C_READ, NULL)))
        return;
    for (Dwarf_Off at = 0, next;
         dwarf_nextcu(info->dwarf, at, &next, &header_size, NULL, NULL, NULL) == 0 && next > at;
         at = next)
        if (dwarf_offdie(info->dwarf, at + header_size, &unit))
            add_functions(info, &unit, &unit, 0);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(info->elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_RELA)
            add_block_starts(info, section, &header);
    if (info->functions)
        qsort(info->functions, info->function_count, sizeof *info->functions, by_start);
    if (info->block_starts)
        qsort(info->block_starts, info->block_count, sizeof *info->block_starts, by_address);
}

void debug_info_close(struct debug_info *info)
{
    for (size_t i = 0; info->trees && i < info->files->count; i++)
        c_tree_release(&info->trees[i]);
    free(info->trees);
    dwarf_end(info->dwarf);
    elf_end(info->elf);
    buf_release(&info->image);
    free(info->functions);
    free(info->block_starts);
    *info = (struct debug_info){0};
}

const struct function *debug_function_at(const struct debug_info *info, uint64_t pc)
{
    for (size_t i = 0; i < info->function_count; i++)
        if (info->functions[i].start <= pc && pc < info->functions[i].end)
            return &info->functions[i];
    return NULL;
}

static struct place place_in(const struct debug_info *info, const char *path, int line, int column)
{
    const struct file *file = source_named(info->files, path);

    return file && line > 0 ? place_at(file->path, (size_t)line, column > 0 ? (size_t)column : 0)
                            : (struct place){0};
}

static struct place place_of_row(const struct debug_info *info, Dwarf_Line *row)
{
    int line = 0, column = 0;

    dwarf_lineno(row, &line);
    dwarf_linecol(row, &column);
    return place_in(info, dwarf_linesrc(row, NULL, NULL), line, column);
}

struct place debug_place_at(const struct debug_info *info, uint64_t pc)
{
    const struct function *function = debug_function_at(info, pc);

    /* What our own code adds to a student's file is named so. */
    if (!function || bytes_start_with(bytes_of(function->name), "cgrade_"))
        return (struct place){0};
    Dwarf_Die unit = function->unit;
    struct place place = place_of_row(info, dwarf_getsrc_die(&unit, pc));
    /* Compilers differ in their columns. */
    place.column = 0;
    return place;
}

struct place debug_declared_at(const struct debug_info *info, Dwarf_Die *die)
{
    int line = 0;

    dwarf_decl_line(die, &line);
    return place_in(info, dwarf_decl_file(die), line, 0);
}

const struct c_tree *debug_tree(const struct debug_info *info, const struct place *place)
{
    static const struct c_tree none;
    const struct file *file = files_find(info->files, place->file);
    struct c_tree *tree = file ? &info->trees[file - info->files->items] : NULL;

    if (tree && !tree->nodes)
        *tree = c_tree_of(buf_bytes(&file->contents));
    return tree ? tree : &none;
}

static size_t rows_of(const struct function *function, Dwarf_Lines **rows)
{
    Dwarf_Die unit = function->unit;
    size_t count;

    return dwarf_getsrclines(&unit, rows, &count) == 0 ? count : 0;
}

uint64_t debug_address_of(const struct debug_info *info, const struct function *function,
                          const struct place *place)
{
    Dwarf_Lines *rows;
    Dwarf_Addr address;

    for (size_t i = rows_of(function, &rows); i--;) {
        if (dwarf_lineaddr(dwarf_onesrcline(rows, i), &address) != 0 || address < function->start ||
            address >= function->end)
            continue;
        struct place own = debug_place_at(info, address);
        if (place->line && place_same_line(&own, place))
            return address;
    }
    return 0;
}

struct place *debug_block_places(const struct debug_info *info, uint64_t pc, size_t *count)
{
    const struct function *function = debug_function_at(info, pc);
    struct place *places = NULL;
    Dwarf_Lines *rows;
    size_t next = 0;

    *count = 0;
    if (!function)
        return NULL;
    while (next < info->block_count && info->block_starts[next] <= pc)
        next++;
    uint64_t start = next ? info->block_starts[next - 1] : function->start;
    uint64_t end = next < info->block_count && info->block_starts[next] < function->end
                       ? info->block_starts[next]
                       : function->end;

    Dwarf_Die unit = function->unit;
    struct place opening = place_of_row(info, dwarf_getsrc_die(&unit, function->start));
    size_t row_count = rows_of(function, &rows);
    for (size_t i = 0; i < row_count && *count < MOST_PLACES; i++) {
        Dwarf_Line *row = dwarf_onesrcline(rows, i);
        Dwarf_Addr address;

        if (dwarf_lineaddr(row, &address) != 0 || address < start || address >= end)
            continue;
        struct place place = place_of_row(info, row);
        /* gcc puts a hook that it has no place for at the function's opening brace. */
        if (place.line && (!place_same_line(&place, &opening) || place.column != opening.column))
            *APPEND(places, *count) = place;
    }
    return places;
}
