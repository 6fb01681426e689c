/* Asking the instructor's `suggester` for a repair, which is then one more claim. */
#ifndef DIAGNOSE_SUGGESTER_H
#define DIAGNOSE_SUGGESTER_H

#include "diagnose/yardstick.h"
#include "model/hint.h"

/* Fills `hint` if a small proposal is proved. It sends nothing unless the example is public, and a
 * suggester that fails costs only the hint. */
int suggester_ask(const struct yardstick *stick, const struct example *example, struct hint *hint,
                  struct error *err);

#endif
