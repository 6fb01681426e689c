#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_LINE 1000
#define MOST_READINGS 50

int main(void)
{
    /* Read each line, and print its mean and deviation. */
    return 0;
}
