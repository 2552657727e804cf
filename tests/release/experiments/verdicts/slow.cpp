#include <unistd.h>

void slow(int milliseconds, real* y) {
    usleep(1000 * milliseconds);
    y[0] = 1;
}
