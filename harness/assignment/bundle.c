#include "assignment/bundle.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/parts.h"
#include "assignment/settings/setting.h"
#include "base/file.h"
#include "base/formats/json.h"
#include "base/hash.h"
#include "base/text.h"
#include "model/unit_case.h"

enum { MOST_BYTES_IN_INDEX = 1024, PRIVATE_FILE = 0600 };

/* What is too large for the index goes to `bundle` or is saved as it is met; for a hash, neither.
 */
struct writer {
    const struct assignment *assignment;
    bool is_public, only_judging;
    struct files *bundle;
    char *data_folder;
    bool has_failed;
    struct error *err;
};

static const struct field group_fields[] = {
    {"name", FIELD_TEXT, MEMBER(group, name)},
    {"tenths", FIELD_NUMBER, MEMBER(group, points)},
    {"hidden", FIELD_FLAG, MEMBER(group, hidden)},
    {"bonus", FIELD_FLAG, MEMBER(group, is_bonus)},
    {"credited", FIELD_SIZE, MEMBER(group, credited)},
    {0},
};

static const struct field shown_fields[] = {
    {"layout", FIELD_NUMBER, MEMBER(shown, layout)},
    {"capitals", FIELD_FLAG, MEMBER(shown, capitals)},
    {"opening", FIELD_STRING, MEMBER(shown, opening)},
    {0},
};

static const struct field test_list_fields[] = {
    {"list", FIELD_TEXTS, MEMBER(assignment, test_list)},
    {0},
};

const struct field bundle_fields[] = {
    /* A public bundle has too few cases to show it again. */
    {"shown", FIELD_OBJECT, MEMBER(assignment, shown), .fields = shown_fields},
    {"groups", FIELD_LIST, ITEMS(assignment, groups, group_count), .always = true,
     .fields = group_fields},
    {"hand_groups", FIELD_LIST, ITEMS(assignment, hand_groups, hand_group_count), .always = true,
     .fields = group_fields},
    {"rubric", FIELD_LIST, ITEMS(assignment, rubric.items, rubric.count),
     .fields = rubric_item_fields},
    {"tests", FIELD_OBJECT, .fields = test_list_fields},
    {0},
};

static void set_bytes(struct writer *writer, json_t *object, const char *key, const struct buf *buf)
{
    struct bytes bytes = buf_bytes(buf);

    if (bytes.len == 0)
        return;
    if (bytes.len <= MOST_BYTES_IN_INDEX && utf8_is_valid(bytes) &&
        !memchr(bytes.data, '\0', bytes.len)) {
        json_object_set_new(object, key, json_stringn(bytes.data, bytes.len));
        return;
    }
    char *name = hash_hex(bytes);
    char *path = path_join(writer->data_folder ? writer->data_folder : BUNDLE_DATA, name);

    if (writer->bundle)
        files_put(writer->bundle, path, bytes);
    if (writer->data_folder && !writer->has_failed)
        writer->has_failed = file_update(path, bytes, PRIVATE_FILE, writer->err) < 0;
    json_object_set_new(object, key, json_pack("{ss}", "sha256", name));
    free(path);
    free(name);
}

static void set_files(struct writer *writer, json_t *object, const char *key,
                      const struct files *files)
{
    json_t *array = files->count ? json_array() : NULL;

    for (size_t i = 0; i < files->count; i++) {
        json_t *file = json_object();

        json_set_string(file, "path", files->items[i].path);
        set_bytes(writer, file, "bytes", &files->items[i].contents);
        json_array_append_new(array, file);
    }
    if (array)
        json_object_set_new(object, key, array);
}

static bool is_written(const struct writer *writer, const struct setting *setting)
{
    if (writer->is_public && writer->assignment->private_seed &&
        (strcmp(setting->key, "seed") == 0 || strcmp(setting->key, "private_seed") == 0))
        return false;
    return setting->use == FOR_JUDGING || (setting->use == FOR_MARKS && !writer->only_judging);
}

static json_t *settings_to_json(struct writer *writer)
{
    json_t *sections = json_object();

    for (const struct setting *setting = settings_table; setting->key; setting++) {
        if (!is_written(writer, setting))
            continue;
        if (!json_object_get(sections, setting->section))
            json_object_set_new(sections, setting->section, json_object());

        json_t *section = json_object_get(sections, setting->section);
        const struct files *files = setting_files(setting, writer->assignment);
        if (files) {
            set_files(writer, section, setting->key, files);
        } else {
            char *value = setting_write(setting, writer->assignment);

            json_set_string(section, setting->key, value);
            free(value);
        }
    }
    return sections;
}

static json_t *input_to_json(struct writer *writer, const struct input *input)
{
    json_t *json = json_object();

    if (input->arguments.count)
        json_set_strings(json, "arguments", &input->arguments);
    set_bytes(writer, json, "text", &input->text);
    set_files(writer, json, "files", &input->files);
    return json;
}

