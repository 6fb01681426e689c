/* Has nothing in play or exists.
 *
 * status: failed
 * finding: wrong-output
 * diagnosis: grid-unchanged+never-formed
 * marks: 0 to 10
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

void play(int grid[][SIZE], char directions[])
{
}

int exists(int grid[][SIZE], int target)
{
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
