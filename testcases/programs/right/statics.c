/* Has static functions, and static variables in play and exists that are right only in a new
 * process.
 *
 * status: passed
 * reading: classic
 * marks: 100 to 100
 */
#include <stdio.h>

#define SIZE 4
#define LENGTH 21

static void readGrid(int grid[][SIZE])
{
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++)
            scanf("%d", &grid[r][c]);
}

static void printGrid(int grid[][SIZE])
{
    for (int r = 0; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++)
            printf("%d ", grid[r][c]);
        printf("\n");
    }
}

static void closeGaps(int line[])
{
    int n = 0;
    for (int i = 0; i < SIZE; i++)
        if (line[i] != 0)
            line[n++] = line[i];
    while (n < SIZE)
        line[n++] = 0;
}

static void slide(int line[])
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

static void left(int grid[][SIZE])
{
    for (int r = 0; r < SIZE; r++)
        slide(grid[r]);
}

static void up(int grid[][SIZE])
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

static void play(int grid[][SIZE], char directions[])
{
    static int i = 0;

    for (; directions[i] != '\0'; i++) {
        if (directions[i] == 'U')
            up(grid);
        else
            left(grid);
    }
}

static int exists(int grid[][SIZE], int target)
{
    static int found;

    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++)
            if (grid[r][c] == target)
                found = 1;
    return found;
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
