#include "assignment/export.h"

#include "assignment/bundle.h"

int assignment_export(const struct assignment *assignment, enum export_form form,
                      struct files *files, struct error *err)
{
    return bundle_make(assignment, form == EXPORT_WHOLE ? BUNDLE_WHOLE : BUNDLE_PUBLIC, files, err);
}

char *assignment_fingerprint(const struct assignment *assignment)
{
    return bundle_hash(assignment);
}
