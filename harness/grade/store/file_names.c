#include "grade/store/file_names.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

#include "base/hash.h"
#include "base/text.h"

enum { LONGEST_NAME = 100, LONGEST_STEM = 80, HASH_DIGITS = 8 };

/* The length of the first character, or 0 if some system or terminal would mistake it. */
static size_t safe_character(struct bytes text)
{
    uint32_t code_point;
    size_t len = utf8_decode(text, &code_point);
    char *shown = text_printable_line(bytes_slice(text, 0, len), SIZE_MAX);
    bool safe = strlen(shown) == len && !strpbrk(shown, "/\\:*?\"<>|");

    free(shown);
    return safe ? len : 0;
}

/* Windows takes these for devices, whatever follows a dot. */
static bool is_device(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    enum { FIRST_NUMBERED = 4, LETTERS = 3 };

    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        if (strncasecmp(name, devices[i], LETTERS) != 0)
            continue;
        const char *rest = name + LETTERS;
        if (i >= FIRST_NUMBERED && (*rest < '0' || *rest++ > '9'))
            return false;
        return *rest == '\0' || *rest == '.';
    }
    return false;
}

bool file_name_is_safe(const char *name)
{
    struct bytes rest = bytes_of(name);

    if (rest.len == 0 || rest.len > LONGEST_NAME || strchr(".-~ ", name[0]) ||
        strchr(". ", name[rest.len - 1]) || is_device(name))
        return false;
    for (size_t len; (len = safe_character(rest));)
        rest = bytes_slice(rest, len, rest.len);
    return rest.len == 0;
}

static char *safe_stem(const char *id)
{
    struct buf stem = {0};

    for (struct bytes rest = bytes_of(id); rest.len && stem.len < LONGEST_STEM;) {
        size_t len = safe_character(rest);
        bool keep = len && !strchr(stem.len ? "." : ".-~ ", rest.data[0]);

        buf_add(&stem, keep ? bytes_slice(rest, 0, len) : bytes_of("_"));
        rest = bytes_slice(rest, len ? len : 1, rest.len);
    }
    return buf_detach(&stem);
}

static char *in_lower_case(const char *name)
{
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    struct bytes rest = bytes_of(name);
    struct buf lower = {0};
    uint32_t c;

    for (size_t len; (len = utf8_decode(rest, &c)); rest = bytes_slice(rest, len, rest.len))
        utf8_encode(&lower, unicode ? towlower_l(c, unicode) : towlower(c));
    if (unicode)
        freelocale(unicode);
    return buf_detach(&lower);
}

bool file_names_reserve(json_t *used, const char *name)
{
    char *key = in_lower_case(name);
    bool is_free = !json_object_get(used, key);

    json_object_set_new_nocheck(used, key, json_true());
    free(key);
    return is_free;
}

char *file_names_choose(json_t *used, const char *id)
{
    if (file_name_is_safe(id) && file_names_reserve(used, id))
        return xstrdup(id);

    char *stem = safe_stem(id), *hash = hash_hex(bytes_of(id));
    char *name = xasprintf("%s_%.*s", stem, HASH_DIGITS, hash);
    while (!file_names_reserve(used, name)) {
        replace_string(&hash, hash_hex(bytes_of(hash)));
        replace_printf(&name, "%s_%.*s", stem, HASH_DIGITS, hash);
    }
    free(hash);
    free(stem);
    return name;
}
