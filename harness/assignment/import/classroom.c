#include "assignment/import/classroom.h"

#include <jansson.h>
#include <stdlib.h>

#include "assignment/cases/command_line.h"
#include "assignment/import/expressions.h"
#include "assignment/settings/value.h"
#include "base/file.h"
#include "base/formats/encoding.h"
#include "base/text.h"

enum { MOST_POINTS = 10000 };

/* What a test's commands compile. It lasts for later tests, which run in the same folder. */
struct recipe {
    char *output; /* the program's name */
    struct strlist paths, flags;
};

struct reader {
    struct drafts *drafts;
    struct recipe *recipes;
    size_t recipe_count;
    const char *top;   /* of the repository, or NULL */
    const char *title; /* of the test */
};

static const char *text_of(const json_t *test, const char *key)
{
    const char *text = json_string_value(json_object_get(test, key));

    return text ? text : "";
}

static bool is_one_of(const char *word, const char *words)
{
    struct strlist list = {0};

    strlist_add_words(&list, words);
    bool found = strlist_has(&list, word);
    strlist_release(&list);
    return found;
}

static void add_recipe(struct reader *reader, const struct strlist *words)
{
    static const char *const kept[] = {"-std=", "-ansi", "-pedantic", "-W", "-D", "-l"};
    struct recipe *recipe = APPEND(reader->recipes, reader->recipe_count);

    recipe->output = xstrdup("a.out");
    for (size_t i = 1; i < words->count; i++) {
        const char *word = words->items[i];

        if (strcmp(word, "-o") == 0 && i + 1 < words->count)
            replace_string(&recipe->output, xstrdup(path_base(words->items[++i])));
        else if (path_is_c(word))
            strlist_add(&recipe->paths, path_without_dot(word));
        for (size_t k = 0; k < COUNT_OF(kept); k++)
            if (bytes_start_with(bytes_of(word), kept[k]) && strcmp(word, "-lm") != 0)
                strlist_add(&recipe->flags, word);
    }
}

/* A step before the program runs. False if it may change what the program does. */
static bool follow_step(struct reader *reader, const char *step)
{
    struct strlist words = {0};
    struct error unclosed;
    bool is_known = value_words(step, &words, &unclosed) == 0;
    const char *tool = words.count ? words.items[0] : "";

    if (is_one_of(tool, "gcc cc clang"))
        add_recipe(reader, &words);
    else if (is_one_of(tool, "make cmake"))
        drafts_note(reader->drafts, NULL,
                    "No makefile is run, since cgrade compiles the students' "
                    "files itself: check `sources`, and put any options under `flags`.");
    else if (is_one_of(tool, "sudo apt apt-get"))
        drafts_note(reader->drafts, NULL, "The command `%s` is not run.", step);
    else
        is_known &= !*tool || is_one_of(tool, "cd chmod rm mkdir");
    strlist_release(&words);
    return is_known;
}

/* "ex1" for ex1.c, and "ex1-main" for ex1/main.c. */
static struct draft *draft_for(struct reader *reader, const char *program)
{
    const struct recipe *recipe = NULL;
    struct drafts *drafts = reader->drafts;

    for (size_t i = 0; i < reader->recipe_count; i++)
        if (strcmp(reader->recipes[i].output, path_base(program)) == 0 &&
            reader->recipes[i].paths.count)
            recipe = &reader->recipes[i];

    char *name = recipe ? strlist_join(&recipe->paths, " ") : xstrdup(program);
    for (char *ending; recipe && (ending = strstr(name, ".c"));)
        memset(ending, ' ', strlen(".c"));
    replace_string(&name, value_as_group_name(name));
    if (!*name)
        replace_string(&name, xstrdup("program"));
    for (size_t i = 0; i < drafts->count; i++) {
        if (strcmp(drafts->items[i].name, name) == 0) {
            free(name);
            return &drafts->items[i];
        }
    }

    struct draft *draft = APPEND(drafts->items, drafts->count);
    draft->name = name;
    for (size_t i = 0; recipe && i < recipe->paths.count; i++)
        if (value_is_plain_name(path_base(recipe->paths.items[i]), "*?"))
            strlist_add(&draft->sources, path_base(recipe->paths.items[i]));
    if (recipe)
        strlist_add_all(&draft->flags, &recipe->flags);
    return draft;
}

/* Classroom's editor saves Windows line ends. */
static void add_text(const char *text, struct buf *out)
{
    encoding_normalise(bytes_of(text), out);
}

/* Each of these three gives the reason to leave the test out, to free(); or NULL. */
static char *read_expected(struct reader *reader, const json_t *json, struct output *expected)
{
    const char *how = text_of(json, "comparison"), *output = text_of(json, "output");
    bool is_exact = strcmp(how, "exact") == 0;

    expected->checks_status = true;
    if (!bytes_trim(bytes_of(output)).len && !(is_exact && *text_of(json, "input")))
        return xstrdup("expects no output, only that its command succeeds; if that is a program of "
                       "unit tests, name its file under `tests`");
    if (strcmp(how, "regex") == 0) {
        expected->comparison = COMPARE_REGEX;
        if (strpbrk(output, "^$"))
            drafts_note(reader->drafts, NULL, "In an expression, ^ and $ now match at every line.");
        return expression_from_javascript(output, &expected->text)
                   ? NULL
                   : xstrdup("has a regular expression that POSIX cannot say");
    }
    add_text(output, &expected->text);
    expected->comparison = is_exact ? COMPARE_LINES : COMPARE_CONTAINS;
    if (is_exact)
        drafts_note(reader->drafts, NULL,
                    "`exact` became `lines`, under which white space counts "
                    "at the start of the output, and not at the end of a line.");
    else
        drafts_note(reader->drafts, NULL,
                    "`included` became `contains`, which finds only whole "
                    "words and numbers: 3.14 is no longer found in 3.1416.");
    return NULL;
}

