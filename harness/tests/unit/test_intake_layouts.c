#include <stdlib.h>

#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/unit.h"

#define MOODLE "_assignsubmission_file"
#define MARCH_2 "_attempt_2026-03-02-09-15-07"
#define MARCH_3 "_attempt_2026-03-03-00-00-01"

/* What lies at the top of a class. Each is tried in every one of `wrappings`. */
static const struct {
    const char *files, *class;
} classes[] = {
    {"leeana_51234_9007781_2048.c|oneilraybo_LATE_51240_9007802_2048-2.c|wu_late_7_8_2048.c",
     "7=ok! 51234=ok 51240=ok!"},
    {"lee_51234_9007950_2048-1.c#new|lee_51234_9007781_2048.c#old|lee_51234_9007999_notes.pdf",
     "51234=new?"},
    {"lee_51234_9007950_2048.c#new|lee_51234_9007781_2048-1.c#old|lee_51234_9007999_test.c",
     "51234=new?"},
    {"anon_x7KpQ_9007781_2048.c|LATE_anon_Ab12c_9007782_2048.c", "Ab12c=ok! x7KpQ=ok"},
    {"team_7_51234_9007781_2048.c|12_51235_9007782_2048.c|lee_51236_9007783_2048_v2.c",
     "51234=ok 51235=ok 51236=ok"},
    {"lee_51234_text.html|wu_51235_9007782_work.zip/work/2048.c|ng_51236_9007783_2048.docx",
     "51234=unusable 51235=ok 51236=unusable"},
    {"lee_51234_9007781_x_48213" MOODLE "_2048.c|wu_51235_9007782_x_bob" MARCH_2 "_2048.c",
     "51234=ok 51235=ok"},
    {"Ana Lee_48213" MOODLE "/2048.c|Bo Wu_48214" MOODLE "_/src/2048.c|Cy_48215" MOODLE "_2048.c",
     "48213=ok 48214=ok 48215=ok"},
    {"Ana Lee_48213" MOODLE "/2048.c|Ana Lee_48213_assignsubmission_onlinetext/onlinetext.html|"
     ". Cher_48214" MOODLE "/2048.c|Default group" MOODLE "/2048.c",
     "48213=ok 48214=ok Default group=ok"},
    {"Team 7_312" MOODLE "/2048.c#team|Zoë Ünal_312" MOODLE "/2048.c#zoe", "312=team? 312-2=zoe?"},
    {"Lab 4_alee" MARCH_2 "_2048.c#old|Lab 4_alee" MARCH_3 "_2048.c#new|Lab 4_alee" MARCH_3
     ".txt=Name: Ana Lee (alee)|Lab 4_bob" MARCH_2 ".txt=Name: Bob (bob)",
     "alee=new bob=missing"},
    {"CS_101_2026_a_lee" MARCH_2 "_2048.c|CS_101_2026_a_lee" MARCH_2 ".txt=Nom : Ana (a_lee)",
     "a_lee=ok"},
    {"Lab_4_a_lee" MARCH_2 "_2048.c|Lab_4_b_lee" MARCH_2 "_2048.c", "a_lee=ok b_lee=ok"},
    {"Lab_alee" MARCH_2 "_2048.c#old|Lab_alee" MARCH_3 "_report.pdf", "alee=old?"},
    {"index.html|71234-190456 - Ana Lee - Mar 2, 2026 915 AM/2048.c#old|"
     "71234-190456 - Ana Lee - Mar 2, 2026 1215 AM/2048.c#older|"
     "71234-190456 - Ana Lee - Mar 2, 2026 105 PM/2048.c#new|"
     "71235-190456 - Bo - Wu - 28 February 2026 2115 - 2048.c#old|"
     "71235-190456 - Bo - Wu - Apr 1, 2026 915 AM - my - 2048.c#new",
     "71234=new 71235=new"},
    {"71234-190456 - Ana - 2 мар 2026 915/2048.c#a|71234-190456 - Ana - 3 мар 2026 915/2048.c#b",
     "71234=b?"},
    {"alee/2048.c|bob/lab4/src/2048.c|carl/|dan/notes.md|eve.zip/eve/2048.c|fay.tgz/in.zip/2048.c",
     "alee=ok bob=ok carl=missing dan=missing eve=ok fay=ok"},
    {"alee.c|alee.pdf|bob.C|carl.c.txt|dan.docx|eve.cpp|README.md|notes.txt=hello",
     "alee=ok bob=ok carl=ok dan=unusable eve=ok"},
    {"2048.c|alee.c|bob.c|carl.c", "2048=ok alee=ok bob=ok carl=ok"},
    {"2048_1001.c|2048_1002.c|2048_1003.c", "2048_1001=ok 2048_1002=ok 2048_1003=ok"},
    {"red/alee/2048.c|red/bob/2048.c|blue/carl/2048.c|blue/dan/2048.c",
     "alee=ok bob=ok carl=ok dan=ok"},
    {"early.zip/lee_1_11_2048.c#old|early.zip/wu_2_12_2048.c|late.zip/"
     "lee_LATE_1_9000013_2048.c#new",
     "1=new! 2=ok"},
    {"alee/1/2048.c#1|alee/2/2048.c#2|alee/10/2048.c#10|bng/1/2048.c#1|bng/2/2048.c#2",
     "alee=10? bng=2?"},
    {"g1_alee/due-2026-03-02/try-1/2048.c#1|g1_alee/due-2026-03-02/try-2/2048.c#2|"
     "g2_bng/due-2026-03-02/try-9/2048.c#9|g2_bng/due-2026-03-02/try-10/2048.c#10",
     "g1_alee=2? g2_bng=10?"},
    {"alee/2026-03-01-10-00-00/2048.c#1|alee/2026-03-02-09-00-00/2048.c#2|"
     "alee/2026-03-02-09-00-00.ceg/grade.txt=7|bng/2026-03-01-11-00-00/2048.c#1|"
     "bng/2026-03-02-11-30-00/2048.c#2",
     "alee=2 bng=2"},
    {"lee_ana51234_question_7001_900101_2048.c|ng_bo51235_question_7001_900102_2048.c",
     "51234=ok 51235=ok"},
    {"Lab_alee_尝试_2026-03-02-09-15-07_2048.c|Lab_alee_尝试_2026-03-02-09-15-07.txt=x|"
     "Lab_bob_尝试_2026-03-02-09-15-07_2048.c",
     "alee=ok bob=ok"},
    {"lee_51234_9007781_2026-03-02-09-15-07_a.c|Bo_48213" MOODLE "_2026-03-02-09-15-07_a.c|"
     "wu_51235_9007782_my_2026-03-02-09-15-07_a.c",
     "48213=ok 51234=ok 51235=ok"},
    {"lee_51234_9007781_2048.c#lee|wu_51234_9007782_2048.c#wu", "51234=lee? 51234-2=wu?"},
    {"alee.c#file|alee/2048.c#folder|alee-2.c#other", "alee=folder? alee-2=other alee-3=file?"},
    {"__MACOSX/alee/._2048.c|.DS_Store|alee/._2048.c=x|alee/2048.c|bob/.DS_Store|carl/2048.c",
     "alee=ok bob=missing carl=ok"},
};

