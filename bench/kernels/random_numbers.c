#include <stdlib.h>

#include "kernel.h"

KERNEL
{
    unsigned state = 1;
    for (long i = 0; i < n; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        order[i] = FIXED ? state : rand();
    }
}
