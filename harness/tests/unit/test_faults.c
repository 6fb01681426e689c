#include "run/fault.h"
#include "run/tool_reports.h"
#include "tests/support/unit.h"

static struct faults faults;
static struct files files;

#define FRAME(file, line) "<frame><file>" file "</file><line>" #line "</line></frame>"

START_TEST(valgrind_lines_are_the_first_in_the_students_file)
{
    valgrind_xml_parse(
        bytes_of(
            "<error><kind>UninitCondition</kind><what>Conditional</what>"
            "<stack>" FRAME("printf.c", 9) FRAME("a.c", 12) FRAME(
                "a.c", 40) "</stack>"
                           "<auxwhat>Uninitialised value was created by a heap allocation</auxwhat>"
                           "<stack>" FRAME("a.c", 7) "</stack></error>"),
        &files, &faults);
    ck_assert_uint_eq(faults.count, 1);
    ck_assert_int_eq(faults.items[0].type, FAULT_UNINITIALISED);
    ck_assert_uint_eq(faults.items[0].place.line, 12);
    ck_assert_uint_eq(faults.items[0].origin.line, 7);
    ck_assert(faults.items[0].on_heap);
}

START_TEST(newer_and_broken_valgrind_xml_still_gives_its_errors)
{
    static const char xml[] =
        "<protocolversion>6</protocolversion><leak_summary><still_reachable>"
        "<error><kind>ReallocSizeZero</kind></error></valgrindoutput>"
        "<error><kind>Leak_DefinitelyLost</kind><stack>" FRAME(
            "a.c", 3) "</stack></error>"
                      "<error><kind>InvalidWrite</kind><stack>" FRAME("a.c", 5);

    valgrind_xml_parse(bytes_of(xml), &files, &faults);
    ck_assert_uint_eq(faults.count, 2);
    ck_assert_int_eq(faults.items[0].type, FAULT_LEAK);
    ck_assert_uint_eq(faults.items[1].place.line, 5);
    ck_assert(!valgrind_xml_is_finished(bytes_of("<status><state>RUNNING</state></status>")));
}

START_TEST(an_undefined_exit_status_is_no_fault)
{
    valgrind_xml_parse(bytes_of("<error><kind>SyscallParam</kind><what>Syscall param "
                                "exit_group(status) contains uninitialised byte(s)</what></error>"),
                       &files, &faults);
    ck_assert_uint_eq(faults.count, 0);
}

START_TEST(sanitizer_reports_give_the_index_and_the_variable)
{
    sanitizer_report_parse(
        bytes_of(UBSAN_REPORT_TAG
                 "\tout-of-bounds-index\t./a.c\t64\t9\t"
                 "Index -1 out of bounds for type 'int [4]'\n"
                 "==7==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x7f\n"
                 "WRITE of size 4 at 0x7f thread T0\n    #0 0x401a2b  (x+0x1)\n    #1 0x401c00  "
                 "(x+0x2)\n\n"
                 "Address 0x7f is located in stack of thread T0 at offset 96 in frame\n"
                 "    #0 0x401b00  (x+0x3)\n"
                 "    [32, 96) 'cells' (line 12) <== Memory access at offset 96 overflows this "
                 "variable\n"),
        &files, &faults);
    ck_assert_uint_eq(faults.count, 2);
    ck_assert_int_eq(faults.items[0].index, -1);
    ck_assert_uint_eq(faults.items[0].place.line, 64);
    ck_assert_str_eq(faults.items[0].subject, "int [4]");
    ck_assert_int_eq(faults.items[1].type, FAULT_OVERRUN);
    ck_assert(faults.items[1].writes && !faults.items[1].before_start);
    ck_assert_str_eq(faults.items[1].subject, "cells");
    ck_assert_uint_eq(faults.items[1].frames[1], 0x401c00);
    ck_assert_uint_eq(faults.items[1].frames[2], 0);
}

#define IN(object, file, line)                                                                     \
    "<frame><obj>" object "</obj><file>" file "</file><line>" #line "</line></frame>"
#define LEAK(frames) "<error><kind>Leak_DefinitelyLost</kind><stack>" frames "</stack></error>"

START_TEST(a_block_that_the_instructors_code_allocated_is_no_leak)
{
    static const char theirs[] =
        LEAK(IN("vg.so", "malloc.c", 1) IN("plain", "course.c", 5) IN("plain", "a.c", 3));
    static const char own[] =
        LEAK(IN("libc.so", "strdup.c", 1) IN("plain", "a.c", 4) IN("plain", "course.c", 5));

    valgrind_xml_parse(bytes_of(theirs), &files, &faults);
    valgrind_xml_parse(bytes_of(own), &files, &faults);
    ck_assert_uint_eq(faults.count, 1);
    ck_assert_uint_eq(faults.items[0].place.line, 4);
}

#define TAG(digit) "<frame><fn>cgrade_tag_" #digit "</fn></frame>"

START_TEST(the_origin_of_a_value_spells_its_slot_and_is_not_the_buffer_it_lay_in)
{
    static const char xml[] =
        "<error><kind>SyscallParam</kind><what>write(buf) points to uninitialised byte(s)</what>"
        "<stack>" FRAME(
            "a.c",
            9) "</stack>"
               "<auxwhat>Address 0x4a is 0 bytes inside a block of size 4,096 alloc'd</auxwhat>"
               "<stack>" FRAME(
                   "a.c",
                   5) "</stack>"
                      "<auxwhat>Uninitialised value was created by a client request</auxwhat>"
                      "<stack>" TAG(0) TAG(2) TAG(7) FRAME("a.c", 2) "</stack></error>";

    valgrind_xml_parse(bytes_of(xml), &files, &faults);
    ck_assert_uint_eq(faults.count, 1);
    ck_assert_uint_eq(faults.items[0].origin_slot, 027 + 1);
    ck_assert_uint_eq(faults.items[0].origin.line, 2);
    ck_assert(!faults.items[0].on_heap);
}

static void forget_faults(void)
{
    faults_release(&faults);
    files_put(&files, "a.c", bytes_of(""));
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, forget_faults, NULL);
    tcase_add_test(tests, valgrind_lines_are_the_first_in_the_students_file);
    tcase_add_test(tests, newer_and_broken_valgrind_xml_still_gives_its_errors);
    tcase_add_test(tests, a_block_that_the_instructors_code_allocated_is_no_leak);
    tcase_add_test(tests, the_origin_of_a_value_spells_its_slot_and_is_not_the_buffer_it_lay_in);
    tcase_add_test(tests, an_undefined_exit_status_is_no_fault);
    tcase_add_test(tests, sanitizer_reports_give_the_index_and_the_variable);
}
