#include "kernel.h"

KERNEL
{
    for (long i = 0; i < n; i++)
#if FIXED || NEAR
        y[i] = x[i] * x[i] + x[n + i] * x[n + i] + x[2 * n + i] * x[2 * n + i];
#else
        y[i] = x[3 * i] * x[3 * i] + x[3 * i + 1] * x[3 * i + 1] + x[3 * i + 2] * x[3 * i + 2];
#endif
}
