#include <stdlib.h>
#include <string.h>

#include "kernel.h"

static int compare(const void *left, const void *right)
{
    const double first = *(const double *)left, second = *(const double *)right;
    return (first > second) - (first < second);
}

static void quicksort(double *values, long count)
{
    if (count < 2)
        return;
    const double pivot = values[count - 1];
    long smaller = 0;
    for (long i = 0; i < count; i++) {
        const double value = values[i];
        values[i] = values[smaller];
        values[smaller] = value;
        smaller += value <= pivot;
    }
    quicksort(values, smaller - 1);
    quicksort(values + smaller, count - smaller);
}

KERNEL
{
    memcpy(a, b, n * sizeof *a);
    if (FIXED)
        quicksort(a, n);
    else
        qsort(a, n, sizeof *a, compare);
}
