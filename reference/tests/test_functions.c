#include "reference/exercise.h"
#include "reference/function_tests/call.h"
#include "tests/support/unit.h"

static const struct function_call *make_calls(enum function function, size_t reading,
                                              struct buf *input, size_t *count)
{
    built_in_exercise.functions->make_input(function, reading, input);
    *count = input->len / sizeof(struct function_call);
    return (const struct function_call *)input->data;
}

START_TEST(the_suite_has_room_for_every_call)
{
    struct buf input = {0};
    size_t count;
    const struct function_call *calls =
        make_calls((enum function)_i, READING_STATED, &input, &count);

    ck_assert_uint_gt(count, 300);
    ck_assert_uint_le(count, MAX_CALLS);
    ck_assert_int_eq(calls[0].function, _i);
    ck_assert_int_eq(grid_tile_count(&calls[0].game.start), 1);
    buf_release(&input);
}

START_TEST(only_play_depends_on_the_reading)
{
    struct buf stated = {0}, classic = {0};
    size_t count;

    make_calls((enum function)_i, READING_STATED, &stated, &count);
    make_calls((enum function)_i, READING_CLASSIC, &classic, &count);
    ck_assert_int_eq(bytes_equal(buf_bytes(&stated), buf_bytes(&classic)), _i == FUNCTION_EXISTS);
    buf_release(&stated);
    buf_release(&classic);
}

START_TEST(the_object_has_no_debug_info_and_no_sanitizer)
{
    extern const struct embedded_file function_tests_object[];
    struct bytes object = function_tests_object->contents;

    ck_assert(bytes_start_with(object, "\177ELF"));
    ck_assert_ptr_nonnull(bytes_find(object, "cgrade_functions"));
    ck_assert_ptr_null(bytes_find(object, ".debug_info"));
    ck_assert_ptr_null(bytes_find(object, "__asan"));
    ck_assert_ptr_null(bytes_find(object, "__ubsan"));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_suite_has_room_for_every_call, 0, 2);
    tcase_add_loop_test(tests, only_play_depends_on_the_reading, 0, 2);
    tcase_add_test(tests, the_object_has_no_debug_info_and_no_sanitizer);
}
