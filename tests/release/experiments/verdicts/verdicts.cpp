#include <stdio.h>
#include <unistd.h>

#ifdef BROKEN
#error This kernel does not build.
#endif

void right(const real* x, real* y) {
    y[0] = 2 * x[0];
    y[1] = 2 * x[1];
}

void rounded(const real* x, real* y) {
    right(x, y);
    y[0] += y[0] / (1 << 21);
}

void negated(const real* x, real* y) {
    y[0] = -x[0];
    y[1] = -x[1];
}

void unwritten(const real* x, real* y) {
    y[0] = 2 * x[0];
}

void overrun(const real* x, real* y) {
    right(x, y);
    y[2] = 1;
}

void modifies_input(real* x, real* y) {
    right(x, y);
    x[0] = 0;
}

void not_a_number(const real* x, real* y) {
    y[0] = __builtin_nanf("");
    y[1] = x[1] * __FLT_MAX__;
}

void prints(const real* x, real* y) {
    right(x, y);
    puts("hello");
}

void crashes(const real*, real*) {
    __builtin_trap();
}

void hangs(const real*, real*) {
    sleep(600);
}
