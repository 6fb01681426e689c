/* Getting a judgement for each submission that could count. One is stored under a hash of all that
 * could change it, so equal sources are judged once, and an unchanged one never again. */
#ifndef GRADE_JUDGEMENTS_H
#define GRADE_JUDGEMENTS_H

#include "grade/class_run.h"

/* Sets each student's `judged`, `grading` and `error`. If a judgement cannot be had, a student with
 * a mark keeps what it came from.
 *
 * The whole class is judged under the present assignment, and by one version of each tool. With no
 * paths and nothing to judge, no program is run at all, so the tools are not looked at. */
int judgements_obtain(const struct class_run *run, struct error *err);

/* Judges the stored files. It always fills `judgement`, as examine_submission() does. */
void judgement_make(const struct results *results, const struct examiner *examiner,
                    const struct student *student, const struct judged *judged,
                    struct judgement *judgement);

#endif
