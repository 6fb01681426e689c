/* The columns of Moodle's grading worksheet. An English header is taken at its word. In any other
 * language they are known by what their cells look like and by their order, which is
 *
 *     id, [name, logins...], status, [opens, due, cut-off], [group], [marker], grade, maximum,
 *     [workflow], can be changed, time submitted, [text], time marked, [comments] */
#ifndef LMS_WORKSHEET_COLUMNS_H
#define LMS_WORKSHEET_COLUMNS_H

#include "lms/roster.h"

/* Moodle's id is a word, in any language, and then a number. */
bool worksheet_is_participant(const char *cell);
/* If the sheet has no header yet, takes the row above the first participant. */
void worksheet_find_header(struct sheet *sheet);
/* Sets those that it can find of the columns that are still SHEET_NO_COLUMN. It needs `id`. */
void worksheet_find_columns(struct sheet *sheet, struct gradebook_columns *columns);

#endif
