/* The parts of explain_evidence(), each in the file of its name, and what they share. */
#ifndef EXPLAIN_PARTS_H
#define EXPLAIN_PARTS_H

#include "explain/evidence.h"
#include "model/judgement.h"

/* True if most failures are proved to come from what it names. */
bool explain_output(const struct evidence *evidence, struct reading_result *result);
void explain_endings(const struct evidence *evidence, struct findings *findings);
void explain_refusals(const struct evidence *evidence, struct findings *findings);
void explain_memory(const struct evidence *evidence, struct findings *findings);
void explain_functions(const struct evidence *evidence, struct findings *findings);
/* It comes last, and puts the findings in order. */
void explain_lead(const struct evidence *evidence, bool output_leads, struct findings *findings);

/* Adds a finding with that message. `hint` may be NULL. */
struct finding *explain_add(struct findings *findings, enum finding_kind kind, const char *hint,
                            const char *format, ...) PRINTF_LIKE(4, 5);
/* Gives a finding the example's input, and the command to run it. Call it before adding anything
 * else that comes from the case: if that is hidden, students get only what the finding holds now,
 * with `if_hidden` at the end of its message. */
void explain_with_example(const struct evidence *evidence, const struct example *example,
                          const char *if_hidden, struct finding *finding);
/* Adds the exercise's picture of the example, with `output` or without. */
void explain_draw(const struct evidence *evidence, const struct example *example,
                  const struct bytes *output, struct finding *finding);
/* Each is empty if the place is in no file of the student's. */
struct bytes explain_source(const struct evidence *evidence, const struct place *place);
struct bytes explain_source_line(const struct evidence *evidence, const struct place *place);
/* Whether that case exited, and its output was judged so. */
bool case_matches(const struct evidence *evidence, size_t index, enum match match);
/* "on 3 of 1012 cases", or "on this input". Use it as on_cases(...).text. */
struct case_phrase {
    char text[64];
};
struct case_phrase on_cases(const struct evidence *evidence, size_t count);

#endif
