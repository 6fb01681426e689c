/* Keeps its place in the directions in thread-local variables.
 *
 * status: passed
 * reading: stated
 * marks: 100 to 100
 */
#include <stdio.h>

#define SIZE 4
#define LENGTH 21

void readGrid(int grid[][SIZE])
{
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++)
            scanf("%d", &grid[r][c]);
}

void printGrid(int grid[][SIZE])
{
    for (int r = 0; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++)
            printf("%d ", grid[r][c]);
        printf("\n");
    }
}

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

_Thread_local int played;
__thread int step = 1;

void play(int grid[][SIZE], char directions[])
{
    for (; directions[played] != '\0'; played += step) {
        if (directions[played] == 'U')
            up(grid);
        else
            left(grid);
    }
    step = 0;
}

int exists(int grid[][SIZE], int target)
{
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++)
            if (grid[r][c] == target)
                return 1;
    return 0;
}

int main(void)
{
    int grid[SIZE][SIZE], target;
    char directions[LENGTH];

    printf("Enter grid:\n");
    readGrid(grid);
    printf("Enter directions: ");
    scanf("%s", directions);
    printf("Enter target: ");
    scanf("%d", &target);

    play(grid, directions);
    printGrid(grid);
    if (exists(grid, target))
        printf("%d is formed.\n", target);
    else
        printf("%d is not formed.\n", target);
    return 0;
}
