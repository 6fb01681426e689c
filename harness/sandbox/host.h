/* Which layers of containment this machine allows. Each is tried, never assumed. */
#ifndef SANDBOX_HOST_H
#define SANDBOX_HOST_H

#include <sys/types.h>

#include "base/error.h"
#include "base/strlist.h"

enum user_change {
    USER_UNCHANGED,
    USER_NOBODY, /* root in a container that maps few ids */
    USER_OWN,    /* an id that no other run shares */
};

struct host {
    int landlock_abi; /* 0 without Landlock */
    bool seccomp;
    bool fixed_addresses;
    enum user_change user;
};

int host_probe(struct host *host, struct error *err);
/* The id that this process's confined programs run as, unless that is USER_UNCHANGED. */
uid_t host_user_id(enum user_change user);
/* Takes on that id, with no other groups. Safe between fork and exec. */
int host_become(uid_t id);
/* Adds the names of the layers that will be in force. */
void host_name_layers(const struct host *host, struct strlist *names);

#endif
