/* Marks are counted in tenths of a point, so that sums are exact. */
#ifndef MODEL_TENTHS_H
#define MODEL_TENTHS_H

#include "base/formats/fields.h"

typedef int tenths;
#define TENTHS_PER_POINT 10

/* The nearest value from 0 to `most`. */
tenths tenths_clamped(tenths value, tenths most);

/* "71.5", "100", "-0.5". Use it as tenths_text(score).text within one expression. */
struct tenths_text {
    char text[16];
};
struct tenths_text tenths_text(tenths value);

/* A mark as a JSON number: an integer when it is whole. */
json_t *tenths_to_json(tenths value);

#define FIELD_POINTS FIELD_OTHER, .write = tenths_write, .read = tenths_read
json_t *tenths_write(const void *value);
bool tenths_read(const json_t *json, void *value);

#endif
