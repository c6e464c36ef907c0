#include "kernel.h"

KERNEL
{
    volatile long hidden = 2000;
    const long side = hidden;
    for (long i = 0; i < side; i++)
        for (long j = 0; j < side; j++)
#if FIXED || NEAR
            a[i * side + j] += b[i * side + j];
#else
            a[j * side + i] += b[j * side + i];
#endif
}
