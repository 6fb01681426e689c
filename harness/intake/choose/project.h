/* The files for patterns such as `*.c *.h`, where students choose the names and the folders. */
#ifndef INTAKE_CHOOSE_PROJECT_H
#define INTAKE_CHOOSE_PROJECT_H

#include "intake/choose/choice.h"

/* Adds to what is taken one way to make a program: a `main`, and from any folder a file for each
 * function that is called. It forks wherever there is more than one, and over whether to add the
 * files beside those that nothing seems to need. It sets `first` if that is NULL. */
int project_take(struct choice *choice);

#endif
