#include "run/session.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "model/unit_case.h"
#include "run/case_folder.h"
#include "run/read_points.h"
#include "run/shared_cpu.h"
#include "sandbox/memory_file.h"
#include "sandbox/meter.h"
#include "sandbox/tool.h"

enum {
    START_SECONDS = 30, /* of CPU time, or asleep */
    STARVED_SECONDS = 300,
    REPORT_KEPT = 256 << 10,
    MOST_TRIES = 3,
    STACK_TRACE_MS = 2000,
};

struct session {
    struct launch_spec spec;
    struct runner_setup setup;
    struct case_folder folder;
    int fds[RUNNER_FD_COUNT]; /* as the program has them; CONTROL_FD is our end */
    struct process process;
    struct shared_cpu cpu;
    void *notes; /* a `struct case_notes`, which the program may be writing to */
    int edit;
    bool feigns_success;
    bool runs_test, wants_earlier_files; /* of the case under way */
    uint64_t stuck_tests[MOST_STUCK_TESTS];
    size_t stuck_count;
    unsigned stuck_ms;             /* the CPU time that those had */
    struct runner_message message; /* the latest */
};

/* One wait for the runner: for it to start, or for a case to end. */
struct watch {
    struct time_limits limits;
    pid_t pid;
    struct meter meter;
    uint64_t cpu_before_us;
    uint32_t rehearsals;
    uint64_t rehearsed_us;
    enum case_end exceeded; /* END_NOT_RUN while within the limits */
};

enum news { NEWS_ERROR = -1, NEWS_MESSAGE, NEWS_PROCESS_ENDED, NEWS_LIMIT };

struct launch_spec plain_launch(const struct program *program, bool isolate)
{
    return (struct launch_spec){
        .program = program, .mode = program->traits.can_fork && !isolate ? RUN_FORK : RUN_FRESH};
}

struct time_limits full_limits(const struct program *program)
{
    return (struct time_limits){program->build->limits.cpu_ms, program->build->limits.wall_ms};
}

struct session *session_open(const struct launch_spec *spec, struct error *err)
{
    struct session *session = xcalloc(1, sizeof *session);
    bool opened = true;

    session->spec = *spec;
    session->setup = launch_setup(spec);
    for (int fd = 0; fd < RUNNER_FD_COUNT; fd++) {
        session->fds[fd] = fd == CONTROL_FD ? -1
                           : fd == NOTES_FD
                               ? memory_file_share(sizeof(struct case_notes), &session->notes)
                               : memory_file_create();
        opened &= fd == CONTROL_FD || session->fds[fd] >= 0;
    }
    if (!opened)
        (void)fail_grader_errno(err, "cannot open a file");
    else if (case_folder_open(&session->folder, &spec->program->build->workspace, err) == 0)
        return session;
    session_close(session);
    return NULL;
}

static void close_control(struct session *session)
{
    if (session->fds[CONTROL_FD] >= 0)
        close(session->fds[CONTROL_FD]);
    session->fds[CONTROL_FD] = -1;
}

void session_unpin(struct session *session)
{
    shared_cpu_leave(&session->cpu, session->process.pid);
}

static struct process_end stop(struct session *session)
{
    session_unpin(session);
    close_control(session);
    return process_finish(&session->process);
}

void session_close(struct session *session)
{
    if (!session)
        return;
    stop(session);
    for (int fd = 0; fd < RUNNER_FD_COUNT; fd++)
        if (session->fds[fd] >= 0)
            close(session->fds[fd]);
    if (session->notes)
        munmap(session->notes, sizeof(struct case_notes));
    case_folder_close(&session->folder);
    free(session);
}

static struct case_notes read_notes(const struct session *session)
{
    return *(volatile struct case_notes *)session->notes;
}

static size_t most_files(const struct session *session)
{
    return MOST_FILES + (size_t)session->spec.program->build->limits.more_files;
}

static bool printed_too_much(const struct session *session)
{
    size_t limit = (size_t)session->spec.program->build->limits.output_kb << 10;

    return memory_file_size(session->fds[STDOUT_FILENO]) > limit ||
           memory_file_size(session->fds[STDERR_FILENO]) > limit;
}

