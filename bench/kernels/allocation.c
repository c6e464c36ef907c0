#include <stdlib.h>

#include "kernel.h"

KERNEL
{
    double *volatile scratch = FIXED ? malloc(64) : NULL;
    for (long i = 0; i < n; i++) {
        if (!FIXED)
            scratch = malloc(64);
        scratch[0] = b[i];
        a[i] = scratch[0] * 2;
        if (!FIXED)
            free(scratch);
    }
    if (FIXED)
        free(scratch);
}
