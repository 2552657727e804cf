// Row r has the entries from row_offsets[r] up to row_offsets[r + 1].

// A work-item for each row. Neighbours read a row apart, and all wait for the longest row.
__kernel void by_rows(int rows, __global const int* row_offsets, __global const int* columns,
                      __global const real* values, __global const real* x, __global real* y) {
    const int row = get_global_id(0);
    if (row >= rows) {
        return;
    }
    real sum = 0;
    for (int entry = row_offsets[row]; entry < row_offsets[row + 1]; ++entry) {
        sum += values[entry] * x[columns[entry]];
    }
    y[row] = sum;
}

// A team of work-items for each row reads neighbouring entries. Groups have 64 work-items.
__kernel void by_teams(int rows, __global const int* row_offsets, __global const int* columns,
                       __global const real* values, __global const real* x, __global real* y) {
    __local real sums[64];
    const int row = get_global_id(0) / TEAM;
    const int member = get_global_id(0) % TEAM;
    real sum = 0;
    if (row < rows) {
        for (int entry = row_offsets[row] + member; entry < row_offsets[row + 1]; entry += TEAM) {
            sum += values[entry] * x[columns[entry]];
        }
    }
    sums[get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (row < rows && member == 0) {
        for (int other = 1; other < TEAM; ++other) {
            sum += sums[get_local_id(0) + other];
        }
        y[row] = sum;
    }
}
