#include "base/formats/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>

#include "base/formats/utf8_locale.h"

static int fail_writing(const struct zip *zip, struct error *err)
{
    int code = archive_errno(zip->archive);

    return fail_grader(err, "cannot write a zip: %s",
                       code > 0 ? strerror(code) : archive_error_string(zip->archive));
}

int zip_add(struct zip *zip, const char *name, struct bytes contents, bool executable,
            struct error *err)
{
    struct archive_entry *entry = archive_entry_new();
    locale_t outer = utf8_locale_enter();

    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | (executable ? 0755 : 0644));
    archive_entry_set_mtime(entry, zip->time, 0);
    archive_entry_set_size(entry, (la_int64_t)contents.len);
    bool added =
        archive_write_header(zip->archive, entry) >= ARCHIVE_WARN &&
        archive_write_data(zip->archive, contents.data, contents.len) == (la_ssize_t)contents.len;
    utf8_locale_leave(outer);
    archive_entry_free(entry);
    return added ? 0 : fail_writing(zip, err);
}

int zip_commit(struct zip *zip, struct error *err)
{
    return archive_write_close(zip->archive) == ARCHIVE_OK ? 0 : fail_writing(zip, err);
}

void zip_release(struct zip *zip)
{
    archive_write_free(zip->archive);
    *zip = (struct zip){0};
}

static la_ssize_t write_to_buf(struct archive *archive, void *buf, const void *data, size_t len)
{
    (void)archive;
    buf_add(buf, (struct bytes){data, len});
    return (la_ssize_t)len;
}

void zip_open_buffer(struct zip *zip, struct buf *out, time_t time)
{
    *zip = (struct zip){.archive = archive_write_new(), .time = time};
    archive_write_set_format_zip(zip->archive);
    archive_write_set_bytes_in_last_block(zip->archive, 1);
    archive_write_open(zip->archive, out, NULL, write_to_buf, NULL);
}

struct archive *zip_new_reader(void)
{
    struct archive *archive = archive_read_new();

    /* The streaming zip reader would take a download that was cut short for a whole one. */
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    return archive;
}

bool zip_read(struct bytes packed, bool (*visit)(void *context, const struct zip_member *member),
              void *context)
{
    enum { LARGEST_MEMBER = 16 << 20 };
    struct archive *archive = zip_new_reader();
    struct archive_entry *entry;
    locale_t outer = utf8_locale_enter();
    char *data = xrealloc(NULL, LARGEST_MEMBER);
    archive_read_support_format_raw(archive);
    int status = archive_read_open_memory(archive, packed.data, packed.len);

    while ((status == ARCHIVE_OK || status == ARCHIVE_WARN) &&
           (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF &&
           status >= ARCHIVE_WARN &&
           (archive_format(archive) != ARCHIVE_FORMAT_RAW || archive_filter_count(archive) > 1)) {
        const char *name = archive_entry_pathname(entry);
        la_ssize_t len = archive_read_data(archive, data, LARGEST_MEMBER);

        if (!visit(context, &(struct zip_member){name ? name : "?",
                                                 {data, len < 0 ? 0 : (size_t)len},
                                                 archive_entry_mtime(entry)}))
            break;
    }
    free(data);
    utf8_locale_leave(outer);
    archive_read_free(archive);
    return status == ARCHIVE_EOF;
}
