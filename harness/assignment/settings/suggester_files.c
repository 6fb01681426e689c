#include "assignment/settings/suggester_files.h"

#include <ctype.h>
#include <stdlib.h>

#include "assignment/settings/own_files.h"

enum { SHORTEST_KEY = 20 };

/* A long run of letters and digits, with some of each. */
static bool holds_key(struct bytes text)
{
    size_t letters = 0, digits = 0;

    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.data[i];

        letters = isalnum(c) ? letters + !isdigit(c) : 0;
        digits = isalnum(c) ? digits + !!isdigit(c) : 0;
        if (letters && digits && letters + digits >= SHORTEST_KEY)
            return true;
    }
    return false;
}

static int refuse_key(const char *where, struct error *err)
{
    return fail_input(
        err,
        "%s seems to hold a key (%d letters and digits in a row), which would be stored with the "
        "results and given to students; have the suggester read it from the environment",
        where, SHORTEST_KEY);
}

int suggester_files_settle(struct assignment *assignment, struct error *err)
{
    const struct files *files = &assignment->suggester_files;
    struct strlist statement = {0};

    for (size_t i = 0; i < assignment->suggester.count; i++)
        if (holds_key(bytes_of(assignment->suggester.items[i])))
            return refuse_key("the command", err);
    for (size_t i = 0; i < files->count; i++)
        if (holds_key(buf_bytes(&files->items[i].contents)))
            return refuse_key(files->items[i].path, err);
    strlist_add(&statement, STATEMENT_FILE);

    int result = own_files_add_named_by(assignment, &statement, &assignment->suggester_files, err);
    strlist_release(&statement);
    return result;
}
