#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "lms/gradebook.h"
#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/unit.h"

#define CANVAS_HEADER "Student,ID,SIS Login ID,Section,Quiz (7),2048 (88123)\n"
#define CANVAS CANVAS_HEADER "    Points Possible,,,,5.00,10.00\n"
#define MOODLE "Identifier,\"Full name\",Status,Group,Grade,\"Maximum Grade\"\n"
#define FILES "_assignsubmission_file/2048.c"

/* In `export`, "{OLD>NEW}" is text that must change. A source's tag is its score in tenths, out
 * of 100, or "error". */
static const struct example {
    const char *files, *export, *class;
    struct gradebook_options options;
} examples[] = {
    {"in/lee_1_9_2048.c#715|in/wu_2_9_2048.c#error|in/ng_4_9_2048.c#1000|in/ex_5_9_2048.c#0|"
     "in/zed_6_9_2048.c#0|in/gone_8_9_2048.c#5",
     CANVAS_HEADER
     ",,,,,Manual Posting\n    Points Possible,,,,5.00,10.00\n"
     "\"Lee, Ana\",1,alee, =x ,4.5,{>7.15}\n\"Wu, Bo\",2,bwu,,,9.00\n\"Oh, Cy\",3,coh,,,8\n"
     "Ng,4,ng,,,{\"3.00\">\"10.00\"}\nEx,5,ex,,,EX\nZed,6,zed{>,,,0.00}\n\"Student, Test\",7,t,,,",
     "1=715 2=error 3=missing 4=1000 5=0 6=0 8=5",
     {0}},
    {"in/lee_1_9_2048.c#715",
     "Marks, spring\r\n\r\nStudent;ID;Section;Lab (1)\r\nPunkte;;;20,00\r\n;;;\r\nLee, "
     "Ana;1;A;{>14,30}\r\n\r\n",
     "1=715",
     {0}},
    {"in/lee_51234_9_2048.c#999|in/wu_51235_9_2048.c#333",
     "LastName\tFirstName\tID\tA (1)\tB (2)\rPoints "
     "Possible\t\t\t5\t1\rLee\tAna\t51234.0\t\t{>0.99}\rWu\tBo\t51,235\t\t{>0.33}",
     "51234=999 51235=333",
     {.column = "b"}},
    {"in/Ana_48213" FILES "#850",
     MOODLE "\"Participant 48213\",Ana,\"Submitted for grading - 2 hours late\",,{>8.50},10.00\n"
            "\"Participant 48214\",Bo,No submission,,,10.00\nTotal,,,,0,20\n",
     "48213=850! 48214=missing",
     {0}},
    {"in/Team 7_3" FILES "#500",
     MOODLE "Participant 1,Ana,,Team 7,{>5.00},10\nParticipant 2,Bo,,Team "
            "7,{>5.00},10\nParticipant 3,Cy,,Team 8,,10\n",
     "3=500 3-absent=missing",
     {0}},
    {"in/Zoë_7" FILES "#850",
     "Identifiant,Nom,Note,\"Note maximale\"\nParticipant7,Zoë,{>\"17,00\"},\"20,00\"\n",
     "7=850",
     {.id_column = "Identifiant",
      .name_column = "Nom",
      .column = "Note",
      .max_column = "Note maximale"}},
    {"in/ALEE.c#100|in/cs1-2048-b-wu.c#200|in/Cy Oh.c#300|in/Di Ng.c#400|in/x-alee.c#500",
     CANVAS "\"Lee, Ana\",1,alee,,,{>1.00}\nWu,2,b-wu,,,{>2.00}\n\"Oh, Cy\",3,coh,,,{>3.00}\n"
            "\"Ng, Di\",4,d1,,,\n\"Ng, Di\",5,d2,,,\n",
     "4=missing 5=missing ALEE=100 Cy Oh=300 Di Ng=400 cs1-2048-b-wu=200 x-alee=500",
     {0}},
};

static const struct encoding encodings[] = {{CHARSET_UTF8, false},
                                            {CHARSET_UTF8, true},
                                            {CHARSET_UTF16LE, true},
                                            {CHARSET_WINDOWS_1252, false}};

static struct buf version_of(const char *export, bool filled, struct encoding encoding)
{
    struct buf text = {0}, saved = {0};
    bool wanted = true;

    for (; *export; export ++) {
        if (strchr("{>}", *export))
            wanted = *export == '}' || (*export == '>') == filled;
        else if (wanted)
            buf_add_char(&text, *export);
    }
    encoding_encode(buf_bytes(&text), encoding, &saved);
    buf_release(&text);
    return saved;
}