/* The program can forge the count, so the allowance has an end. */
static void allow_for_rehearsals(const struct session *session, struct watch *watch)
{
    uint64_t used_us = watch->meter.cpu_us - watch->cpu_before_us;
    uint32_t rehearsals = read_notes(session).rehearsals;

    if (session->runs_test && rehearsals != watch->rehearsals &&
        used_us / 1000000 < session->spec.program->build->limits.total_seconds)
        watch->rehearsed_us = used_us;
    watch->rehearsals = rehearsals;
}

static enum case_end check_limits(struct session *session, struct watch *watch)
{
    bool first_sample = watch->meter.sampled_at_us == 0;

    meter_sample(&watch->meter, watch->pid);
    /* Only a fork's clock starts with its case. */
    if (first_sample && session->spec.mode != RUN_FORK)
        watch->cpu_before_us = watch->meter.cpu_us;
    if (printed_too_much(session) ||
        case_folder_count(&session->folder, most_files(session)) > most_files(session))
        return END_OUTPUT_LIMIT;
    if (watch->meter.resident_bytes > launch_memory_limit(&session->spec))
        return END_MEMORY_LIMIT;
    allow_for_rehearsals(session, watch);
    if (watch->meter.cpu_us >
        watch->cpu_before_us + watch->rehearsed_us + (uint64_t)watch->limits.cpu_ms * 1000)
        return END_CPU_LIMIT;
    return watch->meter.asleep_us / 1000 > watch->limits.wall_ms ? END_WALL_LIMIT : END_NOT_RUN;
}

/* A suite can have a thousand short trials, so none is left to run on to the next tick. */
static struct timespec next_look(const struct watch *watch)
{
    enum { TICK_US = METER_TICK_MS * 1000, SOONEST_US = 200 };
    uint64_t allowed_us = watch->cpu_before_us + (uint64_t)watch->limits.cpu_ms * 1000;
    uint64_t left_us =
        allowed_us > watch->meter.cpu_us ? allowed_us - watch->meter.cpu_us : TICK_US;

    left_us = left_us < SOONEST_US ? SOONEST_US : left_us < TICK_US ? left_us : TICK_US;
    return (struct timespec){.tv_nsec = (long)left_us * 1000};
}

static enum news await_news(struct session *session, struct watch *watch, struct error *err)
{
    for (;;) {
        struct pollfd fds[] = {{.fd = session->fds[CONTROL_FD], .events = POLLIN},
                               {.fd = session->process.exit_fd, .events = POLLIN}};
        struct timespec wait = next_look(watch);

        ppoll(fds, COUNT_OF(fds), &wait, NULL);
        /* Asked before the read, or a last message could come between the two and be missed. */
        bool ended = !fds[0].revents && process_has_ended(&session->process);
        if (ended)
            poll(fds, 1, 0);
        if (fds[0].revents) {
            if (read(fds[0].fd, &session->message, sizeof session->message) ==
                sizeof session->message)
                return NEWS_MESSAGE;
            close_control(session);
        }
        if (ended)
            return NEWS_PROCESS_ENDED;
        session_unpin(session);
        watch->exceeded = check_limits(session, watch);
        if (watch->exceeded != END_NOT_RUN)
            return NEWS_LIMIT;
        if (watch->meter.watched_us / 1000 > STARVED_SECONDS * 1000 + watch->limits.cpu_ms * 10ULL)
            return fail_grader(err, "the machine is too busy to run a program; run fewer jobs");
    }
}

static int fail_to_start(struct session *session, struct error *err)
{
    static const char *const problems[] = {
        [TOOL_NONE] = "a compiled program does not start; check the limits of `ulimit -a`, "
                      "and that TMPDIR allows programs to run",
        [TOOL_VALGRIND] = "Valgrind does not work; reinstall it and libc's debug symbols "
                          "(`sudo apt-get install --reinstall valgrind libc6-dbg`)",
        [TOOL_SANITIZERS] = "the sanitizers do not work; lift any `ulimit -v` or `ulimit -d`, and "
                            "reinstall the compiler with libasan and libubsan"};
    struct buf errors = {0};

    stop(session);
    memory_file_take(session->fds[STDERR_FILENO], 500, &errors);
    (void)fail_grader(err, "%s", problems[launch_memory_tool(&session->spec)]);
    fail_quoting_tool(buf_bytes(&errors), err);
    buf_release(&errors);
    return -1;
}

