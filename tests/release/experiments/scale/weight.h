inline real weight(const real* weights, int i) {
    return weights[i % 2];
}
