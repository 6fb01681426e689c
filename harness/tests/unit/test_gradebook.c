#include <stdlib.h>
#include <string.h>

#include "base/formats/sheet.h"
#include "lms/gradebook.h"
#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/unit.h"

#define CANVAS_HEADER "Student,ID,SIS Login ID,Section,Quiz (7),2048 (88123)\n"
#define CANVAS CANVAS_HEADER "    Points Possible,,,,5.00,10.00\n"
#define MOODLE "Identifier,\"Full name\",Status,Group,Grade,\"Maximum Grade\"\n"
#define FILES "_assignsubmission_file/2048.c"

/* A source's tag is its score in tenths, out of 100, or "error". */
static const struct example {
    const char *files, *export, *class, *marks;
    struct gradebook_options options;
} examples[] = {
    {"in/lee_1_9_2048.c#715|in/wu_2_9_2048.c#error|in/ng_4_9_2048.c#1000|in/ex_5_9_2048.c#0|"
     "in/zed_6_9_2048.c#0|in/gone_8_9_2048.c#5",
     CANVAS_HEADER ",,,,,Manual Posting\n    Points Possible,,,,5.00,10.00\n"
                   "\"Lee, Ana\",1,alee, =x ,4.5,\n\"Wu, Bo\",2,bwu,,,9.00\n\"Oh, Cy\",3,coh,,,8\n"
                   "Ng,4,ng,,,\"3.00\"\nEx,5,ex,,,EX\nZed,6,zed\n\"Student, Test\",7,t,,,",
     "1=715 2=error 3=missing 4=1000 5=0 6=0 8=5",
     "7.15 0.00",
     {0}},
    {"in/lee_1_9_2048.c#715",
     "Marks, spring\r\n\r\nStudent;ID;Section;Lab (1)\r\nPunkte;;;20,00\r\n;;;\r\nLee, "
     "Ana;1;A;\r\n\r\n",
     "1=715",
     "14,30",
     {0}},
    {"in/lee_51234_9_2048.c#999|in/wu_51235_9_2048.c#333",
     "LastName\tFirstName\tID\tA (1)\tB (2)\rPoints "
     "Possible\t\t\t5\t1\rLee\tAna\t51234.0\t\t\rWu\tBo\t51,235\t\t",
     "51234=999 51235=333",
     "0.99 0.33",
     {.column = "b"}},
    {"in/Ana_48213" FILES "#850",
     MOODLE "\"Participant 48213\",Ana,\"Submitted for grading - 2 hours late\",,,10.00\n"
            "\"Participant 48214\",Bo,No submission,,,10.00\nTotal,,,,0,20\n",
     "48213=850! 48214=missing",
     "8.50",
     {0}},
    {"in/Team 7_3" FILES "#500",
     MOODLE "Participant 1,Ana,,Team 7,,10\nParticipant 2,Bo,,Team "
            "7,,10\nParticipant 3,Cy,,Team 8,,10\n",
     "3=500 3-absent=missing",
     "5.00 5.00",
     {0}},
    {"in/Zoë_7" FILES "#850",
     "Identifiant,Nom,Note,\"Note maximale\"\nParticipant7,Zoë,,\"20,00\"\n",
     "7=850",
     "17,00",
     {.id_column = "Identifiant",
      .name_column = "Nom",
      .column = "Note",
      .max_column = "Note maximale"}},
    {"in/ALEE.c#100|in/cs1-2048-b-wu.c#200|in/Cy Oh.c#300|in/Di Ng.c#400|in/x-alee.c#500",
     CANVAS "\"Lee, Ana\",1,alee,,,\nWu,2,b-wu,,,\n\"Oh, Cy\",3,coh,,,\n"
            "\"Ng, Di\",4,d1,,,\n\"Ng, Di\",5,d2,,,\n",
     "4=missing 5=missing ALEE=100 Cy Oh=300 Di Ng=400 cs1-2048-b-wu=200 x-alee=500",
     "1.00 2.00 3.00",
     {0}},
};

static struct gradebook *load(struct gradebook_options options, struct error *err)
{
    options.path = "export.csv";
    options.dir = "out";
    options.title = "2048";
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

/* The upload's column of grades, without Canvas's row of maximums. */
static char *uploaded_marks(const struct file *upload)
{
    static const char *const headers[] = {"2048 (88123)", "Lab (1)", "B (2)",
                                          "Grade",        "Note",    NULL};
    struct strlist marks = {0};
    struct sheet sheet;
    struct error err;

    folder_put(upload->path, upload->contents.data);
    ck_assert_int_eq(sheet_read(upload->path, headers, &sheet, &err), 0);
    for (size_t i = sheet.first_data_row + (strstr(upload->path, "canvas") != NULL);
         i < sheet.count; i++)
        for (const char *const *header = headers; *header; header++)
            strlist_add_words(&marks, sheet_text(&sheet.rows[i], sheet_column(&sheet, *header)));
    char *text = strlist_join(&marks, " ");
    strlist_release(&marks);
    sheet_release(&sheet);
    return text;
}

START_TEST(an_export_is_read_however_it_was_saved)
{
    const struct example *example = &examples[_i];
    struct error err;

    hand_in(example->files);
    folder_put("export.csv", example->export);
    struct gradebook *book = load(example->options, &err);
    ck_assert_msg(book, "%s", err.message);
    struct submissions intake =
        scan_well("in", &(struct intake_options){.roster = gradebook_ids(book)});
    ck_assert_int_eq(gradebook_enrol(book, &intake, &err), 0);
    expect_class(&intake, example->class);
    ck_assert_int_eq(gradebook_recall(book, &err), 0);
    for (size_t i = 0; i < intake.count; i++)
        fill_from_tag(book, &intake.items[i]);
    struct files upload = {0};
    gradebook_upload(book, &upload, &intake.notes);
    ck_assert_uint_eq(upload.count, 1);
    char *marks = uploaded_marks(upload.items);
    ck_assert_str_eq(marks, example->marks);

    submissions_release(&intake);
    gradebook_free(book);
    files_release(&upload);
    free(marks);
}

static const struct {
    const char *export, *column, *message;
} refusals[] = {
    {"Student,ID,A (1),B (2),Final Score\n", NULL, "give --column one of: 'A (1)', 'B (2)'"},
    {"Student,ID,Lab (1),2048 quiz (2),20480 (3)\n", NULL,
     "'Lab (1)', '2048 quiz (2)', '20480 (3)'"},
    {"Student,ID,2048 (1),Quiz (2),2048 (3)\n", NULL, "one of: '2048 (1)', '2048 (3)'"},
    {"Username,A [Total Pts: 10 Percentage] |1\nalee,\n", NULL, "set its display to Score"},
    {"Username,A [Punkte: 10 Prozent] |1\nalee,90.00%\n", NULL, "set its display to Score"},
    {"Username,\"A [Total Pts: 1,125 Score] |1\"\nalee,\n", NULL, "thousands or a fraction"},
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
    tcase_add_loop_test(tests, an_export_is_read_however_it_was_saved, 0, COUNT_OF(examples));
    tcase_add_loop_test(tests, an_export_that_leaves_doubt_is_refused, 0, COUNT_OF(refusals));
    tcase_add_test(tests, another_courses_export_is_refused);
}
