#include "grade/store/results.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assignment/bundle_read.h"
#include "base/formats/encoding.h"
#include "grade/store/format1.h"
#include "grade/store/store.h"

/* One file under the ledger's source name is stored as it is. Others are JSON, after this line. */
#define SEVERAL_FILES "cgrade files\n"

/* A judgement's key is a hash of what it was made from, so it carries a hash of its own text. */
#define SEAL_START "{\"checksum\":\""
#define SEAL_MIDDLE "\",\"judgement\":"
#define SEAL_END "}\n"

int results_open(struct results *results, const char *dir, const struct exercise *built_in,
                 bool to_write, struct error *err)
{
    *results = (struct results){.dir = dir, .built_in = built_in, .lock = -1};
    if (to_write && store_check(dir, err) < 0)
        return -1;
    if (to_write && store_exists(dir) && (results->lock = store_lock(dir, err)) < 0)
        return -1;
    time_zone_enter(&results->zone, dir);
    return ledger_load(dir, &results->ledger, err);
}

int results_create(struct results *results, struct error *err)
{
    if (results->lock >= 0)
        return 0;
    if ((results->lock = store_lock(results->dir, err)) < 0)
        return -1;
    if (ledger_exists(results->dir))
        return fail_input(err, "another `cgrade grade` has just made '%s'; run this again",
                          results->dir);
    return 0;
}

void results_close(struct results *results)
{
    for (size_t i = 0; i < results->assignment_count; i++) {
        if (results->assignments[i]->owned)
            assignment_release(results->assignments[i]->owned);
        free(results->assignments[i]->owned);
        free(results->assignments[i]);
    }
    free(results->assignments);
    ledger_release(&results->ledger);
    time_zone_leave(&results->zone);
    if (results->lock >= 0)
        close(results->lock);
}

int results_put_files(const struct results *results, const struct files *files, struct key *key,
                      struct error *err)
{
    const struct file *first = files->items;
    struct buf text = {0};

    if (files->count == 1 && strcmp(first->path, results->ledger.source_name) == 0 &&
        !bytes_start_with(buf_bytes(&first->contents), SEVERAL_FILES)) {
        buf_add(&text, buf_bytes(&first->contents));
    } else {
        json_t *list = json_array();

        for (const struct file *file = first; file < first + files->count; file++)
            json_array_append_new(list, json_pack("[o o]", json_of_bytes(bytes_of(file->path)),
                                                  json_of_bytes(buf_bytes(&file->contents))));
        buf_add_string(&text, SEVERAL_FILES);
        json_append(list, true, &text);
        json_decref(list);
    }
    *key = key_of(buf_bytes(&text));

    int result = store_put(results->dir, STORE_SOURCES, *key, buf_bytes(&text), err);
    buf_release(&text);
    return result;
}

static void read_several(struct bytes text, struct files *files)
{
    json_t *list = json_loadb(text.data, text.len, 0, NULL);

    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *pair = json_array_get(list, i);
        struct buf path = {0};

        json_append_bytes(json_array_get(pair, 0), &path);
        json_append_bytes(json_array_get(pair, 1),
                          &files_put(files, buf_string(&path), bytes_of(""))->contents);
        buf_release(&path);
    }
    json_decref(list);
}

int results_get_files(const struct results *results, struct key key, struct files *files,
                      struct error *err)
{
    struct buf stored = {0};

    if (!key_is_set(key))
        return 0;
    int result = store_get(results->dir, STORE_SOURCES, key, &stored, err);
    struct bytes text = buf_bytes(&stored);
    if (result < 0 || !key_equal(key_of(text), key))
        result = fail_input(err, "its stored source is damaged or gone; give its path again");
    else if (bytes_start_with(text, SEVERAL_FILES))
        read_several(bytes_slice(text, strlen(SEVERAL_FILES), text.len), files);
    else
        files_put(files, results->ledger.source_name, text);
    buf_release(&stored);
    return result;
}

struct key text_key(struct bytes raw)
{
    struct buf text = {0};

    encoding_normalise(raw, &text);
    struct key key = key_of(buf_bytes(&text));
    buf_release(&text);
    return key;
}

struct key files_text_key(const struct files *files)
{
    struct files texts = {0};

    for (size_t i = 0; i < files->count; i++)
        encoding_normalise(buf_bytes(&files->items[i].contents),
                           &files_put(&texts, files->items[i].path, bytes_of(""))->contents);
    struct key key = key_take(files_hash(&texts));
    files_release(&texts);
    return key;
}

