/* `cgrade grade`: a class, from the paths that were handed in to the results folder.
 *
 * A run takes four steps. admit.h brings the submissions into the ledger. The modules of staff/
 * read what people added. judgements.h judges what the folder has no judgement for. publish.h
 * writes every output afresh, from the records that records.h makes of the stored judgements. Only
 * that last step changes what anyone reads, so a run that stops early loses nothing, and the next
 * one finds its judgements waiting. */
#ifndef GRADE_GRADE_H
#define GRADE_GRADE_H

#include "grade/class_run.h"

/* Shows progress on stderr, and a summary with the remarks on stdout. It fails, as the grader, if
 * any submission got no judgement; the others' results are written all the same. */
int grade_class(struct class_run *run, struct error *err);

#endif
