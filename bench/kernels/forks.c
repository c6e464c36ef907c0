#include "kernel.h"

KERNEL
{
#if FIXED
    #pragma omp parallel
#endif
    for (long row = 0; row < n; row += 64) {
#if FIXED
        #pragma omp for nowait
#else
        #pragma omp parallel for
#endif
        for (long i = row; i < row + 64; i++)
            a[i] = b[i] * c[i];
    }
}