static bool read_repository_file(const struct reader *reader, const char *name, struct buf *out)
{
    char *path =
        reader->top && *name != '/' && !strstr(name, "..") ? path_join(reader->top, name) : NULL;
    struct error absent;
    bool found = path && path_is_within(path, reader->top) &&
                 file_read_regular(path, MOST_CASE_BYTES, out, &absent) == 0;

    free(path);
    return found;
}

static char *read_input(struct reader *reader, const json_t *json,
                        const struct command_line *command, struct input *input)
{
    strlist_add_all(&input->arguments, &command->arguments);
    for (size_t i = 0; i < input->arguments.count; i++) {
        const char *word = input->arguments.items[i], *dot = strrchr(word, '.');
        struct buf contents = {0};

        word = path_without_dot(word);
        if (value_is_inner_path(word) && read_repository_file(reader, word, &contents))
            files_put(&input->files, word, buf_bytes(&contents));
        else if (dot && text_is_letter(dot[1]))
            drafts_note(reader->drafts, reader->title,
                        "names '%s'; if that is a file to read, put "
                        "it in the case's NAME.files/ folder.",
                        word);
        buf_release(&contents);
    }
    if (!command->input_file)
        add_text(command->input_text ? command->input_text : text_of(json, "input"), &input->text);
    else if (!read_repository_file(reader, command->input_file, &input->text))
        return xasprintf("reads '%s', which is not at hand", command->input_file);
    return NULL;
}

static char *read_commands(struct reader *reader, const json_t *json, struct command_line *command)
{
    struct strlist steps = {0};
    struct error script;
    char *why = NULL;

    command_line_split(bytes_of(text_of(json, "setup")), "&;\n", &steps);
    char *run = xstrdup(text_of(json, "run"));
    run[bytes_trim_end(bytes_of(run)).len] = '\0';
    command_line_split(bytes_of(run), strstr(run, ">&") ? "" : "&;\n", &steps);
    for (size_t i = 0; i + 1 < steps.count; i++)
        if (!follow_step(reader, steps.items[i]) && !why)
            why = xasprintf("first runs `%s`, and cgrade runs only the student's program",
                            steps.items[i]);

    const char *last = steps.items[steps.count - 1];
    if (command_line_parse(bytes_of(last), command, &script) < 0) {
        follow_step(reader, last);
        replace_string(&why, xstrdup(script.message));
    }
    strlist_release(&steps);
    free(run);
    return why;
}

static void read_test(struct reader *reader, const json_t *json)
{
    const json_t *points = json_object_get(json, "points");
    struct draft_case one = {.title = xstrdup(reader->title),
                             .points = json_is_string(points)
                                           ? strtod(json_string_value(points), NULL)
                                           : json_number_value(points)};
    struct command_line command;
    char *why = read_commands(reader, json, &command);

    if (!why && !(one.points >= 0 && one.points <= (double)MOST_POINTS))
        why = xasprintf("has points that are not from 0 to %d", MOST_POINTS);
    if (!why)
        why = read_expected(reader, json, &one.test.expected);
    if (!why)
        why = read_input(reader, json, &command, &one.test.input);
    if (why) {
        drafts_note(reader->drafts, reader->title, "is left out, with its %g points: it %s.",
                    one.points, why);
    } else {
        struct draft *draft = draft_for(reader, command.program);

        draft->has_points |= one.points > 0;
        drafts_add_case(reader->drafts, draft, &one);
    }
    free(why);
    draft_case_release(&one);
    command_line_release(&command);
}

int classroom_read(struct bytes text, const char *top, struct drafts *drafts, struct error *err)
{
    struct reader reader = {drafts, .top = top};
    json_error_t problem;
    json_t *json = json_loadb(text.data, text.len, 0, &problem);
    const json_t *tests = json_object_get(json, "tests");
    int result = 0;

    if (!json)
        result = fail_input(err, "is not JSON, at line %d: %s", problem.line, problem.text);
    else if (!json_is_array(tests))
        result = fail_input(err, "has no list named \"tests\", as an autograding.json has");
    for (size_t i = 0; i < json_array_size(tests); i++) {
        reader.title = text_of(json_array_get(tests, i), "name");
        read_test(&reader, json_array_get(tests, i));
    }
    if (drafts->count)
        drafts_note(drafts, NULL,
                    "The timeouts, which are minutes, are not kept. If a case needs "
                    "longer than cgrade's limit, raise `cpu_ms` under [limits].");
    for (size_t i = 0; i < reader.recipe_count; i++) {
        free(reader.recipes[i].output);
        strlist_release(&reader.recipes[i].paths);
        strlist_release(&reader.recipes[i].flags);
    }
    free(reader.recipes);
    json_decref(json);
    return result;
}
