#include "intake/choose/source_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/formats/encoding.h"

/* The first row that fits names the format. */
static const struct format {
    const char *start;
    const char *mention; /* somewhere in the file, or NULL */
    const char *what;
} formats[] = {
    {"%PDF-", NULL, "a PDF document"},
    {"{\\rtf", NULL, "a rich text (RTF) document"},
    {"PK\3\4", "word/", "a Word document"},
    {"PK\3\4", "opendocument", "an OpenDocument file"},
    {"PK\3\4", NULL, "a zip archive"},
    {"\xD0\xCF\x11\xE0", NULL, "a Word document or another Office file"},
    {"\x89PNG", NULL, "an image"},
    {"\xFF\xD8\xFF", NULL, "an image"},
    {"GIF87a", NULL, "an image"},
    {"GIF89a", NULL, "an image"},
    {"\177ELF", NULL, "a compiled program"},
    {"\xCF\xFA\xED\xFE", NULL, "a compiled program"},
    {"MZ\x90", NULL, "a compiled program"},
    {"\x1F\x8B", NULL, "a gzip archive"},
    {"7z\xBC\xAF", NULL, "a 7-Zip archive"},
    {"Rar!", NULL, "a RAR archive"},
    {"<!DOCTYPE html", NULL, "a web page"},
    {"<!doctype html", NULL, "a web page"},
    {"<html", NULL, "a web page"},
};

static const char *known_format(struct bytes raw)
{
    raw = bytes_trim(raw);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (bytes_start_with(raw, formats[i].start) &&
            (!formats[i].mention || bytes_find(raw, formats[i].mention)))
            return formats[i].what;
    return NULL;
}

/* Compilers put up with a stray control character, and with NULs as padding at the end. */
static bool is_binary(struct bytes text)
{
    enum { STRAYS = 2, ONE_IN = 32 };
    size_t controls = 0;

    while (text.len && text.data[text.len - 1] == '\0')
        text.len--;
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.data[i];

        controls += c < '\t' || (c > '\r' && c < ' ');
    }
    return text.len == 0 || controls > STRAYS + text.len / ONE_IN;
}

void source_file_refuse(struct source_file *file, const char *name, const char *what)
{
    file->state = SUBMISSION_UNUSABLE;
    file->problem = xasprintf(
        "'%s' is %s, not C source. Hand in the .c file itself, saved as plain text.", name, what);
}

size_t source_file_read_size(size_t limit)
{
    /* At worst a byte is a line end, saved as CRLF in UTF-16; a BOM and an end mark come too. */
    return 4 * (limit + 2);
}

struct source_file source_file_decode(const char *name, struct bytes raw, size_t limit)
{
    struct source_file file = {.state = SUBMISSION_UNUSABLE};
    const char *format = known_format(raw);

    if (format) {
        source_file_refuse(&file, name, format);
        return file;
    }
    file.was_utf16 = charset_is_utf16(encoding_for_program(raw, &file.text).charset);
    struct bytes text = buf_bytes(&file.text);

    file.is_empty = text.len <= limit && bytes_trim(text).len == 0;
    if (text.len > limit)
        file.problem = xasprintf("'%s' is too large: the limit for a source file is %zu KB.", name,
                                 limit / 1024);
    else if (file.is_empty)
        file.problem = xasprintf("'%s' is empty. Save your work, then hand it in again.", name);
    else if (is_binary(text))
        source_file_refuse(&file, name, "a binary file");
    else
        file.state = SUBMISSION_READY;
    if (file.problem)
        buf_release(&file.text);
    return file;
}

void source_file_release(struct source_file *file)
{
    free(file->problem);
    buf_release(&file->text);
}

bool source_has_main(struct bytes source)
{
    for (const char *word; (word = bytes_find(source, "main"));) {
        bool starts_word = word == source.data || !isalnum((unsigned char)word[-1]);

        source = bytes_slice(source, (size_t)(word - source.data) + strlen("main"), source.len);
        source = bytes_trim(source);
        if (starts_word && bytes_start_with(source, "("))
            return true;
    }
    return false;
}
