#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/processes/scratch.h"
#include "grade/hand_score.h"
#include "grade/staff/adjustments.h"
#include "grade/staff/extensions.h"
#include "grade/staff/hand_marks.h"
#include "report/diff.h"
#include "tests/support/unit.h"

struct folder {
    char *dir;
    struct ledger ledger;
    struct student *bond;
    struct remarks remarks;
    struct error err;
};

static struct student *add_student(struct ledger *ledger, const char *id, const char *name)
{
    struct student *student = ledger_enter(ledger, id);

    student->name = xstrdup(name);
    *APPEND(student->submissions, student->submission_count) =
        (struct stored_submission){.text = key_of(bytes_of(id)), .order = 1};
    return student;
}

static void put(struct folder *folder, const char *name, const char *text)
{
    char *path = path_join(folder->dir, name);

    ck_assert_int_eq(file_write(path, bytes_of(text), 0600, &folder->err), 0);
    free(path);
}

static void open_folder(struct folder *folder, const char *name, const char *text)
{
    *folder = (struct folder){0};
    folder->dir = scratch_create(&folder->err);
    folder->bond = add_student(&folder->ledger, "007", "Bond, Jo");
    strlist_add(&folder->bond->logins, "jbond");
    add_student(&folder->ledger, "ann", "Lee, Ann");
    add_student(&folder->ledger, "Ann", "Ann Lee");
    ledger_index_names(&folder->ledger);
    put(folder, name, text);
}

/* Takes over `outcome`, which is NULL for an error. */
static void close_folder(struct folder *folder, char *outcome, const char *wanted)
{
    const char *got = outcome ? outcome : folder->err.message;

    ck_assert_msg(outcome ? strcmp(got, wanted) == 0 : strstr(got, wanted) != NULL,
                  "got '%s', not '%s'", got, wanted);
    free(outcome);
    scratch_remove(folder->dir);
    ledger_release(&folder->ledger);
    remarks_release(&folder->remarks);
}

static void expect_adjustment(const char *file, const char *wanted)
{
    struct folder folder;
    char *outcome = NULL;

    open_folder(&folder, "adjustments.csv", file);
    if (adjustments_read(folder.dir, &(struct strlist){0}, &folder.ledger, &folder.err) == 0) {
        const struct adjustment *adjustment = &folder.bond->adjustment;

        outcome = xasprintf("%s (%s)", tenths_text(adjustment->points).text,
                            adjustment->reason ? adjustment->reason : "none");
    }
    close_folder(&folder, outcome, wanted);
}

START_TEST(adjustments_are_read_as_people_write_them)
{
    expect_adjustment("", "0 (none)");
    expect_adjustment("id,points,reason\n", "0 (none)");
    expect_adjustment("007,+5,appeal", "5 (appeal)");
    expect_adjustment("007,5,sorted\nid,points,reason\n", "5 (sorted)");
    expect_adjustment("id,points,reason\n7,-2.50,late\n", "-2.5 (late)");
    expect_adjustment("Week 4\r\nReason;ID;Points\r\n\r\nlate;007;-2,5\r\n", "-2.5 (late)");
    expect_adjustment("id,points,reason\n007,5,appeal\n007,-1,late\n", "4 (appeal; late)");
    expect_adjustment("id,points,reason\n007,5,ill, with a note\n", "5 (ill, with a note)");
    expect_adjustment("id,points,reason\n007,5,\"two\nlines\"\n", "5 (two lines)");
    expect_adjustment("id,points,reason\n007,2,\"5\"\n", "2 (5)");
    expect_adjustment("id,points,reason\n007,1,a\nid,points,reason\n007,2,b\n", "3 (a; b)");
}

START_TEST(a_student_is_named_by_id_login_or_name)
{
    expect_adjustment("id,points,reason\n7.0,1,x\n", "1 (x)");
    expect_adjustment("id,points,reason\nJBond,1,x\n", "1 (x)");
    expect_adjustment("id,points,reason\njo bond,1,x\n", "1 (x)");
    expect_adjustment("name,points,reason\n\"Bond, Jo\",1,x\n", "1 (x)");
    expect_adjustment("id,points,reason\nBond,1,x\n", ":2: no student has the id, login or name");
    expect_adjustment("id,points,reason\nANN,5,x\n",
                      ":2: 'ANN' could be the student 'Ann' or 'ann'");
    expect_adjustment("id,points,reason\nAnn Lee,5,x\n", ":2: 'Ann Lee' could be the student");
}

