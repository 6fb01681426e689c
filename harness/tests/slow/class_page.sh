#!/bin/bash
# report.html in a real browser.
# shellcheck disable=SC2016 # the dollars are jq's
. harness/tests/support/e2e.sh
. harness/tests/support/records.sh
. harness/tests/support/browser.sh

NAMES='texts("#roster tbody a").join()'
FOCUS='document.activeElement.textContent'
TALLY='texts("#roster [role=status]").join()'
IN_SIGHT='(({top, bottom}) => bottom > 0 && top < innerHeight)(document.activeElement.getBoundingClientRect())'
OVERFLOWS='document.documentElement.scrollWidth > innerWidth'

open_class() {
    render html 'with_source
        | (passed | .id = "s10" | .name = "Ten"),
          (.id = "s9" | .name = "Zoë" | .attention += ["identical-files"] | .identical_to = "s9"),
          (floored | .id = "s 2#" | .name = "Two" | .findings[0].diagnosis = "slides-on+one-step"
              | .findings[0] |= del(.view) | .failed_cases = ["secret-case"]
              | .attention = ["identical-files"] | .identical_to = "s9"),
          (compile_error | .id = "s3" | .name = "Broken"),
          (missing | .id = "s4" | .name = "Absent" | del(.files)),
          (grader_error | .id = "s5" | .name = "Unlucky")' >report.html
    set_screen 1360 900
    visit report.html
}

# open_130 [FILTER], with nothing typed.
open_130() {
    render html "class | ${1:-.}" >report.html
    set_screen 1360 900
    visit report.html
    evaluate 'localStorage.clear()' >/dev/null
    browser refresh
}

test_a_mark_far_above_the_maximum_is_among_the_full_marks() {
    render html 'with_source | passed | .score = .max_score * 1.2' >report.html
    visit report.html
    expect_page 'texts(".histogram .count").join()' ,,,,,,,,,,1
}

