#include <stdio.h>

#include "stack.h"

int main(void)
{
    struct stack awaited = {NULL, 0};
    int balanced = 1;

    for (int c; (c = getchar()) != EOF;) {
        if (c == '(' || c == '[')
            stack_push(&awaited, c == '(' ? ')' : ']');
        else if ((c == ')' || c == ']') && stack_pop(&awaited) != c)
            balanced = 0;
    }
    puts(balanced && awaited.count == 0 ? "balanced" : "not balanced");
    stack_free(&awaited);
    return 0;
}
