/* Watching what the program prints and reads. compile/traced.h points its calls here; those that
 * read have by then been given the names of the runner's stand-ins. */
#include "run/tracer/tracer.h"

#include <stdarg.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { STEPS_FOR_A_CALL = 40, STEPS_FOR_A_SCANF = 100, READS_PAST_END = 3 };

static FILE *watched_output;

static ssize_t write_output(void *unused, const char *data, size_t len)
{
    (void)unused;
    cgrade_count_steps(STEPS_FOR_A_CALL + len);
    if (cgrade_plan.discard_output)
        return (ssize_t)len;

    /* The program may also write to the descriptor itself. */
    uint64_t start = (uint64_t)lseek(STDOUT_FILENO, 0, SEEK_CUR);
    ssize_t written = write(STDOUT_FILENO, data, len);
    cgrade_ask_valgrind(true);
    if (start <= cgrade_plan.output_at && cgrade_plan.output_at <= start + len)
        cgrade_probe_pause(
            &(struct probe_details){.reason = PAUSE_PRINT, .start = start, .len = len});
    return written < 0 ? 0 : written;
}

int __real_setvbuf(FILE *stream, char *buffer, int mode, size_t size);

/* With no buffer, each byte is written while the call that printed it is still under way. */
void cgrade_watch_output(void)
{
    watched_output = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_output});
    if (watched_output && __real_setvbuf(watched_output, NULL, _IONBF, 0) == 0)
        stdout = watched_output;
}

int __wrap_setvbuf(FILE *stream, char *buffer, int mode, size_t size);
void __wrap_setbuf(FILE *stream, char *buffer);
void __wrap_setlinebuf(FILE *stream);

int __wrap_setvbuf(FILE *stream, char *buffer, int mode, size_t size)
{
    return stream == watched_output ? 0 : __real_setvbuf(stream, buffer, mode, size);
}

void __wrap_setbuf(FILE *stream, char *buffer)
{
    __wrap_setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ);
}

void __wrap_setlinebuf(FILE *stream)
{
    __wrap_setvbuf(stream, NULL, _IOLBF, 0);
}

size_t __wrap_fwrite(const void *data, size_t size, size_t count, FILE *stream);
size_t __real_fwrite(const void *data, size_t size, size_t count, FILE *stream);

/* Or Valgrind would blame whichever later call empties the file's buffer. */
size_t __wrap_fwrite(const void *data, size_t size, size_t count, FILE *stream)
{
    (void)VALGRIND_CHECK_MEM_IS_DEFINED(data, size * count);
    cgrade_ask_valgrind(true);
    return __real_fwrite(data, size, count, stream);
}

static void after_read(FILE *stream, bool got_nothing, uintptr_t pc)
{
    cgrade_count_steps(STEPS_FOR_A_CALL);
    if (stream == stdin && got_nothing && feof(stream) &&
        cgrade_count_visit(pc, PAUSE_PAST_END) == READS_PAST_END)
        cgrade_probe_pause(&(struct probe_details){.reason = PAUSE_PAST_END});
}

int __wrap_cgrade_getchar(void);
int __wrap_cgrade_getc(FILE *stream);
int __wrap_cgrade_fgetc(FILE *stream) __attribute__((alias("__wrap_cgrade_getc")));
char *__wrap_cgrade_fgets(char *line, int size, FILE *stream);

int __wrap_cgrade_getchar(void)
{
    int c = fgetc(stdin);

    after_read(stdin, c == EOF, CALLER);
    return c;
}

int __wrap_cgrade_getc(FILE *stream)
{
    int c = fgetc(stream);

    after_read(stream, c == EOF, CALLER);
    return c;
}

char *__wrap_cgrade_fgets(char *line, int size, FILE *stream)
{
    char *result = fgets(line, size, stream);

    after_read(stream, !result, CALLER);
    return result;
}

/* Those that store a value and count towards scanf's result. */
static unsigned count_conversions(const char *format)
{
    unsigned count = 0;

    while (format && (format = strchr(format, '%'))) {
        bool stores = *++format != '*';

        format += strspn(format, "*0123456789hljztLm");
        if (!*format)
            break;
        count += stores && *format != '%' && *format != 'n';
        if (*format++ == '[') {
            format += *format == '^';
            format = *format ? strchr(format + 1, ']') : NULL;
        }
    }
    return count;
}

/* By this name, since newer headers would give us one that older machines lack. */
int __isoc99_vfscanf(FILE *stream, const char *format, va_list arguments);

static int scan(FILE *stream, const char *format, va_list arguments, uintptr_t pc)
{
    int got = __isoc99_vfscanf(stream, format, arguments);
    unsigned wanted = count_conversions(format);

    cgrade_count_steps(STEPS_FOR_A_SCANF);
    if (stream == stdin && wanted && got < (int)wanted &&
        cgrade_count_visit(pc, PAUSE_SHORT_READ) == 1)
        cgrade_probe_pause(&(struct probe_details){.reason = PAUSE_SHORT_READ,
                                                   .wanted = wanted,
                                                   .got = got < 0 ? 0 : (unsigned)got,
                                                   .at_end = feof(stream) != 0,
                                                   .start = (uint64_t)ftell(stream)});
    after_read(stream, got == EOF, pc);
    return got;
}

/* The headers choose among three names for each, by the standard and by their own age. */
int __wrap_cgrade_scanf(const char *format, ...);
int __wrap_cgrade___isoc99_scanf(const char *format, ...)
    __attribute__((alias("__wrap_cgrade_scanf")));
int __wrap_cgrade___isoc23_scanf(const char *format, ...)
    __attribute__((alias("__wrap_cgrade_scanf")));
int __wrap_cgrade_fscanf(FILE *stream, const char *format, ...);
int __wrap_cgrade___isoc99_fscanf(FILE *stream, const char *format, ...)
    __attribute__((alias("__wrap_cgrade_fscanf")));
int __wrap_cgrade___isoc23_fscanf(FILE *stream, const char *format, ...)
    __attribute__((alias("__wrap_cgrade_fscanf")));

int __wrap_cgrade_scanf(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    int got = scan(stdin, format, arguments, CALLER);
    va_end(arguments);
    return got;
}

int __wrap_cgrade_fscanf(FILE *stream, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    int got = scan(stream, format, arguments, CALLER);
    va_end(arguments);
    return got;
}
