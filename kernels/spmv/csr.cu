// Row r has the entries from row_offsets[r] up to row_offsets[r + 1]. TEAM threads share a row: a
// power of two up to 32. With one, neighbours read a row apart and all wait for the longest row.
__global__ void by_teams(int rows, const int* row_offsets, const int* columns, const real* values,
                         const real* x, real* y) {
    const size_t thread = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    const int row = thread / TEAM;
    const int member = thread % TEAM;
    real sum = 0;
    if (row < rows) {
        for (int entry = row_offsets[row] + member; entry < row_offsets[row + 1]; entry += TEAM) {
            sum += values[entry] * x[columns[entry]];
        }
    }
    for (int distance = TEAM / 2; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(~0u, sum, distance);
    }
    if (row < rows && member == 0) {
        y[row] = sum;
    }
}
