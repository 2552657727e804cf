/* A driver library whose cuInit returns RESULT, and that has one GPU unless that is hidden. */
#include <stdio.h>
#include <stdlib.h>

#ifndef MAJOR
#define MAJOR 9
#endif

int cuInit(unsigned flags) {
    const char* visible = getenv("CUDA_VISIBLE_DEVICES");
    return visible != NULL && visible[0] != '0' ? 100 : RESULT;
}

int cuDeviceGetCount(int* count) {
    *count = 1;
    return 0;
}

int cuDeviceGet(int* device, int index) {
    *device = index;
    return 0;
}

int cuDeviceGetName(char* name, int size, int device) {
    snprintf(name, size, "Staged GPU");
    return 0;
}

int cuDeviceGetAttribute(int* value, int which, int device) {
    const int capability_major = 75;
    *value = which == capability_major ? MAJOR : 0;
    return 0;
}
