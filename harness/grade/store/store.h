/* The results folder: who may use it, and the files in it that later runs build on.
 * docs/results.md describes the layout. */
#ifndef GRADE_STORE_STORE_H
#define GRADE_STORE_STORE_H

#include "base/error.h"
#include "grade/store/key.h"

#define STORE_FOLDER "cgrade-store"
#define LEDGER_FILE STORE_FOLDER "/roll.json"
#define OFFERED_FILE STORE_FOLDER "/offered.json"
#define GRADEBOOK_COPY STORE_FOLDER "/gradebook.csv"

#define RECORDS_FILE "results.json"
#define PAGE_FILE "report.html"

/* What the staff write. */
#define ADJUSTMENTS_FILE "adjustments.csv"
#define EXTENSIONS_FILE "extensions.csv"
#define HAND_MARKS_FOLDER "hand-marks"
#define NOTES_FOLDER "notes"
#define ALIASES_FILE "aliases.csv"
#define REPAIRS_FOLDER "repairs"

enum { PRIVATE_FILE = 0600 };

/* What is in these is filed under a key, and is never removed. So it can be read without the
 * lock, and what an interrupted run put there serves the next one. */
enum store_section { STORE_SOURCES, STORE_JUDGEMENTS, STORE_ASSIGNMENTS };

bool store_exists(const char *dir);
/* Fails unless `dir` is a results folder, is empty, or does not exist. It changes nothing. */
int store_check(const char *dir, struct error *err);
/* Makes `dir` a results folder if it is not one, and keeps other runs out of it until the returned
 * descriptor is closed or this process ends. */
int store_lock(const char *dir, struct error *err);

/* What tells this folder from any other, wherever it is moved and whatever its title: markers'
 * browsers and files go by it. NULL until it has one. The caller frees it. */
char *store_read_id(const char *dir);
/* Gives it one, unless `*id` is set. */
int store_make_id(const char *dir, char **id, struct error *err);

/* The caller frees it. */
char *store_path(const char *dir, enum store_section section, struct key key);
int store_put(const char *dir, enum store_section section, struct key key, struct bytes data,
              struct error *err);
int store_get(const char *dir, enum store_section section, struct key key, struct buf *out,
              struct error *err);

/* Writes the file `name` below `dir`, for its owner alone, unless it already holds `data`. */
int store_write(const char *dir, const char *name, struct bytes data, struct error *err);

#endif
