/* 2048.c: a cut-down 2048. README.md has the rules.
 *
 * Write play() and exists(). The rest is finished; you may add functions of your own. */
#include <stdio.h>

#define SIZE 4
#define LENGTH 21 /* up to 20 letters, and the '\0' that ends the string */

void readGrid(int grid[][SIZE]);
void printGrid(int grid[][SIZE]);
void play(int grid[][SIZE], char directions[]);
int exists(int grid[][SIZE], int target);

int main(void)
{
    int grid[SIZE][SIZE];
    int target;
    char directions[LENGTH];

    printf("Enter grid:\n");
    readGrid(grid);
    printf("Enter directions: ");
    scanf("%20s", directions);
    printf("Enter target: ");
    scanf("%d", &target);

    play(grid, directions);
    printGrid(grid);

    if (exists(grid, target)) {
        printf("%d is formed.\n", target);
    } else {
        printf("%d is not formed.\n", target);
    }
    return 0;
}

/* Plays every move in directions, in order: 'U' is up and 'L' is left. */
void play(int grid[][SIZE], char directions[])
{
    /* Your code goes here. */
}

/* Returns 1 if some cell of the grid equals target, and 0 if none does. */
int exists(int grid[][SIZE], int target)
{
    /* Your code goes here. */
    return 0;
}

/* Reads the grid, row by row. */
void readGrid(int grid[][SIZE])
{
    for (int row = 0; row < SIZE; row++) {
        for (int col = 0; col < SIZE; col++) {
            scanf("%d", &grid[row][col]);
        }
    }
}

/* Prints the grid, one row a line. */
void printGrid(int grid[][SIZE])
{
    for (int row = 0; row < SIZE; row++) {
        for (int col = 0; col < SIZE; col++) {
            printf("%d ", grid[row][col]);
        }
        printf("\n");
    }
}
