#include "lms/member.h"

#include <stdlib.h>

const struct field member_fields[] = {
    {"id", FIELD_TEXT, MEMBER(member, id), .never_null = true},
    {"name", FIELD_TEXT, MEMBER(member, name)},
    {"logins", FIELD_TEXTS, MEMBER(member, logins)},
    {0},
};

void members_release(struct member *members, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fields_release(member_fields, &members[i]);
    free(members);
}
