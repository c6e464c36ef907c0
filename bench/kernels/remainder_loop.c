#include "kernel.h"

KERNEL
{
    volatile long hidden = NEAR ? 448 : 5;
    const long width = FIXED ? 5 : hidden;
    for (long row = 0; row < n; row += width) {
        const float *in = x + order[row];
        for (long i = 0; i < width; i++)
            y[row + i] = ((in[i] * 0.1f + 0.2f) * in[i] + 0.3f) * in[i];
    }
}
