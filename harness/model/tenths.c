#include "model/tenths.h"

#include <math.h>
#include <stdlib.h>

tenths tenths_clamped(tenths value, tenths most)
{
    return value < 0 ? 0 : value > most ? most : value;
}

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

json_t *tenths_to_json(tenths value)
{
    return value % TENTHS_PER_POINT ? json_real((double)value / TENTHS_PER_POINT)
                                    : json_integer(value / TENTHS_PER_POINT);
}

json_t *tenths_write(const void *value)
{
    return tenths_to_json(*(const tenths *)value);
}

bool tenths_read(const json_t *json, void *value)
{
    const double largest = 1e7;
    double points = fmax(-largest, fmin(json_number_value(json), largest));

    *(tenths *)value = (tenths)lround(points * TENTHS_PER_POINT);
    return true;
}
