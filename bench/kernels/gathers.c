#include "kernel.h"

KERNEL
{
    for (long i = 0; i < n; i++)
#if FIXED
        y[i] = x[i] * x[i + n] + 1;
#elif NEAR
        y[i] = x[i] * order[i] + 1;
#else
        y[i] = x[order[i]] * x[order[i] + n] + 1;
#endif
}
