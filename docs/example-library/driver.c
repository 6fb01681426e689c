#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

int main(void)
{
    char line[200];

    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';

        /* A block of the exact size, so that a step past either end is seen. */
        char *text = malloc(strlen(line) + 1);
        strcpy(text, line);
        printf("count_words(\"%s\") is %d\n", line, count_words(text));
        reverse(text);
        printf("reverse(\"%s\") gives \"%s\"\n", line, text);
        free(text);
    }
    return 0;
}
