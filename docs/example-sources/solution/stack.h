#ifndef STACK_H
#define STACK_H

struct stack {
    char *items;
    int count;
};

void stack_push(struct stack *stack, char item);
/* Returns 0 if the stack is empty. */
char stack_pop(struct stack *stack);
void stack_free(struct stack *stack);

#endif
