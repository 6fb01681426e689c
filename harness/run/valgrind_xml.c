/* Each <error> is parsed as a document of its own. A case's share of the stream has no root, forks
 * close the root again and again, and some versions leave other elements unclosed. */
#include "run/tool_reports.h"

#include <expat.h>
#include <stdlib.h>

#include "run/debug_info.h"
#include "run/runner/probe_protocol.h"

struct reader {
    const struct files *files;
    struct buf text; /* of the innermost element */
    struct buf kind, what, context;
    size_t stacks_seen;
    const struct file *frame_file; /* NULL unless it is the student's */
    struct place places[2]; /* the student's first, in the fault's stack and in the one after it */
    uint64_t frames[FAULT_MOST_FRAMES];
    size_t frame_count;
    /* The object files of this frame, and of the last that had lines and was not the student's. */
    struct buf object, other_object;
    bool in_instructors_code; /* which lies in the same object as the student's */
    bool is_storing;
    unsigned tag, tag_digits;
};

static bool is(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static void on_start(void *data, const char *name, const char **attributes)
{
    struct reader *reader = data;

    (void)attributes;
    buf_set_len(&reader->text, 0);
    if (is(name, "frame"))
        reader->frame_file = NULL;
}

static void on_text(void *data, const char *text, int len)
{
    buf_add(&((struct reader *)data)->text, (struct bytes){text, (size_t)len});
}

static void note_file(struct reader *reader, const char *name)
{
    reader->frame_file = source_named(reader->files, name);
    if (reader->stacks_seen || reader->places[0].line)
        return;
    if (reader->frame_file) {
        reader->in_instructors_code =
            reader->object.len &&
            bytes_equal(buf_bytes(&reader->object), buf_bytes(&reader->other_object));
    } else {
        buf_set_len(&reader->other_object, 0);
        buf_add(&reader->other_object, buf_bytes(&reader->object));
    }
}

static void note_frame_part(struct reader *reader, const char *name, const char *text)
{
    size_t stack = reader->stacks_seen;

    if (is(name, "ip") && stack == 0 && reader->frame_count < FAULT_MOST_FRAMES) {
        reader->frames[reader->frame_count++] = strtoull(text, NULL, 16);
    } else if (is(name, "obj")) {
        buf_set_len(&reader->object, 0);
        buf_add_string(&reader->object, text);
    } else if (is(name, "fn") && stack == 0) {
        reader->is_storing |= is(text, "cgrade_store_record"); /* see runner/stored_bytes.c */
    } else if (is(name, "fn") && stack == 1 && bytes_start_with(bytes_of(text), PROBE_TAG_PREFIX)) {
        reader->tag = reader->tag * 8 + ((unsigned)text[strlen(PROBE_TAG_PREFIX)] & 7);
        reader->tag_digits++;
    } else if (is(name, "file")) {
        note_file(reader, text);
    } else if (is(name, "line") && reader->frame_file && stack < COUNT_OF(reader->places) &&
               !reader->places[stack].line) {
        reader->places[stack] = place_at(reader->frame_file->path, strtoul(text, NULL, 10), 0);
    }
}

/* A system call's error first says which block its buffer is in, and only then has the origin. */
static void note_context(struct reader *reader, const char *text)
{
    if (strstr(text, "Uninitialised value was created")) {
        buf_set_len(&reader->context, 0);
        reader->stacks_seen = 1;
        reader->places[1] = (struct place){0};
    }
    buf_printf(&reader->context, "%s\n", text);
}

static void on_end(void *data, const char *name)
{
    struct reader *reader = data;
    const char *text = buf_string(&reader->text);

    if (is(name, "kind"))
        buf_add_string(&reader->kind, text);
    else if ((is(name, "what") || is(name, "text")) && reader->what.len == 0)
        buf_add_string(&reader->what, text);
    else if (is(name, "auxwhat"))
        note_context(reader, text);
    else if (is(name, "stack"))
        reader->stacks_seen++;
    else
        note_frame_part(reader, name, text);
}

static enum fault_type type_of_access(const char *context)
{
    if (strstr(context, "inside a block") && strstr(context, "free'd"))
        return FAULT_USE_AFTER_FREE;
    if (strstr(context, "a block of size"))
        return FAULT_OVERRUN;
    if (strstr(context, "below stack pointer"))
        return FAULT_USE_AFTER_SCOPE;
    return strstr(context, "Address 0x0 ") ? FAULT_NULL_POINTER : FAULT_WILD_ACCESS;
}

/* False for what is no fault of a student's. */
static bool classify(const struct reader *reader, enum fault_type *type)
{
    static const struct {
        const char *kind;
        enum fault_type type;
    } kinds[] = {
        {"UninitCondition", FAULT_UNINITIALISED}, {"UninitValue", FAULT_UNINITIALISED},
        {"InvalidFree", FAULT_BAD_FREE},          {"Overlap", FAULT_OVERLAP},
        {"InvalidJump", FAULT_WILD_ACCESS},       {"Leak_DefinitelyLost", FAULT_LEAK},
        {"Leak_PossiblyLost", FAULT_NEVER_FREED}, {"Leak_StillReachable", FAULT_NEVER_FREED},
    };
    const char *kind = buf_string(&reader->kind), *what = buf_string(&reader->what);

    if (is(kind, "SyscallParam") && strstr(what, "uninitialised")) {
        *type = FAULT_UNINITIALISED;
        return !strstr(what, "exit_group(status)"); /* all that `void main` does wrong */
    }
    /* The runner's own check, or the tracer's. */
    if (is(kind, "ClientCheck") && (reader->is_storing || reader->tag_digits)) {
        *type = reader->is_storing ? FAULT_STORED_UNSET : FAULT_UNINITIALISED;
        return true;
    }
    if (is(kind, "InvalidRead") || is(kind, "InvalidWrite") || is(kind, "SyscallParam")) {
        *type = type_of_access(buf_string(&reader->context));
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        *type = kinds[i].type;
        if (is(kind, kinds[i].kind))
            return !bytes_start_with(bytes_of(kind), "Leak_") ||
                   (reader->places[0].line && !reader->in_instructors_code);
    }
    return false;
}

static bool is_repeat(const struct faults *faults, enum fault_type type, const struct place *place,
                      unsigned slot)
{
    for (size_t i = 0; i < faults->count; i++)
        if (faults->items[i].type == type && place_same_line(&faults->items[i].place, place) &&
            faults->items[i].origin_slot == slot)
            return true;
    return false;
}

static void parse_error(struct bytes xml, const struct files *files, struct faults *faults)
{
    struct reader reader = {.files = files};
    XML_Parser parser = XML_ParserCreate("UTF-8");
    enum fault_type type;
    struct fault *fault;

    if (!parser)
        abort();
    XML_SetUserData(parser, &reader);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    /* An error that breaks off, at an odd name say, still counts for what was read of it. */
    XML_Parse(parser, xml.data, (int)xml.len, XML_TRUE);
    unsigned slot = reader.tag_digits == PROBE_TAG_DIGITS ? reader.tag + 1 : 0;
    if (classify(&reader, &type) && !is_repeat(faults, type, &reader.places[0], slot) &&
        (fault = faults_add(faults, type))) {
        const char *context = buf_string(&reader.context);

        fault->place = reader.places[0];
        fault->origin = reader.places[1];
        fault->writes = is(buf_string(&reader.kind), "InvalidWrite");
        fault->before_start = strstr(context, "before a block");
        fault->on_heap = strstr(context, "block") || strstr(context, "heap allocation");
        if (type == FAULT_UNINITIALISED && !strstr(context, "was created")) {
            fault->origin = (struct place){0};
            fault->on_heap = false;
        }
        fault->was_freed = strstr(context, "inside a block") && strstr(context, "free'd");
        fault->at_branch = is(buf_string(&reader.kind), "UninitCondition");
        fault->origin_slot = slot;
        memcpy(fault->frames, reader.frames, sizeof fault->frames);
        snprintf(fault->words, sizeof fault->words, "%s", buf_string(&reader.what));
    }
    XML_ParserFree(parser);
    buf_release(&reader.text);
    buf_release(&reader.kind);
    buf_release(&reader.what);
    buf_release(&reader.context);
    buf_release(&reader.object);
    buf_release(&reader.other_object);
}

void valgrind_xml_parse(struct bytes xml, const struct files *files, struct faults *faults)
{
    static const char closing[] = "</error>";

    for (const char *start; (start = bytes_find(xml, "<error>"));) {
        xml = bytes_slice(xml, (size_t)(start - xml.data), SIZE_MAX);
        const char *end = bytes_find(xml, closing);
        size_t len = end ? (size_t)(end - xml.data) + strlen(closing) : xml.len;

        parse_error(bytes_slice(xml, 0, len), files, faults);
        xml = bytes_slice(xml, len, SIZE_MAX);
    }
}

bool valgrind_xml_is_finished(struct bytes xml)
{
    return bytes_find(xml, "</valgrindoutput>");
}