static int start_process(struct session *session, struct error *err)
{
    int ends[2];

    /* Unlike a pipe, a socket cannot be opened again through /proc. */
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return fail_grader_errno(err, "cannot create a socket");
    session->fds[CONTROL_FD] = ends[1];
    int result =
        send(ends[0], &session->setup, sizeof session->setup, MSG_NOSIGNAL) < 0
            ? fail_grader_errno(err, "cannot write to a socket")
            : launch(&session->spec, session->folder.path, session->fds, &session->process, err);
    close_control(session);
    session->fds[CONTROL_FD] = ends[0];
    return result;
}

int session_warm_up(struct session *session, struct error *err)
{
    if (session->process.pid)
        return 0;
    if (start_process(session, err) < 0)
        return -1;
    /* Its own code may run first, so whatever happens from here on is the program's doing. */
    if (!session->spec.program->traits.can_fork)
        return 0;

    struct watch watch = {.limits = {START_SECONDS * 1000, START_SECONDS * 1000},
                          .pid = session->process.pid};
    enum news news = await_news(session, &watch, err);
    if (news == NEWS_ERROR)
        return -1;
    if (news != NEWS_MESSAGE || session->message.event != RUNNER_READY ||
        session->message.value != (int32_t)launch_memory_tool(&session->spec))
        return fail_to_start(session, err);
    return 0;
}

/* ASan answers an abort with a stack trace, which shows where the program had got to. */
static void request_stack_trace(struct session *session)
{
    struct pollfd ended = {.fd = session->process.exit_fd, .events = POLLIN};

    if (session->spec.mode == RUN_FRESH && launch_memory_tool(&session->spec) == TOOL_SANITIZERS) {
        kill(session->process.pid, SIGABRT);
        kill(session->process.pid, SIGCONT);
        poll(&ended, 1, ended.fd < 0 ? STACK_TRACE_MS / 20 : STACK_TRACE_MS);
    }
}

static void read_status(int status, struct outcome *outcome)
{
    outcome->signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    outcome->output.status = WIFSIGNALED(status) ? 0 : WEXITSTATUS(status);
    outcome->end = !WIFSIGNALED(status)                            ? END_EXITED
                   : outcome->signal_number == SIGXFSZ             ? END_OUTPUT_LIMIT
                   : outcome->signal_number == SIGNAL_MEMORY_LIMIT ? END_MEMORY_LIMIT
                   : outcome->signal_number == SIGNAL_WALL_LIMIT   ? END_WALL_LIMIT
                                                                   : END_CRASHED;
}

/* Killing only the fork saves starting its server again. */
static bool end_fork(struct session *session, pid_t fork)
{
    struct watch watch = {.limits = {UINT32_MAX, START_SECONDS * 1000},
                          .pid = session->process.pid};
    struct error unused;

    return process_kill_member(&session->process, fork) &&
           await_news(session, &watch, &unused) == NEWS_MESSAGE &&
           session->message.event == RUNNER_DONE;
}

static int await_end(struct session *session, struct time_limits limits, struct outcome *outcome,
                     struct error *err)
{
    const struct runner_message *message = &session->message;
    enum run_mode mode = session->spec.mode;
    struct watch watch = {.limits = limits, .pid = session->process.pid};
    enum news news;

