#include "kernel.h"

KERNEL
{
    for (long i = 0; i < n; i++)
        y[i] = (((((x[i] * 0.1f + 0.2f) * x[i] + 0.3f) * x[i] + 0.4f) * x[i] + 0.5f) * x[i] + 0.6f) * x[i];
}
