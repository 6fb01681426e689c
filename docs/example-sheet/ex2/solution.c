#include <stdio.h>

int main(void)
{
    int count, largest = 0;

    if (scanf("%d", &count) != 1)
        return 1;
    for (int i = 0, next; i < count && scanf("%d", &next) == 1; i++)
        if (i == 0 || next > largest)
            largest = next;
    printf("%d\n", largest);
    return 0;
}
