/* What the name of a file or folder in an LMS's bulk download says about it. */
#ifndef LMS_LMS_NAME_H
#define LMS_LMS_NAME_H

#include "base/formats/timestamp.h"
#include "base/strlist.h"
#include "model/submission.h"

struct lms_name {
    enum lms lms;
    char *id;
    char *student; /* or NULL */
    char *file;    /* what the student called the file; "" for a folder or a receipt */
    /* How much of the name is the LMS's own: for Blackboard the title and the username, for the
     * others all that comes before `file` and the separator in front of it. */
    size_t prefix_len;
    struct timestamp time;
    unsigned long long upload; /* Canvas's attachment id, which grows with time */
    bool late;
    bool takes_no_feedback; /* a Canvas text entry, link or quiz answer; Moodle's default group */
    bool doubtful;          /* it fits Canvas's pattern, but so does "lab_4_2_final.c" */
};

/* False, leaving `parsed` empty, if no LMS makes such a name. `roster` may be NULL. A Blackboard
 * username that holds '_' cannot be told from the title, so the id is only its last piece. */
bool lms_name_parse(const char *name, const struct strlist *roster, struct lms_name *parsed);
bool lms_name_fits(const char *name);
void lms_name_release(struct lms_name *parsed);

#endif
