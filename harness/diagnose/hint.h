/* `--hint`: a small change of the student's own program, judged as a submission would be. */
#ifndef DIAGNOSE_HINT_H
#define DIAGNOSE_HINT_H

#include "diagnose/budget.h"
#include "diagnose/yardstick.h"
#include "model/hint.h"

/* From the start of judging. That leaves time to prove a late find within ten. */
enum { HINT_SECONDS = 7 };

/* Returns 1, and fills `hint`, if the program passes every case with `contents` in place of `file`,
 * and the further inputs agree. It must bring no new kind of fault; where faults were all that was
 * wrong, one must go. A `line` of 0 stands for the first that changes. */
int hint_try(const struct yardstick *stick, const struct file *file, struct bytes contents,
             size_t line, struct hint *hint, struct error *err);
/* For a trial that was not built. Fills `hint` if one edit makes it compile, and `edited` then gets
 * the files with that edit. */
int hint_for_syntax(const struct trial *trial, struct budget budget, struct hint *hint,
                    struct files *edited, struct error *err);

#endif
