#include "kernel.h"

KERNEL
{
    for (long i = 0; i < n; i++)
#if FIXED
        y[i] = 0.3f * x[i] + 0.7f * x[i + n];
#elif NEAR
        y[i] = 0.3f * order[i] + 0.7f * x[i + n];
#else
        y[i] = 0.3 * x[i] + 0.7 * x[i + n];
#endif
}
