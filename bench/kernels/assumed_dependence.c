#include "kernel.h"

KERNEL
{
    // So many arrays that testing them all for overlap would not pay.
    float *volatile hidden[] = {y, y + n, y + 2 * n, y + 3 * n, x, x + n, x + 2 * n};
    float *p = hidden[0], *q = hidden[1], *r = hidden[2], *s = hidden[3], *u = hidden[4], *v = hidden[5], *w = hidden[6];
#if FIXED
    #pragma omp simd
#endif
    for (long i = 1; i < n; i++) {
#if NEAR
        y[i] = y[i - 1] * 0.5f + x[i];
#else
        p[i] = u[i] * v[i] + w[i];
        q[i] = u[i] * w[i] - v[i];
        r[i] = v[i] * w[i] + u[i];
        s[i] = u[i] * v[i] - w[i];
#endif
    }
}
