/* libarchive converts names to and from the locale's charset, and in the "C" locale it loses
 * those that are not ASCII. Calls that read or write a name go between these two. */
#ifndef BASE_FORMATS_UTF8_LOCALE_H
#define BASE_FORMATS_UTF8_LOCALE_H

#include <locale.h>

locale_t utf8_locale_enter(void);
void utf8_locale_leave(locale_t outer);

#endif
