#include "package/secrets.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "assignment/bundle.h"
#include "assignment/load.h"
#include "base/file.h"
#include "base/formats/encoding.h"
#include "base/formats/json.h"
#include "base/hash.h"
#include "base/rng.h"
#include "base/text.h"
#include "model/unit_case.h"
#include "package/public_tests.h"

enum { DEFAULT_SEED = 1 };

/* Short texts meet by chance, so a match counts only from this many characters. A generator draws
 * many inputs, and a statement names many limits, such as 2147483647. */
enum {
    LEAST_AS_A_WHOLE = 3,
    LEAST_IF_GENERATED = 8,
    LEAST_IN_A_PAIR = 6,
    LEAST_IN_WORDS = 10,
    LEAST_IN_ONE_WORD = 24,
};

/* A text's words and signs, with one space before and after each. */
struct spaced {
    struct buf text;
    size_t characters, words; /* words as white space parts them */
};

static bool is_in_a_word(char c)
{
    return text_is_letter(c) || isdigit((unsigned char)c) || c == '_';
}

static struct spaced spaced_of(struct bytes raw)
{
    struct spaced spaced = {0};
    struct buf decoded = {0};

    encoding_normalise(raw, &decoded);
    for (struct bytes rest = buf_bytes(&decoded), word; bytes_next_word(&rest, &word);) {
        for (size_t i = 0; i < word.len; i++) {
            if (i == 0 || !is_in_a_word(word.data[i]) || !is_in_a_word(word.data[i - 1]))
                buf_add_char(&spaced.text, ' ');
            buf_add_char(&spaced.text, word.data[i]);
        }
        spaced.characters += word.len;
        spaced.words++;
    }
    buf_add_char(&spaced.text, ' ');
    buf_release(&decoded);
    return spaced;
}

static bool is_distinctive(const struct spaced *text)
{
    return text->characters >= (text->words > 1 ? LEAST_IN_WORDS : LEAST_IN_ONE_WORD);
}

static bool holds(const struct spaced *whole, const struct spaced *part)
{
    return memmem(whole->text.data, whole->text.len, part->text.data, part->text.len) != NULL;
}

static size_t least_as_a_whole(const struct test_case *test)
{
    return test->path ? LEAST_AS_A_WHOLE : LEAST_IF_GENERATED;
}

/* So that code is found even if each line was made a comment. */
static struct spaced spaced_code_of(struct bytes raw)
{
    struct buf code = {0};

    encoding_normalise(raw, &code);
    for (size_t i = 0; i < code.len; i++)
        code.data[i] = (char)(code.data[i] == '/' || code.data[i] == '*' ? ' ' : code.data[i]);
    struct spaced spaced = spaced_of(buf_bytes(&code));
    buf_release(&code);
    return spaced;
}

const struct file *secrets_find_text(const struct files *given, struct bytes text)
{
    struct spaced wanted = spaced_code_of(text);
    const struct file *found = NULL;

    for (size_t i = 0; !found && is_distinctive(&wanted) && i < given->count; i++) {
        struct spaced whole = spaced_code_of(buf_bytes(&given->items[i].contents));

        found = holds(&whole, &wanted) ? &given->items[i] : NULL;
        buf_release(&whole.text);
    }
    buf_release(&wanted.text);
    return found;
}

/* The students' build carries the built-in settings, as this program does. */
int secrets_check_seed(const struct package *package, struct error *err)
{
    const struct assignment *assignment = package->assignment;
    struct assignment built_in;
    int result =
        assignment_load(&(struct assignment_overrides){0}, package->built_in, &built_in, err);
    bool is_known = assignment->seed == DEFAULT_SEED ||
                    (assignment->seed == built_in.seed && !built_in.private_seed);

    if (result == 0 && built_in.private_seed && package_is_public(package->kind))
        result = fail_input(err, "a private seed was built into this cgrade, so the package would "
                                 "hold it. Restore testcases/assignment.ini, run `make`, and keep "
                                 "your settings in a folder made by `cgrade init`");
    for (size_t i = 0; result == 0 && i < assignment->suite.count; i++)
        if (assignment->private_seed && is_known && case_is_random(&assignment->suite.cases[i]))
            result = fail_input(err,
                                "the random cases are to be secret, but their seed is %" PRIu64
                                ", a default that anyone has; put `seed = %" PRIu64 "` under "
                                "[assignment]",
                                assignment->seed, rng_secret());
    assignment_release(&built_in);
    return result;
}

/* Spacing may be the very thing that a short case tests. The caller frees the result. */
static char *key_of_input(const struct test_case *test, size_t *characters)
{
    struct spaced text = spaced_of(buf_bytes(&test->input.text));
    char *arguments = strlist_join(&test->input.arguments, "\n");
    char *files = files_hash(&test->input.files);
    char *key = hash_hex(buf_bytes(is_distinctive(&text) ? &text.text : &test->input.text));

    append_printf(&key, " %s %s", files, arguments);
    *characters = text.characters + (text.words ? text.words - 1 : 0) + strlen(arguments) +
                  files_size(&test->input.files);
    free(files);
    free(arguments);
    buf_release(&text.text);
    return key;
}

