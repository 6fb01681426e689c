#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buf.h"
#include "base/text.h"

static const char *cure_for(int code)
{
    switch (code) {
    case ENOSPC:
    case EDQUOT:
        return " (free some disk space, or set TMPDIR to a folder that has some)";
    case EFBIG:
        return " (raise the file size limit, `ulimit -f`)";
    case EAGAIN:
        return " (raise the process limit, `ulimit -u`, or run fewer jobs at once)";
    case EMFILE:
        return " (raise the open file limit, `ulimit -n`)";
    case ENOMEM:
        return " (free some memory, or run fewer jobs at once)";
    default:
        return "";
    }
}

void error_set(struct error *err, enum exit_status status, int with_errno, const char *format, ...)
{
    int code = errno;
    struct buf message = {0};
    va_list args;

    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    if (with_errno)
        buf_printf(&message, ": %s%s", strerror(code), cure_for(code));
    err->status = status;
    snprintf(err->message, sizeof err->message, "%s", buf_string(&message));
    buf_release(&message);
    errno = code;
}

int error_print(const struct error *err)
{
    char *safe = text_printable(bytes_of(err->message));

    fprintf(stderr, "cgrade: %s\n", safe);
    free(safe);
    return (int)err->status;
}
