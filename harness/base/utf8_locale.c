#include "base/utf8_locale.h"

locale_t utf8_locale_enter(void)
{
    static locale_t utf8;

    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    return uselocale(utf8); /* where there is no such locale, this changes nothing */
}

void utf8_locale_leave(locale_t outer)
{
    uselocale(outer);
}
