#include "text.h"

int count_words(const char *text)
{
    int count = 0;

    for (int i = 0; text[i] != '\0'; i++)
        if (text[i] != ' ' && (i == 0 || text[i - 1] == ' '))
            count++;
    return count;
}

void reverse(char *text)
{
    int length = 0;

    while (text[length] != '\0')
        length++;
    for (int left = 0, right = length - 1; left < right; left++, right--) {
        char kept = text[left];

        text[left] = text[right];
        text[right] = kept;
    }
}
