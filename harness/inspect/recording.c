#include "inspect/recording.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "inspect/values.h"

enum {
    BYTES_FOLLOWED = 1 << 15,
    LONGEST_FOLLOWED = 256,
    MOST_ACCESSES = 1 << 21,
    MOST_SOURCES = 8
};

struct open_call {
    size_t last_access, guard, last_step;
};

struct reader {
    uint64_t events_read;
    struct open_call *calls;
    size_t call_count;
    size_t returned; /* the step that has just given a call its result */
    size_t decision;
    struct buf text;
    /* By the end of its address, the access that last set each byte. */
    uint32_t setters[BYTES_FOLLOWED];
};

bool access_sets(const struct access *access)
{
    return access->site->role == SITE_SET || access->site->role == SITE_UPDATE;
}

static void add_source(struct recording *recording, struct access *access, size_t step)
{
    if (!step || access->source_count == MOST_SOURCES ||
        (access->source_count && recording->sources[recording->source_count - 1] == step))
        return;
    *APPEND(recording->sources, recording->source_count) = step;
    access->source_count++;
}

static const struct access *setter_of(const struct recording *recording, uint64_t address)
{
    size_t number = recording->reader->setters[address % BYTES_FOLLOWED];
    const struct access *setter = number ? &recording->accesses[number - 1] : NULL;

    return setter && address - setter->event.address < setter->event.size ? setter : NULL;
}

size_t recording_setter(const struct recording *recording, uint64_t address)
{
    const struct access *setter = setter_of(recording, address);

    return setter ? setter->step : 0;
}

/* Code that has no hooks may have set it since, and then the values differ. */
static void find_sources(struct recording *recording, struct access *access)
{
    const struct probe_event *read = &access->event;

    for (uint64_t i = 0; i < read->size && i < LONGEST_FOLLOWED; i++) {
        const struct access *setter = setter_of(recording, read->address + i);

        if (setter && (setter->event.type != read->type || setter->event.value == read->value ||
                       access_sets(access)))
            add_source(recording, access, setter->step);
    }
}

static void add_access(struct recording *recording, struct open_call *call,
                       const struct probe_event *event)
{
    struct reader *reader = recording->reader;
    struct access *access = APPEND(recording->accesses, recording->access_count);

    *access = (struct access){.site = &recording->hooks->sites[event->site],
                              .event = *event,
                              .text_at = recording->strings.len,
                              .previous = call->last_access,
                              .first_source = recording->source_count};
    call->last_access = recording->access_count;
    if (event->type == 's') {
        buf_add(&recording->strings, bytes_of(buf_string(&reader->text)));
        buf_add_char(&recording->strings, '\0');
    }
    buf_set_len(&reader->text, 0);
    if (access->site->role == SITE_RESULT)
        add_source(recording, access, reader->returned);
    if (access->site->role == SITE_READ || access->site->role == SITE_UPDATE)
        find_sources(recording, access);
    for (uint64_t i = 0; access_sets(access) && i < event->size && i < LONGEST_FOLLOWED; i++)
        reader->setters[(event->address + i) % BYTES_FOLLOWED] = (uint32_t)recording->access_count;
    reader->returned = 0;
}

static void end_step(struct recording *recording, struct open_call *call, const struct site *site)
{
    struct reader *reader = recording->reader;
    struct recorded_step *step = APPEND(recording->steps, recording->step_count);

    *step = (struct recorded_step){site, call->last_access, 0, call->guard, reader->decision};
    for (size_t at = call->last_access; at; at = recording->accesses[at - 1].previous)
        recording->accesses[at - 1].step = recording->step_count;
    if (site->kind == STEP_CALL && call > reader->calls) {
        step->arguments = call[-1].last_access;
        step->guard = call[-1].guard;
    }
    if (site->kind == STEP_CONDITION || site->kind == STEP_SWITCH)
        reader->decision = call->guard = recording->step_count;
    if (site->kind == STEP_CALL)
        call->guard = recording->step_count;
    call->last_step = recording->step_count;
    call->last_access = reader->returned = 0;
}

