#include "tests/support/hand_in.h"

#include <archive.h>
#include <archive_entry.h>
#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/formats/utf8_locale.h"
#include "base/text.h"

static const char program_start[] = "int main(void) {} // ";

static struct strlist split(const char *text)
{
    struct strlist list = {0};

    for (size_t len; *text; text += len + (text[len] == '|')) {
        len = strcspn(text, "|");
        strlist_take(&list, xstrndup(text, len));
    }
    return list;
}

/* Into `archive`, or onto the disk if that is NULL. */
static void put(struct archive *archive, const char *path, struct bytes contents)
{
    bool is_folder = bytes_end_with(bytes_of(path), "/");
    struct error err;

    if (!archive) {
        ck_assert((is_folder ? dir_create(path, &err) : file_write(path, contents, 0666, &err)) ==
                  0);
        return;
    }
    struct archive_entry *entry = archive_entry_new();
    /* A name that is not UTF-8 goes in as it is, which takes the "C" locale. */
    locale_t outer = utf8_is_valid(bytes_of(path)) ? utf8_locale_enter() : uselocale(NULL);
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, is_folder ? AE_IFDIR | 0755 : AE_IFREG | 0644);
    archive_entry_set_size(entry, is_folder ? 0 : (la_int64_t)contents.len);
    ck_assert_int_eq(archive_write_header(archive, entry), ARCHIVE_OK);
    archive_write_data(archive, contents.data, contents.len);
    utf8_locale_leave(outer);
    archive_entry_free(entry);
}

static void put_file(struct archive *archive, const char *file)
{
    size_t len = strcspn(file, "=#");
    char *path = xstrndup(file, len);
    char *contents = file[len] == '='
                         ? xstrdup(file + len + 1)
                         : xasprintf("%s%s", program_start, file[len] ? file + len + 1 : "ok");

    put(archive, path, bytes_of(contents));
    free(path);
    free(contents);
}

static la_ssize_t append_block(struct archive *archive, void *out, const void *data, size_t len)
{
    (void)archive;
    buf_add(out, (struct bytes){data, len});
    return (la_ssize_t)len;
}

/* The length of the path up to the end of its first archive's name, or 0. */
static size_t archive_name_len(const char *path)
{
    static const char *const endings[] = {".zip/", ".tgz/", ".7z/", ".bz2/", ".xz/"};

    for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.'))
        for (size_t i = 0; i < COUNT_OF(endings); i++)
            if (bytes_start_with(bytes_of(dot), endings[i]))
                return (size_t)(strchr(dot, '/') - path);
    return 0;
}

static struct archive *new_archive(const char *name, struct buf *out)
{
    struct archive *archive = archive_write_new();

    archive_write_set_format_filter_by_ext(archive, name);
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open(archive, out, NULL, append_block, NULL);
    return archive;
}

/* The first `skip` bytes of each file's path lead to `archive`. */
static void put_all(struct archive *archive, char *const *files, size_t count, size_t skip)
{
    for (size_t start = 0, end = 1; start < count; start = end++) {
        size_t len = archive_name_len(files[start] + skip);

        if (len == 0) {
            put_file(archive, files[start] + skip);
            continue;
        }
        while (end < count && strncmp(files[start], files[end], skip + len + 1) == 0)
            end++;
        char *name = xstrndup(files[start] + skip, len);
        struct buf packed = {0};
        struct archive *inner = new_archive(name, &packed);
        put_all(inner, files + start, end - start, skip + len + 1);
        archive_write_free(inner);
        put(archive, name, buf_bytes(&packed));
        buf_release(&packed);
        free(name);
    }
}

void hand_in(const char *files)
{
    struct strlist list = split(files);

    put_all(NULL, list.items, list.count, 0);
    strlist_release(&list);
}

void hand_in_below(const char *prefix, const char *files)
{
    struct buf all = {0};

    buf_add_string(&all, prefix);
    for (; *files; files++)
        buf_printf(&all, "%c%s", *files, *files == '|' ? prefix : "");
    hand_in(all.data);
    buf_release(&all);
}

int scan_for_source(const char *paths, const struct intake_options *options,
                    struct submissions *intake, struct error *err)
{
    struct intake_options complete = options ? *options : (struct intake_options){0};
    struct strlist list = split(paths);

    static char *names[] = {"2048.c", NULL};
    static const struct strlist sources = {names, 1};

    if (!complete.wanted.sources)
        complete.wanted.sources = &sources;
    complete.wanted.limit = 256 * 1024;
    int result = intake_scan(&list, &complete, intake, err);
    strlist_release(&list);
    return result;
}

struct submissions scan_well(const char *paths, const struct intake_options *options)
{
    struct submissions intake;
    struct error err;

    ck_assert_msg(scan_for_source(paths, options, &intake, &err) == 0, "%s", err.message);
    return intake;
}

void expect_class(struct submissions *intake, const char *wanted)
{
    struct buf text = {0};
    struct error err;

    for (size_t i = 0; i < intake->count; i++) {
        const struct submission *submission = &intake->items[i];

        ck_assert_int_eq(intake_load(&intake->items[i], &err), 0);
        struct bytes source = submission_source(submission);
        buf_printf(&text, "%s%s=", i ? " " : "", submission->id);
        if (submission->state != SUBMISSION_READY)
            buf_add_string(&text, submission->state == SUBMISSION_MISSING ? "missing" : "unusable");
        else if (bytes_start_with(source, program_start))
            buf_add(&text, bytes_slice(source, strlen(program_start), source.len));
        else
            buf_add(&text, source);
        buf_printf(&text, "%s%s", submission->several_files ? "?" : "",
                   submission->late ? "!" : "");
    }
    ck_assert_str_eq(buf_string(&text), wanted);
    buf_release(&text);
}

void expect_part(const char *text, const char *part)
{
    ck_assert_msg(text && strstr(text, part), "'%s' is not in: %s", part, text ? text : "");
}

void expect_note(const struct strlist *notes, const char *part)
{
    char *all = strlist_join(notes, "\n");

    expect_part(all, part);
    free(all);
}
