#include "model/submission.h"

#include <stdlib.h>

struct bytes submission_source(const struct submission *submission)
{
    return submission->files.count ? buf_bytes(&submission->files.items[0].contents) : bytes_of("");
}

void submission_release(struct submission *submission)
{
    free(submission->id);
    free(submission->name);
    free(submission->problem);
    free(submission->path);
    free(submission->submitted_at);
    files_release(&submission->files);
    strlist_release(&submission->notes);
    *submission = (struct submission){0};
}
