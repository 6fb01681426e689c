#include "assignment/cases/case_strays.h"

#include <ctype.h>
#include <elf.h>
#include <fnmatch.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/settings/own_files.h"
#include "base/file.h"

/* Each maps a text to the place in the listing of a file of a case. */
struct index {
    json_t *stems;  /* "t/x" for t/x.in, and "t/one/" for t/one/input.txt */
    json_t *frames; /* "t/1" for t/input1.txt, where a word in the name gives the part */
    json_t *sorted; /* "t/x" for t/input/x.txt, where a folder gives it */
};

bool is_compiled_program(const char *path)
{
    struct buf start = {0};
    struct error ignored;

    (void)file_read(path, SELFMAG, &start, &ignored);
    bool program = bytes_start_with(buf_bytes(&start), ELFMAG);
    buf_release(&start);
    return program;
}

static bool is_plainly_no_part(const char *name)
{
    static const char *const patterns[] = {
        /* For people to read. */
        "*.md", "*.markdown", "*.rst", "*.tex", "*.pdf", "*.doc", "*.docx", "*.odt", "*.png",
        "*.jpg", "*.jpeg", "*.svg", "*.desc", "*.description", "*.hint", "*.comment", "*readme",
        "*readme.txt", "*note", "*notes", "*note.txt", "*notes.txt", "*desc.txt",
        "*description.txt",
        /* Left by editors, systems and compilers. */
        "*~", "#*#", "*.bak", "*.orig", "*.old", "*.save", "*.swp", "*:Zone.Identifier",
        "Thumbs.db", "desktop.ini", "*.exe", "*.dSYM"};

    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

static void put(json_t *map, const char *key, size_t value)
{
    json_object_set_new_nocheck(map, key, json_integer((json_int_t)value));
}

static void index_part(const struct index *index, const struct listed_file *file, size_t owner)
{
    const char *path = file->path + file->below, *base = path_base(path);
    char *stem = xstrndup(path, (size_t)(base - path) + file->name.stem_len);
    char *plain = case_key(stem, BUT_FOR_FOLDERS), *frame = case_key(stem, BUT_FOR_DASHES);

    if (*plain)
        put(index->stems, plain, owner);
    if (strcmp(plain, stem) != 0)
        put(index->sorted, plain, owner);
    if (*path_base(frame) && strcmp(frame, plain) != 0)
        put(index->frames, frame, owner);
    free(frame);
    free(plain);
    free(stem);
}

/* error1.txt beside input1.txt: one more word makes it the same. */
static json_t *find_by_frame(const struct index *index, const char *stem)
{
    json_t *owner = NULL;

    for (const char *at = path_base(stem); !owner && *at; at++) {
        size_t len = 0;

        while (isalpha((unsigned char)at[len]))
            len++;
        if (len == 0)
            continue;
        char *as_input = xasprintf("%.*sinput%s", (int)(at - stem), stem, at + len);
        char *frame = case_key(as_input, BUT_FOR_DASHES);
        owner = json_object_get(index->frames, frame);
        at += len - 1;
        free(frame);
        free(as_input);
    }
    return owner;
}

/* errors/x.txt beside input/x.txt: one folder less makes it the same. */
static json_t *find_by_folder(const struct index *index, const char *stem)
{
    json_t *owner = NULL;

    for (const char *at = stem, *slash; !owner && (slash = strchr(at, '/')); at = slash + 1) {
        char *without = xasprintf("%.*s%s", (int)(at - stem), stem, slash + 1);

        owner = json_object_get(index->sorted, without);
        free(without);
    }
    return owner;
}

static json_t *find_by_stem(const struct index *index, const char *stem)
{
    json_t *owner = json_object_get(index->stems, stem);

    owner = owner ? owner : find_by_frame(index, stem);
    return owner ? owner : find_by_folder(index, stem);
}

/* Tries the name without each of its endings in turn, and then the folder. */
static json_t *find_owner(const struct index *index, const struct listed_file *file)
{
    char *stem = case_key(file->path + file->below, BUT_FOR_FOLDERS);
    char *base = stem + (path_base(stem) - stem);
    json_t *owner = dir_exists(file->path) ? NULL : find_by_stem(index, stem);

    for (char *dot; !owner && (dot = strrchr(base, '.'));) {
        *dot = '\0';
        owner = find_by_stem(index, stem);
    }
    *base = '\0';
    if (!owner)
        owner = json_object_get(index->stems, stem);
    free(stem);
    return owner;
}

/* C beside a case that has no input is likely the program that the case is to be run with. */
static bool is_excused(const struct case_search *search, const char *path,
                       const struct listed_file *owner)
{
    return is_plainly_no_part(path_base(path)) || is_compiled_program(path) ||
           (case_name_is_c(path) && case_part_is_given(owner->name.part)) ||
           assignment_asks_for(search->assignment, path_base(path)) ||
           own_files_include(search->assignment, search->plan, path);
}

int case_strays_refuse(const struct case_search *search, const struct listing *listing,
                       struct error *err)
{
    const struct listed_file *end = listing->items + listing->count;
    struct index index = {json_object(), json_object(), json_object()};
    int result = 0;

    for (const struct listed_file *file = listing->items; file < end; file++)
        if (file->first)
            index_part(&index, file, (size_t)(file->first - listing->items));
    for (const struct listed_file *file = listing->items; result == 0 && file < end; file++) {
        json_t *place = file->first || file->is_claimed ? NULL : find_owner(&index, file);
        const struct listed_file *owner = place ? &listing->items[json_integer_value(place)] : NULL;

        if (owner && !is_excused(search, file->path, owner))
            result = fail_input(err,
                                "'%s' seems to belong with '%s', but would not be read. The files "
                                "of a case are NAME.in, .args, .files/, .out, .err, .exit and "
                                ".expect/: rename it or move it, or if it is a note, end it in .md",
                                file->path, owner->path);
    }
    json_decref(index.stems);
    json_decref(index.frames);
    json_decref(index.sorted);
    return result;
}