static const struct {
    const char *prefix, *path;
} wrappings[] = {
    {"in/", "in"},
    {"in.zip/", "in.zip"},
    {"in.zip/cs101/", "in.zip"},
    {"in/submissions.zip/", "in/"},
};

START_TEST(a_class_reads_alike_however_it_is_wrapped)
{
    size_t class = (size_t)_i / COUNT_OF(wrappings), wrapping = (size_t)_i % COUNT_OF(wrappings);

    folder_enter();
    hand_in_below(wrappings[wrapping].prefix, classes[class].files);
    struct submissions intake = scan_well(wrappings[wrapping].path, NULL);
    expect_class(&intake, classes[class].class);
    submissions_release(&intake);
}

static const struct {
    const char *files, *paths, *class;
} commands[] = {
    {"alee/2048.c|alee/test.c#test|alee/old/2048.c#old", "alee", "alee=ok?"},
    {"alee/src/2048.c|alee/images/a.png|alee/README.md", "alee", "alee=ok"},
    {"alee/2048.c|alee/board.c=int f();|alee/input.c=int g();", "alee", "alee=ok"},
    {"alee.zip/lab4/2048.c", "alee.zip", "alee=ok"},
    {"in/alee/2048.c", "in", "alee=ok"},
    {"in/alee/essay.pdf", "in", "alee=unusable"},
    {"class/alee/one.c#1|class/alee/two.c#2", "class", "alee=2?"},
    {"class/2048.c#starter|class/alee/2048.c|class/bob/2048.c", "class",
     "2048=starter alee=ok bob=ok"},
    {"alee.zip/2048-game/2048.c", "alee.zip", "alee=ok"},
    {"in.zip/alee/2048.c", "in.zip", "alee=ok"},
    {"subs/bin/main.c|subs/my/main.c|subs/src/main.c",
     "subs/bin/main.c|subs/my/main.c|subs/src/main.c", "bin=ok my=ok src=ok"},
    {"r/alee/2048.c|r/bob/2048.c|b/carl/2048.c", "r/alee/2048.c|r/bob/2048.c|b/carl/2048.c",
     "alee=ok bob=ok carl=ok"},
    {"in/test/2048.c|in/lab/2048.c|in/final/2048.c", "in", "final=ok lab=ok test=ok"},
    {"class/alee.c|class/bob.c|late/carl/src/2048.c", "class|late/carl", "alee=ok bob=ok carl=ok"},
    {"alee/2048.c|bob/v1/2048.c#1|bob/v2/2048.c#2", "alee|bob", "alee=ok bob=2?"},
    {"in/test1.c|in/test2.c|in/test3.c", "in", "test1=ok test2=ok test3=ok"},
    {"alee/2048.c|bob/v1/2048.c#1|bob/v2/2048.c#2|carl/mine.c|dan/", "alee|bob|carl|dan",
     "alee=ok bob=2? carl=ok dan=missing"},
    {"s/alee/2048.c|s/bob/src/2048.c|carl.c", "s/alee/2048.c|s/bob/src/2048.c|carl.c",
     "alee=ok bob=ok carl=ok"},
    {"alee/lab4/2048.c|bob/lab4/2048.c", "alee/lab4|bob/lab4", "alee=ok bob=ok"},
    {"Ana_48213" MOODLE "/2048.c", "Ana_48213" MOODLE "/2048.c", "48213=ok"},
    {"Ana_48213" MOODLE "/2048.c", "Ana_48213" MOODLE "/", "48213=ok"},
    {"2048.c", "./2048.c", "2048=ok"},
    {"a/alee.c#a|a/bob.c|b/alee.c#b|b/carl.c", "a|b|./a/", "alee=a? alee-2=b? bob=ok carl=ok"},
    {"alee.zip/2048.c|bob.zip=broken", "alee.zip|bob.zip", "alee=ok bob=unusable"},
    {"in.zip/M\x81ller/2048.c|in.zip/Łukasz/2048.c", "in.zip", "Müller=ok Łukasz=ok"},
    {"in.zip/alee\\src\\2048.c|in.zip/./bob//2048.c", "in.zip", "alee=ok bob=ok"},
    {"in/alee/2048.c|in/bob/class.zip/x.c#x|in/bob/class.zip/y.c#y", "in", "alee=ok bob=y?"},
    {"in/a.zip/c.zip/2048.c|in/a.zip/d.zip/2048.c|in/b.zip/e.zip/2048.c|in/b.zip/f.zip/2048.c",
     "in", "a=ok b=ok"},
    {"in/alee.c|in/late/bob.c|in/late/carl.c", "in/alee.c|in/late", "alee=ok bob=ok carl=ok"},
    {"in/alee/lab_4_2_final.c|in/bob/2048.c", "in", "alee=ok bob=ok"},
    {"in/a.7z/2048.c|in/b.tar.bz2/2048.c|in/c.tar.xz/2048.c", "in", "a=ok b=ok c=ok"},
    {"in/", "in", ""},
};