static void add_event(struct recording *recording, const struct probe_event *event)
{
    struct reader *reader = recording->reader;

    if (!reader->call_count || event->kind == EVENT_ENTER)
        APPEND(reader->calls, reader->call_count);

    struct open_call *call = &reader->calls[reader->call_count - 1];
    const struct site *site =
        event->site < recording->hooks->site_count ? &recording->hooks->sites[event->site] : NULL;
    if (event->kind == EVENT_LEAVE) {
        reader->returned = call->last_step;
        reader->call_count--;
    } else if (event->kind == EVENT_TEXT && reader->text.len < PROBE_LONGEST_STRING) {
        buf_add(&reader->text, (struct bytes){(const char *)&event->value, sizeof event->value});
    } else if (event->kind == EVENT_VALUE && site) {
        add_access(recording, call, event);
    } else if (event->kind == EVENT_END && site && site->role == SITE_STEP) {
        end_step(recording, call, site);
    }
}

void recording_follow(struct recording *recording, const struct pause *pause)
{
    enum { BATCH = PROBE_LONGEST_COPY / sizeof(struct probe_event) };
    const struct probe_recorded *recorded = &pause->recorded;
    struct probe_event events[BATCH];

    if (!recording->reader)
        recording->reader = xcalloc(1, sizeof *recording->reader);
    recording->filling = pause->filling;

    uint64_t *at = &recording->reader->events_read;
    /* Where some are lost, what was under way can no longer be told. */
    if (recorded->event_count - *at > PROBE_EVENTS_KEPT) {
        *at = recorded->event_count - PROBE_EVENTS_KEPT;
        recording->lacks_start = true;
        recording->reader->call_count = 0;
    }
    while (*at < recorded->event_count &&
           recording->access_count + recording->step_count + recording->reader->call_count <
               MOST_ACCESSES) {
        size_t first = *at % PROBE_EVENTS_KEPT, count = recorded->event_count - *at;

        count = count < BATCH ? count : BATCH;
        count = count < PROBE_EVENTS_KEPT - first ? count : PROBE_EVENTS_KEPT - first;
        if (!pause_copy(pause, recorded->events + first * sizeof *events, count * sizeof *events,
                        events))
            return;
        for (size_t i = 0; i < count; i++)
            add_event(recording, &events[i]);
        *at += count;
    }
}

bool recording_add_unfinished(struct recording *recording)
{
    /* The calls of the instructor's code have no steps. */
    for (size_t depth = recording->reader ? recording->reader->call_count : 0; depth--;) {
        struct open_call *call = &recording->reader->calls[depth];

        if (call->last_access) {
            end_step(
                recording, call,
                &recording->hooks->sites[recording->accesses[call->last_access - 1].site->step]);
            return true;
        }
    }
    return false;
}

static bool is_filling(const struct recording *recording, const struct probe_event *event)
{
    uint64_t filled = 0;

    memset(&filled, recording->filling, event->size < sizeof filled ? event->size : sizeof filled);
    return recording->filling && event->value == filled;
}

enum probe_byte access_text(const struct recording *recording, const struct access *access,
                            struct buf *text)
{
    const struct probe_event *event = &access->event;
    unsigned spare_bits = event->size && event->size < 8 ? 64 - 8U * event->size : 0;
    int64_t number = (int64_t)(event->value << spare_bits) >> spare_bits;
    union {
        uint64_t bits;
        float small;
        double usual;
    } real = {event->value};

