#include "base/hash.h"

#include <sha2.h>
#include <stdint.h>

char *hash_hex(struct bytes data)
{
    char *hex = xcalloc(SHA256_DIGEST_STRING_LENGTH, 1);

    SHA256Data((const uint8_t *)(data.len ? data.data : ""), data.len, hex);
    return hex;
}

char *hash_of_file(const char *path)
{
    return SHA256File(path, NULL);
}