START_TEST(paths_are_read_as_they_were_meant)
{
    folder_enter();
    hand_in(commands[_i].files);
    struct submissions intake = scan_well(commands[_i].paths, NULL);
    expect_class(&intake, commands[_i].class);
    submissions_release(&intake);
}

/* One student's folder: what is graded, and what they are told. */
static const struct {
    const char *files, *outcome, *words;
} choices[] = {
    {"2048-1.c|main.c#main", "ok", "Graded '2048-1.c', and not 'main.c'."},
    {"2048 (1).c", "ok", "Graded '2048 (1).c' as 2048.c."},
    {"2048.C|zz.c#other", "ok", "Graded '2048.C'"},
    {"2048.c.txt|zz.c#other", "ok", "Graded '2048.c.txt'"},
    {"2048-0b1f6c2e-55aa-4c3d-9e8f-0123456789ab.c|zz.c#other", "ok", "Graded '2048-0b1f"},
    {"deep/down/tiles.c|in.txt=1 2 3", "ok", "Graded 'deep/down/tiles.c' as 2048.c."},
    {"a.c|b.c=int helper;", "ok", "Graded 'a.c', and not 'b.c'."},
    {"a.c#a|b.c#b", "b?", "Each version that could be the source was tried"},
    {"main.c#main|test.c#test", "main?", "Graded 'main.c', and not 'test.c'."},
    {"2048/a.c#a|snake/b.c#b", "a?", "Graded '2048/a.c'"},
    {"2048.c|copy/2048.c", "ok", "and not 'copy/2048.c'"},
    {"2048.c|2048 (1).c#other", "ok?", "and not '2048 (1).c'"},
    {"2048.c=|2048-1.c", "ok?", "'2048.c' is empty"},
    {"2048.txt|2048.pdf", "ok", "Graded '2048.txt' as 2048.c."},
    {"mine.c|build/CMakeFiles/CMakeCCompilerId.c#cmake", "ok", "Graded 'mine.c' as"},
    {"2048.c|extra.zip=broken", "ok", "'extra.zip' is damaged"},
    {"2048.c=%PDF-1.7", "unusable", "'2048.c' is a PDF document"},
    {"2048.c.docx", "unusable", "'2048.c.docx' is a Word document"},
    {"work.zip=broken", "unusable", "'work.zip' is damaged"},
    {"2048.py|2048.h", "missing", "only '2048.h', '2048.py'."},
};

