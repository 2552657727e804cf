/* A library that does ACTION as soon as it is loaded. */
#include <stdlib.h>
#include <unistd.h>

__attribute__((constructor)) static void on_load(void) {
    ACTION;
}
