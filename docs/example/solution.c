#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_LINE 1000
#define MOST_READINGS 50

static void report(const char *name, const double readings[], int count)
{
    double sum = 0, squares = 0;

    if (count == 0) {
        printf("%s: no readings\n", name);
        return;
    }
    for (int i = 0; i < count; i++)
        sum += readings[i];
    for (int i = 0; i < count; i++)
        squares += pow(readings[i] - sum / count, 2);
    printf("%s: mean %.3f, deviation %.3f\n", name, sum / count, sqrt(squares / count));
}

int main(void)
{
    char line[LONGEST_LINE + 2];

    while (fgets(line, sizeof line, stdin)) {
        double readings[MOST_READINGS];
        int count = 0;
        char *name = strtok(line, ",\n");

        for (char *field; (field = strtok(NULL, ",\n"));)
            readings[count++] = atof(field);
        report(name, readings, count);
    }
    return 0;
}
