#include "intake/file_name.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "intake/source_file.h"

/* The first row that fits counts. */
static const struct file_type {
    const char *extensions;
    enum file_role role;
    const char *description;
} file_types[] = {
    {".c.txt .c", ROLE_OTHER_C, NULL},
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

static const char generic_words[] =
    "answer app assignment attempt backup bin build cmake code copy debug doc docs draft ex "
    "example examples exercise file files final folder game helper homework hw include lab lib "
    "main master my new of old out prog program proj project release solution source sources src "
    "starter "
    "submission template test tests upload util utils v version week work";
static const char class_words[] = "class classes download downloads gradebook sec section students "
                                  "submissions subs";
static const char backup_words[] = "backup bak copy draft old starter template";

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

static bool holds(struct bytes text, struct bytes part)
{
    for (size_t at = 0; at + part.len <= text.len; at++)
        if (same_letters(bytes_slice(text, at, part.len), part))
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

enum file_role file_role(const char *name, const char *source_name)
{
    struct bytes stem = bytes_of(name), wanted = source_file_stem(source_name);
    const struct file_type *type = take_extension(&stem);

    if (strcmp(name, source_name) == 0)
        return ROLE_EXACT;
    if (!type)
        return holds(stem, wanted) && !strchr(name, '.') ? ROLE_TEXT : ROLE_NONE;
    if (type->role != ROLE_OTHER_C)
        return type->role;
    if (bytes_end_with(stem, ".c"))
        stem.len -= strlen(".c"); /* typed in an editor that adds it too */
    if (same_letters(bytes_slice(stem, 0, wanted.len), wanted) &&
        is_copy_suffix(bytes_slice(stem, wanted.len, stem.len)))
        return ROLE_RENAMED;
    return holds(stem, wanted) ? ROLE_SIMILAR : ROLE_OTHER_C;
}

static bool is_listed(const char *list, struct bytes word)
{
    struct bytes rest = bytes_of(list), listed;

    while (bytes_next_word(&rest, &listed))
        if (same_letters(listed, word))
            return true;
    return false;
}

bool name_is_litter(const char *name)
{
    struct bytes text = bytes_of(name);

    if (bytes_start_with(text, "._"))
        return true;
    /* Moodle shows a student who has one name as ". Name". */
    if (*name == '.')
        return name[1] != ' ' && source_file_stem(name).len == text.len;
    return is_listed("__MACOSX CMakeFiles desktop.ini Thumbs.db", text) ||
           bytes_start_with(text, "~$") || bytes_end_with(text, ".dSYM");
}

static bool is_letter(char c)
{
    return isalpha((unsigned char)c) || (unsigned char)c >= 0x80;
}

/* Takes the next run of letters, or of digits. */
static bool next_token(struct bytes *rest, struct bytes *token)
{
    while (rest->len && !is_letter(*rest->data) && !isdigit((unsigned char)*rest->data))
        *rest = bytes_slice(*rest, 1, rest->len);
    size_t len = 0;
    while (len < rest->len && (is_letter(*rest->data) ? is_letter(rest->data[len])
                                                      : isdigit((unsigned char)rest->data[len])))
        len++;
    *token = bytes_slice(*rest, 0, len);
    *rest = bytes_slice(*rest, len, rest->len);
    return len > 0;
}

static bool has_token(struct bytes text, struct bytes wanted)
{
    for (struct bytes token; next_token(&text, &token);)
        if (same_letters(token, wanted))
            return true;
    return false;
}

bool name_is_generic(const char *name, const char *source_name)
{
    enum { LONGEST_COUNTER = 2 }; /* a longer number may be a student's */
    struct bytes rest = file_stem(name), token;
    bool has_word = false;

    while (next_token(&rest, &token)) {
        if (has_token(source_file_stem(source_name), token) || is_listed(generic_words, token))
            has_word = true;
        else if (is_letter(*token.data) || token.len > LONGEST_COUNTER)
            return file_role(name, source_name) <= ROLE_RENAMED;
    }
    return has_word;
}

static bool has_listed_word(const char *list, const char *name)
{
    struct bytes rest = bytes_of(name), token;

    while (next_token(&rest, &token))
        if (is_listed(list, token))
            return true;
    return false;
}

bool name_suggests_class(const char *name)
{
    return has_listed_word(class_words, name);
}

bool name_suggests_backup(const char *path)
{
    return has_listed_word(backup_words, path);
}
