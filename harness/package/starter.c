#include "package/starter.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/file.h"

#define STATEMENT "README.md"
/* Only this folder is read: a C file or a README beside assignment.ini may give the answer away. */
#define STARTER_FOLDER "starter"

enum { TEXT_LIMIT = 16 * 1024 * 1024, MOST_UNNAMED_SAMPLES = 10 };

static int read_text(const char *path, struct buf *text, struct error *err)
{
    struct buf raw = {0};
    int result = file_read(path, TEXT_LIMIT, &raw, err);

    encoding_normalise(buf_bytes(&raw), text);
    buf_release(&raw);
    return result;
}

/* The exercise has one statement and one skeleton, whatever the assignment calls the source. */
static const struct embedded_file *built_in_text(const struct embedded_file *file, bool statement)
{
    for (; file && file->path; file++)
        if ((strcmp(file->path, STATEMENT) == 0) == statement)
            return file;
    return NULL;
}

static void write_bare_text(const struct assignment *assignment, bool statement, struct buf *text)
{
    if (statement)
        buf_printf(text,
                   "# %s\n\nWrite your program in `%s`. `" PACKAGE_SAMPLES "/` holds inputs, and "
                   "the output that each must give.\n\nRun `make test` to check it. "
                   "[TESTING.md](TESTING.md) says more.\n",
                   assignment->title, assignment->sources.items[0]);
    else
        buf_add_string(text, "#include <stdio.h>\n\nint main(void)\n{\n"
                             "    /* Your code goes here. */\n    return 0;\n}\n");
}

static int check_not_solution(const struct assignment *assignment, const char *path,
                              struct bytes text, struct error *err)
{
    struct buf solution = {0};
    int result = assignment->solution ? read_text(assignment->solution, &solution, err) : 0;

    if (result == 0 && solution.len &&
        bytes_equal(bytes_trim(text), bytes_trim(buf_bytes(&solution))))
        result = fail_input(err, "'%s' is the solution, which students must not be given", path);
    buf_release(&solution);
    return result;
}

static int add_text(const struct package_request *request, const char *name,
                    struct package *package, struct error *err)
{
    const struct assignment *assignment = request->assignment;
    bool statement = strcmp(name, STATEMENT) == 0;
    const struct embedded_file *built_in = built_in_text(request->starter, statement);
    char *folder = path_join(assignment->dir ? assignment->dir : "", STARTER_FOLDER);
    char *path = path_join(folder, name);
    struct buf text = {0};
    int result = 0;

    if (assignment->dir && access(path, F_OK) == 0) {
        result = read_text(path, &text, err);
        if (result == 0)
            result = check_not_solution(assignment, path, buf_bytes(&text), err);
    } else if (built_in) {
        buf_add(&text, built_in->contents);
        if (statement && (assignment->dir || assignment->reading != ANY_READING))
            strlist_add(&package->notes, STATEMENT " describes the default marks and readings. "
                                                   "Edit it if yours differ.");
    } else {
        write_bare_text(assignment, statement, &text);
        strlist_take(&package->notes,
                     xasprintf("%s is a bare one, since there is no '%s'.", name, path));
    }
    package_add(package, "", name, buf_bytes(&text));
    strlist_add(&package->editable, name);
    buf_release(&text);
    free(path);
    free(folder);
    return result;
}

/* The one output that is right for every student, or NULL where the accepted readings differ. */
static const struct buf *agreed_output(const struct assignment *assignment,
                                       const struct test_case *test)
{
    if (assignment->reading != ANY_READING)
        return &test->expected[assignment->reading].text;
    for (size_t i = 1; i < assignment_reading_count(assignment); i++)
        if (!bytes_equal(buf_bytes(&test->expected[0].text), buf_bytes(&test->expected[i].text)))
            return NULL;
    return &test->expected[0].text;
}

static void add_sample_file(struct package *package, const char *name, const char *suffix,
                            const struct buf *contents)
{
    char *file_name = xasprintf("%s.%s", name, suffix);

    package_add(package, PACKAGE_SAMPLES, file_name, buf_bytes(contents));
    free(file_name);
}

/* Returns how many it added. */
static size_t add_samples(const struct assignment *assignment, bool named, size_t most,
                          struct package *package)
{
    size_t count = 0;

    for (size_t i = 0; i < assignment->suite.count && count < most; i++) {
        const struct test_case *test = &assignment->suite.cases[i];
        const struct buf *output = agreed_output(assignment, test);

        if (test->named != named || !output || !assignment_case_is_public(assignment, test))
            continue;
        add_sample_file(package, test->name, "in", &test->input.text);
        add_sample_file(package, test->name, "out", output);
        count++;
    }
    return count;
}

int package_add_starter(const struct package_request *request, struct package *package,
                        struct error *err)
{
    const struct assignment *assignment = request->assignment;

    if (add_text(request, STATEMENT, package, err) < 0 ||
        add_text(request, assignment->sources.items[0], package, err) < 0)
        return -1;
    if (add_samples(assignment, true, SIZE_MAX, package) == 0 &&
        add_samples(assignment, false, MOST_UNNAMED_SAMPLES, package) == 0)
        strlist_add(&package->notes, "No case can be a sample, so `make test` will have nothing to "
                                     "run on macOS.");
    return 0;
}
