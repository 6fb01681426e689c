/* Frees the directions before it plays them.
 *
 * status: failed
 * finding: undefined-behaviour
 * marks: 0 to 60
 */
#include <stdio.h>
#include <stdlib.h>

#define SIZE 4
#define LENGTH 21

void readGrid(int **grid)
{
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++)
            scanf("%d", &grid[r][c]);
}

void printGrid(int **grid)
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

void left(int **grid)
{
    for (int r = 0; r < SIZE; r++)
        slide(grid[r]);
}

void up(int **grid)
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

void play(int **grid, char directions[])
{
    for (int i = 0; directions[i] != '\0'; i++) {
        if (directions[i] == 'U')
            up(grid);
        else
            left(grid);
    }
}

int exists(int **grid, int target)
{
    for (int r = 0; r < SIZE; r++)
        for (int c = 0; c < SIZE; c++)
            if (grid[r][c] == target)
                return 1;
    return 0;
}

int main(void)
{
    int **grid = malloc(SIZE * sizeof(int *));
    char *directions = malloc(LENGTH);
    int target;

    for (int r = 0; r < SIZE; r++)
        grid[r] = malloc(SIZE * sizeof(int));

    printf("Enter grid:\n");
    readGrid(grid);
    printf("Enter directions: ");
    scanf("%s", directions);
    printf("Enter target: ");
    scanf("%d", &target);

    free(directions);
    play(grid, directions);
    printGrid(grid);
    if (exists(grid, target))
        printf("%d is formed.\n", target);
    else
        printf("%d is not formed.\n", target);

    for (int r = 0; r < SIZE; r++)
        free(grid[r]);
    free(grid);
    return 0;
}