test_the_overview_counts_only_the_marks_that_were_given() {
    open_class
    expect_page 'texts("#figures .figure").join()' 6,30.7,40.3,1,4,2
    expect_page 'texts(".histogram .count").join()' 2,,,,,,1,,,,1
    expect_page 'texts("#misconceptions li").join()' 'Slides on2,One step1'
    expect_page 'texts("#cases li").join()' secret-case2,merge-twice1
    expect_page 'texts(".reasons > li").join("|")' \
        '1Grader error, so no mark yetUnlucky|1Did not compileBroken|1Wrong output beside a memory faultZoë|2Identical filesSet 1: Zoë, Two'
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
    click '.histogram a'
    expect_page "$NAMES" Broken,Two
    click '#misconceptions li:nth-child(2) a'
    expect_page "$NAMES" Two
    press Enter
    expect_page "$TALLY + $IN_SIGHT" '6 of 6true'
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
    expect_page 'texts("#line-0-3 code") + "|" + texts("#line-0-3 .remark")' \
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

test_a_finding_shows_its_steps_and_the_passing_input() {
    render html 'with_source | stepped | .id = "s1"' >report.html
    visit 'report.html#student=s1'
    expect_page 'texts(".steps tr").pop()' 'line 12a < 11false, with a = 77'
    expect_page 'texts("#finding-0 .quoted pre").map((text) => text.trim()).join()' '3 3,3 4'
}

test_students_text_stays_text() {
    render html '(hostile | .files = {(hostile_text): hostile_text} | .section = hostile_text), (.id = "__proto__" | .name = "zz"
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
    open_class
    prefer_theme light
    expect_page "$background" 'rgb(244, 245, 248)'
    prefer_theme dark
    expect_page "$background" 'rgb(15, 18, 24)'
    click '#theme'
    expect_page "$background" 'rgb(244, 245, 248)'
    evaluate 'localStorage.clear()' >/dev/null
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
    expect_page 'texts("#roster tbody tr").length' 500
    expect_page 'texts("#cases li code").join()' case-0
    click .more
    expect_page "texts('#roster tbody tr').length + $FOCUS" 4000s500
    press / s3999 Enter Enter
    expect_page "$FOCUS + document.activeElement.tagName" s3999H2
}

test_need_a_look_counts_the_rows_that_are_flagged() {
    open_130
    expect_page 'texts("#figures .figure")[4]' 31
    expect_page 'texts("#roster .tag").filter((t) => t === "needs a look").length' 31
    click '#figures a[href*=look]'
    expect_page "$TALLY" '31 of 130'
}

test_every_attention_flag_has_words_of_its_own() {
    local flags
    flags=$(sed -n 's/^ *\[ATTENTION_[A-Z_]*\] = \(".*"\),$/\1/p' "$ROOT/harness/model/record.c" | paste -sd,)
    open_class
    expect_page "[$flags].filter((flag) => !REASONS.has(flag)).join()" awaits-hand-marks
}

test_identical_files_come_in_sets() {
    open_130
    expect_page 'texts(".sets li").join("|")' \
        "Set 1: Søren Łukasz, Student 11, Student 121|Set 2: José O'Brien, Student 22"
    click '.sets li:nth-child(2) a'
    expect_page "$NAMES" "José O'Brien,Student 22"
}

test_late_students_cases_and_groups_can_be_chosen_and_lists_unfold() {
    open_130
    click '#figures a[href*=late]'
    expect_page "$TALLY" '13 of 130'
    expect_page 'texts("#cases li").length' 6
    click '#cases .unfold'
    browser refresh
    expect_page 'texts("#cases li").pop()' case-96
    click '#cases li:last-child a'
    expect_page "$TALLY" "$(jq -s 'map(select(.failed_cases | index("case-9"))) | length' records.json) of 130"
    click '#groups li a'
    expect_page "texts('.chip') + $TALLY" 'Lost points in memory78 of 130'
}

test_a_search_matches_the_start_of_a_shown_word_with_any_accents() {
    local search
    open_130
    for search in late=13 slat=1 lukasz=1 soren=1 'isik strauss=1' obrien=1 "o'bri=1" 小明=1 1129=1 full=0; do
        visit "report.html#search=${search%=*}"
        expect_page "$TALLY" "${search#*=} of 130"
    done
}

test_a_match_that_a_filter_hides_is_explained() {
    open_130
    click '#figures a[href*=late]'
    press / slater
    expect_page 'texts(".unseen").join()' '1 student outside “Late” matches “slater”. Search the whole class'
    click '.unseen a'
    expect_page "$NAMES" Slater
}

test_the_list_and_the_place_in_it_outlast_a_reload_back_and_a_link_to_another_student() {
    local place='texts("#student nav > span").join()' scroll
    open_130
    click '#attention p a'
    press n
    browser refresh
    expect_page "$place" 'Did not compile: 2 of 13'
    press Escape
    expect_page "$FOCUS + $TALLY" 'Student 1813 of 130'

    visit 'report.html#section=Lab%20B&sort=-ID&student=s1121'
    click '#verdict li a:last-child'
    expect_page "$FOCUS + $place" 'Student 113 of 43, where you left Student 121'
    press n
    expect_page "$FOCUS" 'Student 118'

    visit report.html#filter=adjusted
    click '#roster tr:nth-child(60) a'
    browser back
    scroll=$(evaluate scrollY)
    expect_page "$FOCUS === texts('#roster tbody a')[59] && $IN_SIGHT && scrollY > 2000" true
    browser refresh
    expect_page "scrollY + ' ' + $TALLY" "$scroll 78 of 130"
    expect_quiet_console
}

test_the_marks_come_first_and_each_loss_leads_to_its_finding() {
    open_130
    visit report.html#student=s1004
    expect_page 'document.querySelector("#hand + .card").id' marks
    expect_page 'texts("#marks > ul > li")[3]' \
        'memory8.2 / 20−1.8 Wrong output: these points rise as more cases pass−10 Out of bounds, line 3'
    expect_page 'texts("#marks .points b").reduce((sum, t) => sum + (+t.replace("−", "-") || 0), 0).toFixed(1)' 43.3
    expect_page 'texts(".finding .cost").join()' 'costs 31.2 points,costs 10 points,costs nothing'
    expect_page 'texts("#repair .expected").join()' '+2048.c:3: return row[4];'
    click '#marks li:nth-child(4) li:nth-child(2) button'
    expect_page "$IN_SIGHT && $FOCUS.includes('Here: i = 4, spare has no value yet')" true
}

test_findings_stand_in_their_own_file_and_the_hint_shows_its_edit() {
    open_130
    visit report.html#student=s1003
    expect_page 'texts(".listing h2") + texts("#line-1-2")' \
        '2048.c,list.c2    while (n) n--;Out of time: it ran for more than 1 second'
    visit report.html#student=s1008
    expect_page 'texts("#hint > p").join()' "A small change at line 3 makes it compile. It would then get \
90 / 120, before any penalty.,To accept it as a repair, run cgrade repair . s1008 in this folder."
    expect_page 'texts("#hint td").join(" ")' 'return row[4]; return row[3];'
}

test_a_printout_has_every_row_and_column() {
    open_130 '., (.id += "b"), (.id += "c"), (.id += "d")'
    set_screen 700 1000 print
    evaluate 'dispatchEvent(new Event("beforeprint"))' >/dev/null
    expect_page 'texts("#roster tbody tr").length' 520
    expect_page "$OVERFLOWS" false
}

test_a_students_printout_holds_nothing_of_others_and_no_secret() {
    open_130 'hinted | if .name == "Student 11" then .name = "Classmate" else . end'
    visit report.html#student=s1001
    evaluate document.body.innerText >screen
    set_screen 700 1000 print
    evaluate document.body.innerText >paper
    expect_text paper 'Out of bounds'
    for secret in Classmate 987654321 secret-case 'row[3]'; do
        expect_text screen "$secret"
        expect_no_text paper "$secret"
    done
}

test_on_a_phone_no_word_of_the_marks_is_broken_and_nothing_sticks_out() {
    open_130
    set_screen 390 800
    expect_page "$OVERFLOWS" false
    visit report.html#student=s1004
    expect_page "$OVERFLOWS" false
    expect_page '[...document.querySelectorAll("#marks :is(.name, .points)")].some((e) => {
        const range = new Range(); range.selectNodeContents(e); return range.getBoundingClientRect().height > 25; })' false
}

browser_start chromium
(run_tests)
