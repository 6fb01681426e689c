#include "assignment/generator.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assignment/case_files.h"
#include "assignment/ini_file.h"
#include "base/file.h"
#include "base/rng.h"
#include "base/scratch.h"
#include "base/workers.h"

enum { MOST_SECONDS = 10, COMPLAINT_BYTES = 400, EXIT_NOT_STARTED = 127 };

/* There is one job for each awaited case, and a last one that makes the first case again. */
struct generation {
    const struct assignment *assignment;
    struct strlist command;
    struct test_case **cases;
    size_t count;
    struct buf repeat;
    size_t total_bytes;
};

/* One run of the command. Its stdout and stderr are files in memory. */
struct attempt {
    struct strlist argv;
    const char *seed;
    size_t number;
    int output, complaints;
};

/* Small enough for atoi(), srand() and a shell's arithmetic. */
static unsigned seed_of_case(uint64_t seed, size_t number)
{
    struct rng rng = {seed};

    rng.state = rng_next(&rng) + number;
    return (unsigned)(rng_next(&rng) >> 33);
}

static const char *cure_for(const char *program, int code)
{
    if (code == EACCES)
        return "; use `chmod +x` on it, or name its interpreter, as in `sh FILE`";
    if (code == ENOENT && strchr(program, '/') && access(program, F_OK) == 0)
        return "; its #! line names no program here (was it saved with Windows line ends?)";
    return "";
}

static _Noreturn void become_generator(const struct attempt *attempt, const char *dir)
{
    const struct rlimit file_size = {MOST_CASE_BYTES + 1, MOST_CASE_BYTES + 1}, no_core = {0};
    char *program = attempt->argv.items[0];
    sigset_t none;

    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGXFSZ, SIG_DFL);
    /* These fail only where the limit is lower already. */
    setrlimit(RLIMIT_FSIZE, &file_size);
    setrlimit(RLIMIT_CORE, &no_core);
    if (dup2(attempt->complaints, STDERR_FILENO) >= 0 &&
        dup2(attempt->output, STDOUT_FILENO) >= 0 &&
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 && setpgid(0, 0) == 0 &&
        scratch_adopt_group(getpid()) == 0 && chdir(dir) == 0 &&
        setenv("CGRADE_SEED", attempt->seed, 1) == 0 &&
        setenv("CGRADE_CASE", xasprintf("%zu", attempt->number), 1) == 0 &&
        setenv("PYTHONHASHSEED", "0", 0) == 0) { /* else the order of a set changes at each run */
        if (!strchr(program, '/') && access(program, F_OK) == 0 && !dir_exists(program))
            program = path_join(".", program);
        execvp(program, attempt->argv.items);
    }
    int code = errno;
    dprintf(STDERR_FILENO, "cannot run '%s': %s%s", program, strerror(code),
            cure_for(program, code));
    _exit(EXIT_NOT_STARTED);
}

/* The last of what it wrote on stderr, where an interpreter puts the cause. */
static char *complaint_of(const struct attempt *attempt)
{
    off_t size = lseek(attempt->complaints, 0, SEEK_END);
    char tail[COMPLAINT_BYTES];
    ssize_t got = pread(attempt->complaints, tail, sizeof tail,
                        size > COMPLAINT_BYTES ? size - COMPLAINT_BYTES : 0);
    struct bytes text = bytes_trim((struct bytes){tail, got > 0 ? (size_t)got : 0});

    return xasprintf("%s%.*s", text.len ? ": " : "", (int)text.len, text.data);
}

