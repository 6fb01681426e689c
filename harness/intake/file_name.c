#include "intake/file_name.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"

/* The first row that fits counts. */
static const struct file_type {
    const char *extensions;
    enum file_role role;
    const char *description;
} file_types[] = {
    {".c.c .c.txt .c", ROLE_OTHER_C, NULL},
    {".h.txt .h", ROLE_HEADER, NULL},
    {".txt .cpp .cc .cxx", ROLE_TEXT, NULL},
    {".zip .7z .rar .tar .tgz .tar.gz .tar.bz2 .tar.xz", ROLE_ARCHIVE, NULL},
    {".pdf", ROLE_DOCUMENT, "a PDF document"},
    {".doc .docx", ROLE_DOCUMENT, "a Word document"},
    {".odt .pages", ROLE_DOCUMENT, "a word processor's document"},
    {".rtf", ROLE_DOCUMENT, "a rich text (RTF) document"},
    {".png .jpg .jpeg .gif .bmp .heic .webp", ROLE_DOCUMENT, "an image"},
    {".html .htm", ROLE_DOCUMENT, "a web page or a text box entry"},
    {".exe .o", ROLE_DOCUMENT, "a compiled program"},
    {".lnk", ROLE_DOCUMENT, "a Windows shortcut"},
};

static bool same_letters(struct bytes a, struct bytes b)
{
    return a.len == b.len && strncasecmp(a.data, b.data, a.len) == 0;
}

/* Returns the file's type, or NULL, and cuts its extension from `name`. */
static const struct file_type *take_extension(struct bytes *name)
{
    for (size_t i = 0; i < COUNT_OF(file_types); i++) {
        struct bytes rest = bytes_of(file_types[i].extensions), extension;

        while (bytes_next_word(&rest, &extension))
            if (name->len > extension.len &&
                same_letters(bytes_slice(*name, name->len - extension.len, name->len), extension)) {
                name->len -= extension.len;
                return &file_types[i];
            }
    }
    return NULL;
}

struct bytes file_stem(const char *name)
{
    struct bytes stem = bytes_of(name);

    take_extension(&stem);
    return stem;
}

const char *file_description(const char *name)
{
    struct bytes stem = bytes_of(name);

    return take_extension(&stem)->description;
}

/* `word` is in `text`, and is not just part of a longer word there. */
static bool has_word(struct bytes text, struct bytes word)
{
    for (size_t at = 0, end = word.len; end <= text.len; at++, end++)
        if (same_letters(bytes_slice(text, at, word.len), word) &&
            (at == 0 || !isalpha((unsigned char)text.data[at - 1])) &&
            (end == text.len || !isalpha((unsigned char)text.data[end])))
            return true;
    return false;
}

/* A short stem such as "p" is in too many words to count there. */
static bool mentions(struct bytes text, struct bytes stem)
{
    enum { LONG_ENOUGH = 3 };

    for (size_t at = 0; stem.len >= LONG_ENOUGH && at + stem.len <= text.len; at++)
        if (same_letters(bytes_slice(text, at, stem.len), stem))
            return true;
    return has_word(text, stem);
}

/* What a browser or an LMS adds to a name that is taken: "-1", " (2)", or "-" and a UUID. */
static bool is_copy_suffix(struct bytes suffix)
{
    enum { LONGEST_COUNTER = sizeof "-1 (10)" - 1, UUID = 36 };
    size_t digits = 0;

    if (suffix.len == 1 + UUID)
        return strspn(suffix.data, "-0123456789abcdef") >= suffix.len;
    for (size_t i = 0; i < suffix.len; i++)
        digits += isdigit((unsigned char)suffix.data[i]) != 0;
    return suffix.len <= LONGEST_COUNTER && digits <= 3 &&
           strspn(suffix.data, " -()0123456789") >= suffix.len &&
           (suffix.len == 0 || !isdigit((unsigned char)suffix.data[0]));
}

bool file_is_copy_of(const char *name, const char *original)
{
    struct bytes stem = bytes_of(name), wanted = bytes_of(original);
    const struct file_type *type = take_extension(&stem);

    if (type != take_extension(&wanted) ||
        (type && type->role != ROLE_OTHER_C && type->role != ROLE_HEADER))
        return strcmp(name, original) == 0;
    return same_letters(bytes_slice(stem, 0, wanted.len), wanted) &&
           is_copy_suffix(bytes_slice(stem, wanted.len, stem.len));
}

bool file_is_like(const char *name, const char *original)
{
    return path_is_c(name) && path_is_c(original) && mentions(file_stem(name), file_stem(original));
}

