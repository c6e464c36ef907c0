#include <math.h>

#include "kernel.h"

KERNEL
{
    for (long i = 0; i < n; i++)
#if FIXED
        a[i] = b[i] * sqrt(b[i]);
#elif NEAR
        a[i] = pow(b[i], 2);
#else
        a[i] = pow(b[i], 1.5);
#endif
}
