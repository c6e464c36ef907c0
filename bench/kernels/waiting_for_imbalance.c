#include "kernel.h"

KERNEL
{
#if FIXED
    #pragma omp parallel for schedule(dynamic)
#else
    #pragma omp parallel for
#endif
    for (long i = 0; i < n; i++) {
        double sum = 0;
        for (long j = 0; j < i; j++)
            sum += b[i] / (c[j] + b[i]);
        a[i] = sum;
    }
}
