/* Storing a record is no use of its padding, or of the rest of a string's array, though Valgrind
 * objects to any unset byte that reaches a file. So under Valgrind these stand-ins write a marker
 * in place of each such byte, and make it unset again when it is read back. */
#include "run/runner/runner.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

size_t cgrade_fwrite(const void *items, size_t size, size_t count, FILE *stream);
size_t cgrade_fread(void *items, size_t size, size_t count, FILE *stream);
ssize_t cgrade_write(int fd, const void *bytes, size_t size);
ssize_t cgrade_read(int fd, void *bytes, size_t size);

enum { MARKER = 0xA7, ALL_UNSET = 0xFF, CHUNK = 512, MOST_GAPS = 512 };

/* Where markers were written. One that has been written over no longer holds them. */
static struct gap {
    ino_t file;
    off_t start, end;
} gaps[MOST_GAPS];
static size_t gap_count;

/* With no stream, the descriptor is used directly. */
struct channel {
    int fd;
    FILE *stream;
};

void cgrade_forget_stored_bytes(void)
{
    gap_count = 0;
}

static size_t chunk_at(size_t at, size_t size)
{
    return size - at < CHUNK ? size - at : CHUNK;
}

/* The bytes may be unset. */
static bool holds_only_markers(const unsigned char *bytes, size_t size)
{
    size_t others = 0;

    for (size_t i = 0; i < size; i++)
        others += bytes[i] != MARKER;
    VALGRIND_MAKE_MEM_DEFINED(&others, sizeof others);
    return !others;
}

/* Valgrind is left to object to what is printed, to what is not the program's, and to a lone number
 * that is unset, unless that is only a piece of a file that is being copied. */
static bool is_record_with_gaps(int fd, const unsigned char *bytes, size_t size)
{
    unsigned char validity[CHUNK] = {0}, any = 0, all = ALL_UNSET;

    for (size_t at = 0; fd > STDERR_FILENO && at < size; at += CHUNK) {
        if (VALGRIND_GET_VBITS(bytes + at, validity, chunk_at(at, size)) != 1)
            return false;
        for (size_t i = 0; i < chunk_at(at, size); i++) {
            any |= validity[i];
            all &= validity[i];
        }
    }
    return any && (all != ALL_UNSET || size > sizeof(double) || holds_only_markers(bytes, size));
}

/* The last `size` bytes that went through it. In a pipe, they start before 0. */
static struct gap span_behind(struct channel channel, size_t size)
{
    int saved_errno = errno;
    off_t end = channel.stream ? ftello(channel.stream) : lseek(channel.fd, 0, SEEK_CUR);
    struct stat info = {0};

    fstat(channel.fd, &info);
    errno = saved_errno;
    return (struct gap){info.st_ino, end - (off_t)size, end};
}

static void note_gap(ino_t file, off_t at)
{
    if (gap_count && gaps[gap_count - 1].file == file && gaps[gap_count - 1].end == at)
        gaps[gap_count - 1].end++;
    else if (gap_count < MOST_GAPS)
        gaps[gap_count++] = (struct gap){file, at, at + 1};
}

static ssize_t store_chunk(struct channel channel, const unsigned char *bytes, size_t size)
{
    unsigned char copy[CHUNK], validity[CHUNK] = {0};

    (void)VALGRIND_GET_VBITS(bytes, validity, size);
    for (size_t i = 0; i < size; i++)
        copy[i] = validity[i] == ALL_UNSET ? MARKER : bytes[i];
    VALGRIND_MAKE_MEM_DEFINED(copy, size);

    ssize_t done = channel.stream ? (ssize_t)fwrite(copy, 1, size, channel.stream)
                                  : write(channel.fd, copy, size);
    struct gap span = span_behind(channel, (size_t)done);
    for (ssize_t i = 0; span.start >= 0 && i < done; i++)
        if (validity[i] == ALL_UNSET)
            note_gap(span.file, span.start + i);
    return done;
}

/* The harness knows Valgrind's report by this name. */
ssize_t cgrade_store_record(struct channel channel, const unsigned char *bytes, size_t size);

__attribute__((noinline)) ssize_t cgrade_store_record(struct channel channel,
                                                      const unsigned char *bytes, size_t size)
{
    if (!gap_count)
        (void)VALGRIND_CHECK_MEM_IS_DEFINED(bytes, size);
    for (size_t at = 0; at < size; at += CHUNK) {
        ssize_t done = store_chunk(channel, bytes + at, chunk_at(at, size));

        if (done != (ssize_t)chunk_at(at, size))
            return done < 0 && !at ? -1 : (ssize_t)at + (done < 0 ? 0 : done);
    }
    return (ssize_t)size;
}

static void reopen_gaps(struct channel channel, unsigned char *bytes, size_t size)
{
    struct gap span = span_behind(channel, size);

    for (const struct gap *gap = gaps; span.start >= 0 && gap < gaps + gap_count; gap++) {
        off_t start = gap->start > span.start ? gap->start : span.start;
        off_t len = (gap->end < span.end ? gap->end : span.end) - start;

        if (gap->file != span.file || len <= 0)
            continue;
        unsigned char *part = bytes + (start - span.start);
        if (holds_only_markers(part, (size_t)len))
            VALGRIND_MAKE_MEM_UNDEFINED(part, len);
    }
}

size_t cgrade_fwrite(const void *items, size_t size, size_t count, FILE *stream)
{
    if (cgrade_tool != TOOL_VALGRIND || !is_record_with_gaps(fileno(stream), items, size * count))
        return fwrite(items, size, count, stream);

    struct channel channel = {fileno(stream), stream};
    return (size_t)cgrade_store_record(channel, items, size * count) / size;
}

ssize_t cgrade_write(int fd, const void *bytes, size_t size)
{
    if (cgrade_tool != TOOL_VALGRIND || !is_record_with_gaps(fd, bytes, size))
        return write(fd, bytes, size);
    return cgrade_store_record((struct channel){.fd = fd}, bytes, size);
}

size_t cgrade_fread(void *items, size_t size, size_t count, FILE *stream)
{
    size_t got = fread(items, size, count, stream);

    if (gap_count && got)
        reopen_gaps((struct channel){fileno(stream), stream}, items, size * got);
    return got;
}

ssize_t cgrade_read(int fd, void *bytes, size_t size)
{
    ssize_t got = cgrade_read_fixed(fd, bytes, size);

    if (gap_count && got > 0)
        reopen_gaps((struct channel){.fd = fd}, bytes, (size_t)got);
    return got;
}
