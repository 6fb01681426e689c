#include <stdio.h>

int main(void)
{
    int n, a[100], top = 0;

    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &a[i])
        if (a[i] > a[top])
            top = i;
    }
    printf("%d\n", a[top]);
    return 0;
}
