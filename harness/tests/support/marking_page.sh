# shellcheck shell=bash
# The tests of marking on the class page, which run in each browser. After e2e.sh.
. harness/tests/support/class.sh
. harness/tests/support/browser.sh

FOCUS='document.activeElement.textContent'
STUDENT='texts("#verdict h2").join()'
STYLE='texts("#hand .total").join()'
PROGRESS='texts("#marking header p").join().match(/\d+ of \d+/)[0]'
NAMES='texts("#roster tbody a").join("|")'

# open_marked: ann is right; bob and cy fail alike, and di in another way. The folder is a new one.
open_marked() {
    if ! [ -d "$WORK/marked" ]; then
        make_assignment
        printf '%s\n' 'style = 15 by hand' 'design = 5 by hand' '[rubric]' \
            'magic = style -2 Give constants a name.' 'indent = style -1.5 Indent each block.' >>lab/assignment.ini
        hand_in subs/ann.c right
        sed 's/a + b/a - b/' subs/ann.c >subs/bob.c
        sed 's/a + b/-b + a/' subs/ann.c >subs/cy.c
        sed 's/a + b/a/' subs/ann.c >subs/di.c
        printf '%s\n' 'Student,ID,SIS Login ID,Sums (7)' '    Points Possible,,,12' '"Lee, Ann",11,ann,' \
            '"Leeson, Anna",12,bob,' '"Wu, Cy",13,cy,' '"Young, Di",14,di,' >export.csv
        grade 0 subs --gradebook export.csv
        cp -a . "$WORK/marked"
    fi
    cp -a "$WORK/marked/." .
    rm out/cgrade-store/id
    regrade 0
    tab first
    set_screen 1360 900
    visit out/report.html
    evaluate 'localStorage.clear(), sessionStorage.clear()' >/dev/null
    browser refresh
}

# mark_as NAME, from the class's view. The first student who lacks a mark then opens.
mark_as() {
    fill '#marker' "$1"
    press Enter
    expect_page 'document.activeElement.matches(".items")' true
}

show_class() {
    visit "${1:-out}/report.html"
    browser refresh
}

hand_in_marks() {
    download '#hand .hand-marks' out/hand-marks
}

# type_in_old_page TITLE ID GROUP POINTS COMMENT: stores it as the page of cgrade 1.1 did.
type_in_old_page() {
    evaluate "localStorage.setItem('cgrade \"$1\" ' + JSON.stringify(['$2', '$3', '$(tag_of "$2")']),
        JSON.stringify({id: '$2', group: '$3', source: '$(tag_of "$2")', points: '$4', comment: '$5'}))" >/dev/null
}

tag_of() {
    echo "sha-$(sha256sum <"subs/$1.c" | cut -c1-12)"
}

test_a_class_is_marked_by_keyboard_and_the_students_read_it() {
    open_marked
    mark_as Al
    press 1 l Down Down Down Down 2 Down Enter '=1+1, "né" <b>' Enter m Enter 4,5 Enter 'Good plan' Enter
    expect_page "$STUDENT" 'Leeson, Anna'
    press Enter
    expect_page "$STUDENT + $STYLE" 'Leeson, Anna? / 15'
    press 0 Enter 5 Enter Enter a 'Say what it reads.' Enter Enter 0
    browser refresh
    expect_page "$STUDENT + $STYLE + texts('.progress')" 'Wu, Cy14 / 153 of 4 marked by hand'
    hand_in_marks
    regrade 0
    expect_marks 'ann=116 bob=20 cy=14 di=0'
    expect_words out/feedback/ann.txt 'Give constants a name. (style -2) sum.c:5: Indent each block. (style -1.5) 5 | int a'
    expect_words out/feedback/ann.txt 'sum.c:6: =1+1, "né" <b> 6 | scanf'
    expect_text out/feedback/cy.txt 'Say what it reads. (style -1)'
    expect_quiet_console
}