START_TEST(a_bad_adjustment_names_its_line)
{
    expect_adjustment("id,mark,reason\n", ":1: the header needs");
    expect_adjustment("id,points,reason\n\n008,5,x\n",
                      ":3: no student has the id, login or name '008'");
    expect_adjustment("008,5,sorted\nid,points,reason\n", ":1: no student has");
    expect_adjustment("id,points,reason\n,5,x\n", ":2: the id is empty");
    expect_adjustment("id,points,reason\n007,10%,x\n", ":2: the points are '10%'");
    expect_adjustment("id,points,reason\n007,,x\n", ":2: the points are ''");
    expect_adjustment("id,points,reason\n007,0.25,x\n", ":2: the points are '0.25'");
    expect_adjustment("id,points,reason\n007,1.000,x\n", ":2: the points are '1.000'");
    expect_adjustment("id,points,reason\n007,2,5,late\n", ":2: '2,5' is ambiguous");
    expect_adjustment("id,points,reason\n007,2,5\n", ":2: '2,5' is ambiguous");
    expect_adjustment("id,reason,points\n007,x,2,5\n", ":2: there are more cells");
}

#define HAND_HEADER "id,group,points,comment,source\n"

static void expect_hand_mark(const char *first, const char *second, const char *wanted)
{
    struct group style = {.name = "style", .points = 150};
    struct rubric_item items[] = {{"magic", "style", "Name it.", .points = -20},
                                  {"neat", "style", "Neat.", .points = 10}};
    const struct assignment assignment = {
        .hand_groups = &style, .hand_group_count = 1, .rubric = {items, COUNT_OF(items)}};
    struct folder folder;
    char *outcome = NULL;

    open_folder(&folder, "hand-marks/a.csv", first);
    put(&folder, "hand-marks/b.CSV", second);
    put(&folder, "hand-marks/~$a.csv", "a spreadsheet's lock");
    if (hand_marks_read(folder.dir, &assignment, NULL, &folder.ledger, &folder.remarks,
                        &folder.err) == 0) {
        struct key text = folder.bond->submissions[0].text;
        struct record record = {0};
        struct group_result *group = APPEND(record.groups, record.group_count);

        *group = (struct group_result){xstrdup("style"), .max_score = 150, .by_hand = true,
                                       .awaited = true};
        hand_score_apply(folder.bond, text, &folder.ledger.rubric, &record);
        struct files files = {0};
        files_put(&files, "a.c", bytes_of("a\nb\nc\nd\n}\nf\n}\n"));
        comments_locate(&record.comments, &files, NULL);
        files_release(&files);
        outcome = group->awaited
                      ? xstrdup("awaited")
                      : xasprintf("%s (%s)%s", tenths_text(group->score).text,
                                  group->comment ? group->comment : "none",
                                  record.attention[ATTENTION_STALE_HAND_MARK] ? " stale" : "");
        for (size_t i = 0; i < record.comments.count; i++)
            append_printf(&outcome, " [%zu %s]", record.comments.items[i].place.line,
                          record.comments.items[i].text);
        record_release(&record);
    }
    close_folder(&folder, outcome, wanted);
}

START_TEST(hand_marks_come_from_any_number_of_markers)
{
    expect_hand_mark(HAND_HEADER, "", "awaited");
    expect_hand_mark(HAND_HEADER "007,style,,to do\n", "", "awaited");
    expect_hand_mark(HAND_HEADER "007,style,0\n", "", "0 (none)");
    expect_hand_mark("007,Style,15,neat, and short\n", "", "15 (neat, and short)");
    expect_hand_mark("", "id;group;points\r\njbond;;12,5\r\n", "12.5 (none)");
    expect_hand_mark(HAND_HEADER "007,style,9,Long.\n", HAND_HEADER "7,style,9.0,Tidy.\n",
                     "9 (Long. Tidy.)");
    expect_hand_mark(HAND_HEADER "007,style,9,Long.\n", HAND_HEADER "7,style,9,Long.\n",
                     "9 (Long.)");
}

