#include "stack.h"

#include <stdlib.h>

void stack_push(struct stack *stack, char item)
{
    stack->items = realloc(stack->items, stack->count + 1);
    if (stack->items == NULL)
        exit(1);
    stack->items[stack->count++] = item;
}

char stack_pop(struct stack *stack)
{
    return stack->count > 0 ? stack->items[--stack->count] : 0;
}

void stack_free(struct stack *stack)
{
    free(stack->items);
}