test_a_click_on_a_line_comments_on_it_and_an_emptied_comment_is_taken_back() {
    open_marked
    mark_as Al
    click '#line-0-7 .number'
    press 'Why this?' Escape
    expect_page 'texts("#line-0-7 .remark").join()' 'Al: Why this?'
    hand_in_marks
    regrade 0
    expect_text out/feedback/ann.txt 'sum.c:7: Why this?'
    mv out/hand-marks/*.csv out/hand-marks/older.csv
    click '#line-0-7 code'
    fill '#line-0-7 textarea' ''
    hand_in_marks
    regrade 0
    expect_no_text out/feedback/ann.txt 'Why this?'
}

test_two_markers_in_one_browser_each_download_their_own_and_can_correct_it() {
    open_marked
    mark_as Al
    press 1 Enter 4 Enter Long. Enter
    hand_in_marks
    show_class
    mark_as 'Bo Wu'
    press 2 Enter 3
    hand_in_marks
    expect_equal "$(cut -d, -f1 out/hand-marks/*-sums-*-bo-wu-*.csv | sort -u | grep -c '"')" 1
    regrade 0
    expect_marks 'ann=117 bob=16.5 cy=0 di=0'

    show_class
    expect_page 'texts("#markers tbody tr").join("|")' 'Al1134100|Bo Wu113.530'
    expect_page 'texts("#rubric tbody tr:first-child td").slice(4).join()' '1,100%,0%'
    fill '#marker' AL
    click '#roster tbody tr:first-child td:nth-child(3)'
    fill '#points-3' 5
    fill '#comment-3' Fine.
    mv out/hand-marks/*-al-*.csv 'out/hand-marks/al (1).csv'
    hand_in_marks
    regrade 0
    expect_marks 'ann=118 bob=16.5 cy=0 di=0'
    expect_no_text out/feedback/ann.txt Long.
}

test_anothers_mark_changes_only_once_it_is_taken_over() {
    open_marked
    printf 'id,group,points,comment,item\nann,style,,,magic\nann,design,4,Long.,\n' >out/hand-marks/al.csv
    regrade 0
    show_class
    fill '#marker' Bo
    click '#roster tbody a'
    press m 1 Enter 2
    expect_page "$STYLE + document.querySelector('#points-3').value" '13 / 154'
    click '#hand .note button'
    press 1 2
    hand_in_marks
    regrade 0
    expect_marks 'ann=117.5 bob=0 cy=0 di=0'
    expect_words stdout 'were not used (1): out/hand-marks/al.csv:2'
}

test_two_assignments_with_one_title_keep_their_marks_apart_and_a_new_title_loses_none() {
    open_marked
    cp -a out other
    rm other/cgrade-store/id
    expect_exit 0 cgrade grade --out other
    mark_as Al
    press 1 Enter 4
    download '#hand .hand-marks' other/hand-marks
    expect_exit 2 cgrade grade --out other
    expect_words stderr "typed for another results folder, 'Sums #"
    show_class other
    expect_page "$PROGRESS" '0 of 4'

    sed -i 's/^title = .*/title = Adding/' lab/assignment.ini
    mv other/hand-marks/*.csv out/hand-marks/
    regrade 0
    show_class
    expect_page "$PROGRESS" '1 of 4'
    expect_marks 'ann=117 bob=0 cy=0 di=0'
}

test_a_download_from_another_browser_replaces_no_file_and_holds_the_markers_earlier_marks() {
    local first
    open_marked
    mark_as Al
    press 1 Enter 4
    hand_in_marks
    first=$(echo out/hand-marks/*)
    regrade 0
    evaluate 'localStorage.clear(), sessionStorage.clear()' >/dev/null
    show_class
    mark_as Al
    press 0 Enter 5
    hand_in_marks
    rm "$first"
    regrade 0
    expect_marks 'ann=117 bob=20 cy=0 di=0'
    sed -i 's/style = 15/style = 20/' lab/assignment.ini
    regrade 0 subs/bob.c --drop-absent
    expect_marks '11=missing 13=missing 14=missing bob=25'
    expect_held ''
}

test_two_markers_who_differ_hold_the_mark_until_one_takes_it_over() {
    local marker
    open_marked
    for marker in Al=1 Bo=2; do
        evaluate 'localStorage.clear(), sessionStorage.clear()' >/dev/null
        show_class
        mark_as "${marker%=*}"
        press "${marker#*=}"
        hand_in_marks
    done
    regrade 0
    expect_held ann
    browser refresh
    click '#hand .note button'
    hand_in_marks
    regrade 0
    expect_held ''
    expect_marks 'ann=113.5 bob=0 cy=0 di=0'
}

test_two_tabs_keep_each_others_typing() {
    open_marked
    mark_as Al
    tab second
    visit 'out/report.html#student=ann'
    tab first
    press 1 Enter 4
    tab second
    click '#comment-3'
    press Fine. Escape 2
    expect_page "$STYLE + document.querySelector('#points-3').value" '11.5 / 154'
    fill '#hand-marker' Bo
    press Tab
    tab first
    expect_page "$STYLE + document.querySelector('#comment-3').value" '11.5 / 15Fine.'
    browser refresh
    expect_page "document.querySelector('#hand-marker').value" Al
}

test_new_points_for_an_item_re_mark_everyone_and_the_last_edit_wins() {
    open_marked
    mark_as Al
    press 1 Enter 5 Enter Enter 1 2 Enter 5 Escape Escape
    fill '#worth-magic' 4
    press Enter
    expect_page 'document.querySelector("#worth-magic").validity.valid' false
    fill '#worth-magic' -4
    press Enter
    expect_page 'texts("#roster td:nth-child(4)").join()' '11 typed,9.5 typed,,'
    download '#marking .hand-marks' out/hand-marks
    regrade 0
    expect_marks 'ann=116 bob=14.5 cy=0 di=0'
    sed -i 's/style -2/style -3/' lab/assignment.ini
    regrade 0
    expect_marks 'ann=117 bob=15.5 cy=0 di=0'
    show_class
    expect_page 'texts("#roster td:nth-child(4)").join()' '12,10.5,,'
    click '#rubric tbody tr:nth-child(2) a'
    expect_page "$NAMES" 'Leeson, Anna'
    sed -i 's/style -3/style -2/' lab/assignment.ini
    regrade 0
    expect_marks 'ann=118 bob=16.5 cy=0 di=0'
}

test_a_note_on_a_set_reaches_each_of_them() {
    open_marked
    expect_page 'texts("#alike .tally") + texts("#alike .sides p").pop()' '2List all 2: Leeson, Anna; Wu, Cy'
    click '#alike textarea'
    press 'Add them.'
    click '#marking .notes'
    expect_page 'document.activeElement.id' marker
    press Al Tab
    echo '5 5' >lab/open-2.in
    echo 10 >lab/open-2.out
    regrade 0
    browser refresh
    download '#marking .notes' out/notes
    regrade 0
    expect_equal "$(grep -l 'Add them.' out/feedback/* | paste -sd ' ')" 'out/feedback/bob.txt out/feedback/cy.txt'
    visit 'out/report.html#student=cy'
    browser refresh
    expect_page 'document.querySelector("#note-0").value' 'Add them.'
    expect_quiet_console
}

test_points_out_of_range_are_kept_and_never_downloaded() {
    open_marked
    mark_as Al
    press 0 Enter 16 Enter
    expect_page 'document.activeElement.ariaInvalid' true
    press Escape n
    click '#hand .hand-marks'
    expect_page 'texts("#hand [role=status]").join()' 'Nothing was downloaded. First mend the points of Lee, Ann.'
    click '#hand [role=status] a'
    expect_page 'document.querySelector("#points-3").value' 16
}

test_a_mark_for_earlier_files_is_downloaded_only_once_it_is_confirmed() {
    open_marked
    mark_as Al
    press 1 Enter 4
    click '#line-0-6 code'
    press Why? Enter
    sed -i '1i /* again */' subs/ann.c
    regrade 0
    browser refresh
    expect_page "$STYLE + texts('#line-0-7 .remark')" '? / 15Al: Why?'
    click '#hand .note button'
    hand_in_marks
    regrade 0
    expect_json out/results.json '.submissions[0] | .score == 113 and .attention == ["awaits-hand-marks"]'
    expect_text out/feedback/ann.txt 'sum.c:7: Why?'
}

