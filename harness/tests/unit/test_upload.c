/* Who gets which mark in the file that goes back to each LMS. */
#include <stdlib.h>
#include <string.h>

#include "lms/gradebook.h"
#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/unit.h"

#define FILES "_assignsubmission_file/2048.c"
#define ATTEMPT "_attempt_2026-03-02-09-15-07_2048.c"
#define CANVAS "Student,ID,Section,Lab (7)\nPoints Possible,,,10\n"
#define MOODLE                                                                                     \
    "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,"                  \
    "Last modified (submission),Last modified (grade),Feedback comments\n"
#define MOODLE_UP "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\n"
#define BRIGHTSPACE "Lab Points Grade <Numeric MaxPoints:5 Weight:10>,End-of-Line Indicator\n"

/* A source's tag is its score in tenths, out of 100; with an 'h' it awaits hand marks. */
static const struct example {
    const char *files, *export, *groups, *name, *upload, *doubt;
} examples[] = {
    {"in/lee_1_9_2048.c#500|in/wu_2_9_2048.c#600h|in/ng_3_9_2048.c#700",
     "Student;ID;SIS Login ID;Section;Grade;Essay (6);2048 (7);Current Score (2048)\n"
     ";;;;;Manual Posting;;\nPoints Possible;;;;;50;10;(read only)\n"
     "Lee, Ana;1.0;alee;A;2nd;31;;\nWu, Bo;2;bwu;A;;;4;\nNg, Di;3;dng;A;;;EX;\nOh, "
     "Cy;4;coh;A;;;9;\n",
     NULL, "canvas",
     "Student,ID,SIS Login ID,Section,2048 (7)\nPoints Possible,,,,10\n\"Lee, "
     "Ana\",1,alee,A,5.00\n",
     NULL},
    {"in/lee_ana51_question_7_900101_2048.c#500", CANVAS "Lee,51,A,\nZed,7,A,\n", NULL, "canvas",
     CANVAS "Lee,51,A,5.00\n", NULL},
    {"in/lee_1_9_2048.c#100|in/wu_1_8_2048.c#200", CANVAS "Wu,1,A,\n", NULL, "canvas",
     CANVAS "Wu,1,A,2.00\n", "1 is 'lee' in the download and 'Wu' in the gradebook"},
    {"in/lee_1_9_2048.c#500", "Lab (7),Section,ID,Student\n10,,,Points Possible\n,A,1,Lee\n", NULL,
     "canvas", CANVAS "Lee,1,A,5.00\n", NULL},
    {"in/team_1_9_2048.c#500", CANVAS "Lee,1,A,\nWu,2,A,\n", NULL, "canvas",
     CANVAS "Lee,1,A,5.00\n", "name its members with --groups"},
    {"in/team_1_9_2048.c#500|in/ng_3_9_2048.c#300|in/oh_4_9_2048.c#400",
     CANVAS "Lee,1,A,\nWu,2,A,\nNg,3,A,\nOh,4,A,\nRoy,5,A,\nZed,6,A,\n",
     "name,canvas_user_id,group_name\nLee,1,T\nWu,2,T\nNg,3,U\nOh,4,U\nRoy,5,U\nZed,6,\n", "canvas",
     CANVAS "Lee,1,A,5.00\nWu,2,A,5.00\nNg,3,A,3.00\nOh,4,A,4.00\n", "Several members of 'U'"},
    {"in/Als Team_12" FILES "#100|in/Lab 1 B_13" FILES "#200|in/Gone_14" FILES "#300",
     MOODLE
     "Participant 11,Ana,,Al's Team,,10,Yes,-,-,old\nParticipant 12,Bo,,Lab 1: B,,10,Yes,-,-,\n"
     "Participant 14,Cy,,Lab 1: B,,10,Yes,-,-,\nParticipant 13,Di,,B Lab 1,,10,Yes,-,-,\n",
     NULL, "moodle",
     MOODLE_UP "Participant 11,Ana,1.00,10,-\nParticipant 12,Bo,2.00,10,-\n"
               "Participant 14,Cy,2.00,10,-\n",
     "14 is 'Gone' in the download and 'Cy' in the gradebook"},
    {"in/T-Ana Lee_11" FILES "#100|in/T-Bo ONeil_12" FILES "#100|in/Participant_13" FILES "#300",
     MOODLE "Participant 11,Ana Lee,,T,,10,Yes,-,-,\nParticipant 12,Bo O'Neil,,T,4,10,No,-,-,\n"
            "Participant 13,Cy,,,,10,Yes,-,-,\n",
     NULL, "moodle", MOODLE_UP "Participant 11,Ana Lee,1.00,10,-\nParticipant 13,Cy,3.00,10,-\n",
     NULL},
    {"in/Equipe A_12" FILES "#100|in/Equipe B_13" FILES "#200",
     "Identifiant,Nom,Courriel,Statut,Groupe,Note,Maximum,Modifiable,Remis,Noté,Feedback\n"
     "Participant11,Ana,a@x,Remis,Equipe A,,\"20,00\",Oui,-,-,\n"
     "Participant12,Bo,b@x,Remis,Equipe B,,\"20,00\",Oui,-,\"2 mars 2026, 09:15\",\n"
     "Participant15,Cy,c@x,Remis,Equipe B,,\"20,00\",Non,-,-,\n",
     NULL, "moodle",
     "Identifiant,Nom,Note,Maximum,Noté\nParticipant11,Ana,\"2,00\",\"20,00\",-\n"
     "Participant12,Bo,\"4,00\",\"20,00\",\"2 mars 2026, 09:15\"\n",
     NULL},
    {"in/Lab_007" ATTEMPT "#500|in/Lab_bwu" ATTEMPT "#600|in/Lab_gone" ATTEMPT "#700",
     "Last Name\tUsername\tQuiz [Total Pts: 5 Score] |11\t2048 [Total Pts: up to 20 Score] |12\n"
     "Lee\t007\t3\tNeeds Grading\nWu\tbwu\t\t\nGone\tcoh\t\t8\n",
     NULL, "blackboard", "Username,2048 [Total Pts: up to 20 Score] |12\n007,10.00\nbwu,12.00\n",
     "gone is graded, but has no row"},
    {"in/71-9 - Ana Le\u0301e - Mar 2, 2026 915 AM/2048.c#500|"
     "in/72-9 - bwu Bo Wu - Mar 2, 2026 915 AM/2048.c#600|"
     "in/73-9 - Cy Oh - Mar 2, 2026 915 AM/2048.c#700|in/74-9 - Cy Oh - Mar 2, 2026 915 "
     "AM/2048.c#800",
     "OrgDefinedId,Username,Last Name,First Name," BRIGHTSPACE
     "#72,#alee,LÉE,Ana,,#\n#71,#bwu,Wu,Bo,,#\n#73,#coh,Oh,Cy,,#\n",
     NULL, "brightspace",
     "OrgDefinedId,Username," BRIGHTSPACE "#72,#alee,2.50,#\n#71,#bwu,3.00,#\n",
     "73 is graded, but has no row of their own"},
    {"in/71-9 - A01_Ana_Lee_Mar 2, 2026 915 AM_2048.c#500",
     "OrgDefinedId,Last Name,First Name," BRIGHTSPACE "#A01,Lee,Ana,,#\n#A02,Lee,Ana,,#\n", NULL,
     "brightspace", "OrgDefinedId," BRIGHTSPACE "#A01,2.50,#\n", NULL},
    {"in/Lab_a" ATTEMPT "#500|in/Lab_b" ATTEMPT "#500",
     "Username,\"Lab [Total Pts: 1,000 Score] |12\"\na,\nb,Needs Grading(7.00)\n", NULL,
     "blackboard", "Username,\"Lab [Total Pts: 1,000 Score] |12\"\na,500.00\n", NULL},
    {"in/Lab_a" ATTEMPT "#500", "Username,Lab [Points : 1\u202f500 Note] |12\na,\n", NULL,
     "blackboard", "Username,Lab [Points : 1\u202f500 Note] |12\na,750.00\n", NULL},
    {"in/team_1_9_2048.c#500", CANVAS "Lee,1,A,\nWu,2,A,\nNg,3,A,\nOh,4,A,\n",
     "id,group\n1,Team 1\n2,team  1\n3,Team\u00a01\n4,Team 10\n", "canvas",
     CANVAS "Lee,1,A,5.00\nWu,2,A,5.00\nNg,3,A,5.00\n", NULL},
    /* The second group is gone from the worksheet, and has a participant's number. */
    {"in/Ramp;D Team_7" FILES "#100|in/Gone_12" FILES "#200",
     "ID,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n"
     "Teilnehmer/in11,Abgegeben,\"R&D \"\"Team\"\"\",,10,Ja,-,-\n"
     "Teilnehmer/in12,Abgegeben,B,,10,Ja,-,-\n",
     NULL, "moodle", "ID,Bewertung,Bestwertung,Bewertet\nTeilnehmer/in11,1.00,10,-\n",
     "12 is graded, but has no row"},
};

