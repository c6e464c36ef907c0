#include "kernel.h"

KERNEL
{
    for (long i = 0; i < n; i++)
        a[i] = b[i] * c[i] + 1;
}
