#include <math.h>

#include "kernel.h"

KERNEL
{
    for (long i = 0; i < n; i++)
#if NEAR
        a[i] = sqrt(b[i]) + cbrt(c[i]);
#else
        y[i] = sqrtf(x[i] * x[i] + 1);
#endif
}