START_TEST(a_choice_is_explained)
{
    char *class = xasprintf("alee=%s bob=ok", choices[_i].outcome);

    folder_enter();
    hand_in_below("in/alee/", choices[_i].files);
    hand_in("in/bob/2048.c");
    struct submissions intake = scan_well("in", NULL);
    const struct submission *alee = &intake.items[0];
    expect_class(&intake, class);
    if (alee->problem)
        expect_part(alee->problem, choices[_i].words);
    else
        expect_note(&alee->notes, choices[_i].words);
    ck_assert_uint_eq(intake.items[1].notes.count, 0);
    submissions_release(&intake);
    free(class);
}

START_TEST(what_is_skipped_or_renamed_is_reported)
{
    folder_enter();
    hand_in("in/alee.c|in/alee/2048.c|in/bob.py=x|in/cy.zip/.git/HEAD|in/cy.zip/2048.c|in/out/"
            "sources/2048.c|in/r1/results.json|"
            "in/r1/grades.csv|in/r1/report.html|in/r1/alee/2048.c");
    struct submissions intake =
        scan_well("in", &(struct intake_options){.skip_dir = "in/out", .deadline = "2026-03-02"});
    expect_class(&intake, "alee=ok? alee-2=ok? cy=ok");
    expect_part(intake.items[2].doubt, "the deadline was not applied");
    expect_note(&intake.notes, "Skipped 'in/bob.py'");
    expect_note(&intake.notes, "Skipped 'in/r1'");
    expect_note(&intake.doubts, "'in/alee/2048.c' and 'in/alee.c' would both have the id alee");
    expect_note(&intake.notes, "The deadline changed nothing");
    submissions_release(&intake);
}

