/* Findings from evidence: what went wrong, where, and what to try. */
#ifndef EXPLAIN_EXPLAIN_H
#define EXPLAIN_EXPLAIN_H

#include "judge/trial.h"

struct explainer {
    const struct trial *trial;
    size_t reading; /* the one that the trial was marked under */
    struct bytes source;
    struct record *record;
};

/* Adds all the findings, in order, and the next step. */
int explain_trial(const struct explainer *explainer, struct error *err);

/* The parts, each in the file of its name. */
int explain_output(const struct explainer *explainer, struct error *err);
int explain_endings(const struct explainer *explainer, struct error *err);
void explain_memory(const struct explainer *explainer);

/* What the parts share. */

/* Gives a finding a visible case's input (or one shrunk from it), and the command to run it. */
void explain_with_input(const struct explainer *explainer, size_t case_index, struct bytes input,
                        struct finding *finding);
/* Line `number` of the source, from 1; empty if there is none. */
struct bytes explain_source_line(const struct explainer *explainer, size_t number);
/* "on 3 of 1012 cases", or "on this input". Use it as on_cases(...).text. */
struct case_phrase {
    char text[64];
};
struct case_phrase on_cases(const struct explainer *explainer, size_t count);

#endif
