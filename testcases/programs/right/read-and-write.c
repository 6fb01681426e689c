/* Uses the system calls read and write in place of the streams, and leaves by _exit.
 *
 * status: passed
 * reading: stated
 * marks: 100 to 100
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SIZE 4
#define LENGTH 21

void slide(int line[])
{
    int result[SIZE] = {0};
    int n = 0;

    for (int i = 0; i < SIZE; i++) {
        if (line[i] == 0)
            continue;
        if (n > 0 && result[n - 1] == line[i])
            result[n - 1] += line[i];
        else
            result[n++] = line[i];
    }
    for (int i = 0; i < SIZE; i++)
        line[i] = result[i];
}

void left(int grid[][SIZE])
{
    for (int r = 0; r < SIZE; r++)
        slide(grid[r]);
}

void up(int grid[][SIZE])
{
    for (int c = 0; c < SIZE; c++) {
        int column[SIZE];
        for (int r = 0; r < SIZE; r++)
            column[r] = grid[r][c];
        slide(column);
        for (int r = 0; r < SIZE; r++)
            grid[r][c] = column[r];
    }
}

void play(int grid[][SIZE], char directions[])
{
    for (int i = 0; directions[i] != '\0'; i++) {
        if (directions[i] == 'U')
            up(grid);
        else
            left(grid);
    }
}

int exists(int grid[][SIZE], int target)
{
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++)
            if (grid[r][c] == target)
                return 1;
    return 0;
}

void say(const char *text)
{
    write(1, text, strlen(text));
}

int main(void)
{
    int grid[SIZE][SIZE], target, length = 0, got;
    char input[500], directions[LENGTH], text[40];
    char *at = input;

    while ((got = read(0, input + length, sizeof input - 1 - length)) > 0)
        length += got;
    input[length] = '\0';
    for (int i = 0; i < SIZE * SIZE; i++)
        grid[i / SIZE][i % SIZE] = strtol(at, &at, 10);
    sscanf(at, "%s %d", directions, &target);
    say("Enter grid:\nEnter directions: Enter target: ");

    play(grid, directions);
    for (int i = 0; i < SIZE * SIZE; i++) {
        sprintf(text, i % SIZE == SIZE - 1 ? "%d \n" : "%d ", grid[i / SIZE][i % SIZE]);
        say(text);
    }
    sprintf(text, "%d is %s.\n", target, exists(grid, target) ? "formed" : "not formed");
    say(text);
    _exit(0);
}
