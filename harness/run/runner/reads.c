/* Stand-ins for the calls that read input (see stand_ins.c). Each tells the harness how much had
 * been printed by then, which is how a prompt is known from an answer. */
#include "run/runner/runner.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio_ext.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Each look costs a system call, which must not count against a program that reads a lot. */
enum { MOST_READS_WATCHED = 20000 };

static bool last_was_one_character;
static unsigned watched;
static uint64_t printed_before;

void cgrade_forget_reads(void)
{
    last_was_one_character = false;
    watched = 0;
}

static void note_read(const FILE *stream, bool one_character)
{
    if (cgrade_prompt_fd < 0 || stream != stdin || watched == MOST_READS_WATCHED)
        return;
    /* A terminal would not wait in the middle of a line that is taken a character at a time. */
    bool goes_on = one_character && last_was_one_character &&
                   stream->_IO_read_ptr > stream->_IO_read_base && stream->_IO_read_ptr[-1] != '\n';
    last_was_one_character = one_character;
    if (goes_on)
        return;

    int saved_errno = errno;
    uint64_t printed =
        (uint64_t)syscall(SYS_lseek, STDOUT_FILENO, 0, SEEK_CUR) + __fpending(stdout);
    if (watched == 0 || printed != printed_before)
        syscall(SYS_write, cgrade_prompt_fd, &printed, sizeof printed);
    printed_before = printed;
    watched++;
    errno = saved_errno;
}

static bool scans_one_character(const char *format)
{
    return format && format[0] == '%' && format[1] == 'c' && !format[2];
}

/* glibc has a scanf for each standard. The newest may be missing, but then so are its callers. */
#define SCANNERS(prefix)                                                                           \
    int prefix##real_vfscanf(FILE *, const char *, va_list) __asm__(#prefix "vfscanf")             \
        __attribute__((weak));                                                                     \
    int cgrade_##prefix##scanf(const char *format, ...);                                           \
    int cgrade_##prefix##fscanf(FILE *stream, const char *format, ...);                            \
    int cgrade_##prefix##scanf(const char *format, ...)                                            \
    {                                                                                              \
        SCAN(prefix, stdin);                                                                       \
    }                                                                                              \
    int cgrade_##prefix##fscanf(FILE *stream, const char *format, ...)                             \
    {                                                                                              \
        SCAN(prefix, stream);                                                                      \
    }
#define SCAN(prefix, from)                                                                         \
    va_list places;                                                                                \
    note_read(from, scans_one_character(format));                                                  \
    va_start(places, format);                                                                      \
    int count = prefix##real_vfscanf(from, format, places);                                        \
    va_end(places);                                                                                \
    return count

SCANNERS()
SCANNERS(__isoc99_)
SCANNERS(__isoc23_)

int cgrade_getchar(void);
int cgrade_getc(FILE *stream);
int cgrade_fgetc(FILE *stream);
char *cgrade_fgets(char *line, int size, FILE *stream);
char *cgrade_gets(char *line);
ssize_t cgrade_getline(char **line, size_t *size, FILE *stream);
/* By this name the linker does not warn of every program. */
char *_IO_gets(char *line);

int cgrade_getchar(void)
{
    return cgrade_fgetc(stdin);
}

int cgrade_getc(FILE *stream)
{
    return cgrade_fgetc(stream);
}

int cgrade_fgetc(FILE *stream)
{
    note_read(stream, true);
    return fgetc(stream);
}

char *cgrade_fgets(char *line, int size, FILE *stream)
{
    note_read(stream, false);
    return fgets(line, size, stream);
}

char *cgrade_gets(char *line)
{
    note_read(stdin, false);
    return _IO_gets(line);
}

ssize_t cgrade_getline(char **line, size_t *size, FILE *stream)
{
    note_read(stream, false);
    return getline(line, size, stream);
}
