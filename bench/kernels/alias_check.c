#include "kernel.h"

KERNEL
{
    // In place: the ranges overlap, though each element is read before it is written.
    float *volatile hidden = x;
    float *in = hidden, *out = hidden + (NEAR ? 2 * n : 0);
#if FIXED
    #pragma omp simd
#endif
    for (long i = 0; i < n; i++)
        out[i] = (((in[2 * i] * 0.01f + 0.02f) * in[2 * i] + 0.03f) * in[2 * i] + 0.04f) * in[2 * i] + 1;
}
