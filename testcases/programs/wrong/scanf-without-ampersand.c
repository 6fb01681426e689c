/* Passes scanf the target, and not its address.
 *
 * status: failed
 * finding: crash
 * diagnosis: missing-ampersand
 * line: 95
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

void up(int grid[][SIZE])
{
    for (int r = 1; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++) {
            int k = r;
            while (k > 0 && grid[k - 1][c] == 0) {
                grid[k - 1][c] = grid[k][c];
                grid[k][c] = 0;
                k--;
            }
            if (k > 0 && grid[k - 1][c] == grid[k][c]) {
                grid[k - 1][c] *= 2;
                grid[k][c] = 0;
            }
        }
    }
}

void left(int grid[][SIZE])
{
    for (int c = 1; c < SIZE; c++) {
        for (int r = 0; r < SIZE; r++) {
            int k = c;
            while (k > 0 && grid[r][k - 1] == 0) {
                grid[r][k - 1] = grid[r][k];
                grid[r][k] = 0;
                k--;
            }
            if (k > 0 && grid[r][k - 1] == grid[r][k]) {
                grid[r][k - 1] *= 2;
                grid[r][k] = 0;
            }
        }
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

int main(void)
{
    int grid[SIZE][SIZE], target = 0;
    char directions[LENGTH];

    printf("Enter grid:\n");
    readGrid(grid);
    printf("Enter directions: ");
    scanf("%s", directions);
    printf("Enter target: ");
    scanf("%d", target);

    play(grid, directions);
    printGrid(grid);
    if (exists(grid, target))
        printf("%d is formed.\n", target);
    else
        printf("%d is not formed.\n", target);
    return 0;
}
