#include "kernel.h"

KERNEL
{
    #pragma omp parallel for schedule(dynamic, FIXED ? 64 : 1)
    for (long i = 0; i < n; i++)
        a[i] = b[i] * c[i];
}
