#include "assignment/bundle_read.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/cases/gather.h"
#include "assignment/compare/shown.h"
#include "assignment/settings/setting.h"
#include "assignment/settings/settings.h"
#include "assignment/settings/value.h"
#include "base/file.h"
#include "base/formats/json.h"
#include "base/hash.h"

struct reader {
    struct assignment *assignment;
    char *data_folder;
    bool has_new_seed;
    struct suite made; /* by the exercise, once a case needs it */
    size_t next_made;  /* where to look first, since the order is mostly the same */
    struct error *err;
};

static int get_bytes(const struct reader *reader, const json_t *json, struct buf *out)
{
    const char *name = json_string_value(json_object_get(json, "sha256"));

    if (!json_is_object(json)) {
        json_append_bytes(json, out);
        return 0;
    }
    if (!name || !value_is_plain_name(name, ""))
        return fail_input(reader->err, "a file of data has no name");

    char *path = path_join(reader->data_folder, name);
    int result = file_read(path, SIZE_MAX, out, reader->err);
    char *hash = hash_hex(buf_bytes(out));
    if (result == 0 && strcmp(hash, name) != 0)
        result = fail_input(reader->err, "'%s' was altered", path);
    free(hash);
    free(path);
    return result;
}

static int get_files(const struct reader *reader, const json_t *array, struct files *files)
{
    int result = 0;

    for (size_t i = 0; result == 0 && i < json_array_size(array); i++) {
        const json_t *file = json_array_get(array, i);
        char *path = json_get_string(file, "path");

        if (path && value_is_inner_path(path))
            result = get_bytes(reader, json_object_get(file, "bytes"),
                               &files_put(files, path, bytes_of(""))->contents);
        else
            result = fail_input(reader->err, "a file's path leads outside its folder");
        free(path);
    }
    return result;
}

static int get_setting(const struct reader *reader, const struct setting *setting,
                       const json_t *section)
{
    struct files *files = setting_files(setting, reader->assignment);

    if (files)
        return get_files(reader, json_object_get(section, setting->key), files);

    char *value = json_get_string(section, setting->key);
    int result = value ? setting_read(setting, value, reader->assignment, NULL, reader->err) : 0;
    free(value);
    return result < 0 ? fail_input(reader->err, "'%s' %s", setting->key, reader->err->message) : 0;
}

static int get_settings(const struct reader *reader, const json_t *sections,
                        const struct exercise *built_in)
{
    const json_t *own = json_object_get(sections, "assignment");
    struct assignment *assignment = reader->assignment;

    settings_start(assignment, json_string_value(json_object_get(own, "exercise")), built_in);
    if (!json_object_get(own, "seed") && settings_take_exercise_seed(assignment, reader->err) < 0)
        return -1;
    for (const struct setting *setting = settings_table; setting->key; setting++)
        if ((setting->use == FOR_MARKS || setting->use == FOR_JUDGING) &&
            get_setting(reader, setting, json_object_get(sections, setting->section)) < 0)
            return -1;
    if (!assignment->title || !assignment->sources.count)
        return fail_input(reader->err, "it lacks its title or sources");
    return 0;
}

static bool are_sound(const struct group *groups, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!groups[i].name || (size_t)groups[i].points > INT_MAX / count / 4 ||
            groups[i].credited > INT_MAX)
            return false;
    return true;
}

static int get_prompts(const json_t *array, struct output *output, struct error *err)
{
    for (size_t i = 0, at = 0; i < json_array_size(array); i++) {
        const json_t *ends = json_array_get(array, i);
        struct span span = {(size_t)json_integer_value(json_array_get(ends, 0)),
                            (size_t)json_integer_value(json_array_get(ends, 1))};

        if (span.from < at || span.to < span.from || span.to > output->text.len)
            return fail_input(err, "a prompt lies outside its output");
        *APPEND(output->prompts.items, output->prompts.count) = span;
        at = span.to;
    }
    return 0;
}

