#ifndef TEXT_H
#define TEXT_H

/* Words are parted by one or more spaces. */
int count_words(const char *text);

/* Reverses the text where it stands. */
void reverse(char *text);

#endif
