/* One whose work a submission is, as the gradebook has them. */
#ifndef LMS_MEMBER_H
#define LMS_MEMBER_H

#include "base/formats/fields.h"

struct member {
    char *id, *name; /* `name` may be NULL */
    struct strlist logins;
};
extern const struct field member_fields[];

void members_release(struct member *members, size_t count);

#endif
