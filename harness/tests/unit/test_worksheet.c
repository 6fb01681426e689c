/* Moodle's grading worksheet, in languages for which cgrade has no words. */
#include <stdlib.h>
#include <string.h>

#include "lms/gradebook.h"
#include "lms/written_time.h"
#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/unit.h"

#define FILES "_assignsubmission_file/2048.c"

static const struct {
    const char *text, *time;
} times[] = {
    {"Monday, 2 March 2026, 12:05 AM", "2026-03-02T00:05:00"},
    {"2 March 2026, 4:00 PM", "2026-03-02T16:00:00"},
    {"martes, 3 de noviembre de 2026, 09:15", "2026-11-03T09:15:00"},
    {"понедельник, 2 марта 2026, 16:00", "2026-03-02T16:00:00"},
    {"الاثنين، ٢ مارس ٢٠٢٦، ٤:٠٠ م", "2026-03-02T16:00:00"},
    {"2026年03月2日 星期一 16:00", "2026-03-02T16:00:00"},
    {"월요일, 2 11월 2026, 4:00 PM", "2026-11-02T16:00:00"},
    {"2026년 3월 2일, 월요일, PM 4:00", "2026-03-02T16:00:00"},
    {"maanantai, 2. marraskuuta 2026, 16.00", "2026-11-02T16:00:00"},
    {"Cumartesi, 3 Ocak 2026, 4:00 ÖS", "2026-01-03T16:00:00"},
    /* One word is November in Polish and October in Croatian. */
    {"poniedziałek, 2 listopada 2026, 16:00", "2026-11-02T16:00:00"},
    {"petak, 2. listopada 2026, 16:00", "2026-10-02T16:00:00"},
    {"23/03/2026, 16:00", "2026-03-23T16:00:00"},
    {"02/03/2026, 16:00", ""},
    {"2 listopada 2026, 16:00", ""},
    {"Dienstag, 2. März 2026, 16:00", ""},
    {"Montag, 2. März 2026, 4:00 nachm.", ""},
    {"Monday, 2 March 2569, 16:00", ""},
    {"-", ""},
};

START_TEST(a_time_is_read_only_if_it_is_sure)
{
    struct calendars calendars = {0};
    struct timestamp time = written_time_read(&calendars, times[_i].text);

    ck_assert_str_eq(time.text, times[_i].time);
    calendars_release(&calendars);
}

/* A day of March 2026 at 17:00, as Swedish has it. */
#define MONDAY "\"måndag, 2 mars 2026, 17:00\""
#define THURSDAY "\"torsdag, 5 mars 2026, 17:00\""
#define DATED "a,b,c,d,opens,due,closes,marker,grade,most,flow,open,sent,text,marked,says\n"
#define ROW(id, status, dates, open, sent)                                                         \
    "Deltagare" #id ",N" #id ",n" #id "@x," status "," dates ",,,10,Ny," open "," sent ",,-,\n"

/* For each student: the day of handing in, then D(raft), K (locked), L(ate), and their due day. */
static const struct {
    const char *export, *states;
} sheets[] = {
    {DATED ROW(1, "Utkast (ej inlämnad) - Ny -  - ", "," MONDAY ",", "Да", MONDAY) ROW(
         2, "Inlämnad - 3 dagar sent - Ny -  - ", MONDAY "," MONDAY "," THURSDAY, "Нет", THURSDAY)
         ROW(3, "\"Inlämnad - Ny - Till: onsdag, 4 mars 2026, 17:00 -  - \"", "," MONDAY ",", "Да",
             MONDAY) ROW(4, "Inlämnad - Ny -  - ", "," THURSDAY ",", "Да", THURSDAY),
     "02D 05KL 02>04 05>05"},
    /* Most have an override, and one has no due date at all. */
    {DATED ROW(1, "Inlämnad", "," MONDAY ",", "Ja", MONDAY)
         ROW(2, "Inlämnad", "," THURSDAY ",", "Ja", MONDAY)
             ROW(3, "Inlämnad", "," THURSDAY ",", "Ja", MONDAY)
                 ROW(4, "Inlämnad", ",,", "Ja", THURSDAY),
     "02>02 02>05 02>05 05>05"},
    {DATED ROW(1, "\"Inlämnad - Till: 04/03/2026, 17:00\"", "," MONDAY ",", "Ja", THURSDAY)
         ROW(2, "Inget - 3 dagar sen", "," MONDAY ",", "Ja", "-"),
     "- -"},
    {"Identifier,Grade,Maximum grade,Last modified (submission),Status,Grade can be changed\n"
     "Participant 1,,10,\"Monday, 2 March 2026, 9:15 PM\",Submitted - 1 day 2 hours late,No\n",
     "02KL93600"},
    {"a,b,grade,most,open,sent,marked\nالمشارك1,x - 2,,10\u066B00,نعم," MONDAY ",-\n", "02L"},
};

static void add_state(struct buf *out, const struct submission *student)
{
    size_t day = strlen("2026-03-");

    buf_printf(out, "%s%.2s%s%s%s", out->len ? " " : "",
               student->submitted_at ? student->submitted_at + day : "-", student->draft ? "D" : "",
               student->locked ? "K" : "", student->late ? "L" : "");
    if (student->late_seconds)
        buf_printf(out, "%ld", student->late_seconds);
    if (student->due_at)
        buf_printf(out, ">%.2s", student->due_at + day);
}

START_TEST(a_worksheet_gives_each_students_state)
{
    struct buf states = {0};
    struct error err;

    hand_in("in/N1_1" FILES "|in/N2_2" FILES "|in/N3_3" FILES "|in/N4_4" FILES);
    folder_put("export.csv", sheets[_i].export);
    struct gradebook *book =
        gradebook_load(&(struct gradebook_options){.path = "export.csv", .dir = "out"}, &err);
    ck_assert_msg(book, "%s", err.message);
    struct submissions class = scan_well("in", NULL);
    ck_assert_int_eq(gradebook_enrol(book, &class, &err), 0);
    for (size_t i = 0; i < class.count; i++)
        if (strlist_has(gradebook_ids(book), class.items[i].id))
            add_state(&states, &class.items[i]);
    ck_assert_str_eq(states.data, sheets[_i].states);
    submissions_release(&class);
    gradebook_free(book);
    buf_release(&states);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, folder_enter, NULL);
    tcase_add_loop_test(tests, a_time_is_read_only_if_it_is_sure, 0, COUNT_OF(times));
    tcase_add_loop_test(tests, a_worksheet_gives_each_students_state, 0, COUNT_OF(sheets));
}
