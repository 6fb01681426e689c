/* Faults in the code, as causes of a wrong output. Each fills `cause` if it returns true. */
#ifndef EXPLAIN_CAUSES_CODE_CAUSES_H
#define EXPLAIN_CAUSES_CODE_CAUSES_H

#include "explain/causes/cause.h"

/* The surest that there is. */
bool cause_from_code(const struct evidence *evidence, const struct example *example,
                     struct cause *cause);
/* Only a newline that is left unread. */
bool cause_from_habit(const struct evidence *evidence, const struct example *example,
                      struct cause *cause);
/* Only a compiler's warning: see compiler_suspect(). Its clause does not say that it is only
 * likely. */
bool cause_from_warning(const struct evidence *evidence, const struct place *only_at,
                        struct cause *cause);

#endif
