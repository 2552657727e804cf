#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// With GATE set, the second size creates that file and waits to be stopped.
void gated(int n, real* y) {
    if (const char* gate = getenv("GATE"); gate != nullptr && n == 2) {
        fclose(fopen(gate, "w"));
        sleep(600);
    }
    y[0] = 1;
}
