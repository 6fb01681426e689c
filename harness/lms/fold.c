#include "lms/fold.h"

#include <stdlib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include "base/strlist.h"

char *fold(const char *text)
{
    enum { LONGEST = 1024 };
    UChar wide[LONGEST], normal[LONGEST];
    char narrow[3 * LONGEST];
    UErrorCode status = U_ZERO_ERROR;
    struct strlist words = {0};

    u_strFromUTF8(wide, LONGEST - 1, NULL, text, -1, &status);
    int32_t len = unorm2_normalize(unorm2_getNFKCCasefoldInstance(&status), wide, -1, normal,
                                   LONGEST - 1, &status);
    for (int32_t i = 0; status == U_ZERO_ERROR && i < len; i++)
        if (u_isdigit(normal[i]))
            normal[i] = (UChar)('0' + u_charDigitValue(normal[i]));
    u_strToUTF8(narrow, sizeof narrow, NULL, normal, len, &status);
    strlist_add_words(&words, status == U_ZERO_ERROR ? narrow : text);
    char *folded = strlist_join(&words, " ");
    strlist_release(&words);
    return folded;
}

bool fold_alike(const char *one, const char *other)
{
    char *left = fold(one), *right = fold(other);
    bool alike = strcmp(left, right) == 0;

    free(left);
    free(right);
    return alike;
}
