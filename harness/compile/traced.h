/* What a traced program is linked with. run/tracer/ stands in for each wrapped function.
 */
#ifndef COMPILE_TRACED_H
#define COMPILE_TRACED_H

#include "base/embedded.h"

extern const struct embedded_file tracer_object[];

#define TRACER_LINK_FLAGS                                                                          \
    "-Wl,--undefined=_Unwind_Backtrace,--wrap=setvbuf,--wrap=setbuf,--wrap=setlinebuf,--wrap="     \
    "fwrite,"                                                                                      \
    "--wrap=cgrade_scanf,--wrap=cgrade___isoc99_scanf,--wrap=cgrade___isoc23_scanf,"               \
    "--wrap=cgrade_fscanf,--wrap=cgrade___isoc99_fscanf,--wrap=cgrade___isoc23_fscanf,"            \
    "--wrap=cgrade_malloc,--wrap=cgrade_calloc,--wrap=cgrade_realloc,--wrap=strdup,--wrap=free,"   \
    "--wrap=_exit,"                                                                                \
    "--wrap=cgrade_getchar,--wrap=cgrade_getc,--wrap=cgrade_fgetc,--wrap=cgrade_fgets"

#endif
