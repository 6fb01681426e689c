#include "lms/member.h"

const struct field member_fields[] = {
    {"id", FIELD_TEXT, MEMBER(member, id), .never_null = true},
    {"name", FIELD_TEXT, MEMBER(member, name)},
    {"logins", FIELD_TEXTS, MEMBER(member, logins)},
    {0},
};

void members_release(struct member *members, size_t count)
{
    fields_release_list(member_fields, members, count, sizeof *members);
}
