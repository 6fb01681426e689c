/* Plays 19 moves at most, which shows only when the twentieth changes the grid.
 *
 * status: failed
 * finding: wrong-output
 * diagnosis: long-word-cut-short
 * marks: 85 to 99.9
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

void closeGaps(int line[])
{
    int n = 0;
    for (int i = 0; i < SIZE; i++)
        if (line[i] != 0)
            line[n++] = line[i];
    while (n < SIZE)
        line[n++] = 0;
}

void slide(int line[])
{
    closeGaps(line);
    for (int i = 0; i < SIZE - 1; i++) {
        if (line[i] != 0 && line[i] == line[i + 1]) {
            line[i] += line[i + 1];
            line[i + 1] = 0;
        }
    }
    closeGaps(line);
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
    for (int i = 0; i < LENGTH - 2 && directions[i] != '\0'; i++) {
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
