#include <stdio.h>

#include "kernel.h"

KERNEL
{
    FILE *file = fopen("/dev/null", "w");
    for (long i = 0; i < n; i += 8) {
        fwrite(b + i, sizeof *b, 8, file);
        if (!FIXED)
            fflush(file);
    }
    fclose(file);
}
