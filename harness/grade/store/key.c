#include "grade/store/key.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

struct key key_parse(const char *hex)
{
    struct key key = {0};

    if (hex && strlen(hex) == KEY_DIGITS && strspn(hex, "0123456789abcdef") == KEY_DIGITS)
        memcpy(key.hex, hex, sizeof key.hex);
    return key;
}

struct key key_take(char *hex)
{
    struct key key = key_parse(hex);

    free(hex);
    return key;
}

struct key key_of(struct bytes data)
{
    return key_take(hash_hex(data));
}

struct key key_join(struct key a, struct key b)
{
    char *facts = xasprintf("%s %s", a.hex, b.hex);
    struct key key = key_of(bytes_of(facts));

    free(facts);
    return key;
}

bool key_is_set(struct key key)
{
    return key.hex[0] != '\0';
}

bool key_equal(struct key a, struct key b)
{
    return strcmp(a.hex, b.hex) == 0;
}

void json_set_key(json_t *object, const char *name, struct key key)
{
    json_set_string(object, name, key_is_set(key) ? key.hex : NULL);
}

struct key json_get_key(const json_t *object, const char *name)
{
    return key_parse(json_string_value(json_object_get(object, name)));
}