    if (event->type == 's') {
        const char *string = recording->strings.data + access->text_at;

        if (recording->filling && strchr(string, recording->filling))
            return BYTE_FOREIGN;
        value_add_string(text, bytes_of(string));
    } else if (!event->type || (event->size > 8 && event->type != 'f')) {
        return BYTE_FOREIGN;
    } else if (is_filling(recording, event)) {
        return event->size < sizeof(int) ? BYTE_FOREIGN : BYTE_UNSET;
    } else if (event->type == 'p') {
        buf_add_string(text, "NULL");
        return number ? BYTE_FOREIGN : BYTE_SET;
    } else if (event->type == 'f') {
        value_add_real(text, event->size == sizeof(float) ? real.small : real.usual, event->size);
    } else if (event->type == 'c') {
        value_add_char(text, number);
    } else if (event->type == 'u') {
        buf_printf(text, "%" PRIu64, event->value);
    } else {
        buf_printf(text, "%" PRId64, number);
        if (access->site->keeps_character)
            value_add_as_character(text, number);
    }
    return BYTE_SET;
}

static bool is_among(const struct value *values, size_t count, const struct value *value)
{
    for (const struct value *it = values; value->text && it < values + count; it++)
        if (it->text && strcmp(it->name, value->name) == 0 && strcmp(it->text, value->text) == 0)
            return true;
    return false;
}

/* Returns whether it was added. Takes over `value`. */
static bool add_once(struct value **values, size_t *count, struct value value)
{
    bool is_new = *count < MOST_STEP_VALUES;

    for (size_t i = 0; i < *count; i++)
        is_new &= strcmp((*values)[i].name, value.name) != 0;
    if (is_new)
        *APPEND(*values, *count) = value;
    else
        fields_release(value_fields, &value);
    return is_new;
}

/* In the order of the source, since compilers differ in which argument they work out first. */
static int by_site(const void *a, const void *b)
{
    const struct site *first = ((const struct access *)a)->site,
                      *second = ((const struct access *)b)->site;

    return (first > second) - (first < second);
}

struct step recording_step(const struct recording *recording, size_t number, size_t *sources)
{
    const struct recorded_step *recorded = &recording->steps[number - 1];
    const struct site *site = recorded->site;
    struct step step = {.place = place_at(site->file, site->line, 0),
                        .kind = site->kind,
                        .code = xstrdup(site->code)};
    struct access *accesses = NULL;
    size_t count = 0;

    for (size_t at = recorded->last_access; at; at = recording->accesses[at - 1].previous)
        *APPEND(accesses, count) = recording->accesses[at - 1];
    if (count)
        qsort(accesses, count, sizeof *accesses, by_site);
    for (const struct access *access = accesses; access < accesses + count; access++) {
        struct buf text = {0};
        enum probe_byte state = access_text(recording, access, &text);
        struct value value = {xstrdup(access->site->code),
                              state == BYTE_SET ? text_printable_line(buf_bytes(&text), SIZE_MAX)
                                                : NULL};

        if (state == BYTE_FOREIGN || access->site->role == SITE_STEP ||
            access->site->is_passed_on || is_among(step.sets, step.set_count, &value)) {
            if (access->site == site)
                replace_string(&step.result, xstrdup(site->kind != STEP_CONDITION ? value.text
                                                     : access->event.value        ? "true"
                                                                                  : "false"));
            fields_release(value_fields, &value);
        } else if (access_sets(access) && site->kind != STEP_CALL) {
            add_once(&step.sets, &step.set_count, value);
        } else if (add_once(&step.values, &step.value_count, value) && sources) {
            sources[step.value_count - 1] = 0;
            for (size_t i = 0; i < access->source_count; i++)
                if (recording->sources[access->first_source + i] > sources[step.value_count - 1])
                    sources[step.value_count - 1] = recording->sources[access->first_source + i];
        }
        buf_release(&text);
    }
    free(accesses);
    return step;
}

void recording_release(struct recording *recording)
{
    if (recording->reader) {
        free(recording->reader->calls);
        buf_release(&recording->reader->text);
    }
    free(recording->reader);
    free(recording->steps);
    free(recording->accesses);
    free(recording->sources);
    buf_release(&recording->strings);
    *recording = (struct recording){0};
}