/* The visible cases come first. */
static int check_twins(const struct assignment *assignment, struct error *err)
{
    const struct suite *suite = &assignment->suite;
    json_t *public = json_object();
    int result = 0;

    for (const struct test_case *test = suite->cases;
         result == 0 && test < suite->cases + suite->count; test++) {
        size_t characters;
        char *key = key_of_input(test, &characters);
        const char *twin = json_string_value(json_object_get(public, key));

        if (assignment_case_is_public(assignment, test))
            json_object_set_new_nocheck(public, key, json_string_nocheck(test->name));
        else if (test->hidden && twin &&
                 (characters >= least_as_a_whole(test) ||
                  strcmp(path_base(twin), path_base(test->name)) == 0))
            result = fail_input(err,
                                "the public case '%s' is a copy of the hidden case '%s'; remove "
                                "one of them, or add the copy to `hidden`",
                                twin, test->name);
        free(key);
    }
    json_decref(public);
    return result;
}

int secrets_check_assignment(const struct assignment *assignment, struct strlist *notes,
                             struct error *err)
{
    const struct suite *suite = &assignment->suite;

    for (const struct test_case *test = suite->cases; test < suite->cases + suite->count; test++)
        if (test->hidden && bundle_can_make_again(assignment, test) && !case_is_random(test))
            return fail_input(err,
                              "the hidden case '%s' is built into cgrade, so the package would "
                              "show it; hide `random`, or cases of your own",
                              test->name);
    if (assignment->tests.count && !package_public_tests(assignment)->count)
        strlist_add(notes,
                    "The assignment has hidden tests that cannot be cut out, so all its tests "
                    "are left out. To give students some, put those in a file with a `main` "
                    "of its own, and any helpers under `provided`.");
    if (assignment->checker_files.count)
        strlist_add(notes, "Students can read the checker, so it must not give the answer away.");
    return check_twins(assignment, err);
}

struct search {
    const struct files *given;
    struct spaced *texts; /* of each given file */
    json_t *visible;      /* its keys are the hashes of the visible cases' parts */
};

/* The texts of a case. Its input comes first and its output second; then its files. */
struct parts {
    struct spaced *items;
    size_t count;
};

static void add_part(struct parts *parts, struct bytes text)
{
    *APPEND(parts->items, parts->count) = spaced_of(text);
}

/* Beside other input, the arguments mostly name files. */
static struct parts parts_of(const struct assignment *assignment, const struct test_case *test)
{
    const struct input *input = &test->input;
    const struct files *folders[] = {&input->files, &test->expected.files};
    char *arguments = strlist_join(&input->arguments, " ");
    struct parts parts = {0};

    add_part(&parts, is_unit_case(test) ? public_tests_body_of(&assignment->tests, test)
                     : input->text.len || input->files.count ? buf_bytes(&input->text)
                                                             : bytes_of(arguments));
    add_part(&parts, buf_bytes(&test->expected.text));
    if (test->expected.checks_errors)
        add_part(&parts, buf_bytes(&test->expected.errors));
    for (size_t k = 0; k < COUNT_OF(folders) && !is_unit_case(test); k++)
        for (size_t i = 0; i < folders[k]->count; i++)
            add_part(&parts, buf_bytes(&folders[k]->items[i].contents));
    free(arguments);
    return parts;
}

static bool shows(const struct spaced *file, const struct parts *parts, size_t index, size_t least)
{
    const struct spaced *part = &parts->items[index], *output = &parts->items[1];

    if (bytes_equal(buf_bytes(&file->text), buf_bytes(&part->text)))
        return part->characters >= least;
    /* A statement quotes what a program must print, so an output alone tells nothing. */
    if (part == output || part->characters < LEAST_IN_A_PAIR || !holds(file, part))
        return false;
    return is_distinctive(part) ||
           (part->characters + output->characters >= LEAST_IN_WORDS && holds(file, output));
}

/* Notes the parts of a visible case, and looks for those of a hidden one that no visible one has.
 */
static const struct file *find_case(const struct search *search, const struct test_case *test,
                                    struct parts parts)
{
    const struct file *found = NULL;

    for (size_t k = 0; k < parts.count; k++) {
        char *hash = hash_hex(buf_bytes(&parts.items[k].text));

        if (!test->hidden)
            json_object_set_new(search->visible, hash, json_true());
        bool is_secret = !json_object_get(search->visible, hash);
        for (size_t i = 0; is_secret && !found && i < search->given->count; i++)
            if (shows(&search->texts[i], &parts, k, least_as_a_whole(test)))
                found = &search->given->items[i];
        free(hash);
    }
    for (size_t k = 0; k < parts.count; k++)
        buf_release(&parts.items[k].text);
    free(parts.items);
    return found;
}

int secrets_check_files(const struct assignment *assignment, const struct files *given,
                        struct error *err)
{
    const struct suite *suite = &assignment->suite;
    struct search search = {given, xcalloc(given->count, sizeof *search.texts), json_object()};
    char *seed = xasprintf(" seed = %" PRIu64 " ", assignment->seed);
    int result = 0;

    for (size_t i = 0; i < given->count; i++) {
        search.texts[i] = spaced_of(buf_bytes(&given->items[i].contents));
        if (assignment->private_seed && bytes_find(buf_bytes(&search.texts[i].text), seed))
            result = fail_input(err, "students would get '%s', which has the private seed",
                                given->items[i].path);
    }
    for (const struct test_case *test = suite->cases;
         result == 0 && test < suite->cases + suite->count; test++) {
        const struct file *file = find_case(&search, test, parts_of(assignment, test));

        if (file)
            result = fail_input(err, "students would get '%s', which shows the hidden case '%s'",
                                file->path, test->name);
    }
    for (size_t i = 0; i < given->count; i++)
        buf_release(&search.texts[i].text);
    free(search.texts);
    json_decref(search.visible);
    free(seed);
    return result;
}
