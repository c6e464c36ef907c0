#include <string.h>

#include "kernel.h"

KERNEL
{
    double *next = a, *now = b;
    for (int step = 0; step < 4; step++) {
        for (long i = 1; i < n - 1; i++)
            next[i] = 0.5 * (now[i - 1] + now[i + 1]);
        if (FIXED) {
            double *old = now;
            now = next;
            next = old;
        } else {
            memcpy(now, next, n * sizeof *now);
        }
    }
}