static void set_spans(json_t *object, const char *key, struct spans spans)
{
    json_t *array = spans.count ? json_array() : NULL;

    for (size_t i = 0; i < spans.count; i++)
        json_array_append_new(array, json_pack("[II]", (json_int_t)spans.items[i].from,
                                               (json_int_t)spans.items[i].to));
    if (array)
        json_object_set_new(object, key, array);
}

static json_t *output_to_json(struct writer *writer, const struct output *output)
{
    json_t *json = json_object();

    set_bytes(writer, json, "text", &output->text);
    set_spans(json, "prompts", output->prompts);
    json_set_flag(json, "any_text", output->any_text);
    json_set_flag(json, "may_hold_others", output->may_hold_others);
    set_bytes(writer, json, "errors", &output->errors);
    json_set_flag(json, "checks_errors", output->checks_errors);
    if (output->checks_status)
        json_object_set_new(json, "status", json_integer(output->status));
    set_files(writer, json, "files", &output->files);
    return json;
}

static json_t *case_to_json(struct writer *writer, const struct test_case *test)
{
    json_t *json = json_object();

    json_set_string(json, "name", test->name);
    json_set_string(json, "group", test->group);
    json_set_flag(json, "bonus", test->is_bonus);
    if (test->expected.has_comparison)
        json_set_string(json, "compare", comparison_names[test->expected.comparison]);
    if (writer->is_public && bundle_can_make_again(writer->assignment, test))
        return json;
    json_set_string(json, "description", test->description);
    json_set_flag(json, "named", test->named);
    json_set_flag(json, "hidden", test->hidden);
    if (!writer->only_judging)
        json_set_flag(json, "from_file", test->path);
    json_object_set_new(json, "input", input_to_json(writer, &test->input));

    json_t *expected = json_array();
    struct test_case first = *test; /* under the first reading */
    if (writer->assignment->reading)
        test_case_swap_answers(&first);
    json_array_append_new(expected, output_to_json(writer, &first.expected));
    if (assignment_reading_name(writer->assignment))
        json_array_append_new(expected,
                              output_to_json(writer, &(struct output){.text = first.other_answer}));
    json_object_set_new(json, "expected", expected);
    return json;
}

/* A line for each case, so that a large suite is never held as a tree and git can show a change. */
static void write_cases(struct writer *writer, const char *key, const struct suite *suite,
                        struct buf *out)
{
    buf_printf(out, "\"%s\":[", key);
    for (size_t i = 0; i < suite->count; i++) {
        json_t *value = case_to_json(writer, &suite->cases[i]);

        buf_add_string(out, i ? ",\n" : "\n");
        json_append(value, false, out);
        json_decref(value);
    }
    buf_add_char(out, ']');
}

static void write_index(struct writer *writer, struct buf *out);

static void set_parts(struct writer *writer, json_t *head)
{
    const struct assignment *sheet = writer->assignment;
    json_t *parts = json_array();

    for (size_t i = 0; i < sheet->part_count; i++) {
        struct buf index = {0};

        writer->assignment = &sheet->parts[i];
        write_index(writer, &index);
        json_array_append_new(parts, json_object());
        set_bytes(writer, json_array_get(parts, i), "bytes", &index);
        buf_release(&index);
    }
    writer->assignment = sheet;
    json_object_set_new(head, "parts", parts);
}

static void write_index(struct writer *writer, struct buf *out)
{
    const struct assignment *assignment = writer->assignment;
    json_t *head =
        json_pack("{siso}", "bundle", BUNDLE_VERSION, "settings", settings_to_json(writer));
    const char *key;
    json_t *value;

    fields_write(bundle_fields, assignment, head);
    if (assignment->part_count)
        set_parts(writer, head);
    if (writer->only_judging) {
        json_object_del(head, "groups");
        json_object_del(head, "hand_groups");
        json_object_del(head, "rubric");
        json_object_del(head, "tests");
    }
    buf_add_char(out, '{');
    json_object_foreach(head, key, value)
    {
        buf_printf(out, "\"%s\":", key);
        json_append(value, false, out);
        buf_add_string(out, ",\n");
    }
    if (!writer->only_judging && assignment->further.count) {
        write_cases(writer, "further", &assignment->further, out);
        buf_add_string(out, ",\n");
    }
    write_cases(writer, "cases", &assignment->suite, out);
    buf_add_string(out, "}\n");
    json_decref(head);
}

static void make_files(struct writer writer)
{
    struct buf index = {0};

    write_index(&writer, &index);
    files_put(writer.bundle, BUNDLE_INDEX, buf_bytes(&index));
    buf_release(&index);
}

/* The files of the tests would give the hidden ones away. */
static bool hides_a_test(const struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        if (suite->cases[i].hidden && is_unit_case(&suite->cases[i]))
            return true;
    return false;
}

