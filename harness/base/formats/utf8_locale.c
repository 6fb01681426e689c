#include "base/formats/utf8_locale.h"

#include <pthread.h>

static locale_t utf8;

static void make_locale(void)
{
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

locale_t utf8_locale_enter(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, make_locale);
    return uselocale(utf8); /* where there is no such locale, this changes nothing */
}

void utf8_locale_leave(locale_t outer)
{
    uselocale(outer);
}
