/* Proves the tools: each letter on stdin but 'c' commits one fault that a tool must report. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static int element(const int *numbers, int index)
{
    return numbers[index];
}

static void lose_blocks(void)
{
    for (int i = 0; i < 4; i++)
        *(char *)malloc(16) = 0;
}

int main(void)
{
    int numbers[4] = {1, 2, 3, 4}, four = numbers[3], unset, result = 0;

    switch (getchar()) {
    case 'u':
        if (unset > four)
            result = 1;
        break;
    case 'l':
        lose_blocks();
        break;
    case 'a':
        result = element(numbers, four);
        break;
    case 'i':
        result = numbers[four];
        break;
    case 'o':
        result = INT_MAX - 1 + four;
        break;
    }
    printf("%d\n", result);
    return 0;
}
