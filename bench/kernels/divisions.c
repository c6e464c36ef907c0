#include "kernel.h"

KERNEL
{
    const double scale = c[0], inverse = 1 / scale;
    for (long i = 0; i < n; i++)
        a[i] = FIXED || NEAR ? b[i] * inverse : b[i] / scale;
}