test_what_the_released_page_stored_is_carried_over_and_replaces_its_file() {
    open_marked
    printf 'id,group,points,comment,source\nann,design,4,Long.,%s\n' "$(tag_of ann)" >out/hand-marks/hand-marks.csv
    regrade 0
    type_in_old_page Sums ann design 4.5 Long.
    type_in_old_page Sums bob design 3 ''
    type_in_old_page 'Old title' cy design 2 ''
    echo '/* another assignment of the same title */' >>subs/di.c
    type_in_old_page Sums di design 1 ''
    cp "$WORK/marked/subs/di.c" subs/
    show_class
    expect_page 'texts("#roster td:nth-child(5)").join()' '4.5 typed,3 typed,,'
    click '.strays button'
    mark_as Al
    fill '#points-3' 5
    fill '#comment-3' Fine.
    hand_in_marks
    regrade 0
    expect_marks 'ann=105 bob=3 cy=2 di=0'
    expect_no_text out/feedback/ann.txt Long.
}

test_marks_copied_from_another_folders_page_bring_the_items_added_there() {
    open_marked
    mark_as Al
    press a 'Say what it reads.' Enter
    expect_page "$STYLE" '14 / 15'
    rm out/cgrade-store/id
    regrade 0
    show_class
    expect_page 'texts("#rubric tbody tr").length' 2
    click '.strays button'
    expect_page 'texts("#rubric tbody tr").length' 3
    download '#marking .hand-marks' out/hand-marks
    regrade 0
    expect_text out/feedback/ann.txt 'Say what it reads. (style -1)'
}