static int run_to_end(const struct attempt *attempt, const char *dir, struct error *err)
{
    sigset_t child_ended;
    int status = 0;

    /* With SA_NOCLDSTOP, the signal means that the command has ended. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP}, NULL);
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, NULL);
    pid_t pid = fork();
    if (pid < 0)
        return fail_grader_errno(err, "could not be started");
    if (pid == 0)
        become_generator(attempt, dir);

    int waited;
    do
        waited = sigtimedwait(&child_ended, NULL, &(struct timespec){.tv_sec = MOST_SECONDS});
    while (waited < 0 && errno == EINTR);
    kill(-pid, SIGKILL);
    scratch_forget_group(pid);
    waitpid(pid, &status, 0);

    if (lseek(attempt->output, 0, SEEK_END) > MOST_CASE_BYTES)
        return fail_input(err, "printed more than %d MB", MOST_CASE_BYTES / (1024 * 1024));
    if (waited < 0)
        return fail_input(err, "did not finish within %d seconds", MOST_SECONDS);
    if (status == 0)
        return 0;

    char *complaint = complaint_of(attempt);
    if (WIFSIGNALED(status))
        (void)fail_input(err, "was killed (%s)%s", strsignal(WTERMSIG(status)), complaint);
    else
        (void)fail_input(err, "ended with status %d%s", WEXITSTATUS(status), complaint);
    free(complaint);
    return -1;
}

static int make_input(const struct generation *generation, size_t number, struct buf *input,
                      struct error *err)
{
    char *seed = xasprintf("%u", seed_of_case(generation->assignment->seed, number));
    struct attempt attempt = {.seed = seed,
                              .number = number,
                              .output = memfd_create("output", MFD_CLOEXEC),
                              .complaints = memfd_create("complaints", MFD_CLOEXEC)};
    int result;

    strlist_add_all(&attempt.argv, &generation->command);
    strlist_take(&attempt.argv, seed);
    if (attempt.output < 0 || attempt.complaints < 0)
        result = fail_grader_errno(err, "could not be started");
    else
        result = run_to_end(&attempt, generation->assignment->dir, err);
    if (result == 0 && (lseek(attempt.output, 0, SEEK_SET) < 0 ||
                        fd_read_all(attempt.output, MOST_CASE_BYTES, input) < 0))
        result = fail_grader_errno(err, "printed what cannot be read back");
    if (result < 0)
        error_set(err, err->status, 0, "the generator (`%s %s`) %s",
                  generation->assignment->generator, seed, err->message);
    close(attempt.output);
    close(attempt.complaints);
    strlist_release(&attempt.argv);
    return result;
}

/* The result is a 0 and the input, or an exit status and a message. */
static void work(void *context, size_t job, struct buf *result)
{
    const struct generation *generation = context;
    size_t number = generation->cases[job % generation->count]->awaited_number;
    struct error err;

    buf_add_char(result, 0);
    if (make_input(generation, number, result, &err) < 0) {
        buf_release(result);
        buf_printf(result, "%c%s", (char)err.status, err.message);
    }
}

static int finished(void *context, size_t job, const struct buf *result, struct error *err)
{
    struct generation *generation = context;

    if (!result)
        return -1;
    if (result->data[0] != 0) {
        error_set(err, (enum exit_status)result->data[0], 0, "%s", result->data + 1);
        return -1;
    }
    generation->total_bytes += result->len;
    if (generation->total_bytes > MOST_SUITE_BYTES)
        return fail_input(err, "the generator's inputs are past %d MB in all; lower random_count",
                          MOST_SUITE_BYTES / (1024 * 1024));
    buf_add(job < generation->count ? &generation->cases[job]->input.text : &generation->repeat,
            bytes_slice(buf_bytes(result), 1, result->len));
    return 0;
}

static int split_command(const char *text, struct strlist *command, struct error *err)
{
    static const char *const operators[] = {"|", "<", ">", "&&", "||"};

    if (ini_split_words(text, command, err) < 0)
        return -1;
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (strlist_has(command, operators[i]))
            return fail_input(err,
                              "the generator (`%s`) is not run by a shell, so '%s' means nothing; "
                              "put the command in a script",
                              text, operators[i]);
    return 0;
}

static int run_all(struct generation *generation, struct error *err)
{
    const char *text = generation->assignment->generator;
    struct workers workers = {.job_count = generation->count + 1,
                              .context = generation,
                              .work = work,
                              .finished = finished};

    if (split_command(text, &generation->command, err) < 0 || workers_run(&workers, err) < 0)
        return -1;
    if (!bytes_equal(buf_bytes(&generation->repeat), buf_bytes(&generation->cases[0]->input.text)))
        return fail_input(err,
                          "the generator (`%s`) printed two different inputs for one seed, so "
                          "marks would not repeat; seed it from its last argument",
                          text);
    if (generation->total_bytes == workers.job_count)
        return fail_input(err,
                          "the generator (`%s`) printed nothing; it must print one input on "
                          "standard output",
                          text);
    return 0;
}

int generator_make_inputs(struct assignment *assignment, struct error *err)
{
    struct generation generation = {.assignment = assignment};

    generation.cases = xcalloc(assignment->suite.count, sizeof(struct test_case *));
    for (size_t i = 0; i < assignment->suite.count; i++)
        if (assignment->suite.cases[i].awaited_number)
            generation.cases[generation.count++] = &assignment->suite.cases[i];

    int result = generation.count ? run_all(&generation, err) : 0;
    for (size_t i = 0; result == 0 && i < generation.count; i++)
        generation.cases[i]->awaited_number = 0;
    free(generation.cases);
    strlist_release(&generation.command);
    buf_release(&generation.repeat);
    return result;
}