static bool has_group(const struct suite *suite, const char *group)
{
    for (size_t i = 0; i < suite->count; i++)
        if (strcmp(suite->cases[i].group, group) == 0)
            return true;
    return false;
}

/* A prompt that only hidden cases have could tell something of them. */
static bool is_in_an_output(const struct suite *suite, const char *prompt)
{
    for (size_t i = 0; i < suite->count; i++)
        if (bytes_find(buf_bytes(&suite->cases[i].expected.text), prompt))
            return true;
    return false;
}

/* Where only hidden cases earn points, the visible ones stand in for them. */
static void ensure_points(struct assignment *shown, tenths left)
{
    if (assignment_case_points(shown) > 0)
        return;
    for (size_t i = 0; i < shown->group_count; i++) {
        shown->groups[i].points = left / (tenths)(shown->group_count - i);
        shown->groups[i].is_bonus = false;
        left -= shown->groups[i].points;
    }
}

/* Makes `shown` what anyone may see of the assignment. It borrows all but what release_shown()
 * frees.
 */
static void take_public_part(const struct assignment *assignment, struct assignment *shown)
{
    bool without_tests = hides_a_test(&assignment->suite);

    *shown = *assignment;
    shown->suite = (struct suite){0};
    shown->groups = NULL;
    shown->group_count = 0;
    shown->test_list = (struct strlist){0};
    shown->shown.opening = NULL;
    shown->rubric = (struct rubric){0};
    if (without_tests)
        shown->tests = (struct files){0};
    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (!(without_tests && is_unit_case(test)) &&
            (assignment_case_is_public(assignment, test) ||
             (!test->hidden && bundle_can_make_again(assignment, test))))
            *APPEND(shown->suite.cases, shown->suite.count) = *test;
    }
    for (size_t i = 0; i < assignment->group_count; i++)
        if (has_group(&shown->suite, assignment->groups[i].name) ||
            (assignment->groups[i].credited && !assignment->groups[i].hidden))
            *APPEND(shown->groups, shown->group_count) = assignment->groups[i];
    shown->prompts = (struct strlist){0};
    for (size_t i = 0; i < assignment->prompts.count; i++)
        if (is_in_an_output(&shown->suite, assignment->prompts.items[i]))
            strlist_add(&shown->prompts, assignment->prompts.items[i]);
    ensure_points(shown, assignment_case_points(assignment));
}

static void release_shown(struct assignment *shown)
{
    free(shown->suite.cases);
    free(shown->groups);
    strlist_release(&shown->prompts);
}

bool bundle_can_make_again(const struct assignment *assignment, const struct test_case *test)
{
    return assignment_knows_answers(assignment) && !test->path && !is_unit_case(test);
}

int bundle_make(const struct assignment *assignment, enum bundle_form form, struct files *bundle,
                struct error *err)
{
    int result = 0;

    if (form == BUNDLE_WHOLE) {
        make_files((struct writer){.assignment = assignment, .bundle = bundle});
        return 0;
    }

    struct assignment *parts = xcalloc(assignment_part_count(assignment), sizeof *parts), *part;
    struct assignment shown = *assignment;
    shown.parts = parts;
    for (size_t i = 0; (part = assignment_part(&shown, i)); i++) {
        take_public_part(assignment_part(assignment, i), part);
        if (result == 0 && part->suite.count == 0) {
            (void)fail_input(err, "every case is hidden, comes from a private seed or shares its "
                                  "file with a hidden test, so students would have none to test "
                                  "with; leave at least one visible");
            result = parts_blame(part, err);
        }
    }
    if (result == 0)
        make_files((struct writer){.assignment = &shown, .is_public = true, .bundle = bundle});
    for (size_t i = 0; (part = assignment_part(&shown, i)); i++)
        release_shown(part);
    free(parts);
    return result;
}

char *bundle_data_folder(const char *index_path)
{
    return xasprintf("%.*s" BUNDLE_DATA, (int)(path_base(index_path) - index_path), index_path);
}

/* A file that was damaged since it was written is mended. */
int bundle_save(const struct assignment *assignment, const char *index_path, struct error *err)
{
    struct writer writer = {assignment, .data_folder = bundle_data_folder(index_path), .err = err};
    struct buf index = {0};

    write_index(&writer, &index);

    int result =
        writer.has_failed ? -1 : file_update(index_path, buf_bytes(&index), PRIVATE_FILE, err);
    buf_release(&index);
    free(writer.data_folder);
    return result;
}

static char *hash_of_index(struct writer writer)
{
    struct buf index = {0};

    write_index(&writer, &index);

    char *hash = hash_hex(buf_bytes(&index));
    buf_release(&index);
    return hash;
}

char *bundle_hash(const struct assignment *assignment)
{
    return hash_of_index((struct writer){.assignment = assignment});
}

char *bundle_judgement_hash(const struct assignment *assignment)
{
    return hash_of_index((struct writer){.assignment = assignment, .only_judging = true});
}
