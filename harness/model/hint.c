#include "model/hint.h"

static bool was_found(const void *hint)
{
    return ((const struct hint *)hint)->place.line;
}

static bool has_score(const void *owner)
{
    const struct hint *hint = owner;

    return hint->replacement && hint->makes_it_compile;
}

static const struct field edit_fields[] = {
    {NULL, FIELD_OBJECT, MEMBER(hint, place), .fields = place_fields},
    {"makes_it_compile", FIELD_FLAG, MEMBER(hint, makes_it_compile)},
    {"offset", FIELD_SIZE, MEMBER(hint, offset)},
    {"length", FIELD_SIZE, MEMBER(hint, length)},
    {"replacement", FIELD_STRING, MEMBER(hint, replacement)},
    {"before", FIELD_TEXT, MEMBER(hint, before)},
    {"after", FIELD_TEXT, MEMBER(hint, after)},
    {"score", FIELD_POINTS, MEMBER(hint, score), .when = has_score},
    {0},
};

const struct field hint_fields[] = {
    {"hint_sought", FIELD_FLAG, MEMBER(hint, sought)},
    {"hint", FIELD_OBJECT, .fields = edit_fields, .when = was_found},
    {0},
};

struct hint hint_copy(const struct hint *hint)
{
    struct hint copy = *hint;

    copy.replacement = xstrdup(hint->replacement);
    copy.before = xstrdup(hint->before);
    copy.after = xstrdup(hint->after);
    return copy;
}

void hint_release(struct hint *hint)
{
    fields_release(hint_fields, hint);
    *hint = (struct hint){0};
}
