#include <stdio.h>
#include <stdlib.h>
#include "grid.h"

static Grid new_grid(int n)
{
    Grid grid = { n, n, calloc(n * n, sizeof(double)), malloc(n * n * sizeof(double)) };
    for (int at = 0; at < n * n; at++)
        grid.mass[at] = 1 + at % 3;
    return grid;
}

void write_frame(const Grid *grid)
{
    for (int at = 0; at < grid->nx * grid->ny; at += 16)
        printf("%.3f\n", grid->t[at]);
}

// Usage: heat SIZE STEPS
int main(int argc, char **argv)
{
    if (argc != 3)
        return 1;
    const int n = atoi(argv[1]), steps = atoi(argv[2]);
    Grid now = new_grid(n), next = new_grid(n);

    for (int step = 0; step < steps; step++) {
        add_torch(&now, step % n, n / 2);
        diffuse(&next, &now, 0.2);
        if (residual(&next, &now) < 1e-9)
            break;
        if (step % 100 == 0)
            write_frame(&next);
        Grid last = now;
        now = next;
        next = last;
    }
    return 0;
}
