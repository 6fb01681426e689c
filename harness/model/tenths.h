/* Marks are counted in tenths of a point, so that sums are exact. */
#ifndef MODEL_TENTHS_H
#define MODEL_TENTHS_H

typedef int tenths;
#define TENTHS_PER_POINT 10

/* "71.5", "100", "-0.5". Use it as tenths_text(score).text within one expression. */
struct tenths_text {
    char text[16];
};
struct tenths_text tenths_text(tenths value);

#endif
