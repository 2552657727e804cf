// Inverts a 4 x 4 matrix by turning [a | 1] into [1 | inverse], row operation by row operation.
// FUNCTION and GLOBAL are each language's qualifiers.

// Brings the row with the largest element in column k up to row k. Without this a small pivot makes
// huge multipliers, and digits are lost even where the matrix is harmless. Swapping row by row
// keeps every index a constant, and so the matrix in registers.
FUNCTION void choose_pivot(real rows[4][8], int k) {
    for (int row = k + 1; row < 4; ++row) {
        const bool larger = fabs(rows[row][k]) > fabs(rows[k][k]);
        for (int j = 0; j < 8; ++j) {
            const real upper = rows[k][j];
            rows[k][j] = larger ? rows[row][j] : upper;
            rows[row][j] = larger ? upper : rows[row][j];
        }
    }
}

FUNCTION void invert_one(GLOBAL const real* a, GLOBAL real* inverse) {
    real rows[4][8];
    for (int i = 0; i < 16; ++i) {
        rows[i / 4][i % 4] = a[i];
        rows[i / 4][4 + i % 4] = i / 4 == i % 4 ? 1 : 0;
    }
    for (int k = 0; k < 4; ++k) {
        if (PIVOTING) {
            choose_pivot(rows, k);
        }
        const real scale = 1 / rows[k][k];
        for (int j = 0; j < 8; ++j) {
            rows[k][j] *= scale;
        }
        for (int row = 0; row < 4; ++row) {
            const real multiplier = rows[row][k];
            for (int j = 0; j < 8 && row != k; ++j) {
                rows[row][j] -= multiplier * rows[k][j];
            }
        }
    }
    for (int i = 0; i < 16; ++i) {
        inverse[i] = rows[i / 4][4 + i % 4];
    }
}