static struct gradebook *load(const char *export, const char *groups, struct error *err)
{
    folder_put("export.csv", export);
    if (groups)
        folder_put("groups.csv", groups);
    return gradebook_load(&(struct gradebook_options){.path = "export.csv",
                                                      .groups = groups ? "groups.csv" : NULL,
                                                      .dir = "out",
                                                      .title = "2048"},
                          err);
}

static struct submissions enrol(struct gradebook *book)
{
    struct submissions class =
        scan_well("in", &(struct intake_options){.roster = gradebook_ids(book)});
    struct error err;

    ck_assert_msg(gradebook_enrol(book, &class, &err) == 0, "%s", err.message);
    return class;
}

static void fill_from_tag(struct gradebook *book, struct submission *submission)
{
    struct record record = {.status = STATUS_MISSING, .max_score = 1000};
    struct error err;
    char *end;

    ck_assert_int_eq(intake_load(submission, &err), 0);
    const char *tag = strrchr(submission_source(submission).data, ' ');
    if (tag) {
        record.status = STATUS_FAILED;
        record.score = (tenths)strtol(tag, &end, 10);
        record.attention[ATTENTION_AWAITS_HAND_MARKS] = *end == 'h';
    }
    gradebook_fill(book, submission->id, &record);
}

START_TEST(the_upload_has_only_the_new_marks_of_the_right_students)
{
    const struct example *example = &examples[_i];
    char *name = xasprintf("marks-%s.csv", example->name);
    struct files upload = {0};
    struct error err;

    hand_in(example->files);
    struct gradebook *book = load(example->export, example->groups, &err);
    ck_assert_msg(book, "%s", err.message);
    struct submissions class = enrol(book);
    ck_assert_int_eq(gradebook_recall(book, &err), 0);
    for (size_t i = 0; i < class.count; i++)
        fill_from_tag(book, &class.items[i]);
    gradebook_upload(book, &upload, &class.notes);
    ck_assert_ptr_nonnull(files_find(&upload, name));
    ck_assert_str_eq(files_find(&upload, name)->contents.data, example->upload);
    if (example->doubt)
        expect_note(&class.doubts, example->doubt);
    else
        ck_assert_msg(!class.doubts.count, "%s", class.doubts.items[0]);

    submissions_release(&class);
    gradebook_free(book);
    files_release(&upload);
    free(name);
}

