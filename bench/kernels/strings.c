#include <string.h>

#include "kernel.h"

KERNEL
{
    static const char *volatile names[] = {"density", "pressure", "velocity", "temperature"};
    int field = 0;
    for (long i = 0; i < n; i++) {
        if (!FIXED || i == 0)
            for (field = 0; strcmp(names[field], "temperature") != 0; field++) {}
        a[i] = b[i] * field;
    }
}
