#ifndef GRID_INC
#define GRID_INC

#define WRAP(i, n) (((i) + (n)) % (n))
#define AT(x, y, z) ((WRAP(z, nz) * ny + WRAP(y, ny)) * nx + WRAP(x, nx))
#define NEIGHBOURS(u, x, y, z) \
    (u[AT(x - 1, y, z)] + u[AT(x + 1, y, z)] + u[AT(x, y - 1, z)] + \
     u[AT(x, y + 1, z)] + u[AT(x, y, z - 1)] + u[AT(x, y, z + 1)])

#endif
