/* GitHub Actions: the text report for the log, annotations, and the step summary. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "report/escapes.h"
#include "report/hosts/hosts.h"
#include "report/hosts/markdown.h"
#include "report/phrases.h"
#include "report/text/finding.h"
#include "report/text/parts.h"
#include "report/text/text.h"

/* GitHub shows 10 annotations of each level for a step, and 4,096 characters of each. */
enum { MOST_PER_LEVEL = 10, MESSAGE_LIMIT = 4000, WIDTH = 100 };

enum level { LEVEL_ERROR, LEVEL_WARNING, LEVEL_NOTICE };
enum { LEVEL_COUNT = LEVEL_NOTICE + 1 };

static void add_escaped(struct buf *out, const char *text, const char *special)
{
    struct buf safe = {0};

    log_commands_defuse(bytes_of(text), ESCAPE_HEX, &safe);
    for (const char *at = buf_string(&safe); *at; at++) {
        if (strchr(special, *at))
            buf_printf(out, "%%%02X", *at);
        else
            buf_add_char(out, *at);
    }
    buf_release(&safe);
}

/* `file` may be NULL. */
static void annotate(struct buf *out, enum level level, const char *title, const char *text,
                     const char *file, size_t line)
{
    static const char *const commands[LEVEL_COUNT] = {"error", "warning", "notice"};
    static const char in_message[] = "%\r\n", in_property[] = "%\r\n:,";
    char *message = host_text(text, MESSAGE_LIMIT);

    buf_printf(out, "::%s ", commands[level]);
    if (file) {
        buf_add_string(out, "file=");
        add_escaped(out, file, in_property);
        if (line)
            buf_printf(out, ",line=%zu", line);
        buf_add_char(out, ',');
    }
    buf_add_string(out, "title=");
    add_escaped(out, title, in_property);
    buf_add_string(out, "::");
    add_escaped(out, message, in_message);
    buf_add_char(out, '\n');
    free(message);
}

/* From the top of the repository, wherever the step runs. The caller frees it. */
static char *path_in_repository(const char *path)
{
    const char *workspace = getenv("GITHUB_WORKSPACE");
    char *top = realpath(workspace ? workspace : ".", NULL), *whole = realpath(path, NULL);
    bool inside = top && whole && path_is_below(whole, top);
    char *relative = xstrdup(inside ? whole + strlen(top) + 1 : path);

    free(whole);
    free(top);
    return relative;
}

/* The path that was judged is the submission's folder, or one of its files. The caller frees it. */
static char *path_of(const struct record *record, const struct place *place)
{
    const char *judged = record->source_path ? record->source_path : phrase_source(record);
    const char *file = *place->file ? place->file : phrase_source(record);
    char *path;

    if (dir_exists(judged))
        path = path_join(judged, file);
    else if (strcmp(file, phrase_source(record)) == 0)
        path = xstrdup(judged);
    else
        path = xasprintf("%.*s%s", (int)(path_base(judged) - judged), judged, file);
    replace_string(&path, path_in_repository(path));
    return path;
}

static enum level level_of(const struct record *record, const struct finding *finding)
{
    if (finding->kind == FINDING_NOTE)
        return finding->place.line ? LEVEL_WARNING : LEVEL_NOTICE;
    return record->status == STATUS_PASSED ? LEVEL_WARNING : LEVEL_ERROR;
}

static void annotate_mark(struct buf *out, const struct record *record, enum level level)
{
    char *message = phrase_mark(record), *verdict = phrase_verdict(record);
    char *advice = record->error ? xstrdup(record->error) : text_next_step(record);

    append_printf(&message, " - %s%s%s", verdict, advice ? "\n" : "", advice ? advice : "");

    annotate(out, level, "cgrade", message, NULL, 0);
    free(message);
    free(advice);
    free(verdict);
}

static void annotate_all(struct buf *out, const struct record *record)
{
    enum level mark_level = record_has_score(record) ? LEVEL_NOTICE : LEVEL_ERROR;
    size_t used[LEVEL_COUNT] = {0};

    annotate_mark(out, record, mark_level);
    used[mark_level]++;
    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *finding = &record->findings.items[i];
        enum level level = level_of(record, finding);
        struct buf text = {0};

        if (used[level]++ >= MOST_PER_LEVEL)
            continue;
        text_finding(&(struct pen){.out = &text, .width = WIDTH}, record, finding, &whole_finding,
                     NULL);
        buf_set_len(&text, text.len - 1);
        char *file = path_of(record, &finding->place);
        annotate(out, level, phrase_kind(finding->kind), buf_string(&text), file,
                 finding->place.line);
        free(file);
        buf_release(&text);
    }
}

static int append_summary(const struct record *record, const char *path, struct error *err)
{
    struct buf summary = {0};
    int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666), result = 0;

    markdown_report(record, &summary);
    if (fd < 0 || fd_write_all(fd, buf_bytes(&summary)) < 0)
        result = fail_grader_errno(err, "cannot write the step summary '%s'", path);
    if (fd >= 0)
        close(fd);
    buf_release(&summary);
    return result;
}

int report_github(const struct record *record, const struct report_style *style, struct buf *out,
                  struct error *err)
{
    const char *summary = getenv("GITHUB_STEP_SUMMARY");

    /* Nobody can ask a job's log for more. */
    struct report_style whole = *style;

    whole.verbose_option = NULL;
    report_text(record, &whole, out);
    annotate_all(out, record);
    return summary && *summary ? append_summary(record, summary, err) : 0;
}
