/* All that follows from running a submission. It holds no points, title or student, so it can be
 * stored, shared by equal submissions, and scored again (judge/score.h). */
#ifndef MODEL_JUDGEMENT_H
#define MODEL_JUDGEMENT_H

#include "model/case.h"
#include "model/record.h"

/* A judgement starts as our failure, so that none can pass for a mark. */
enum judgement_end {
    JUDGEMENT_FAILED,
    JUDGEMENT_MISSING,
    JUDGEMENT_UNCOMPILED,
    JUDGEMENT_UNRUN, /* it compiled, but is too large to start */
    JUDGEMENT_RAN,
};

/* A case whose output was not accepted as it stood. */
struct failure {
    size_t case_index;
    enum finding_kind cause;
    bool only_text;  /* the answer was right */
    unsigned credit; /* out of WHOLE_CREDIT, for part of an answer */
};

/* How the submission fared under one reading of the statement. */
struct reading_result {
    size_t reading;
    struct failure *failures; /* in the suite's order; empty unless it RAN */
    size_t failure_count;
    char *digest; /* a hash of what it did on those cases; NULL if there are none, and before 1.2 */
    size_t functions_right;
    struct findings findings; /* the most useful first, notes last */
    bool attention[ATTENTION_COUNT];
    struct view walkthrough;
};

struct judgement {
    enum judgement_end end;
    char *error;            /* if it FAILED: the cause and the cure */
    bool blames_assignment; /* that cause is the instructor's; it is not stored */
    /* Those readings that some choice of points would favour: at least one, unless it FAILED. */
    struct reading_result readings[MAX_READINGS];
    size_t reading_count;
    size_t under_valgrind, batched; /* cases, and those of them that shared a process */
    bool lacks_valgrind;
    struct strlist tools, containment;

    struct hint hint;
    struct judgement *hinted; /* of the edited files, if the hint makes them compile; or NULL */
};

/* Makes it a failure of ours, dropping all but the tools and the containment. */
void judgement_fail(struct judgement *judgement, const char *cause);
void judgement_release(struct judgement *judgement);

/* As one line of JSON. Parsing fills `judgement`, which the caller releases even on failure. */
void judgement_serialise(const struct judgement *judgement, struct buf *out);
int judgement_parse(struct bytes text, struct judgement *judgement, struct error *err);

#endif
