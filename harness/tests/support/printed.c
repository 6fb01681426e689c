#include "tests/support/printed.h"

#include <string.h>

struct output printed(const char *text)
{
    struct output output = {0};
    uint32_t next_site = 1000, turns[2] = {0};

    for (; *text; text++) {
        struct read_point read = {(uint32_t)output.text.len, (uint32_t)*text, 0};

        if (*text == '^')
            read.site = next_site++;
        else if (*text == '@' || *text == '~')
            read.turn = turns[*text == '@']++;
        else
            buf_add_char(&output.text, *text);
        if (strchr("^@~", *text))
            *APPEND(output.reads, output.read_count) = read;
    }
    return output;
}