START_TEST(a_tag_ties_a_hand_mark_to_its_source)
{
    char *present =
        xasprintf(HAND_HEADER "007,style,12,new,%s\n", source_tag(key_of(bytes_of("007"))).text);
    const char *past = HAND_HEADER "007,style,9,old,sha-000000000000\n";

    expect_hand_mark(past, "", "9 (old) stale");
    expect_hand_mark(past, present, "12 (new)");
    expect_hand_mark(present, past, "12 (new)");
    expect_hand_mark(present, HAND_HEADER "007,style,11\n", "b.CSV:2: 007 has 11");
    free(present);
}

START_TEST(a_bad_hand_mark_names_its_line)
{
    const char *nine = HAND_HEADER "\n007,style,9\n", *ten = HAND_HEADER "Jo Bond,style,10\n";

    expect_hand_mark(nine, ten, "b.CSV:2: 007 has 10 for 'style' here, and 9 at ");
    expect_hand_mark(nine, ten, "a.csv:3; keep one");
    expect_hand_mark(HAND_HEADER "007,style,15.1\n", "",
                     ":2: the points are '15.1', and 'style' is marked from 0 to 15");
    expect_hand_mark("id,group,points,feedback\n007,style,4,Indent\n", "", "the column 'feedback'");
    expect_hand_mark("id,name,group,points,notes\n007,Jo Bond,style,4,\n", "", "4 (none)");
    expect_hand_mark("id,group,points,comment,marker\n007,style,4,,Al\n", "", "4 (none)");
    expect_hand_mark(HAND_HEADER "007,style,-1\n", "", ":2: the points are '-1'");
    expect_hand_mark(HAND_HEADER "007,design,1\n", "",
                     ":2: the group 'design' is not marked by hand");
    expect_hand_mark(HAND_HEADER "007,style,12,5,good\n", "", ":2: '12,5' is ambiguous");
    expect_hand_mark(HAND_HEADER "007,style,12,neat, short\n", "", ":2: the source is 'short'");
}

#define ITEM_HEADER "id,group,points,comment,item,line\n"

START_TEST(items_count_once_each_from_the_full_points_or_those_given)
{
    expect_hand_mark("id,item\n007,Magic\n", "", "13 (none) [0 Name it.]");
    expect_hand_mark(ITEM_HEADER "007,style,,,magic,3\n007,,,,magic,5\n", "",
                     "13 (none) [3 Name it.] [5 Name it.]");
    expect_hand_mark(ITEM_HEADER "007,style,9,Long.\n007,style,,,magic\n", "",
                     "7 (Long.) [0 Name it.]");
    expect_hand_mark(ITEM_HEADER "007,style,1\n", "id,item\n007,magic\n", "0 (none) [0 Name it.]");
    expect_hand_mark("id,item\n007,neat\n", "", "15 (none) [0 Neat.]");
    expect_hand_mark("id,item\n007,neat\n", "id,item\n007,magic\n",
                     "14 (none) [0 Neat.] [0 Name it.]");
    expect_hand_mark(ITEM_HEADER "007,style,-5,,magic\n", "", "13 (none) [0 Name it.]");
}

START_TEST(a_comment_on_a_line_gives_no_mark)
{
    expect_hand_mark("id,line,comment\n007,4,Why?\n", "", "awaited [4 Why?]");
    expect_hand_mark(ITEM_HEADER "007,style,12,Why?,,4\n", "", "12 (none) [4 Why?]");
    expect_hand_mark(ITEM_HEADER "007,style,,Why 4?,magic,4.0\n", "",
                     "13 (none) [4 Name it.] [4 Why 4?]");
    expect_hand_mark(HAND_HEADER "007,style,,to do\n", HAND_HEADER "007,style,9\n", "9 (none)");
    expect_hand_mark("id,line,comment,source\n007,4,Why?,sha-0\n", "",
                     "awaited [0 On line 4 of an earlier version: Why?]");
}

