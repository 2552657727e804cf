// Put before C++ that is built for a GPU with OpenMP target or OpenACC. libgomp runs a region on
// the host, without a word, whenever it cannot or may not use the GPU; this code notices that.
#include <omp.h>
#include <openacc.h>

namespace ulpbench {
static long gpu_regions = 0;
static long host_regions = 0;
} // namespace ulpbench

// The linker's --wrap sends each region's launch through one of these, which counts it and passes
// the arguments on as they came. A region that is bound for the host is not run.
extern "C" {
#ifdef _OPENACC
void __real_GOACC_parallel_keyed(...);
void __wrap_GOACC_parallel_keyed(int inverted_flags, ...) {
    void* arguments = __builtin_apply_args();
    const bool on_host = (~inverted_flags & 1) != 0 || acc_get_device_type() != acc_device_nvidia;
    ++(on_host ? ulpbench::host_regions : ulpbench::gpu_regions);
    if (!on_host) {
        __builtin_apply(__real_GOACC_parallel_keyed, arguments, 256);
    }
}
#else
void __real_GOMP_target_ext(...);
void __wrap_GOMP_target_ext(int device, ...) {
    void* arguments = __builtin_apply_args();
    const int chosen = device == -1 ? omp_get_default_device() : device;
    const bool on_host = chosen < 0 || chosen >= omp_get_num_devices();
    ++(on_host ? ulpbench::host_regions : ulpbench::gpu_regions);
    if (!on_host) {
        __builtin_apply(__real_GOMP_target_ext, arguments, 256);
    }
}
#endif

// Chooses the GPU, and says whether a trial region ran there.
[[gnu::visibility("default")]] bool ulpbench_use_gpu(int index) {
    if (index >= acc_get_num_devices(acc_device_nvidia)) {
        return false;
    }
    // OpenACC refuses a device that OpenMP opened first, but not the other way round.
    acc_set_device_num(index, acc_device_nvidia);
    omp_set_default_device(index);
    int on_gpu = 0;
#ifdef _OPENACC
#pragma acc parallel num_gangs(1) copy(on_gpu)
    on_gpu = acc_on_device(acc_device_nvidia);
#else
#pragma omp target map(tofrom : on_gpu)
    on_gpu = !omp_is_initial_device();
#endif
    ulpbench::gpu_regions = ulpbench::host_regions = 0;
    return on_gpu != 0;
}

// Waits for regions marked `nowait` or `async`. Says whether, since it was last called, some
// region ran on the GPU and none was bound for the host.
[[gnu::visibility("default")]] bool ulpbench_finish_regions() {
#ifdef _OPENACC
    acc_wait_all();
#else
#pragma omp taskwait
#endif
    const bool on_gpu = ulpbench::gpu_regions > 0 && ulpbench::host_regions == 0;
    ulpbench::gpu_regions = ulpbench::host_regions = 0;
    return on_gpu;
}
}
