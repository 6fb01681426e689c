#ifndef LIST_H
#define LIST_H

/* The empty list is NULL. */
struct node {
    int value;
    struct node *next;
};

/* Both return the list's new first node. */
struct node *list_push(struct node *list, int value);
struct node *list_remove_all(struct node *list, int value);

void list_free(struct node *list);

#endif
