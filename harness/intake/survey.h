/* Finds the level of folders at which the students are. docs/submissions.md states the rule. */
#ifndef INTAKE_SURVEY_H
#define INTAKE_SURVEY_H

#include "intake/node.h"
#include "model/submission.h"

struct survey {
    struct tree *tree;
    const struct strlist *roster; /* or NULL */
    struct submissions *class;    /* gets the notes and the doubts */
    /* The result, for the caller to free: all that lies at the students' level. */
    struct node **members;
    size_t count;
};

int survey_by_rule(struct survey *survey, struct node *roots, size_t count, struct error *err);
/* The students are `depth` levels below each root. */
int survey_at_depth(struct survey *survey, struct node *roots, size_t count, size_t depth,
                    struct error *err);

#endif
