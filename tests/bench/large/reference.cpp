unsigned char reversed(long index, long n, const unsigned char* x) {
    return x[n - 1 - index];
}
