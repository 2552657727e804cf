/* An NVRTC for sm_75 and sm_90 that compiles nothing, and fails with LOG unless that is empty. */
#include <string.h>

int nvrtcVersion(int* major, int* minor) {
    *major = 13;
    *minor = 0;
    return 0;
}

int nvrtcGetNumSupportedArchs(int* count) {
    *count = 2;
    return 0;
}

int nvrtcGetSupportedArchs(int* architectures) {
    architectures[0] = 75;
    architectures[1] = 90;
    return 0;
}

int nvrtcCreateProgram() {
    return 0;
}

int nvrtcCompileProgram() {
    return sizeof LOG > 1 ? 7 : 0;
}

int nvrtcGetProgramLogSize(void* program, size_t* size) {
    *size = sizeof LOG;
    return 0;
}

int nvrtcGetProgramLog(void* program, char* log) {
    strcpy(log, LOG);
    return 0;
}
