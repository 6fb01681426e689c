#include "intake/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>

#include "base/formats/encoding.h"
#include "base/formats/utf8_locale.h"
#include "base/formats/zip.h"
#include "base/text.h"

enum { BLOCK = 64 * 1024, LONGEST_NAME = 1024 };

static char *decode_name(const char *raw)
{
    struct buf name = {0};

    encoding_decode_from(utf8_is_valid(bytes_of(raw)) ? CHARSET_UTF8 : CHARSET_CP437, bytes_of(raw),
                         &name);
    return buf_detach(&name);
}

static enum node_kind kind_of(struct archive_entry *entry)
{
    if (archive_entry_hardlink(entry))
        return NODE_HARD_LINK;
    if (archive_entry_filetype(entry) == AE_IFLNK)
        return NODE_LINK;
    if (archive_entry_filetype(entry) == AE_IFDIR)
        return NODE_FOLDER;
    return archive_entry_filetype(entry) == AE_IFREG ? NODE_FILE : NODE_SPECIAL;
}

struct unpacking {
    struct archive *archive;
    struct tree *tree;
    struct node *node;
    struct allowance *allowance;
    struct members members;
};

static void note_damage(struct unpacking *job)
{
    const char *cause = archive_error_string(job->archive);
    struct bytes shown = bytes_trim(bytes_of(cause ? cause : "no cause is known"));

    job->node->problem =
        xasprintf("is damaged, or is not an archive (%.*s)", (int)shown.len, shown.data);
}

/* `paid` bytes were taken from the allowance beforehand. */
static int copy_contents(struct unpacking *job, size_t wanted, size_t paid, struct error *err)
{
    char block[BLOCK];

    while (wanted) {
        la_ssize_t got = archive_read_data(job->archive, block, wanted < BLOCK ? wanted : BLOCK);

        if (got < 0)
            note_damage(job);
        if (got <= 0)
            break;
        size_t len = (size_t)got, covered = paid < len ? paid : len;
        if (!allowance_take(job->allowance, 0, len - covered, job->node))
            break;
        if (members_store(&job->members, (struct bytes){block, len}, err) < 0)
            return -1;
        paid -= covered;
        wanted -= len;
    }
    return 0;
}

static int take_member(struct unpacking *job, struct archive_entry *entry, struct error *err)
{
    const char *raw_name = archive_entry_pathname(entry);
    size_t size = (size_t)archive_entry_size(entry);
    /* Only in a zip can a member be passed over without unpacking it. */
    bool is_zip = (archive_format(job->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    size_t paid = is_zip ? 0 : size;
    /* Headers can be made huge too, and they have no declared size. */
    size_t unpacked = is_zip ? 0 : (size_t)archive_filter_bytes(job->archive, 0);

    if (!raw_name || strlen(raw_name) > LONGEST_NAME) {
        job->node->problem = xasprintf(
            "holds a name that is unreadable or over the limit of %d bytes", LONGEST_NAME);
        return 0;
    }
    if (!allowance_take(job->allowance, 0,
                        unpacked > job->allowance->whole->bytes ? unpacked : paid, job->node))
        return 0;
    char *name = decode_name(raw_name);
    size_t wanted = members_add(&job->members, job->tree, name, kind_of(entry), size);
    free(name);
    if (wanted && archive_entry_is_encrypted(entry)) {
        job->node->problem = xstrdup("is protected by a password");
        return 0;
    }
    return copy_contents(job, wanted, paid, err);
}

static int take_members(struct unpacking *job, struct error *err)
{
    while (!job->node->problem) {
        struct archive_entry *entry;
        int status = archive_read_next_header(job->archive, &entry);

        if (status == ARCHIVE_EOF)
            break;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            note_damage(job);
        else if (take_member(job, entry, err) < 0)
            return -1;
    }
    return 0;
}

static int read_archive(struct unpacking *job, struct error *err)
{
    struct node *node = job->node;
    struct buf packed = {0};

    if (node->spool && node_read(node, node->size, &packed, err) < 0) {
        buf_release(&packed);
        return -1;
    }
    job->archive = zip_new_reader();
    if ((node->spool ? archive_read_open_memory(job->archive, packed.data, packed.len)
                     : archive_read_open_filename(job->archive, node->path, BLOCK)) != ARCHIVE_OK)
        note_damage(job);
    int result = take_members(job, err);
    archive_read_free(job->archive);
    buf_release(&packed);
    return result;
}

int unpack_archive(struct tree *tree, struct node *node, struct allowance *allowance,
                   struct error *err)
{
    struct unpacking job = {.tree = tree, .node = node, .allowance = allowance};

    if (members_start(&job.members, tree, node, allowance, err) < 0)
        return -1;
    locale_t outer = utf8_locale_enter();
    int result = 0;
    if (node->too_large)
        node->problem = xasprintf("is larger than the limit of %d MB for an archive in an archive",
                                  LARGEST_INNER_ARCHIVE >> 20);
    else
        result = read_archive(&job, err);
    utf8_locale_leave(outer);
    members_finish(&job.members);
    return result;
}
