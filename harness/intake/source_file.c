#include "intake/source_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/encoding.h"
#include "base/file.h"
#include "lms/lms_name.h"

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

static void make_unusable(struct submission *submission, char *problem)
{
    submission->state = SUBMISSION_UNUSABLE;
    replace_string(&submission->problem, problem);
    files_release(&submission->files);
}

void source_file_refuse(struct submission *submission, const char *name, const char *what)
{
    make_unusable(submission, xasprintf("'%s' is %s, not C source. Hand in the .c file itself, "
                                        "saved as plain text.",
                                        name, what));
}

size_t source_file_read_size(size_t limit)
{
    /* At worst a byte is a line end, saved as CRLF in UTF-16; a BOM and an end mark come too. */
    return 4 * (limit + 2);
}

void source_file_decode(struct submission *submission, const char *name, struct bytes raw,
                        size_t limit)
{
    const char *format = known_format(raw);

    if (format) {
        source_file_refuse(submission, name, format);
        return;
    }
    files_release(&submission->files);
    struct buf *source = &files_put(&submission->files, name, bytes_of(""))->contents;
    enum charset charset = encoding_for_program(raw, source).charset;
    struct bytes text = buf_bytes(source);

    submission->state = SUBMISSION_READY;
    if (text.len > limit)
        make_unusable(submission, xasprintf("'%s' is too large: the limit for a source file is "
                                            "%zu KB.",
                                            name, limit / 1024));
    else if (bytes_trim(text).len == 0)
        make_unusable(submission,
                      xasprintf("'%s' is empty. Save your work, then hand it in again.", name));
    else if (is_binary(text))
        source_file_refuse(submission, name, "a binary file");
    else if (charset == CHARSET_UTF16LE || charset == CHARSET_UTF16BE)
        strlist_take(&submission->notes,
                     xasprintf("'%s' was saved as UTF-16; a copy in UTF-8 was graded.", name));
}

static struct bytes without_suffix(struct bytes name, const char *suffix)
{
    size_t len = strlen(suffix);

    if (name.len > len && strncasecmp(name.data + name.len - len, suffix, len) == 0)
        name.len -= len;
    return name;
}

struct bytes source_file_stem(const char *name)
{
    struct bytes stem = without_suffix(bytes_of(name), ".c.txt");

    return without_suffix(stem, ".c");
}

static char *id_of(const char *name)
{
    struct bytes stem = source_file_stem(name);
    struct lms_name label;
    char *id =
        lms_name_parse(name, NULL, &label) ? xstrdup(label.id) : xstrndup(stem.data, stem.len);

    lms_name_release(&label);
    return id;
}

int source_file_read(const char *path, const char *source_name, size_t limit,
                     struct submission *submission, struct error *err)
{
    const char *name = path_base(path);
    size_t enough = source_file_read_size(limit);
    struct buf raw = {0};
    struct stat info;
    int result = 0;

    *submission = (struct submission){.id = id_of(name), .path = xstrdup(path)};
    if (lstat(path, &info) < 0)
        return fail_input_errno(err, "cannot read '%s'", path);
    if (S_ISDIR(info.st_mode))
        return fail_input(err, "'%s' is a folder; name the source file in it", path);

    if (!S_ISREG(info.st_mode))
        source_file_refuse(submission, name, S_ISLNK(info.st_mode) ? "a link" : "a pipe or device");
    else if (file_read_regular(path, enough, &raw, err) == 0 || raw.len == enough)
        source_file_decode(submission, name, buf_bytes(&raw), limit);
    else
        result = -1;
    if (submission->files.count)
        replace_string(&submission->files.items[0].path, xstrdup(source_name));
    buf_release(&raw);
    return result;
}
