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

json_t *key_write(const void *key)
{
    return key_is_set(*(const struct key *)key) ? json_string(((const struct key *)key)->hex)
                                                : NULL;
}

bool key_read(const json_t *json, void *key)
{
    *(struct key *)key = key_parse(json_string_value(json));
    return true;
}