static int get_output(const struct reader *reader, const json_t *json, struct output *output)
{
    const json_t *status = json_object_get(json, "status");

    output->any_text = json_get_flag(json, "any_text");
    output->may_hold_others = json_get_flag(json, "may_hold_others");
    output->checks_errors = json_get_flag(json, "checks_errors");
    output->checks_status = status != NULL;
    output->status = (int)json_integer_value(status);
    if (get_bytes(reader, json_object_get(json, "text"), &output->text) < 0 ||
        get_prompts(json_object_get(json, "prompts"), output, reader->err) < 0 ||
        get_bytes(reader, json_object_get(json, "errors"), &output->errors) < 0)
        return -1;
    return get_files(reader, json_object_get(json, "files"), &output->files);
}

/* Replaces all but the case's group and whether it is hidden. */
static int make_again(struct reader *reader, struct test_case *test)
{
    struct suite *made = &reader->made;

    if (made->count == 0)
        gather_made_cases(reader->assignment, made);
    for (size_t tried = 0; tried < made->count; tried++) {
        struct test_case *found = &made->cases[reader->next_made++ % made->count];

        if (!found->name || strcmp(found->name, test->name) != 0)
            continue;
        replace_string(&found->group, xstrdup(test->group));
        found->hidden = test->hidden;
        test_case_release(test);
        *test = *found;
        *found = (struct test_case){0};
        return 0;
    }
    return fail_input(reader->err, "the exercise makes no case '%s'", test->name);
}

static int get_case(struct reader *reader, const json_t *json, struct test_case *test)
{
    const json_t *input = json_object_get(json, "input");
    const json_t *expected = json_object_get(json, "expected");

    test->name = json_get_printable(json, "name");
    test->group = json_get_printable(json, "group");
    test->description = json_get_printable(json, "description");
    test->named = json_get_flag(json, "named");
    test->hidden = json_get_flag(json, "hidden");
    if (!test->name || !test->group)
        return fail_input(reader->err, "a case lacks its name or group");
    if (json_get_flag(json, "from_file"))
        test->path = xasprintf("%s.in", test->name);
    if (!input || (reader->has_new_seed && assignment_knows_answers(reader->assignment) &&
                   !test->path && case_is_random(test)))
        return make_again(reader, test);

    json_get_strings(input, "arguments", &test->input.arguments);
    if (get_bytes(reader, json_object_get(input, "text"), &test->input.text) < 0 ||
        get_files(reader, json_object_get(input, "files"), &test->input.files) < 0)
        return -1;
    if (get_output(reader, json_array_get(expected, 0), &test->expected) < 0 ||
        get_bytes(reader, json_object_get(json_array_get(expected, 1), "text"),
                  &test->other_answer) < 0)
        return -1;
    if (reader->assignment->reading)
        test_case_swap_answers(test);
    return 0;
}

/* Even a case that is made again has these from the settings. */
static int get_marking(const json_t *json, struct test_case *test, struct error *err)
{
    const char *name = json_string_value(json_object_get(json, "compare"));
    int choice = name ? value_choice(name, comparison_names, COMPARISON_COUNT, err) : 0;

    if (choice < 0)
        return fail_input(err, "'compare' %s", err->message);
    test->is_bonus = json_get_flag(json, "bonus");
    test->expected.has_comparison = name != NULL;
    test->expected.comparison = (enum comparison)choice;
    return 0;
}

static int get_suite(struct reader *reader, const json_t *index)
{
    struct assignment *assignment = reader->assignment;
    const json_t *cases = json_object_get(index, "cases"),
                 *further = json_object_get(index, "further");

    fields_read(bundle_fields, index, assignment);
    if (assignment->shown.layout > LAYOUT_EXACT)
        assignment->shown.layout = LAYOUT_EXACT;
    if (!are_sound(assignment->groups, assignment->group_count) ||
        !are_sound(assignment->hand_groups, assignment->hand_group_count))
        return fail_input(reader->err, "a group lacks its name or points");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        struct test_case *test = APPEND(assignment->suite.cases, assignment->suite.count);

        if (get_case(reader, json_array_get(cases, i), test) < 0 ||
            get_marking(json_array_get(cases, i), test, reader->err) < 0)
            return -1;
    }
    for (size_t i = 0; i < json_array_size(further); i++)
        if (get_case(reader, json_array_get(further, i),
                     APPEND(assignment->further.cases, assignment->further.count)) < 0)
            return -1;
    if ((assignment->suite.count == 0 && !json_object_get(index, "parts")) ||
        assignment->group_count == 0)
        return fail_input(reader->err, "it holds no cases");
    shown_gather_answers(assignment);
    return 0;
}

