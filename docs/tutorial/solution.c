#include <stdio.h>

int main(void)
{
    int count = 0, largest = 0;

    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        int number = 0;

        scanf("%d", &number);
        if (i == 0 || number > largest)
            largest = number;
    }
    printf("%d\n", largest);
    return 0;
}
