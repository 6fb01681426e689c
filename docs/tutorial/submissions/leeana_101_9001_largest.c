#include <stdio.h>

int main(void)
{
    int n, best, next;

    printf("How many numbers? ");
    scanf("%d %d", &n, &best);
    while (--n > 0) {
        scanf("%d", &next);
        if (next > best)
            best = next;
    }
    printf("%d\n", best);
    return 0;
}
