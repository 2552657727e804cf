// One cell's next temperature, in two forms that are equal on paper.
// FUNCTION and GLOBAL are each language's qualifiers.
FUNCTION real next_temperature(int n, real rate, GLOBAL const real* u, int row, int column) {
    const int up = row == 0 ? n - 1 : row - 1;
    const int down = row == n - 1 ? 0 : row + 1;
    const int left = column == 0 ? n - 1 : column - 1;
    const int right = column == n - 1 ? 0 : column + 1;
    const real centre = u[row * n + column];
    const real around =
        (u[up * n + column] + u[down * n + column]) + (u[row * n + left] + u[row * n + right]);
#if WEIGHTS
    // Once rounded, the weights no longer add up to 1: every step makes or loses the same share.
    return (1 - 4 * rate) * centre + rate * around;
#else
    // Roundings fall either way, and the diffusion itself smooths them out.
    return centre + rate * (around - 4 * centre);
#endif
}
