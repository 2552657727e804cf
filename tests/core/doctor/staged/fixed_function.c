/* An OpenCL driver with one device of the type TYPE, which has built-in kernels and no compiler. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>
#include <string.h>

static cl_icd_dispatch table;
static cl_icd_dispatch* handle = &table;

static cl_int give(const void* answer, size_t bytes, size_t room, void* value, size_t* size) {
    if (value != NULL) {
        memcpy(value, answer, room < bytes ? room : bytes);
    }
    if (size != NULL) {
        *size = bytes;
    }
    return CL_SUCCESS;
}

static cl_int give_text(const char* text, size_t room, void* value, size_t* size) {
    return give(text, strlen(text) + 1, room, value, size);
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info what, size_t room,
                            void* value, size_t* size) {
    return give_text(what == CL_PLATFORM_VERSION      ? "OpenCL 1.2"
                     : what == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                                                      : "Staged",
                     room, value, size);
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                         cl_device_id* devices, cl_uint* count) {
    const int found = type == CL_DEVICE_TYPE_ALL ? TYPE != CL_DEVICE_TYPE_CUSTOM : type == TYPE;
    if (count != NULL) {
        *count = found;
    }
    if (found && devices != NULL) {
        devices[0] = (cl_device_id)&handle;
    }
    return found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_int device_info(cl_device_id device, cl_device_info what, size_t room, void* value,
                          size_t* size) {
    if (what == CL_DEVICE_NAME || what == CL_DEVICE_VERSION || what == CL_DEVICE_BUILT_IN_KERNELS) {
        return give_text(what == CL_DEVICE_NAME      ? "Signal processor"
                         : what == CL_DEVICE_VERSION ? "OpenCL 1.2"
                                                     : "fft;scale",
                         room, value, size);
    }
    const cl_ulong number = what == CL_DEVICE_TYPE       ? TYPE
                            : what == CL_DEVICE_PLATFORM ? (cl_ulong)&handle
                                                         : what == CL_DEVICE_AVAILABLE;
    return give(&number, sizeof number, room, value, size);
}

static cl_int count_reference(cl_device_id device) {
    return CL_SUCCESS;
}

static cl_int platform_ids(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
    table = (cl_icd_dispatch){.clGetPlatformInfo = platform_info,
                              .clGetDeviceIDs = device_ids,
                              .clGetDeviceInfo = device_info,
                              .clRetainDevice = count_reference,
                              .clReleaseDevice = count_reference};
    if (count != NULL) {
        *count = 1;
    }
    if (platforms != NULL) {
        platforms[0] = (cl_platform_id)&handle;
    }
    return CL_SUCCESS;
}

void* clGetExtensionFunctionAddress(const char* name) {
    return strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? (void*)platform_ids
           : strcmp(name, "clGetPlatformInfo") == 0    ? (void*)platform_info
                                                       : NULL;
}
