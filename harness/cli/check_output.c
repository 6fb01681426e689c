#include "cli/check_output.h"

#include "base/file.h"

int check_output(const struct report_format *format, const char *output_path,
                 const struct record *record, struct report_style style, struct error *err)
{
    struct buf report = {0};

    if (output_path) {
        report_text(record, &style, &report);
        fwrite(report.data, 1, report.len, stdout);
        buf_set_len(&report, 0);
        style =
            (struct report_style){.hint_command = style.hint_command, .one_case = style.one_case};
    }
    int result = format->write(record, &style, &report, err);
    if (result == 0 && output_path)
        result = file_write(output_path, buf_bytes(&report), 0666, err);
    else if (result == 0)
        fwrite(buf_string(&report), 1, report.len, stdout);
    buf_release(&report);
    return result;
}