/* The key is hashed too, so that one student's judgement cannot be copied over another's. */
static void seal(struct key key, struct bytes text, struct buf *out)
{
    buf_printf(out, SEAL_START "%s" SEAL_MIDDLE, key_join(key, key_of(text)).hex);
    buf_add(out, text);
    buf_add_string(out, SEAL_END);
}

int results_put_judgement(const struct results *results, struct key key, struct bytes text,
                          struct error *err)
{
    struct buf sealed = {0};

    seal(key, text, &sealed);
    int result = store_put(results->dir, STORE_JUDGEMENTS, key, buf_bytes(&sealed), err);
    buf_release(&sealed);
    return result;
}

int results_get_judgement(const struct results *results, struct key key,
                          struct judgement *judgement, struct error *err)
{
    size_t start = strlen(SEAL_START SEAL_MIDDLE) + KEY_DIGITS;
    struct buf stored = {0}, again = {0};
    int result = store_get(results->dir, STORE_JUDGEMENTS, key, &stored, err);
    struct bytes text =
        bytes_slice(buf_bytes(&stored), start, stored.len - start - strlen(SEAL_END));

    *judgement = (struct judgement){0};
    seal(key, text, &again);
    if (result == 0 && !bytes_equal(buf_bytes(&stored), buf_bytes(&again)))
        result = fail_input(err, "its stored judgement was altered");
    if (result == 0)
        result = judgement_parse(text, judgement, err);
    buf_release(&again);
    buf_release(&stored);
    return result;
}

bool results_hold_judgement(const struct results *results, struct key key)
{
    char *path = store_path(results->dir, STORE_JUDGEMENTS, key);
    bool held = key_is_set(key) && access(path, F_OK) == 0;

    free(path);
    return held;
}

static struct stored_assignment *keep(struct results *results, const struct assignment *assignment,
                                      struct key key)
{
    struct stored_assignment *stored = xcalloc(1, sizeof *stored);

    *stored = (struct stored_assignment){.assignment = assignment,
                                         .key = key,
                                         .judging = key_take(bundle_judgement_hash(assignment))};
    results->assignments = grow_by_one(results->assignments, results->assignment_count,
                                       sizeof(struct stored_assignment *));
    return results->assignments[results->assignment_count++] = stored;
}

const struct stored_assignment *results_put_assignment(struct results *results,
                                                       const struct assignment *assignment,
                                                       struct error *err)
{
    struct key key = key_take(bundle_hash(assignment));
    char *path = store_path(results->dir, STORE_ASSIGNMENTS, key);
    int result = bundle_save(assignment, path, err);

    free(path);
    return result < 0 ? NULL : keep(results, assignment, key);
}

int results_load_assignment(const struct results *results, struct key key,
                            struct assignment *assignment, struct error *err)
{
    char *path = store_path(results->dir, STORE_ASSIGNMENTS, key);
    struct buf text = {0};
    int result = store_get(results->dir, STORE_ASSIGNMENTS, key, &text, err);

    *assignment = (struct assignment){0};
    if (result == 0 && !key_equal(key_of(buf_bytes(&text)), key))
        result = fail_input(err, "the stored copy of the assignment was altered: '%s'", path);
    else if (result == 0 && format1_is_assignment(buf_bytes(&text)))
        result = format1_read_assignment(buf_bytes(&text), results->built_in, assignment, err);
    else if (result == 0)
        result = bundle_load(path, results->built_in, assignment, err);
    buf_release(&text);
    free(path);
    return result;
}

const struct stored_assignment *results_get_assignment(struct results *results, struct key key,
                                                       struct error *err)
{
    for (size_t i = 0; i < results->assignment_count; i++)
        if (key_equal(results->assignments[i]->key, key))
            return results->assignments[i];

    struct assignment *assignment = xcalloc(1, sizeof *assignment);
    if (results_load_assignment(results, key, assignment, err) < 0) {
        assignment_release(assignment);
        free(assignment);
        return NULL;
    }
    struct stored_assignment *stored = keep(results, assignment, key);
    stored->owned = assignment;
    return stored;
}

bool stored_marks_alike(const struct stored_assignment *stored, struct key judging,
                        const struct assignment *other)
{
    const struct assignment *own = stored->assignment;
    bool same = key_equal(stored->judging, judging) && own->group_count == other->group_count &&
                own->memory_points == other->memory_points &&
                own->function_points == other->function_points &&
                own->format_penalty == other->format_penalty &&
                assignment_max_score(own) == assignment_max_score(other);

    for (size_t i = 0; same && i < own->group_count; i++)
        same = own->groups[i].points == other->groups[i].points;
    return same;
}