bool file_fits_pattern(const char *name, const char *pattern)
{
    for (const char *c = name; *c; c++)
        if (iscntrl((unsigned char)*c) || strchr("\"\\", *c))
            return false;
    return !strchr("-@", *name) && fnmatch(pattern, name, FNM_PERIOD) == 0;
}

/* Takes a number of one or two digits; a longer one may be a student's. */
static bool take_small_number(struct bytes *text)
{
    size_t len = 0;

    while (len < text->len && isdigit((unsigned char)text->data[len]))
        len++;
    if (len == 0 || len > 2)
        return false;
    *text = bytes_slice(*text, len, text->len);
    return true;
}

bool names_differ_in_number(struct bytes a, struct bytes b)
{
    bool in_long_number = false;

    if (same_letters(a, b))
        return false;
    while (a.len && b.len) {
        if (!in_long_number && take_small_number(&a)) {
            if (!take_small_number(&b))
                return false;
            continue;
        }
        if (tolower((unsigned char)*a.data) != tolower((unsigned char)*b.data))
            return false;
        in_long_number = isdigit((unsigned char)*a.data);
        a = bytes_slice(a, 1, a.len);
        b = bytes_slice(b, 1, b.len);
    }
    return a.len == b.len;
}

static enum file_role stem_role(struct bytes stem, const struct wanted *wanted)
{
    const char *only = wanted_only_name(wanted);

    if (only && names_differ_in_number(stem, file_stem(only)))
        return ROLE_OTHER_EXERCISE;
    return only && mentions(stem, file_stem(only)) ? ROLE_SIMILAR : ROLE_OTHER_C;
}

enum file_role folder_role(const char *name, const struct wanted *wanted)
{
    return stem_role(file_stem(name), wanted);
}

enum file_role file_role(const char *name, const struct wanted *wanted)
{
    struct bytes stem = bytes_of(name);
    const struct file_type *type = take_extension(&stem);
    const struct file *supplied = wanted_supplied(wanted, name);
    bool fits = false, renamed = false;

    if (strlist_has(wanted->sources, name) && !(supplied && strcmp(supplied->path, name) == 0))
        return ROLE_EXACT;
    if (supplied)
        return ROLE_SUPPLIED;
    if (type && type->role == ROLE_ARCHIVE)
        return ROLE_ARCHIVE;
    for (size_t i = 0; i < wanted->sources->count; i++) {
        fits |= !wanted_only_name(wanted) && file_fits_pattern(name, wanted->sources->items[i]);
        renamed |= file_is_copy_of(name, wanted->sources->items[i]);
    }
    if (renamed || fits)
        return renamed ? ROLE_RENAMED : ROLE_EXACT;
    if (!type)
        return stem_role(stem, wanted) == ROLE_SIMILAR && !strchr(name, '.') ? ROLE_TEXT
                                                                             : ROLE_NONE;
    return type->role == ROLE_OTHER_C ? stem_role(stem, wanted) : type->role;
}

static void go_to_folder_of(struct strlist *names, const char *path)
{
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        struct bytes name = {path, (size_t)(slash - path)};

        if (bytes_equal(name, bytes_of("..")) && names->count &&
            strcmp(names->items[names->count - 1], "..") != 0)
            replace_string(&names->items[--names->count], NULL);
        else if (name.len && !bytes_equal(name, bytes_of(".")))
            strlist_take(names, xstrndup(name.data, name.len));
    }
}

char *folder_from(const char *file, const char *path)
{
    struct strlist names = {0};

    go_to_folder_of(&names, file);
    go_to_folder_of(&names, path);

    char *folder = strlist_join(&names, "/");
    strlist_release(&names);
    return folder;
}

size_t folders_apart(const char *one, const char *other)
{
    struct strlist up = {0}, down = {0};
    size_t shared = 0;

    go_to_folder_of(&up, one);
    go_to_folder_of(&down, other);
    while (shared < up.count && shared < down.count &&
           strcmp(up.items[shared], down.items[shared]) == 0)
        shared++;

    size_t steps = up.count + down.count - 2 * shared;
    strlist_release(&up);
    strlist_release(&down);
    return steps;
}

bool name_is_ignored(const char *name)
{
    static const char *const patterns[] = {"._*",        "~$*",         "__MACOSX", "*.dSYM",
                                           "CMakeFiles", "desktop.ini", "Thumbs.db"};
    struct bytes stem = bytes_of(name);

    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, FNM_CASEFOLD) == 0)
            return true;
    if (*name != '.' || name[1] == ' ') /* Moodle shows a student with one name as ". Name" */
        return false;
    const struct file_type *type = take_extension(&stem);
    return !type || type->role != ROLE_OTHER_C;
}

bool name_has_date(const char *name)
{
    return fnmatch("*20[0-9][0-9][-_.][01][0-9][-_.][0-3][0-9]*", name, 0) == 0;
}
