#include <check.h>
#include <stdlib.h>

#include "list.h"

START_TEST(push_adds_at_the_front)
{
    struct node *list = list_push(list_push(NULL, 1), 2);

    ck_assert_int_eq(list->value, 2);
    ck_assert_int_eq(list->next->value, 1);
    ck_assert_ptr_null(list->next->next);
    list_free(list);
}
END_TEST

START_TEST(remove_keeps_the_others)
{
    struct node *list = list_remove_all(list_push(list_push(NULL, 1), 2), 1);

    ck_assert_int_eq(list->value, 2);
    ck_assert_ptr_null(list->next);
    list_free(list);
}
END_TEST

START_TEST(remove_can_empty_the_list)
{
    struct node *list = list_remove_all(list_push(list_push(NULL, 7), 7), 7);

    ck_assert_msg(list == NULL, "removing 7 from 7, 7 should leave nothing");
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("list");
    TCase *basics = tcase_create("basics");
    TCase *corners = tcase_create("corners");

    tcase_add_test(basics, push_adds_at_the_front);
    tcase_add_test(basics, remove_keeps_the_others);
    tcase_add_test(corners, remove_can_empty_the_list);
    suite_add_tcase(suite, basics);
    suite_add_tcase(suite, corners);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