test_old_marks_go_to_the_name_that_the_old_page_had() {
    open_marked
    fill '#marker' Bo
    press Tab
    type_in_old_page Sums ann design 4 ''
    evaluate 'localStorage.setItem("cgrade marker", "Al")' >/dev/null
    show_class
    expect_page 'texts("#markers tbody a") + document.querySelector("#marker").value' AlBo
}

test_the_address_takes_a_login_or_name_and_says_when_it_fits_no_one() {
    open_marked
    visit 'out/report.html#student=13'
    expect_page "$STUDENT + location.hash" 'Wu, Cy#student=cy'
    visit 'out/report.html#student=nobody'
    expect_page 'document.querySelector("#not-found").checkVisibility() && texts("#not-found")[0].includes("nobody")' true
    press / 'Ann Lee'
    expect_page "$NAMES" 'Lee, Ann'
}

test_a_reload_keeps_the_row_and_the_theme() {
    local background
    open_marked
    click '#theme'
    background=$(evaluate 'getComputedStyle(document.body).backgroundColor')
    press / Down Down Down
    browser refresh
    expect_page "$FOCUS + getComputedStyle(document.body).backgroundColor" "Wu, Cy$background"
}

test_the_headings_stay_in_sight_and_a_low_window_shows_much_source() {
    local width
    . "$ROOT/harness/tests/support/records.sh"
    render html 'class | .files = {"2048.c": ("int a;\n" * 99)}' >report.html
    visit report.html
    for width in 1360 700; do
        set_screen "$width" 600
        evaluate 'document.querySelector(".long-table").scrollIntoView()' >/dev/null
        evaluate 'document.querySelector("#roster tr:nth-child(90)").scrollIntoView({block: "center"})' >/dev/null
        expect_page '(({top}) => top >= 0 && top < 200)(document.querySelector("#roster th").getBoundingClientRect())' true
    done
    set_screen 1280 600
    visit 'report.html#student=s1000'
    expect_page '[...document.querySelectorAll(".listing tr")].filter((line) => line.getBoundingClientRect().bottom < innerHeight).length > 20' true
}

test_the_terms_page_leads_to_each_report() {
    open_marked
    cp -a out 'lab #2'
    expect_exit 0 cgrade grade subs/ann.c subs/bob.c --out 'lab #2' --drop-absent
    expect_exit 0 cgrade term out 'lab #2' --out term
    visit term/term.html
    expect_page 'texts("#stopped li a").join("|")' 'Wu, Cy|Young, Di'
    click '#row-1 td:nth-child(4) a'
    expect_page "$STUDENT + decodeURIComponent(location.pathname).endsWith('/lab #2/report.html')" 'Leeson, Annatrue'
    expect_quiet_console
}
