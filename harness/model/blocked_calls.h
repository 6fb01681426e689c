/* The library calls that the sandbox would refuse. The runner stands in for each, so that it can be
 * named (run/runner/refusals.c); the sandbox still holds against a program that goes round that.
 *
 * Each list applies X to a name, and to what a program cannot do. */
#ifndef MODEL_BLOCKED_CALLS_H
#define MODEL_BLOCKED_CALLS_H

#include <string.h>
#include <strings.h>

#include "base/buf.h"

#define NO_PROCESS "start another process or program"
#define NO_THREAD "start a thread"
#define NO_NETWORK "use sockets or the network"
#define NO_SERVICE "use that part of the operating system"
#define NO_FOLDER "make or remove a folder"
#define NO_LINK "make a link or a special file"
#define NO_ATTRIBUTES "change a file's owner, permissions or times"
#define NO_OUTSIDE "open a file outside its own folder"

/* clang-format off */
/* There is no telling what the program would do after one of these, so it ends the case. */
#define ENDING_CALLS(X) \
    X(fork, NO_PROCESS) X(vfork, NO_PROCESS) X(clone, NO_PROCESS) X(daemon, NO_PROCESS) \
    X(forkpty, NO_PROCESS) X(check_fork, NO_PROCESS) X(popen, NO_PROCESS) \
    X(posix_spawn, NO_PROCESS) X(posix_spawnp, NO_PROCESS) \
    X(execl, NO_PROCESS) X(execle, NO_PROCESS) X(execlp, NO_PROCESS) X(execv, NO_PROCESS) \
    X(execve, NO_PROCESS) X(execvp, NO_PROCESS) X(execvpe, NO_PROCESS) X(fexecve, NO_PROCESS) \
    X(pthread_create, NO_THREAD) X(thrd_create, NO_THREAD) X(GOMP_parallel, NO_THREAD) \
    X(socket, NO_NETWORK) X(socketpair, NO_NETWORK) \
    X(getaddrinfo, NO_NETWORK) X(gethostbyname, NO_NETWORK) \
    X(mkdtemp, NO_FOLDER) \
    X(shmget, NO_SERVICE) X(semget, NO_SERVICE) X(msgget, NO_SERVICE) X(shm_open, NO_SERVICE) \
    X(sem_open, NO_SERVICE) X(mq_open, NO_SERVICE) X(timer_create, NO_SERVICE) \
    X(timerfd_create, NO_SERVICE) X(eventfd, NO_SERVICE) X(signalfd, NO_SERVICE) \
    X(epoll_create, NO_SERVICE) X(epoll_create1, NO_SERVICE) X(inotify_init, NO_SERVICE) \
    X(inotify_init1, NO_SERVICE) X(memfd_create, NO_SERVICE)

/* These do nothing, and return -1; or 0, when the harness asks what success would lead to. */
#define FAILING_CALLS(X) \
    X(mkdir, NO_FOLDER) X(mkdirat, NO_FOLDER) X(rmdir, NO_FOLDER) \
    X(link, NO_LINK) X(symlink, NO_LINK) X(mkfifo, NO_LINK) X(mknod, NO_LINK) \
    X(chmod, NO_ATTRIBUTES) X(fchmod, NO_ATTRIBUTES) X(chown, NO_ATTRIBUTES) \
    X(fchown, NO_ATTRIBUTES) X(utime, NO_ATTRIBUTES) X(utimes, NO_ATTRIBUTES) \
    X(utimensat, NO_ATTRIBUTES) X(futimens, NO_ATTRIBUTES) \
    X(truncate, NO_SERVICE) X(flock, NO_SERVICE) X(lockf, NO_SERVICE) X(fchdir, NO_SERVICE) \
    X(sendfile, NO_SERVICE) X(sigqueue, NO_SERVICE) X(setsid, NO_SERVICE) X(setpgid, NO_SERVICE) \
    X(setuid, NO_SERVICE) X(setgid, NO_SERVICE) X(nice, NO_SERVICE) X(setpriority, NO_SERVICE)

/* It depends on their arguments whether these are refused. */
#define GUARDED_CALLS(X) \
    X(kill, "signal another process") \
    X(fopen, NO_OUTSIDE) X(freopen, NO_OUTSIDE) X(open, NO_OUTSIDE) X(creat, NO_OUTSIDE) \
    X(opendir, NO_OUTSIDE) X(mkstemp, NO_OUTSIDE)
/* clang-format on */

#define BLOCKED_CALLS(X) GUARDED_CALLS(X) ENDING_CALLS(X) FAILING_CALLS(X) X(system, NO_PROCESS)

#define AS_CALL_NUMBER(name, deed) CALL_##name,
enum blocked_call { CALL_NONE, BLOCKED_CALLS(AS_CALL_NUMBER) BLOCKED_CALL_COUNT };

/* The list lets no other command run, and fails no case that is right regardless. It only keeps a
 * wrong answer from being put down to one of these. The command may stand in quotes. */
static inline bool command_is_decoration(const char *command)
{
    static const char names[][8] = {"chcp",  "clear", "cls",  "color",   "mode",  "pause", "read",
                                    "reset", "sleep", "stty", "timeout", "title", "tput"};

    command += strspn(command, " @\"");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcspn(command, " >|&;\"") == strlen(names[i]) &&
            strncasecmp(command, names[i], strlen(names[i])) == 0)
            return true;
    return false;
}

/* As the object file has it. */
const char *blocked_call_symbol(enum blocked_call call);
/* Could a course that calls it mean a function of that name, which students are to write? */
bool blocked_call_may_be_homework(enum blocked_call call);
/* The call of that name, if it is refused whatever its arguments and is surely the library's; else
 * CALL_NONE. */
enum blocked_call blocked_call_always(struct bytes name);
/* "`fork` is not allowed here, as a program cannot start ...", for the caller to free. */
char *blocked_call_describe(enum blocked_call call);

#endif