START_TEST(a_comment_follows_the_text_of_its_line)
{
    const char *rows =
        "id,line,comment,line_text\n007,1,A,|  c\n007,7,B,|}\n007,4,C,|}\n007,2,D,|gone\n";

    expect_hand_mark(rows, "",
                     "awaited [0 On line 4 of an earlier version: C] [0 On line 2 of an earlier "
                     "version: D] [3 A] [7 B]");
}

START_TEST(a_marker_adds_an_item_for_all_to_give)
{
    const char *gives = "id,item\n007,long\n";

    expect_hand_mark(gives, ITEM_HEADER ",style,-1.5,Split it.,long\n",
                     "13.5 (none) [0 Split it.]");
    expect_hand_mark(ITEM_HEADER "007,,-1,Split it.,long\n", "", "14 (none) [0 Split it.]");
    expect_hand_mark(gives, "", "a.csv:2: the item 'long' is not in [rubric]");
    expect_hand_mark(gives, ITEM_HEADER ",style,1,Split it.,long\n",
                     "b.CSV:2: the points beside an item");
    expect_hand_mark(gives, ITEM_HEADER ",style,-1,,long\n", "needs a sentence");
    expect_hand_mark(ITEM_HEADER ",,-1,A,long\n", ITEM_HEADER ",,-2,A,long\n",
                     "b.CSV:2: 'long' is worth -2 here");
    expect_hand_mark(ITEM_HEADER "007,design,,,magic\n", "", "of the group 'style', not 'design'");
    expect_hand_mark(ITEM_HEADER ",style,,,magic\n", "", ":2: the id is empty");
    expect_hand_mark(ITEM_HEADER "007,,,Why?,,3-5\n", "", ":2: the line is '3-5'");
}

#define PAGE_HEADER "id,group,points,comment,item,marker,typed_at,replaces\n"

START_TEST(the_last_edit_of_an_item_wins)
{
    const char *first = PAGE_HEADER "007,style,,,magic,Al,T1\n,style,-3,,magic,Al,T2,-2\n";

    expect_hand_mark(first, "", "12 (none) [0 Name it.]");
    expect_hand_mark(first, PAGE_HEADER ",style,-4,,magic,Bo,T3,-2\n", "11 (none) [0 Name it.]");
    expect_hand_mark(first, PAGE_HEADER ",style,-4,,magic,Bo,T1,-2\n", "12 (none) [0 Name it.]");
    /* The assignment no longer has it. */
    expect_hand_mark("id,item\n007,old\n", PAGE_HEADER ",style,-4,Old.,old,Bo,T3,-1\n",
                     "put it back");
}

START_TEST(a_markers_later_word_replaces_their_own_and_that_of_those_it_names)
{
    const char *first = PAGE_HEADER "007,style,9,Long.,,Al,T2\n";

    expect_hand_mark(first, first, "9 (Long.)");
    expect_hand_mark(first, PAGE_HEADER "007,style,10,Fine.,,al,T3\n", "10 (Fine.)");
    expect_hand_mark(first, PAGE_HEADER "007,style,10,Fine.,,Al,T1\n", "9 (Long.)");
    expect_hand_mark(first, PAGE_HEADER "007,style,,,,Al,T3\n", "awaited");
    expect_hand_mark(first, PAGE_HEADER "007,style,10,Fine.,,Bo,T3,Cy|Al\n", "10 (Fine.)");
    expect_hand_mark(first, PAGE_HEADER "007,style,10,Fine.,,Bo,T3,Alan\n", "10 (Long. Fine.)");
    expect_hand_mark("id,file,line,comment\n007,a.c,,Tidy.\n", "", "awaited [0 Tidy.]");
    expect_hand_mark("id,points\n007,9\n", "", "9 (none)");
    expect_hand_mark("007,style,Full\n", "", "15 (none)");
    expect_hand_mark(HAND_HEADER "007,style,9\n", PAGE_HEADER "007,style,10,,,Bo,T3,a\n",
                     "10 (none)");
    expect_hand_mark("id,group,points,results_folder\n007,style,9,Lab 3 1a2b3c4d\n", "",
                     "another results folder, 'Lab 3");
}

