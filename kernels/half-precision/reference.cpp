real dot_element(long column, int length, int count, const real* weights, const real* x) {
    real sum = 0;
    for (long k = 0; k < length; ++k) {
        sum += weights[k * count + column] * x[k];
    }
    return sum;
}
