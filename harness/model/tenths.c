#include "model/tenths.h"

#include <stdlib.h>

struct tenths_text tenths_text(tenths value)
{
    struct tenths_text out;
    int whole = abs(value) / TENTHS_PER_POINT, rest = abs(value) % TENTHS_PER_POINT;

    if (rest)
        snprintf(out.text, sizeof out.text, "%s%d.%d", value < 0 ? "-" : "", whole, rest);
    else
        snprintf(out.text, sizeof out.text, "%d", value / TENTHS_PER_POINT);
    return out;
}