static void expect_extension(const char *class_deadline, const char *rows, const char *wanted)
{
    char *text = xasprintf("id,deadline,reason\n%s\n", rows), *outcome = NULL;
    struct folder folder;

    open_folder(&folder, "extensions.csv", text);
    if (extensions_read(folder.dir, class_deadline, &folder.ledger, &folder.err) == 0)
        outcome = xstrdup(folder.bond->extension ? folder.bond->extension : "none");
    close_folder(&folder, outcome, wanted);
    free(text);
}

START_TEST(an_extension_is_any_date_that_cannot_be_misread)
{
    const char *due = "2026-03-02 17:00";

    expect_extension(due, "007,2026-03-09,ill", "2026-03-09");
    expect_extension(due, "007,2026-03-09 12:00\n007,2026-03-05", "2026-03-09 12:00");
    expect_extension(due, "007,2026/03/09 17:00:30", "2026-03-09T17:00:30");
    expect_extension(due, "007,9 March 2026", "2026-03-09T23:59");
    expect_extension(due, "007,\"Mar 9, 2026 5:00 PM\"", "2026-03-09T17:00");
    expect_extension(due, "007,3/13/2026 5:00 PM", "2026-03-13T17:00");
    expect_extension(due, "007,13/03/2026", "2026-03-13T23:59");
    expect_extension(due, "007,09.03.2026 17:00", "2026-03-09T17:00");
    expect_extension(due, "007,3/13/26", ":2: cannot read the deadline");
    expect_extension(due, "007,2026-03-01", "none");
    expect_extension(due, "007,3/9/2026 17:00", ":2: cannot read the deadline '3/9/2026 17:00'");
    expect_extension(due, "007,2026-02-30", ":2: cannot read the deadline");
    expect_extension(due, "007,,ill", ":2: cannot read the deadline");
    expect_extension(NULL, "007,2026-03-09", ":2: there is no deadline to extend");
}

static void expect_diff(const char *old, const char *new, const char *wanted)
{
    struct files before = {0}, after = {0};

    if (old)
        files_put(&before, "a.c", bytes_of(old));
    files_put(&after, "a.c", bytes_of(new));
    char *diff = repair_diff(&before, &after);
    ck_assert_str_eq(diff, wanted);
    free(diff);
    files_release(&before);
    files_release(&after);
}

START_TEST(a_repair_is_shown_as_the_lines_that_changed)
{
    expect_diff("a\r\nb\r\n", "a\nb", "");
    expect_diff("a\n  b\nc\n", "a\n  b;\nc\n", "- a.c:2: b\n+ a.c:2: b;\n");
    expect_diff("a\nb\nc\nd\n", "x\na\nb\nd\n", "+ a.c:1: x\n- a.c:3: c\n");
    expect_diff("a\n", "a\n}\n", "+ a.c:2: }\n");
    expect_diff("a\n}\n", "a\n", "- a.c:2: }\n");
    expect_diff(NULL, "\033[2J\n", "+ a.c:1: \\x1B[2J\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, adjustments_are_read_as_people_write_them);
    tcase_add_test(tests, a_student_is_named_by_id_login_or_name);
    tcase_add_test(tests, a_bad_adjustment_names_its_line);
    tcase_add_test(tests, hand_marks_come_from_any_number_of_markers);
    tcase_add_test(tests, a_tag_ties_a_hand_mark_to_its_source);
    tcase_add_test(tests, a_bad_hand_mark_names_its_line);
    tcase_add_test(tests, items_count_once_each_from_the_full_points_or_those_given);
    tcase_add_test(tests, a_comment_on_a_line_gives_no_mark);
    tcase_add_test(tests, a_comment_follows_the_text_of_its_line);
    tcase_add_test(tests, a_marker_adds_an_item_for_all_to_give);
    tcase_add_test(tests, the_last_edit_of_an_item_wins);
    tcase_add_test(tests, a_markers_later_word_replaces_their_own_and_that_of_those_it_names);
    tcase_add_test(tests, an_extension_is_any_date_that_cannot_be_misread);
    tcase_add_test(tests, a_repair_is_shown_as_the_lines_that_changed);
}
