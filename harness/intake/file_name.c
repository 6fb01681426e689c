#include "intake/file_name.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "base/strlist.h"
#include "base/text.h"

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

/* Returns the file's type, or NULL, and cuts its extension from `name`. */
static const struct file_type *take_extension(struct bytes *name)
{
    for (size_t i = 0; i < COUNT_OF(file_types); i++) {
        struct bytes rest = bytes_of(file_types[i].extensions), extension;

        while (bytes_next_word(&rest, &extension))
            if (name->len > extension.len &&
                text_equal_but_for_case(bytes_slice(*name, name->len - extension.len, name->len),
                                        extension)) {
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

enum file_role file_role_by_ending(const char *name)
{
    struct bytes stem = bytes_of(name);
    const struct file_type *type = take_extension(&stem);

    return type ? type->role : ROLE_NONE;
}

const char *file_description(const char *name)
{
    struct bytes stem = bytes_of(name);

    return take_extension(&stem)->description;
}

static bool is_letter_at(struct bytes text, size_t at)
{
    return at < text.len && isalpha((unsigned char)text.data[at]);
}

/* A short stem such as "p" is in too many words to count there. */
bool name_mentions(struct bytes text, struct bytes stem)
{
    enum { LONG_ENOUGH = 3 };

    for (size_t at = 0; at + stem.len <= text.len; at++)
        if (text_equal_but_for_case(bytes_slice(text, at, stem.len), stem) &&
            (stem.len >= LONG_ENOUGH ||
             !((at && is_letter_at(text, at - 1)) || is_letter_at(text, at + stem.len))))
            return true;
    return false;
}

static bool run_together(char one, char next)
{
    return (isalpha((unsigned char)one) && isalpha((unsigned char)next)) ||
           (isdigit((unsigned char)one) && isdigit((unsigned char)next));
}

bool name_has_word(struct bytes text, struct bytes word)
{
    for (size_t at = 0, end = word.len; word.len && end <= text.len; at++, end++)
        if (text_equal_but_for_case(bytes_slice(text, at, word.len), word) &&
            !(at && run_together(text.data[at - 1], text.data[at])) &&
            !(end < text.len && run_together(text.data[end - 1], text.data[end])))
            return true;
    return false;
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
    return text_equal_but_for_case(bytes_slice(stem, 0, wanted.len), wanted) &&
           is_copy_suffix(bytes_slice(stem, wanted.len, stem.len));
}

bool file_fits_pattern(const char *name, const char *pattern)
{
    for (const char *c = name; *c; c++)
        if (iscntrl((unsigned char)*c) || strchr("\"\\", *c))
            return false;
    return !strchr("-@", *name) && fnmatch(pattern, name, FNM_PERIOD) == 0;
}

static size_t digits_at_start(struct bytes text)
{
    size_t len = 0;

    while (len < text.len && isdigit((unsigned char)text.data[len]))
        len++;
    return len;
}

bool names_differ_in_number(struct bytes a, struct bytes b)
{
    bool differ = !text_equal_but_for_case(a, b);

    while (a.len && b.len) {
        size_t in_a = digits_at_start(a), in_b = digits_at_start(b);

        /* A longer number may be a student's. */
        if (!in_a || !in_b || in_a > 2 || in_b > 2) {
            in_a = in_b = in_a ? in_a : 1;
            if (!text_equal_but_for_case(bytes_slice(a, 0, in_a), bytes_slice(b, 0, in_b)))
                return false;
        }
        a = bytes_slice(a, in_a, a.len);
        b = bytes_slice(b, in_b, b.len);
    }
    return differ && a.len == b.len;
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

    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, FNM_CASEFOLD) == 0)
            return true;
    /* Moodle shows a student with one name as ". Name". */
    return *name == '.' && name[1] != ' ' && file_role_by_ending(name) != ROLE_OTHER_C;
}

bool name_has_date(const char *name)
{
    return fnmatch("*20[0-9][0-9][-_.][01][0-9][-_.][0-3][0-9]*", name, 0) == 0;
}
