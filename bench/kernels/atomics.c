#include "kernel.h"

KERNEL
{
    long count = 0;
#if FIXED || NEAR
    #pragma omp parallel for reduction(+ : count)
#else
    #pragma omp parallel for
#endif
    for (long i = 0; i < n; i++) {
#if !FIXED && !NEAR
        #pragma omp atomic
#endif
        count += order[i];
    }
    a[0] = count;
}
