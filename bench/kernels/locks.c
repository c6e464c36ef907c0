#include "kernel.h"

KERNEL
{
    double most = 0;
#if FIXED
    #pragma omp parallel for reduction(max : most)
#else
    #pragma omp parallel for
#endif
    for (long i = 0; i < n; i++) {
#if !FIXED
        #pragma omp critical
#endif
        most = b[i] > most ? b[i] : most;
    }
    a[0] = most;
}
