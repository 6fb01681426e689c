/* Reads what runner/sanitizer_hooks.c passes on: a line and a stack for each of UBSan's reports,
 * and ASan's text, which has no form meant for programs. */
#include "run/tool_reports.h"

#include <stdlib.h>

#include "run/debug_info.h"

static const char asan_heading[] = "ERROR: AddressSanitizer: ";

struct named_type {
    const char *name;
    enum fault_type type;
};

static const struct named_type ubsan_checks[] = {
    {"out-of-bounds-index", FAULT_BAD_INDEX},
    {"insufficient-object-size", FAULT_OVERRUN},
    {"signed-integer-overflow", FAULT_OVERFLOW},
    {"integer-divide-by-zero", FAULT_DIVISION},
    {"null-pointer-use", FAULT_NULL_POINTER},
    {"nullptr-with", FAULT_NULL_POINTER},
    {"invalid-null-argument", FAULT_NULL_POINTER},
    {"pointer-overflow", FAULT_WILD_ACCESS},
    {"misaligned-pointer-use", FAULT_MISALIGNED},
    {"missing-result", FAULT_NO_RESULT},
    {"", FAULT_OTHER_UNDEFINED},
};

static const struct named_type asan_errors[] = {
    {"stack-overflow", FAULT_STACK_EXHAUSTED},
    {"-buffer-", FAULT_OVERRUN},
    {"negative-size-param", FAULT_OVERRUN},
    {"unknown-crash", FAULT_OVERRUN},
    {"heap-use-after-free", FAULT_USE_AFTER_FREE},
    {"stack-use-after-", FAULT_USE_AFTER_SCOPE},
    {"attempting", FAULT_BAD_FREE},
    {"param-overlap", FAULT_OVERLAP},
    {"SEGV", FAULT_WILD_ACCESS},
    {"BUS", FAULT_WILD_ACCESS},
    {"FPE", FAULT_DIVISION},
    {"", FAULT_STOPPED},
};

/* Each table ends with a name that is in every text. */
static enum fault_type type_named_in(const struct named_type *table, const char *text)
{
    while (!strstr(text, table->name))
        table++;
    return table->type;
}

static void copy_quoted(const char *text, char *out, size_t size)
{
    const char *quote = strchr(text, '\'');

    if (quote)
        snprintf(out, size, "%.*s", (int)strcspn(quote + 1, "'"), quote + 1);
}

/* NULL if it adds none. */
static struct fault *read_ubsan_line(char *line, const struct files *files, struct faults *faults)
{
    enum { TAG, CHECK, FILE_NAME, LINE, COLUMN, MESSAGE, FIELD_COUNT };
    const char *fields[FIELD_COUNT];

    for (int i = 0; i < FIELD_COUNT; i++)
        if (!(fields[i] = strsep(&line, "\t")))
            return NULL;
    const struct file *file = source_named(files, fields[FILE_NAME]);
    struct fault *fault = faults_add(faults, type_named_in(ubsan_checks, fields[CHECK]));
    if (!fault)
        return NULL;
    if (file)
        fault->place = place_at(file->path, strtoul(fields[LINE], NULL, 10), 0);
    snprintf(fault->words, sizeof fault->words, "%s", fields[MESSAGE]);
    if (fault->type == FAULT_BAD_INDEX) {
        fault->index = strtol(fields[MESSAGE] + strcspn(fields[MESSAGE], " "), NULL, 10);
        fault->before_start = fault->index < 0;
        copy_quoted(fields[MESSAGE], fault->subject, sizeof fault->subject);
    }
    return fault;
}

struct asan_reader {
    struct fault *fault; /* NULL outside a report */
    size_t frame_count;
    bool stack_is_over, in_freeing_stack;
    unsigned long offset; /* of the first bad byte, in its stack frame */
};

/* A long write marks only the variable that it runs into, as in "[32, 112) 'first' (line 3)". */
static bool ends_at_bad_byte(const char *line, const struct asan_reader *reader)
{
    const char *comma = strchr(line, ',');

    return reader->offset && line[strspn(line, " ")] == '[' && comma &&
           strtoul(comma + 1, NULL, 10) == reader->offset;
}

static void read_asan_line(const char *line, struct asan_reader *reader)
{
    struct fault *fault = reader->fault;
    const char *address = strstr(line, " 0x"), *declared = strstr(line, "(line ");
    bool is_frame = line[strspn(line, " ")] == '#' && address;
    uint64_t *frames = reader->in_freeing_stack ? fault->freeing_frames : fault->frames;

    reader->stack_is_over |= !is_frame && reader->frame_count > 0;
    if (is_frame && !reader->stack_is_over && reader->frame_count < FAULT_MOST_FRAMES) {
        frames[reader->frame_count] = strtoull(address, NULL, 16);
        reader->frame_count += frames[reader->frame_count] != 0;
    }
    if (strstr(line, "freed by thread")) {
        *reader = (struct asan_reader){.fault = fault, .in_freeing_stack = true};
        fault->was_freed = true;
    }
    fault->writes |= strstr(line, "WRITE") != NULL;
    if (strstr(line, "unknown address 0x000000000000 ") && fault->type == FAULT_WILD_ACCESS)
        fault->type = FAULT_NULL_POINTER;

    if (strstr(line, " is located in stack ") && strstr(line, " at offset "))
        reader->offset = strtoul(strstr(line, " at offset ") + strlen(" at offset "), NULL, 10);

    /* An access between two variables is told of both; the one that it follows comes first. */
    bool is_local = strstr(line, "<== Memory access") || ends_at_bad_byte(line, reader);
    bool is_located = strstr(line, " is located ");
    if (fault->subject[0] || (!is_local && !is_located))
        return;
    fault->before_start = strstr(line, "underflows") || strstr(line, "to the left of") ||
                          strstr(line, "bytes before");
    fault->on_heap = strstr(line, "-byte region");
    copy_quoted(line, fault->subject, sizeof fault->subject);
    if (declared)
        fault->origin.line = strtoul(declared + strlen("(line "), NULL, 10);
}

void sanitizer_report_parse(struct bytes report, const struct files *files, struct faults *faults)
{
    struct asan_reader reader = {0};

    for (struct bytes raw; bytes_next_line(&report, &raw);) {
        char *line = xstrndup(raw.data, raw.len);
        const char *error = strstr(line, asan_heading);

        if (bytes_start_with(raw, UBSAN_REPORT_TAG)) {
            reader = (struct asan_reader){.fault = read_ubsan_line(line, files, faults)};
        } else if (error) {
            reader = (struct asan_reader){
                .fault = faults_add(faults, type_named_in(asan_errors, error))};
        } else if (reader.fault) {
            read_asan_line(line, &reader);
        }
        free(line);
    }
}

bool sanitizer_report_is_from_asan(struct bytes report)
{
    return bytes_find(report, asan_heading);
}