static struct gradebook *load(struct gradebook_options options, struct error *err)
{
    options.path = "export.csv";
    options.source_name = "2048.c";
    return gradebook_load(&options, err);
}

static void fill_from_tag(struct gradebook *book, const struct submission *submission)
{
    const char *tag = strrchr(submission_source(submission).data, ' ');
    struct record record = {.status = STATUS_MISSING, .max_score = 1000};

    if (tag) {
        record.status = strcmp(tag, " error") == 0 ? STATUS_GRADER_ERROR : STATUS_FAILED;
        record.score = (tenths)strtol(tag, NULL, 10);
    }
    gradebook_fill(book, submission->id, &record);
}

START_TEST(only_the_graded_cells_change)
{
    const struct example *example = &examples[(size_t)_i / COUNT_OF(encodings)];
    struct encoding encoding = encodings[(size_t)_i % COUNT_OF(encodings)];
    struct buf before = version_of(example->export, false, encoding), written = {0};
    struct buf after = version_of(example->export, true, encoding);
    struct error err;

    hand_in(example->files);
    ck_assert_int_eq(file_write("export.csv", buf_bytes(&before), 0600, &err), 0);
    struct gradebook *book = load(example->options, &err);
    ck_assert_msg(book, "%s", err.message);
    struct submissions intake =
        scan_well("in", &(struct intake_options){.roster = gradebook_ids(book)});
    ck_assert_int_eq(gradebook_enrol(book, &intake, &err), 0);
    expect_class(&intake, example->class);
    for (size_t i = 0; i < intake.count; i++)
        fill_from_tag(book, &intake.items[i]);
    ck_assert_int_eq(gradebook_write(book, "out", &intake.notes, &err), 0);
    ck_assert_int_eq(file_read("out/gradebook.csv", SIZE_MAX, &written, &err), 0);
    ck_assert_msg(bytes_equal(buf_bytes(&written), buf_bytes(&after)), "wrote %s", written.data);

    submissions_release(&intake);
    gradebook_free(book);
    buf_release(&before);
    buf_release(&after);
    buf_release(&written);
}

static const struct {
    const char *export, *column, *message;
} refusals[] = {
    {"Student,ID,A (1),B (2),Final Score\n", NULL, "give --column one of: 'A (1)', 'B (2)'"},
    {"Student,ID,2048 (1),Quiz (2),2048 again (3)\n", NULL, "one of: '2048 (1)', '2048 again (3)'"},
    {"Student,ID,Lab (1),Lab (2)\n", "Lab", "one of: 'Lab (1)', 'Lab (2)'"},
    {CANVAS, "Lab", "no column 'Lab'; give --column one of: 'Quiz (7)', '2048 (88123)'"},
    {CANVAS "Lee,1,,,,\n", "ID", "not one for grades"},
    {CANVAS_HEADER "Lee,1,,,,9\n", NULL, "'Points Possible'"},
    {CANVAS_HEADER "Points Possible,,,,5,0\nLee,1,,,,\n", NULL, "line 2: the maximum"},
    {CANVAS "Lee,1.2E+11,,,,\n", NULL, "line 3: a spreadsheet has rounded the id"},
    {CANVAS, NULL, "lists no students"},
    {"Identifiant,Note\n", NULL, "--id-column"},
    {"", NULL, "has no column 'ID'"},
};

START_TEST(an_export_that_leaves_doubt_is_refused)
{
    struct error err;

    folder_put("export.csv", refusals[_i].export);
    ck_assert_ptr_null(load((struct gradebook_options){.column = refusals[_i].column}, &err));
    ck_assert_int_eq(err.status, EXIT_BAD_INPUT);
    expect_part(err.message, refusals[_i].message);
}

START_TEST(another_courses_export_is_refused)
{
    struct error err;

    hand_in("in/lee_51234_9_2048.c");
    folder_put("export.csv", CANVAS "Wu,2,bwu,,,\n");
    struct gradebook *book = load((struct gradebook_options){0}, &err);
    struct submissions intake = scan_well("in", NULL);
    ck_assert_int_eq(gradebook_enrol(book, &intake, &err), -1);
    expect_part(err.message, "no submission has a row");
    submissions_release(&intake);
    gradebook_free(book);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, folder_enter, NULL);
    tcase_add_loop_test(tests, only_the_graded_cells_change, 0,
                        COUNT_OF(examples) * COUNT_OF(encodings));
    tcase_add_loop_test(tests, an_export_that_leaves_doubt_is_refused, 0, COUNT_OF(refusals));
    tcase_add_test(tests, another_courses_export_is_refused);
}
