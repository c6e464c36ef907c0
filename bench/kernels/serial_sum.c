#include "kernel.h"

KERNEL
{
    double sum = 0;
#if FIXED
    #pragma omp simd reduction(+ : sum)
#endif
    for (long i = 0; i < n; i++)
        sum = NEAR ? sum * b[i] * 0.5 + c[i] : sum + b[i] * c[i];
    a[0] = sum;
}