static int refuse_damage(const char *index_path, struct error *err)
{
    return fail_input(err, "the stored assignment '%s' is damaged: %s", index_path, err->message);
}

static json_t *parse_index(const char *path, struct error *err)
{
    struct buf text = {0};
    json_error_t problem;
    json_t *index = NULL;

    if (file_read(path, SIZE_MAX, &text, err) == 0) {
        index = json_loadb(buf_string(&text), text.len, 0, &problem);
        if (!index)
            (void)fail_input(err, "the stored assignment '%s' is damaged: %s", path, problem.text);
    }
    buf_release(&text);
    return index;
}

static int load(const char *index_path, const json_t *index,
                const struct assignment_overrides *overrides, const struct exercise *built_in,
                struct assignment *assignment, struct error *err);

static int get_parts(const struct reader *reader, const char *index_path, const json_t *parts,
                     struct assignment_overrides overrides, const struct exercise *built_in)
{
    struct assignment *sheet = reader->assignment;
    int result = 0;

    if (sheet->part || json_array_size(parts) != sheet->group_count)
        return fail_input(reader->err, "its parts do not fit its groups");
    for (size_t i = 0; result == 0 && i < sheet->group_count; i++) {
        struct buf text = {0};

        result = get_bytes(reader, json_object_get(json_array_get(parts, i), "bytes"), &text);
        json_t *index = json_loadb(buf_string(&text), text.len, 0, NULL);
        overrides.part = sheet->groups[i].name;
        if (result == 0)
            result = load(index_path, index, &overrides, built_in,
                          APPEND(sheet->parts, sheet->part_count), reader->err);
        json_decref(index);
        buf_release(&text);
    }
    return result;
}

static int load(const char *index_path, const json_t *index,
                const struct assignment_overrides *overrides, const struct exercise *built_in,
                struct assignment *assignment, struct error *err)
{
    struct reader reader = {assignment, bundle_data_folder(index_path), overrides->seed != NULL,
                            .err = err};
    const json_t *parts = json_object_get(index, "parts");
    int result = 0;

    *assignment = (struct assignment){.is_bundle = true, .part = xstrdup(overrides->part)};
    if (json_get_count(index, "bundle") != BUNDLE_VERSION)
        result = fail_input(err, "'%s' is not an assignment that this cgrade can read", index_path);
    if (result == 0 && get_settings(&reader, json_object_get(index, "settings"), built_in) < 0)
        result = refuse_damage(index_path, err);
    if (result == 0 && !parts)
        result = settings_override(overrides, assignment, err);
    if (result == 0 && get_suite(&reader, index) < 0)
        result = refuse_damage(index_path, err);
    if (result == 0 && parts)
        result = get_parts(&reader, index_path, parts, *overrides, built_in);
    suite_release(&reader.made);
    free(reader.data_folder);
    return result;
}

static int load_file(const char *index_path, const struct assignment_overrides *overrides,
                     const struct exercise *built_in, struct assignment *assignment,
                     struct error *err)
{
    json_t *index = parse_index(index_path, err);

    *assignment = (struct assignment){0};
    int result = index ? load(index_path, index, overrides, built_in, assignment, err) : -1;
    json_decref(index);
    return result;
}

int bundle_load(const char *index_path, const struct exercise *built_in,
                struct assignment *assignment, struct error *err)
{
    return load_file(index_path, &(struct assignment_overrides){0}, built_in, assignment, err);
}

int bundle_load_folder(const struct assignment_overrides *overrides,
                       const struct exercise *built_in, struct assignment *assignment,
                       struct error *err)
{
    char *index_path = path_join(overrides->dir, BUNDLE_INDEX);
    int result = load_file(index_path, overrides, built_in, assignment, err);

    assignment->dir = settings_folder(overrides->dir);
    free(index_path);
    return result;
}
