#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        puts("Usage: number FROM TO");
        return 1;
    }

    FILE *from = fopen(argv[1], "r");
    if (from == NULL)
        return 2;
    FILE *to = fopen(argv[2], "w");
    if (to == NULL) {
        fclose(from);
        return 2;
    }

    int line = 0;
    for (int last = '\n', c; (c = fgetc(from)) != EOF; last = c) {
        if (last == '\n')
            fprintf(to, "%d ", ++line);
        fputc(c, to);
    }
    fclose(from);
    fclose(to);
    return 0;
}
