#include "assignment/import/import.h"

#include <stdlib.h>

#include "assignment/import/classroom.h"
#include "assignment/import/vpl.h"
#include "base/file.h"
#include "base/formats/encoding.h"

/* The repository that the file lies in, to free(); or NULL. */
static char *repository_of(const char *path)
{
    char *whole = realpath(path, NULL), *inner = whole ? strstr(whole, "/.github/") : NULL;
    char *top = inner ? xstrndup(whole, (size_t)(inner - whole) + 1) : NULL;

    free(whole);
    return top;
}

static int read_drafts(const char *path, struct bytes text, struct drafts *drafts,
                       struct error *err)
{
    char *top = repository_of(path);
    bool is_json =
        bytes_start_with(bytes_trim(text), "{") || bytes_end_with(bytes_of(path), ".json");
    int result = is_json ? classroom_read(text, top, drafts, err) : vpl_read(text, drafts, err);
    size_t cases = 0;

    free(top);
    for (size_t i = 0; i < drafts->count; i++) {
        cases += drafts->items[i].count;
        drafts_bar_copies(drafts, &drafts->items[i]);
    }
    if (result < 0)
        return fail_input(err, "'%s' %s", path, err->message);
    return cases ? 0 : fail_input(err, "'%s' has no test that can become a case", path);
}

int import_read(const char *path, struct files *files, struct strlist *notes, struct error *err)
{
    struct buf raw = {0}, text = {0};
    struct drafts drafts = {0};
    int result = file_read(path, MOST_CASE_BYTES, &raw, err);

    encoding_normalise(buf_bytes(&raw), &text);
    if (result == 0 && memchr(buf_string(&text), '\0', text.len))
        result = fail_input(err, "'%s' is not text; save it as UTF-8", path);
    if (result == 0)
        result = read_drafts(path, buf_bytes(&text), &drafts, err);
    if (result == 0)
        drafts_write(&drafts, files);
    strlist_add_all(notes, &drafts.notes);
    drafts_release(&drafts);
    buf_release(&text);
    buf_release(&raw);
    return result;
}
