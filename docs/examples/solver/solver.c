// An ordinary OpenCL program for `capture` to watch: Jacobi iterations for -u'' = 1.
// Build it with: cc solver.c -o solver -lOpenCL
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

enum { size = 4096, iterations = 300 };

static const char* source =
    "__kernel void relax(int n, __global const float* u, __global float* next) {\n"
    "    const int i = get_global_id(0);\n"
    "    next[i] = i == 0 || i == n - 1 ? 0 : 0.5f * (u[i - 1] + u[i + 1] + 1);\n"
    "}\n";

int main(void) {
    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_device_id device = NULL;
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint i = 0; i < count && i < 16 && device == NULL; ++i) {
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    }
    if (device == NULL) {
        fputs("There is no OpenCL device.\n", stderr);
        return 1;
    }
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 1, &device, "", NULL, NULL);
    cl_kernel relax = clCreateKernel(program, "relax", NULL);

    static float u[size];
    cl_mem buffers[2];
    for (int i = 0; i < 2; ++i) {
        buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof u, u, NULL);
    }
    const int n = size;
    const size_t global = size;
    clSetKernelArg(relax, 0, sizeof n, &n);
    for (int i = 0; i < iterations; ++i) {
        clSetKernelArg(relax, 1, sizeof(cl_mem), &buffers[i % 2]);
        clSetKernelArg(relax, 2, sizeof(cl_mem), &buffers[1 - i % 2]);
        clEnqueueNDRangeKernel(queue, relax, 1, NULL, &global, NULL, 0, NULL, NULL);
    }
    return clFinish(queue) == CL_SUCCESS ? 0 : 1;
}
