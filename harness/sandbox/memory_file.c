#include "sandbox/memory_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int memory_file_create(void)
{
    return memfd_create("cgrade", MFD_CLOEXEC);
}

int memory_file_share(size_t size, void **contents)
{
    int fd = memfd_create("cgrade", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    void *mapped = MAP_FAILED;

    /* Were a child to shrink it, our next look would be a SIGBUS. */
    if (fd >= 0 && ftruncate(fd, (off_t)size) == 0 &&
        fcntl(fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) == 0)
        mapped = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (mapped != MAP_FAILED) {
        *contents = mapped;
        return fd;
    }
    if (fd >= 0)
        close(fd);
    return -1;
}

int memory_file_set(int fd, struct bytes contents)
{
    if (contents.len && pwrite(fd, contents.data, contents.len, 0) != (ssize_t)contents.len)
        return -1;
    return ftruncate(fd, (off_t)contents.len) < 0 || lseek(fd, 0, SEEK_SET) < 0 ? -1 : 0;
}

size_t memory_file_size(int fd)
{
    struct stat info;

    return fstat(fd, &info) < 0 ? 0 : (size_t)info.st_size;
}

int memory_file_take(int fd, size_t limit, struct buf *out)
{
    size_t size = memory_file_size(fd), wanted = size < limit ? size : limit;

    buf_set_len(out, 0);
    if (size == 0)
        return lseek(fd, 0, SEEK_SET) < 0 ? -1 : 0;
    ssize_t got = pread(fd, buf_reserve(out, wanted), wanted, 0);
    if (got < 0)
        return -1;
    buf_set_len(out, (size_t)got);
    return memory_file_set(fd, (struct bytes){0});
}
