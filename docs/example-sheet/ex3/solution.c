#include <stdio.h>

int main(void)
{
    long number;
    int digits = 1;

    if (scanf("%ld", &number) != 1)
        return 1;
    while ((number /= 10) != 0)
        digits++;
    printf("%d\n", digits);
    return 0;
}
