#include <stdio.h>

#include "kernel.h"

KERNEL
{
    FILE *file = fopen("/dev/null", "w");
    if (FIXED)
        fwrite(b, sizeof *b, n, file);
    else
        for (long i = 0; i < n; i++)
            fprintf(file, "%.17g\n", b[i]);
    fclose(file);
}
