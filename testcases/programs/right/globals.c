/* Keeps everything in global variables, and relies on their starting values.
 *
 * status: passed
 * reading: stated
 * functions: other
 * marks: 100 to 100
 */
#include <stdio.h>

#define SIZE 4
#define LENGTH 21

int grid[SIZE][SIZE];
char directions[LENGTH];
int target, found, next;
int cellsLeft = SIZE * SIZE;

void transpose()
{
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < r; c++) {
            int temp = grid[r][c];
            grid[r][c] = grid[c][r];
            grid[c][r] = temp;
        }
}

void left()
{
    for (int r = 0; r < SIZE; r++) {
        int n = 0;
        for (int c = 0; c < SIZE; c++) {
            int tile = grid[r][c];
            grid[r][c] = 0;
            if (tile != 0 && n > 0 && grid[r][n - 1] == tile)
                grid[r][n - 1] += tile;
            else if (tile != 0)
                grid[r][n++] = tile;
        }
    }
}

void play()
{
    for (; directions[next]; next++) {
        if (directions[next] == 'U')
            transpose();
        left();
        if (directions[next] == 'U')
            transpose();
    }
}

int main()
{
    printf("Enter grid:\n");
    for (; cellsLeft > 0; cellsLeft--) {
        int cell = SIZE * SIZE - cellsLeft;
        scanf("%d", &grid[cell / SIZE][cell % SIZE]);
    }
    printf("Enter directions: ");
    scanf("%s", directions);
    printf("Enter target: ");
    scanf("%d", &target);
    play();
    for (int r = 0; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++) {
            printf("%d ", grid[r][c]);
            if (grid[r][c] == target)
                found = 1;
        }
        printf("\n");
    }
    printf("%d is %sformed.\n", target, found ? "" : "not ");
    return 0;
}
