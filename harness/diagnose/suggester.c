#include "diagnose/suggester.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/cache.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/processes/helper.h"
#include "base/processes/scratch.h"
#include "base/text.h"
#include "diagnose/hint.h"
#include "source/edits/changes.h"

enum {
    TRIES = 2,
    SECONDS = 60,
    MOST_LINES = 6, /* taken out, and put in */
    MOST_ADDED_BYTES = 500,
    LONGEST_WHY = 300,
    SHORTEST_QUOTE = 6,
    LONGEST_TEXT = 8 << 10,
    LONGEST_ANSWER = 1 << 20,
};

/* JSON has no way to carry bytes that are not UTF-8. */
static json_t *text_of(struct bytes raw)
{
    char *printable = text_printable(raw);
    json_t *json = utf8_is_valid(raw) ? json_stringn(raw.data, raw.len) : json_string(printable);

    free(printable);
    return json;
}

static json_t *make_request(const struct trial *trial, const struct example *example)
{
    const struct file *statement = files_find(&trial->assignment->suggester_files, STATEMENT_FILE);
    const struct case_result *result = &trial->plain.results[example->case_index];
    const struct test_case *test = &trial->assignment->suite.cases[example->case_index];
    json_t *files = json_array(), *shown = json_object();

    for (size_t i = 0; i < trial->build.files->count; i++) {
        const struct file *file = &trial->build.files->items[i];

        json_array_append_new(files, json_pack("{s:o, s:o}", "name", text_of(bytes_of(file->path)),
                                               "text", text_of(buf_bytes(&file->contents))));
    }
    json_object_set_new(shown, "input",
                        text_of(bytes_slice(buf_bytes(&test->input.text), 0, LONGEST_TEXT)));
    json_object_set_new(shown, "expected",
                        text_of(bytes_slice(buf_bytes(&test->expected.text), 0, LONGEST_TEXT)));
    json_object_set_new(shown, "actual",
                        text_of(bytes_slice(buf_bytes(&result->output), 0, LONGEST_TEXT)));
    json_set_strings(shown, "arguments", &test->input.arguments);
    json_set_string(shown, "problem",
                    result->compared.message ? result->compared.message
                    : example->has_fault     ? finding_kind_name(fault_kind(&example->fault))
                                             : NULL);
    return json_pack(
        "{s:o, s:o, s:o, s:[]}", "statement",
        text_of(statement ? buf_bytes(&statement->contents) : bytes_of(trial->assignment->title)),
        "files", files, "case", shown, "tried");
}

/* It is the same for the same question to the same suggester. NULL if there is no cache. */
static char *path_of_answer(const struct assignment *assignment, struct bytes request)
{
    char *facts = strlist_join(&assignment->suggester, "\n");

    for (size_t i = 0; i < assignment->suggester_files.count; i++)
        append_printf(&facts, "\n%s", buf_string(&assignment->suggester_files.items[i].contents));
    append_printf(&facts, "\n%s", request.data);
    replace_string(&facts, hash_hex(bytes_of(facts)));
    replace_printf(&facts, "suggestions/%s", facts);
    replace_string(&facts, cache_path(facts));
    return facts;
}

static bool run_suggester(const struct assignment *assignment, struct bytes request,
                          struct buf *answer)
{
    struct helper_result ran = {0};
    struct error ignored;
    char *dir = scratch_create(&ignored), *home = path_join(dir ? dir : "", "suggester"),
         *input = xasprintf("%s.json", home);
    struct helper helper = {.argv = (const char *const *)assignment->suggester.items,
                            .dir = home,
                            .input = input,
                            .seconds = SECONDS,
                            .output_bytes = LONGEST_ANSWER};
    bool answered = dir && files_write(&assignment->suggester_files, home, 0700, &ignored) == 0 &&
                    file_write(input, request, 0600, &ignored) == 0 &&
                    helper_run(&helper, &ran, &ignored) == 0 && ran.status == 0;

    if (!answered)
        fprintf(stderr, "cgrade: the suggester gave no hint: it %s\n",
                *ran.ending ? ran.ending : "could not be started");
    *answer = ran.output;
    free(input);
    free(home);
    scratch_remove(dir);
    return answered;
}