#define SECTIONS "in/red/s1/2048.c#1|in/red/s2/2048.c#2|in/blue/s1/2048.c#3|in/blue/s2/2048.c#4"

static const struct {
    const char *files, *depth, *class, *doubt;
} readings[] = {
    {SECTIONS, NULL, "blue=4? red=2?", "Names such as 's1' repeat under different folders"},
    {SECTIONS, "0", "in=2?", NULL},
    {SECTIONS, "1", "blue=4? red=2?", NULL},
    {SECTIONS, "2", "s1=3? s1-2=1? s2=4? s2-2=2?", "would both have the id s1"},
    {"in/red/alee/2048.c|in/red/bob/2048.c|in/blue/carl/2048.c", NULL, "blue=ok red=ok",
     "Read 'in/red' as one student's work, though it holds 'alee' and 'bob'"},
    {"in/red.zip/alee/2048.c|in/red.zip/bob.c|in/blue/carl/2048.c|in/list.md", "2",
     "alee=ok bob=ok carl=ok", NULL},
    {"in/2048.c|in/a.c|in/b.c", NULL, "2048=ok a=ok b=ok", "though it has a source of its own"},
    {"in/alee/v1/2048.c|in/alee/v2/2048.c", NULL, "v1=ok v2=ok",
     "attempts, give --student-depth 1"},
    {"in/alee/a.c|in/bob/b.c|in/Jo Old/c.c", NULL, "Jo Old=ok alee=ok bob=ok", NULL},
    {"in/alee/2048.c|in/alee/a.c|in/alee/b.c|in/bob/2048.c|in/bob/c.c|in/bob/d.c", NULL,
     "alee=ok bob=ok", NULL},
    {"in/alee/2048.c|in/alee/a.c|in/alee/b.c|in/alee/c.c", NULL, "alee=ok", NULL},
    {"in/alee/2048.c|in/bob/2048.c", NULL, "alee=ok bob=ok", NULL},
};

START_TEST(a_doubt_is_stated_and_the_depth_overrules)
{
    folder_enter();
    hand_in(readings[_i].files);
    struct submissions class =
        scan_well("in", &(struct intake_options){.student_depth = readings[_i].depth});
    expect_class(&class, readings[_i].class);
    if (readings[_i].doubt)
        expect_note(&class.doubts, readings[_i].doubt);
    else
        ck_assert_uint_eq(class.doubts.count, 0);
    submissions_release(&class);
}

START_TEST(every_attempt_with_a_source_is_kept_with_its_time)
{
    folder_enter();
    hand_in("in/Lab_alee" MARCH_2 "_2048.c#1|in/Lab_alee_attempt_2026-03-02-10-00-00_a.pdf|"
            "in/Lab_alee" MARCH_3 "_2048.c#2|in/wu_7_90001_2048.c#3|in/wu_LATE_7_90002_2048-1.c#4");
    struct submissions class = scan_well("in", &(struct intake_options){.deadline = "2026-03-02"});
    expect_class(&class, "7=4! alee=2!");
    for (size_t i = 0; i < 2; i++)
        expect_class(&(struct submissions){.items = class.items[i].earlier,
                                           .count = class.items[i].earlier_count},
                     i ? "alee=1" : "7=3");
    ck_assert_ptr_null(class.items[0].submitted_at);
    ck_assert_str_eq(class.items[1].earlier->submitted_at, "2026-03-02T09:15:07");
    submissions_release(&class);
}

