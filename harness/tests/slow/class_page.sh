#!/bin/bash
# report.html in a real browser.
# shellcheck disable=SC2016 # the dollars are jq's
. harness/tests/support/e2e.sh
. harness/tests/support/records.sh
. harness/tests/support/browser.sh

NAMES='texts("#roster tbody a").join()'
FOCUS='document.activeElement.textContent'

open_class() {
    render html '.source = "int last(int row[]) {\n\tint spare; /* a\n*/\treturn row[4];\n}\n"
        | (passed | .id = "s10" | .name = "Ten"),
          (.id = "s9" | .name = "Zoë" | .attention += ["identical-files"]),
          (floored | .id = "s 2#" | .name = "Two" | .findings[0].diagnosis = "slides-on+one-step"
              | .findings[0] |= del(.view) | .failed_cases = ["secret-case"]
              | .attention = ["identical-files"]),
          (compile_error | .id = "s3" | .name = "Broken"),
          (missing | .id = "s4" | .name = "Absent" | del(.source)),
          (grader_error | .id = "s5" | .name = "Unlucky")' >report.html
    visit report.html
}

test_the_overview_counts_only_the_marks_that_were_given() {
    open_class
    expect_page 'texts("#figures .figure").join()' 6,30.7,40.3,1,4
    expect_page 'texts(".histogram .count").join()' 2,,,,,,1,,,,1
    expect_page 'texts("#misconceptions li").join()' 'Slides on2,One step1'
    expect_page 'texts("#cases li").join()' secret-case2,merge-twice1
    expect_page 'texts("#attention li").join("|")' \
        '1Grader error, so no mark yetUnlucky|1Did not compileBroken|1Wrong output beside a memory faultZoë|2Identical filesZoë, Two'
    expect_quiet_console
}

test_columns_sort_both_ways_with_no_mark_last() {
    open_class
    expect_page "$NAMES" Absent,Broken,Ten,Two,Unlucky,Zoë
    click '#roster th:nth-child(2) button'
    expect_page "$NAMES" Two,Broken,Absent,Unlucky,Zoë,Ten
    click '#roster th:nth-child(3) button'
    expect_page "$NAMES" Two,Broken,Zoë,Ten,Absent,Unlucky
    press Enter
    expect_page "$NAMES" Ten,Zoë,Two,Broken,Absent,Unlucky
    expect_page 'texts("[aria-sort=descending]").join()' Mark
}

search_finds() {
    open_class
    press / "${1%=*}"
    expect_page "$NAMES" "${1#*=}"
}
for_each search_finds ZOE=Zoë s10=Ten compile=Broken bounds=Two,Zoë nobody=

test_the_overview_filters_the_table() {
    open_class
    click '.histogram button'
    expect_page "$NAMES" Broken,Two
    click '#misconceptions li:nth-child(2) button'
    expect_page "$NAMES" Two
    press Enter
    expect_page 'texts("#roster [role=status]").join()' '6 of 6'
}

test_the_keyboard_reaches_a_student_and_comes_back() {
    open_class
    press Tab
    expect_page 'document.activeElement.id' theme
    press / Down Down Down Down Up Enter
    expect_page "$FOCUS + texts('#verdict .figure')" 'Ten100 / 100'
    press n
    expect_page "$FOCUS + location.hash" 'Two#student=s%202%23'
    press Escape
    expect_page "$FOCUS + document.activeElement.tagName" TwoA
    expect_quiet_console
}

test_a_students_view_draws_the_cells_and_puts_findings_on_their_lines() {
    open_class
    visit 'report.html#student=s9'
    expect_page 'texts(".view figcaption").join()' Start,Expected,Yours
    expect_page 'texts(".view figure:last-child td.marked").join()' '8 (differs),0 (differs)'
    expect_page 'texts("#line-3 code") + "|" + texts("#line-3 .remark")' \
        $'*/\treturn row[4];|Out of bounds: index 4 is past the end of a row (0 to 3)'
    expect_page 'texts("#verdict li").pop()' 'Identical files: Two'
    click '#verdict li a'
    expect_page 'texts(".diff tr").slice(0, 2).join()' 'expected44·4·0↵,printed48·0·0↵'
}

test_a_grader_error_has_its_cause_and_no_mark() {
    open_class
    visit 'report.html#student=s5'
    expect_page 'texts("#verdict .figure, #verdict .callout").join()' \
        'No mark,What went wrong: the disk is full: free some space'
}

test_students_text_stays_text() {
    render html '(hostile | .source = hostile_text), (.id = "__proto__" | .name = "zz"
        | .failed_cases = ["__proto__"] | .findings[0].diagnosis = "constructor")' >report.html
    visit report.html
    expect_page 'texts("#roster tbody a").length' 2
    click '#roster tbody a'
    expect_page 'texts("#verdict h2, #source, .view, .diff").filter((t) => t.includes("</script>")).length' 4
    expect_page 'document.querySelectorAll("img, main script").length + document.title' \
        '0Lab <1> & more: class report'
    expect_quiet_console
}

test_the_theme_follows_the_system_until_it_is_switched() {
    local background='getComputedStyle(document.body).backgroundColor'
    prefer_theme light
    open_class
    expect_page "$background" 'rgb(244, 245, 248)'
    prefer_theme dark
    expect_page "$background" 'rgb(15, 18, 24)'
    click '#theme'
    expect_page "$background" 'rgb(244, 245, 248)'
}

test_an_empty_class_has_a_page() {
    render html empty >report.html
    visit report.html
    expect_page 'texts("#figures .figure").join()' '0,–,–,0,0'
    expect_quiet_console
}

test_a_class_of_4000_is_drawn_a_part_at_a_time() {
    render html '.failed_cases = [range(200) | "case-\(.)"] | del(.name)
        | range(4000) as $i | .id = "s\($i)"' >report.html
    expect_equal "$(grep -o case-199 report.html | wc -l)" 1
    visit report.html
    expect_page 'texts("#roster tbody tr").length' 100
    expect_page 'texts("#cases li code").join()' case-0
    click .more
    expect_page "texts('#roster tbody tr').length + $FOCUS" 4000s100
    press / s3999 Enter Enter
    expect_page "$FOCUS + document.activeElement.tagName" s3999H2
}

browser_start
(run_tests)
