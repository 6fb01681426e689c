/* 2048.c: the model answer. It follows the statement to the letter (the "stated" reading). */
#include <stdio.h>

#define SIZE 4
#define LENGTH 21 /* up to 20 letters, and the '\0' that ends the string */

void readGrid(int grid[][SIZE]);
void printGrid(int grid[][SIZE]);
void play(int grid[][SIZE], char directions[]);
int exists(int grid[][SIZE], int target);
void moveUp(int grid[][SIZE]);
void moveLeft(int grid[][SIZE]);
void slideTile(int grid[][SIZE], int row, int col, int rowStep, int colStep);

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
    for (int i = 0; directions[i] != '\0'; i++) {
        if (directions[i] == 'U') {
            moveUp(grid);
        } else {
            moveLeft(grid);
        }
    }
}

/* Takes the tiles row by row from the top. Those in row 0 have nowhere to go. */
void moveUp(int grid[][SIZE])
{
    for (int row = 1; row < SIZE; row++) {
        for (int col = 0; col < SIZE; col++) {
            slideTile(grid, row, col, -1, 0);
        }
    }
}

/* Takes the tiles column by column from the left. Those in column 0 have nowhere to go. */
void moveLeft(int grid[][SIZE])
{
    for (int col = 1; col < SIZE; col++) {
        for (int row = 0; row < SIZE; row++) {
            slideTile(grid, row, col, 0, -1);
        }
    }
}

/* Slides one tile until it meets the edge or another tile, and merges it with an equal one. */
void slideTile(int grid[][SIZE], int row, int col, int rowStep, int colStep)
{
    int tile = grid[row][col];

    grid[row][col] = 0;
    while (row + rowStep >= 0 && col + colStep >= 0) {
        int ahead = grid[row + rowStep][col + colStep];

        if (ahead != 0 && ahead != tile) {
            break;
        }
        row += rowStep;
        col += colStep;
        if (ahead == tile) {
            break;
        }
    }
    grid[row][col] += tile;
}

/* Returns 1 if some cell of the grid equals target, and 0 if none does. */
int exists(int grid[][SIZE], int target)
{
    for (int row = 0; row < SIZE; row++) {
        for (int col = 0; col < SIZE; col++) {
            if (grid[row][col] == target) {
                return 1;
            }
        }
    }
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
