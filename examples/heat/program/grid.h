// A plate of nx by ny cells, stored row after row.
typedef struct {
    int nx, ny;
    double *t, *mass;
} Grid;

static inline double square(double x)
{
    return x * x;
}

void diffuse(Grid *next, const Grid *now, double rate);
void add_torch(Grid *grid, double x, double y);
double residual(const Grid *next, const Grid *now);
