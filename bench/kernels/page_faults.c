#include <stdlib.h>

#include "kernel.h"

KERNEL
{
    static double *volatile kept;
    if (!kept)
        kept = malloc(n * sizeof *kept);
    double *scratch = kept;
    for (long i = 0; i < n; i++)
        scratch[i] = b[i];
    if (!FIXED) {
        free(kept);
        kept = NULL;
    }
}
