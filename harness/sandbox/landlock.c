#include "sandbox/landlock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's ABI, spelt out because the headers that we build with may be older than it. */
enum { CREATE_RULESET = 444, ADD_RULE, RESTRICT_SELF };
enum { ASK_VERSION = 1, RULE_PATH_BENEATH = 1 };
enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_DIR = 1 << 3,
    REMOVE_FILE = 1 << 5,
    MAKE_REGULAR = 1 << 8,
    TRUNCATE = 1 << 14,
};
enum { TCP_BIND_AND_CONNECT = 3, ABSTRACT_SOCKETS_AND_SIGNALS = 3 };

struct ruleset_attributes {
    uint64_t files, network, scopes;
};

struct __attribute__((packed)) path_rule {
    uint64_t allowed;
    int32_t fd;
};

int landlock_abi(void)
{
    long abi = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);

    return abi < 0 ? 0 : (int)abi;
}

static uint64_t file_rights(int abi)
{
    int count = abi >= 5 ? 16 : abi >= 3 ? 15 : abi == 2 ? 14 : 13;

    return (1U << count) - 1;
}

int landlock_create(int abi)
{
    struct ruleset_attributes denied = {.files = file_rights(abi),
                                        .network = abi >= 4 ? TCP_BIND_AND_CONNECT : 0,
                                        .scopes = abi >= 6 ? ABSTRACT_SOCKETS_AND_SIGNALS : 0};

    return (int)syscall(CREATE_RULESET, &denied, sizeof denied, 0);
}

int landlock_allow(int ruleset, int abi, const char *path, enum file_access access)
{
    struct path_rule rule = {.fd = open(path, O_PATH | O_CLOEXEC)};
    struct stat info;

    if (rule.fd < 0)
        return errno == ENOENT || errno == EACCES || errno == ENOTDIR || errno == ELOOP ? 0 : -1;
    rule.allowed = READ_FILE | (access == ACCESS_READ ? EXECUTE : WRITE_FILE | TRUNCATE);
    if (fstat(rule.fd, &info) == 0 && S_ISDIR(info.st_mode))
        rule.allowed |= READ_DIR | (access == ACCESS_READ ? 0 : MAKE_REGULAR | REMOVE_FILE);
    rule.allowed &= file_rights(abi);

    long result = syscall(ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0);
    close(rule.fd);
    return (int)result;
}

int landlock_enforce(int ruleset)
{
    return (int)syscall(RESTRICT_SELF, ruleset, 0);
}
