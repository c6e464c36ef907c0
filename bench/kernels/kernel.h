// Every kernel has this signature, and uses what it needs. Each array has room for 4 n elements.
#define KERNEL \
    void kernel(long n, double *restrict a, double *restrict b, double *restrict c, float *restrict x, float *restrict y, int *restrict order)

KERNEL;
