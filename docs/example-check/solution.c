#include <stdlib.h>

#include "list.h"

struct node *list_push(struct node *list, int value)
{
    struct node *node = malloc(sizeof *node);

    if (node == NULL)
        exit(1);
    node->value = value;
    node->next = list;
    return node;
}

struct node *list_remove_all(struct node *list, int value)
{
    struct node **link = &list;

    while (*link != NULL) {
        struct node *node = *link;

        if (node->value == value) {
            *link = node->next;
            free(node);
        } else {
            link = &node->next;
        }
    }
    return list;
}

void list_free(struct node *list)
{
    while (list != NULL) {
        struct node *next = list->next;

        free(list);
        list = next;
    }
}
