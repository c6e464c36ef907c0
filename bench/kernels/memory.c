#include "kernel.h"

KERNEL
{
#if FIXED
    for (long i = 0; i < n; i++) {
        a[i] = b[i] + c[i];
        b[i] = a[i] - c[i];
    }
#elif NEAR
    for (long i = 0; i < n % 1000 + 1024; i++)
        a[i] = (((((((b[i] * 0.1 + 0.2) * b[i] + 0.3) * b[i] + 0.4) * b[i] + 0.5) * b[i] + 0.6) * b[i] + 0.7) * b[i] + 0.8) * b[i];
#else
    for (long i = 0; i < n; i++)
        a[i] = b[i] + c[i];
    for (long i = 0; i < n; i++)
        b[i] = a[i] - c[i];
#endif
}
