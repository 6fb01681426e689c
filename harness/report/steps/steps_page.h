/* The student's page, which plays one case forwards and back. */
#ifndef REPORT_STEPS_STEPS_PAGE_H
#define REPORT_STEPS_STEPS_PAGE_H

#include "report/style.h"

report_writer report_steps_page;

#endif