    /* Until its fork is known, the server is asleep through no fault of the student's. */
    if (mode == RUN_FORK)
        watch.limits = (struct time_limits){UINT32_MAX, START_SECONDS * 1000};
    news = await_news(session, &watch, err);
    /* The READY that nobody waited for, or the program's own forgery. */
    if (mode == RUN_FRESH && news == NEWS_MESSAGE) {
        close_control(session);
        news = await_news(session, &watch, err);
    }
    if (mode == RUN_FORK && news == NEWS_MESSAGE && message->event == RUNNER_STARTED) {
        watch = (struct watch){.limits = limits, .pid = message->value};
        news = await_news(session, &watch, err);
    }
    if (news == NEWS_ERROR)
        return -1;
    outcome->cpu_us = (unsigned)(watch.meter.cpu_us - watch.cpu_before_us);
    if (news == NEWS_MESSAGE && message->event == RUNNER_DONE) {
        read_status(message->value, outcome);
        outcome->may_leak = message->may_leak;
        outcome->filled_stack =
            outcome->signal_number == SIGSEGV && message->resident_kb >= STACK_MB << 10;
        if (mode == RUN_FORK)
            outcome->cpu_us = message->cpu_us;
        return 0;
    }
    if (news == NEWS_LIMIT) {
        request_stack_trace(session);
        if (mode != RUN_FORK || !end_fork(session, watch.pid))
            stop(session);
        read_status(0, outcome);
        outcome->end = watch.exceeded;
        return 0;
    }
    read_status(stop(session).status, outcome);
    if (mode == RUN_FORK && news == NEWS_MESSAGE) {
        errno = message->value;
        return fail_grader_errno(err, "cannot start a confined process");
    }
    /* No fork can end its server, so however that ended, it was killed. */
    if (mode == RUN_FORK)
        read_status(SIGKILL, outcome);
    /* The program itself wrote on the runner's socket, and the kill was ours. */
    if (news == NEWS_MESSAGE)
        read_status(SIGSYS, outcome);
    return 0;
}

static void take_refusal(const struct session *session, struct outcome *outcome)
{
    struct case_notes notes = read_notes(session);
    bool names_call = notes.call > CALL_NONE && notes.call < BLOCKED_CALL_COUNT;

    outcome->refusal = (struct refusal){0};
    if (notes.weight != REFUSED_BLOCK && (!names_call || notes.weight > REFUSED_GOING_ON))
        return;
    outcome->refusal =
        (struct refusal){.weight = (enum refusal_weight)notes.weight,
                         .call = names_call ? (enum blocked_call)notes.call : CALL_NONE,
                         .block_size = notes.block_size};
    memcpy(outcome->refusal.callers, notes.callers, sizeof notes.callers);
    if (notes.weight == REFUSED_GOING_ON)
        outcome->end = END_BLOCKED;
}

static int collect(struct session *session, struct outcome *outcome, struct error *err)
{
    size_t limit = (size_t)session->spec.program->build->limits.output_kb << 10;
    size_t files = case_folder_count(&session->folder, most_files(session));
    bool has_prompts = session->setup.reports_prompts;
    bool has_tool = launch_memory_tool(&session->spec) != TOOL_NONE;
    bool has_report = has_prompts || has_tool;

    take_refusal(session, outcome);
    if (files > most_files(session) || printed_too_much(session))
        outcome->end = END_OUTPUT_LIMIT;
    if (files && outcome->end == END_EXITED &&
        (session->runs_test || !(has_tool && session->spec.mode == RUN_BATCH)))
        case_folder_read(&session->folder, launch_file_limit(&session->spec),
                         &outcome->output.files);
    if (memory_file_take(session->fds[STDOUT_FILENO], limit, &outcome->output.text) < 0 ||
        memory_file_take(session->fds[STDERR_FILENO], limit, &outcome->output.errors) < 0 ||
        (has_report &&
         memory_file_take(session->fds[REPORT_FD], REPORT_KEPT, &outcome->report) < 0) ||
        (files && dir_empty(session->folder.fd) < 0))
        return fail_grader_errno(err, "cannot collect a program's output");
    if (has_prompts)
        read_points_take(&outcome->report, &outcome->output);
    return 0;
}

void session_choose_edit(struct session *session, int edit)
{
    session->edit = edit;
}

void session_feign_success(struct session *session, bool feigns)
{
    session->feigns_success = feigns;
}

