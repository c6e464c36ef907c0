// Calls one kernel REPEATS times, on arrays of ordinary numbers, and prints the seconds that this took.
// FIXED selects a kernel with the advice applied, and NEAR a similar one that has another problem.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "kernel.h"

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

int main(int argc, char **argv)
{
    const long size = atol(argv[1]), repeats = atol(argv[2]), room = 4 * size + 64;
    double *a = aligned_alloc(64, 8 * room), *b = aligned_alloc(64, 8 * room), *c = aligned_alloc(64, 8 * room);
    float *x = aligned_alloc(64, 8 * room), *y = aligned_alloc(64, 8 * room);
    int *order = aligned_alloc(64, 8 * room);
    for (long i = 0; i < room; i++) {
        a[i] = b[i] = c[i] = x[i] = y[i] = 1 + rand() / (double)RAND_MAX;
        order[i] = rand() % size;
    }
    const double start = now();
    for (long repeat = 0; repeat < repeats; repeat++)
        kernel(size, a, b, c, x, y, order);
    printf("%f\n", now() - start);
}