static const struct {
    const char *export, *groups, *message;
} refusals[] = {
    {CANVAS "Lee,1,A,N/A\nWu,2,A,N/A\n", NULL, "anonymously: turn that off, or post the grades"},
    {"Identifier,Status,Grade,Scale\nParticipant 1,,,\"Fail\nPass\"\n", NULL, "type to Point"},
    {"Username,Lab Points Grade\n#alee,\n", NULL, "keep the column's header"},
    {CANVAS "Lee,1,A,\n", "id,group\n1,T\n11,T\n", "line 3: '11' is not the id"},
    {CANVAS "Lee,1,A,\n", "id,group\n1,T\nLee,U\n", "in both 'T' and 'U'"},
    {CANVAS "Lee,1,A,\n", "1,T\n", "lacks the header 'id,group'"},
};

START_TEST(a_refusal_names_the_cure)
{
    struct error err;

    ck_assert_ptr_null(load(refusals[_i].export, refusals[_i].groups, &err));
    expect_part(err.message, refusals[_i].message);
}

START_TEST(an_anonymous_id_is_nobodys_number)
{
    struct error err;

    hand_in("in/anon_51001_9000001_2048.c");
    struct gradebook *book = load(CANVAS "Lee,51001,A,\n", NULL, &err);
    struct submissions class = scan_well("in", NULL);
    ck_assert_int_eq(gradebook_enrol(book, &class, &err), -1);
    expect_part(err.message, "anonymously");
    submissions_release(&class);
    gradebook_free(book);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, folder_enter, NULL);
    tcase_add_loop_test(tests, the_upload_has_only_the_new_marks_of_the_right_students, 0,
                        COUNT_OF(examples));
    tcase_add_loop_test(tests, a_refusal_names_the_cure, 0, COUNT_OF(refusals));
    tcase_add_test(tests, an_anonymous_id_is_nobodys_number);
}