/* If the runner is gone, the wait finds that out. */
static void send_packet(const struct session *session, struct bytes packet)
{
    send(session->fds[CONTROL_FD], packet.data, packet.len, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static int send_request(struct session *session, const struct strlist *arguments,
                        const char *password, struct error *err)
{
    struct buf request = {0};
    char *name = program_name(session->spec.program->build->files);

    buf_add(&request, (struct bytes){(const char *)&session->edit, sizeof session->edit});
    buf_printf(&request, "%s%c", name, '\0');
    for (size_t i = 0; i < arguments->count; i++)
        buf_printf(&request, "%s%c", arguments->items[i], '\0');
    if (password)
        buf_printf(&request, "%s%c", password, '\0');
    int result = request.len > LONGEST_REQUEST || arguments->count > MOST_ARGUMENTS
                     ? fail_input(err, "a case has more than %d arguments, or %d KB of them",
                                  MOST_ARGUMENTS, LONGEST_REQUEST >> 10)
                     : 0;
    if (result == 0 && request.len > SHORT_REQUEST)
        send_packet(session, bytes_of("+"));
    if (result == 0)
        send_packet(session, buf_bytes(&request));
    buf_release(&request);
    free(name);
    return result;
}

static int try_case(struct session *session, const struct input *input, struct time_limits limits,
                    struct outcome *outcome, struct error *err)
{
    outcome->may_leak = outcome->filled_stack = false;
    output_release(&outcome->output);
    *(struct case_notes *)session->notes =
        (struct case_notes){.feigns_success = session->feigns_success,
                            .wants_earlier_files = session->wants_earlier_files};
    memcpy(((struct case_notes *)session->notes)->stuck_tests, session->stuck_tests,
           session->stuck_count * sizeof *session->stuck_tests);
    if (memory_file_set(session->fds[STDIN_FILENO], buf_bytes(&input->text)) < 0 ||
        case_folder_fill(&session->folder, &input->files) < 0)
        return fail_grader_errno(err, "cannot write a program's input");
    if (session_warm_up(session, err) < 0)
        return -1;
    shared_cpu_next_case(&session->cpu, session->process.pid);

    char *password = unit_case_new_password(input);
    session->runs_test = password != NULL;
    bool failed = send_request(session, &input->arguments, password, err) < 0 ||
                  await_end(session, limits, outcome, err) < 0 ||
                  collect(session, outcome, err) < 0;
    if (password)
        unit_case_verify(password, &outcome->output);
    free(password);
    return failed ? -1 : 0;
}

/* A test that never ends must not cost the later ones, which rehearse it. */
static int try_past_stuck_tests(struct session *session, const struct input *input,
                                struct time_limits limits, struct outcome *outcome,
                                struct error *err)
{
    if (limits.cpu_ms > session->stuck_ms)
        session->stuck_count = 0;
    for (;;) {
        int result = try_case(session, input, limits, outcome, err);
        uint64_t test = session->runs_test ? read_notes(session).rehearsed : 0;

        if (result < 0 || !test || outcome->end == END_EXITED ||
            session->stuck_count == MOST_STUCK_TESTS)
            return result;
        session->stuck_tests[session->stuck_count++] = test;
        session->stuck_ms = limits.cpu_ms;
    }
}

/* Check runs all its tests in one folder, so one may read what another has written. */
static int try_with_files(struct session *session, const struct input *input,
                          struct time_limits limits, struct outcome *outcome, struct error *err)
{
    int result = try_past_stuck_tests(session, input, limits, outcome, err);

    session->wants_earlier_files = result == 0 && session->runs_test &&
                                   !unit_case_passed(&outcome->output) &&
                                   read_notes(session).has_missed_file;
    if (session->wants_earlier_files)
        result = try_past_stuck_tests(session, input, limits, outcome, err);
    session->wants_earlier_files = false;
    return result;
}

/* No mistake in a program raises these. */
static bool was_killed(const struct outcome *outcome)
{
    int number = outcome->end == END_CRASHED ? outcome->signal_number : 0;

    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP ||
           number == SIGQUIT || number == SIGXCPU;
}

int session_run(struct session *session, const struct input *input, struct time_limits limits,
                struct outcome *outcome, struct error *err)
{
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        if (try_with_files(session, input, limits, outcome, err) < 0)
            return -1;
        if (!was_killed(outcome))
            return 0;
    }
    if (session->spec.program->traits.can_signal)
        return 0;
    return fail_grader(err,
                       "something keeps killing the program's process (%s); check that the "
                       "machine has memory to spare, and run again",
                       strsignal(outcome->signal_number));
}

int session_run_once(const struct launch_spec *spec, const struct input *input,
                     struct time_limits limits, struct outcome *outcome, struct error *err)
{
    struct session *session = session_open(spec, err);
    int result = session ? session_run(session, input, limits, outcome, err) : -1;

    session_close(session);
    return result;
}

void outcome_release(struct outcome *outcome)
{
    output_release(&outcome->output);
    buf_release(&outcome->report);
}
