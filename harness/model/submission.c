#include "model/submission.h"

#include <stdlib.h>

void submission_release(struct submission *submission)
{
    free(submission->id);
    free(submission->name);
    free(submission->problem);
    free(submission->path);
    free(submission->submitted_at);
    buf_release(&submission->source);
    strlist_release(&submission->notes);
    *submission = (struct submission){0};
}
