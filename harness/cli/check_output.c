#include "cli/check_output.h"

#include <regex.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/formats/encoding.h"
#include "base/written.h"

#define HEADLINE "[^/# \n][^\n]*: ([0-9.]+ / [0-9.]+( so far)?|no mark|PASS|FAIL|FAULT) -"

/* How a report starts and ends, in each format. */
static const struct {
    const char *start, *end;
} shapes[] = {
    {"^" HEADLINE, "\n"},
    {"^TAP version 13\n1\\.\\.[0-9]+\n((ok |not ok |  )[^\n]*\n)*# " HEADLINE, "\n"},
    {"^<\\?xml [^\n]*\n<testsuites [^\n]*\n[^\n]*\n +<properties>\n +<property name=\"status\"",
     "</testsuites>\n"},
    {"^\\{\n  \"schema\": ([0-9]+,\n  \"id\"|\"classroom50/)", "\n}\n"},
    {"^\\{\n  \"output\": \"" HEADLINE, "\n}\n"},
    {"^<!DOCTYPE html>\n(<[^\n]*\n)*<title>[^\n]*: step by step</title>\n", "</html>\n"},
};

/* People write in a text report, so that shape, the first, counts only where nothing better can. */
static bool is_a_report(struct bytes contents, bool can_be_noted)
{
    struct buf text = {0};
    bool found = false;

    encoding_normalise(contents, &text);
    for (size_t i = can_be_noted; !found && i < COUNT_OF(shapes); i++) {
        regex_t start;

        if (!bytes_end_with(buf_bytes(&text), shapes[i].end) ||
            regcomp(&start, shapes[i].start, REG_EXTENDED | REG_NOSUB) != 0)
            continue;
        found = regexec(&start, buf_string(&text), 0, NULL, 0) == 0;
        regfree(&start);
    }
    buf_release(&text);
    return found;
}

static bool is_open_as(int fd, const char *path)
{
    struct stat named, open;

    return stat(path, &named) == 0 && fstat(fd, &open) == 0 && named.st_dev == open.st_dev &&
           named.st_ino == open.st_ino;
}

int check_output(const struct report_format *format, const char *output_path,
                 const struct record *record, struct report_style style, struct error *err)
{
    /* Opening either of these again would empty a log that it is sent to. */
    FILE *stream = !output_path || is_open_as(STDOUT_FILENO, output_path) ? stdout
                   : is_open_as(STDERR_FILENO, output_path)               ? stderr
                                                                          : NULL;
    struct buf report = {0};

    if (stream != stdout) {
        report_text(record, &style, &report);
        fwrite(report.data, 1, report.len, stdout);
        buf_set_len(&report, 0);
    }
    if (output_path)
        style = (struct report_style){.hint_command = style.hint_command,
                                      .hint_is_sent = style.hint_is_sent,
                                      .one_case = style.one_case,
                                      .playbacks = style.playbacks};

    int result = format->write(record, &style, &report, err);
    if (result == 0 && stream)
        fwrite(buf_string(&report), 1, report.len, stream);
    else if (result == 0)
        result = written_file(output_path, buf_bytes(&report), is_a_report, err);
    buf_release(&report);
    return result;
}