/* NULL if it has nothing to say. Only the answer of a suggester that ended well is kept. */
static json_t *get_answer(const struct assignment *assignment, const json_t *request,
                          struct hint *hint)
{
    struct buf question = {0}, answer = {0};
    struct error ignored;

    json_append(request, false, &question);

    char *path = path_of_answer(assignment, buf_bytes(&question));
    bool is_kept = path && file_read(path, LONGEST_ANSWER, &answer, &ignored) == 0;
    bool is_new = !is_kept && run_suggester(assignment, buf_bytes(&question), &answer);
    json_t *json = is_kept || is_new ? json_loadb(buf_string(&answer), answer.len, 0, NULL) : NULL;

    hint->asked &= is_kept || is_new;
    if (is_new && !json && bytes_trim(buf_bytes(&answer)).len)
        fputs("cgrade: the suggester gave no hint: its answer is not JSON\n", stderr);
    if (is_new && path)
        (void)file_write(path, buf_bytes(&answer), 0600, &ignored);
    free(path);
    buf_release(&question);
    buf_release(&answer);
    return json;
}

/* The one file of the student's whose code the answer changes, if that change is small; else NULL.
 */
static const struct file *find_small_change(const struct files *own, const json_t *answer,
                                            struct bytes *contents)
{
    const json_t *files = json_object_get(answer, "files");
    const struct file *changed = NULL;
    bool is_small = true;

    for (size_t i = 0; i < json_array_size(files) && is_small; i++) {
        const char *name = json_string_value(json_object_get(json_array_get(files, i), "name"));
        const char *text = json_string_value(json_object_get(json_array_get(files, i), "text"));
        const struct file *file = name && text ? files_find(own, name) : NULL;

        if (!file)
            return NULL;

        struct change change = change_between(buf_bytes(&file->contents), bytes_of(text), 0);
        if (change.lines[0]) {
            is_small = !changed && change.line_count <= MOST_LINES &&
                       change.added_lines <= MOST_LINES && change.added_bytes <= MOST_ADDED_BYTES;
            changed = file;
            *contents = bytes_of(text);
        }
        change_release(&change);
    }
    return is_small ? changed : NULL;
}

/* A student is never given the edit. */
static bool quotes_edit(const char *why, const struct hint *hint)
{
    for (struct bytes rest = bytes_of(hint->after), line; bytes_next_line(&rest, &line);) {
        line = bytes_trim(line);
        line.len -= bytes_end_with(line, ";");
        if (line.len >= SHORTEST_QUOTE && memmem(why, strlen(why), line.data, line.len))
            return true;
    }
    return strlen(hint->replacement) >= SHORTEST_QUOTE && strstr(why, hint->replacement);
}

int suggester_ask(const struct yardstick *stick, const struct example *example, struct hint *hint,
                  struct error *err)
{
    const struct trial *trial = stick->trial;
    const struct assignment *assignment = trial->assignment;
    int result = 0;

    if (!assignment->suggester.count ||
        !assignment_case_is_public(assignment, &assignment->suite.cases[example->case_index]))
        return 0;

    json_t *request = make_request(trial, example), *answer;
    for (int tries = 0;
         result == 0 && tries < TRIES && (answer = get_answer(assignment, request, hint));
         tries++) {
        struct bytes contents;
        const struct file *file = find_small_change(trial->build.files, answer, &contents);
        const char *why = json_string_value(json_object_get(answer, "why"));

        result = file ? hint_try(stick, file, contents, 0, hint, err) : 0;
        if (result > 0)
            hint->why = text_printable_line(
                bytes_trim(bytes_of(why && !quotes_edit(why, hint) ? why : "")), LONGEST_WHY);
        /* It is not told which case failed, since that may be a hidden one. */
        json_set_string(answer, "result",
                        file ? "it does not pass every case"
                             : "it must change one of the given files, in at most six lines");
        json_array_append_new(json_object_get(request, "tried"), answer);
    }
    json_decref(request);
    return result;
}
