#include "sandbox/host.h"

#include <sys/personality.h>
#include <sys/wait.h>

#include "sandbox/landlock.h"
#include "sandbox/one_process.h"

enum { NOBODY = 65534, FIRST_OWN_ID = 0x70000000 };
enum { CAN_FILTER = 1, CAN_FIX_ADDRESSES = 2, CAN_BE_OWN_USER = 4, CAN_BE_NOBODY = 8 };

uid_t host_user_id(enum user_change user)
{
    return user == USER_OWN ? FIRST_OWN_ID + (uid_t)getpid() : NOBODY;
}

int host_become(uid_t id)
{
    /* libc's wrappers would try to signal the parent's other threads. */
    if (syscall(SYS_setgroups, 0, NULL) < 0 || syscall(SYS_setresgid, id, id, id) < 0)
        return -1;
    return (int)syscall(SYS_setresuid, id, id, id);
}

static int try_layers(void)
{
    int found = personality(ADDR_NO_RANDOMIZE) < 0 ? 0 : CAN_FIX_ADDRESSES;

    if (geteuid() == 0 && host_become(host_user_id(USER_OWN)) == 0)
        found |= CAN_BE_OWN_USER;
    else if (geteuid() == 0 && host_become(NOBODY) == 0)
        found |= CAN_BE_NOBODY;
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && keep_to_one_process() == 0)
        found |= CAN_FILTER;
    return found;
}

int host_probe(struct host *host, struct error *err)
{
    int status;
    pid_t child = fork();

    if (child == 0)
        syscall(SYS_exit_group, try_layers());
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return fail_grader_errno(err, "cannot start a process");
    if (!WIFEXITED(status))
        return fail_grader(err, "this machine killed the process that tests for containment; "
                                "allow seccomp, personality and setresuid in its container");

    int found = WEXITSTATUS(status);
    *host = (struct host){.landlock_abi = landlock_abi(),
                          .seccomp = found & CAN_FILTER,
                          .fixed_addresses = found & CAN_FIX_ADDRESSES,
                          .user = found & CAN_BE_OWN_USER ? USER_OWN
                                  : found & CAN_BE_NOBODY ? USER_NOBODY
                                                          : USER_UNCHANGED};
    return 0;
}

void host_name_layers(const struct host *host, struct strlist *names)
{
    if (host->landlock_abi)
        strlist_add(names, "landlock");
    if (host->seccomp)
        strlist_add(names, "seccomp");
    strlist_add(names, "rlimits");
    if (host->user != USER_UNCHANGED)
        strlist_add(names, "uid");
}
