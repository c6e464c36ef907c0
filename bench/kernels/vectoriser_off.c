#include "kernel.h"

KERNEL
{
    for (long i = 1; i < n; i++)
        y[i] = ((x[i] * 0.1f + 0.2f) * x[i] + 0.3f) * (NEAR ? y[i - 1] * 0.5f + 1 : x[i]);
}
