#!/bin/bash
# The student's page in a real browser.
. harness/tests/support/steps.sh
. harness/tests/support/browser.sh

LINE='texts("tr.ran .number").join()'
TOLD='texts("#told .chip").join()'
COUNTER='texts("#counter").join()'
OVERFLOWS='document.documentElement.scrollWidth > innerWidth'

# play FIXTURE INPUT EXPECTED
play() {
    page_of "$2" "$3" <"$FIXTURES/steps/$1.c"
    set_screen 1360 900
    visit steps.html
}

test_it_opens_at_the_wrong_output_and_steps_both_ways_by_keyboard() {
    play recursion '3\n' '3! = 6\n'
    expect_page "$LINE" 15
    expect_page 'texts("#output .miss, #expected .missed").join("").replace("\n", "")' '0↵6'
    press Left Left Left
    expect_page "$LINE" 6
    expect_page 'texts(".frame").join(" ")' 'main()n3 factorial()n3 factorial()n2 factorial()n1'
    expect_page 'texts("#output").join()' ''
    press Home Right
    expect_page 'texts("#input .done, #input .new").join("")' ''
    press Right
    expect_page 'texts("#input .done, #input .new").join("")' 3
    press w
    expect_page "$LINE" 15
    expect_quiet_console
}

test_a_click_on_a_value_goes_to_the_step_that_set_it_and_marks_its_cell() {
    play grid '3 4\n' '4\n10\n16\n'
    click '.matrix tr:nth-child(4) td:nth-of-type(4) button'
    expect_page "$TOLD" 'table[r][c] = 7,r = 2,c = 3'
    expect_page 'texts(".cell.changed").join()' 7
    press u
    click '#told button.chip'
    expect_page "$LINE" 15
}

test_a_list_is_a_row_of_blocks_with_an_arrow_for_each_pointer() {
    play list '1 2 3\n' '1\n2\n3\n'
    expect_page 'texts(".chain").join("|")' 'value3next●value2next●value1nextNULL'
    expect_page 'document.querySelectorAll(".arrow").length' 4
    click '.listing tr:nth-child(28)'
    expect_page 'texts(".block").length + texts(".dangling").join()' 2dangling
    press End
    expect_page 'texts(".block").length' 0
    expect_quiet_console
}

test_it_fits_a_phone_and_follows_a_dark_setting() {
    play list '1 2 3 4 5 6\n' '1\n'
    set_screen 360 740
    prefer_theme dark
    expect_page "$OVERFLOWS" false
    expect_page 'getComputedStyle(document.body).backgroundColor' 'rgb(15, 18, 24)'
}

test_the_end_of_a_long_run_is_kept() {
    page_of '' '1\n' <<'C'
#include <stdio.h>
int main(void)
{
    int sum = 0;
    for (int i = 0; i < 20000; i++)
        sum += 2;
    printf("%d\n", sum);
}
C
    visit steps.html
    expect_page "$TOLD" 'sum = 40000'
    press Home
    expect_page "$COUNTER" 'Step 50,006 of 60,005'
}

test_a_students_text_stays_text() {
    page_of '<b id=made>\n' '</script><b id=made>\n' <<'C'
#include <stdio.h>
int main(void) /* </script><b id=made> <!-- */
{
    const char *text = "</script><img id=made src=x>\377";
    puts(text);
}
C
    visit steps.html
    expect_page 'document.querySelectorAll("#made").length' 0
    expect_page 'texts("#output").join().startsWith("</script><img id=made")' true
    expect_quiet_console
}

test_a_right_program_is_played_from_its_start() {
    STATUS=0 play recursion '1\n' '1! = 0\n'
    expect_page "$COUNTER" 'Step 1 of 8'
    expect_page 'texts("#wrong, #problem").length' 0
}

browser_start chromium
(run_tests)
