#include "kernel.h"

KERNEL
{
    volatile long hidden = 37;
    const long period = NEAR ? 32 : hidden;
#if FIXED
    for (long i = 0, phase = 0; i < n; i++, phase = phase + 1 == period ? 0 : phase + 1)
        a[i] = b[phase];
#else
    for (long i = 0; i < n; i++)
        a[i] = b[i % period];
#endif
}
