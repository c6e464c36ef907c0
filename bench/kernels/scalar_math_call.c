#include <math.h>
#include <stdlib.h>

#include "kernel.h"

KERNEL
{
    for (long i = 0; i < n; i++)
#if NEAR
        a[i] = b[i] * rand();
#else
        a[i] = exp(b[i]);
#endif
}
