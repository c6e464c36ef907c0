#include <math.h>
#include "grid.h"

// One explicit step of the heat equation.
void diffuse(Grid *next, const Grid *now, double rate)
{
    const int nx = now->nx, ny = now->ny;
    const double *t = now->t;

    #pragma omp parallel for
    for (int i = 1; i < nx - 1; i++) {
        for (int j = 1; j < ny - 1; j++) {
            const int at = j * nx + i;
            double around = t[at - 1] + t[at + 1]
                          + t[at - nx] + t[at + nx];
            double flow = (around - 4 * t[at]) / now->mass[at];
            next->t[at] = t[at] + rate * flow;
        }
    }
}

// A torch warms the cells around (x, y).
void add_torch(Grid *grid, double x, double y)
{
    #pragma omp parallel for
    for (int at = 0; at < grid->nx * grid->ny; at++) {
        double r2 = square(at % grid->nx - x) + square(at / grid->nx - y);
        if (r2 < 1e5)
            grid->t[at] += exp(-r2 / 1e4);
    }
}

// How much the last step changed.
double residual(const Grid *next, const Grid *now)
{
    double sum = 0;

    #pragma omp parallel for
    for (int at = 0; at < now->nx * now->ny; at++) {
        #pragma omp atomic
        sum += fabs(next->t[at] - now->t[at]);
    }
    return sum;
}
