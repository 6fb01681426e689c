#include "assignment/cases/case_names.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

/* Where a word gives a part, and where it does so beyond doubt. */
enum { AS_ENDING = 1, AS_WORD = 2, AS_BOTH = AS_ENDING | AS_WORD };

static const struct part_word {
    const char *word;
    enum case_part part;
    int serves, is_sure;
} part_words[] = {
    {"in", CASE_STDIN, AS_BOTH, AS_BOTH},
    {"input", CASE_STDIN, AS_BOTH, AS_WORD},
    {"inputs", CASE_STDIN, AS_WORD, AS_WORD},
    {"stdin", CASE_STDIN, AS_BOTH, 0},
    {"out", CASE_STDOUT, AS_BOTH, AS_BOTH},
    {"output", CASE_STDOUT, AS_BOTH, AS_WORD},
    {"outputs", CASE_STDOUT, AS_WORD, AS_WORD},
    {"stdout", CASE_STDOUT, AS_BOTH, 0},
    {"ans", CASE_STDOUT, AS_BOTH, AS_BOTH},
    {"answer", CASE_STDOUT, AS_BOTH, 0},
    {"answers", CASE_STDOUT, AS_WORD, AS_WORD},
    {"expected", CASE_STDOUT, AS_BOTH, AS_WORD},
    {"expect", CASE_STDOUT, AS_BOTH, 0},
    {"ref", CASE_STDOUT, AS_BOTH, 0},
    {"args", CASE_ARGUMENTS, AS_BOTH, AS_ENDING},
    {"run", CASE_COMMAND, AS_ENDING, 0},
    {"exit", CASE_STATUS, AS_BOTH, AS_ENDING},
    {"stderr", CASE_STDERR, AS_BOTH, 0},
    /* As words these would claim input_err.txt, the input of a case about errors. */
    {"err", CASE_STDERR, AS_ENDING, AS_ENDING},
    {"rc", CASE_STATUS, AS_ENDING, AS_ENDING},
};

static const struct part_word *find_word(struct bytes word, int use)
{
    for (size_t i = 0; i < COUNT_OF(part_words); i++)
        if ((part_words[i].serves & use) && strlen(part_words[i].word) == word.len &&
            strncasecmp(word.data, part_words[i].word, word.len) == 0)
            return &part_words[i];
    return NULL;
}

static bool is_dash(char c)
{
    return c == '-' || c == '_' || c == '.' || c == ' ';
}

/* A run of letters, or else one byte. */
static struct bytes first_piece(struct bytes text)
{
    size_t len = 0;

    while (len < text.len && isalpha((unsigned char)text.data[len]))
        len++;
    return bytes_slice(text, 0, len ? len : 1);
}

bool case_part_is_given(enum case_part part)
{
    return part < CASE_STDOUT;
}

enum case_part case_part_of_folder(const char *name)
{
    const struct part_word *word = find_word(bytes_of(name), AS_WORD);

    return word && (word->is_sure & AS_WORD) ? word->part : CASE_NO_PART;
}

/* For a name whose ending says nothing: "input3", "t3.out", or just "expected_output". */
static struct case_name read_stem(struct bytes stem)
{
    const struct part_word *first = find_word(first_piece(stem), AS_WORD), *last = NULL;
    bool has_more = false;

    for (size_t at = 0; at < stem.len;) {
        struct bytes piece = first_piece(bytes_slice(stem, at, SIZE_MAX));
        const struct part_word *word = find_word(piece, AS_WORD);

        /* stderr_expected.txt is not the expected output. */
        if (word && !(last && last->part == CASE_STDERR && word->part == CASE_STDOUT))
            last = word;
        has_more |= !word && !is_dash(*piece.data);
        at += piece.len;
    }
    if (first && (first->is_sure & AS_WORD)) {
        const char *rest = stem.data + strlen(first->word);

        if (isdigit((unsigned char)rest[strspn(rest, "-_")]))
            return (struct case_name){first->part, stem.len, false};
    }
    return (struct case_name){last ? last->part : CASE_NO_PART, has_more ? stem.len : 0, true};
}

struct case_name case_name_read(const char *name, bool is_folder, enum case_part folder_part)
{
    const char *dot = strrchr(name, '.'), *ending = dot ? dot + 1 : "";
    struct bytes stem = {name, dot ? (size_t)(dot - name) : strlen(name)};
    const struct part_word *word = find_word(bytes_of(ending), AS_ENDING);

    if (is_folder && strcasecmp(ending, "files") == 0)
        return (struct case_name){CASE_GIVEN_FILES, stem.len, false};
    if (is_folder && strcasecmp(ending, "expect") == 0)
        return (struct case_name){CASE_EXPECTED_FILES, stem.len, false};
    if (is_folder ||
        (stem.len == strlen("readme") && strncasecmp(name, "readme", stem.len) == 0 && !word))
        return (struct case_name){0};
    if (word)
        return (struct case_name){word->part, stem.len, !(word->is_sure & AS_ENDING)};

    bool is_text = strcasecmp(ending, "txt") == 0;
    if (!is_text && ending[strspn(ending, "0123456789")])
        return (struct case_name){0};
    if (!is_text)
        stem = bytes_of(name);

    struct case_name found =
        folder_part ? (struct case_name){folder_part, stem.len, false} : read_stem(stem);
    found.is_doubtful |= !is_text;
    return found;
}

bool case_name_is_c(const char *name)
{
    const char *dot = strrchr(name, '.');

    return dot && strcasecmp(dot, ".c") == 0;
}

char *case_key(const char *stem, enum likeness likeness)
{
    struct buf key = {0};

    for (const char *slash; (slash = strchr(stem, '/')); stem = slash + 1) {
        const struct part_word *word =
            find_word((struct bytes){stem, (size_t)(slash - stem)}, AS_WORD);

        if (likeness == SAME_STEM || !word || !(word->is_sure & AS_WORD))
            buf_add(&key, (struct bytes){stem, (size_t)(slash + 1 - stem)});
    }
    for (bool after_word = false; *stem;) {
        struct bytes piece = first_piece(bytes_of(stem));
        bool is_word = likeness >= BUT_FOR_PART_WORD && find_word(piece, AS_WORD);
        bool is_spare = likeness == BUT_FOR_DASHES && is_dash(*stem) &&
                        (after_word || find_word(first_piece(bytes_of(stem + 1)), AS_WORD));

        if (!is_word && !is_spare)
            buf_add(&key, piece);
        after_word = is_word;
        stem += piece.len;
    }
    return buf_detach(&key);
}