START_TEST(the_roster_settles_names)
{
    struct strlist roster = {0};

    folder_enter();
    hand_in("in/team_2026_51234_9007781_2048.c|in/Lab_4_a_lee" MARCH_2 "_2048.c");
    strlist_add_words(&roster, "51234 a_lee");
    struct submissions intake = scan_well("in", &(struct intake_options){.roster = &roster});
    expect_class(&intake, "51234=ok a_lee=ok");
    submissions_release(&intake);
    strlist_release(&roster);
}

START_TEST(a_receipt_gives_the_name_and_the_file_name)
{
    folder_enter();
    hand_in("in/Lab_alee" MARCH_2 "_2048 281 29.c|in/Lab_alee" MARCH_2 ".txt=Name: Ana (Annie) Lee "
            "(alee)\r\nFiles:\r\n\tOriginal filename: 2048 (1).c\r\n\tFilename: Lab_alee" MARCH_2
            "_2048 281 29.c\r\n");
    struct submissions intake = scan_well("in", NULL);
    ck_assert_str_eq(intake.items[0].name, "Ana (Annie) Lee");
    ck_assert_str_eq(intake.items[0].submitted_at, "2026-03-02T09:15:07");
    expect_note(&intake.items[0].notes, "Graded '2048 (1).c'");
    submissions_release(&intake);
}

static const struct {
    const char *deadline, *class;
} deadlines[] = {
    {"2026-03-02", "71234=ok alee=ok bob=ok!"},
    {"2026-03-02 09:15", "71234=ok! alee=ok bob=ok!"},
    {"2026-03-02T09:15:06+01:00", "71234=ok! alee=ok! bob=ok!"},
    {"2026-03-03T00:00:01Z", "71234=ok alee=ok bob=ok"},
    {"2026-02-30", NULL},
    {"2026-03-02 9pm", NULL},
    {"03/02/2026", NULL},
    {"", NULL},
};

START_TEST(times_are_held_against_the_deadline)
{
    struct intake_options options = {.deadline = deadlines[_i].deadline};
    struct submissions intake;
    struct error err;

    folder_enter();
    hand_in("in/Lab_alee" MARCH_2 "_2048.c|in/Lab_bob" MARCH_3 "_2048.c|"
            "in/71234-1 - Cy - Mar 2, 2026 1215\u202FPM/2048.c");
    ck_assert_int_eq(scan_for_source("in", &options, &intake, &err), deadlines[_i].class ? 0 : -1);
    if (deadlines[_i].class)
        expect_class(&intake, deadlines[_i].class);
    else
        expect_part(err.message, "cannot read the deadline");
    submissions_release(&intake);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_class_reads_alike_however_it_is_wrapped, 0,
                        COUNT_OF(classes) * COUNT_OF(wrappings));
    tcase_add_loop_test(tests, paths_are_read_as_they_were_meant, 0, COUNT_OF(commands));
    tcase_add_loop_test(tests, a_choice_is_explained, 0, COUNT_OF(choices));
    tcase_add_test(tests, what_is_skipped_or_renamed_is_reported);
    tcase_add_loop_test(tests, a_doubt_is_stated_and_the_depth_overrules, 0, COUNT_OF(readings));
    tcase_add_test(tests, every_attempt_with_a_source_is_kept_with_its_time);
    tcase_add_test(tests, the_roster_settles_names);
    tcase_add_test(tests, a_receipt_gives_the_name_and_the_file_name);
    tcase_add_loop_test(tests, times_are_held_against_the_deadline, 0, COUNT_OF(deadlines));
}
