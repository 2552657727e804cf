#include "core/backends/host/offload_code.h"

#include "core/base/paths.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "core/source/offload.h"

#include <boost/algorithm/string/replace.hpp>

namespace ulpbench {
namespace {

void require_offload_compiler(const std::string& compiler) {
    const std::string version = compiler_version(compiler);
    const ProcessResult found =
        run_process({{compiler, "-print-prog-name=accel/nvptx-none/mkoffload"}}, Seconds(30));
    if (!Path(trimmed(found.output)).is_absolute()) {
        throw Error(ErrorCode::unsupported,
                    version +
                        " has no offload compiler for NVIDIA GPUs; install gcc-offload-nvptx");
    }
}

/// From GCC 13 on, libgomp maps one copy of OpenMP's settings to this variable of each library that
/// it loads, and deadlocks at the second. Under another name, the variable keeps its defaults.
void hide_device_settings(std::string& object) {
    boost::replace_all(object, "__gomp_additional_icvs", "__gomp_unassigned_icvs");
}

} // namespace

HostBuild offload_build(const BuildRequest& request, int architecture) {
    // GCC builds for one model at a time.
    const bool openacc =
        contains(request.options, "-fopenacc") || offload_of(request.files) == Offload::openacc;
    std::vector<std::string> options = offload_options(architecture);
    // GCC's table of offloaded functions has relocations in a read-only section.
    options.insert(options.end(),
                   {openacc ? "-fopenacc" : "-fopenmp",
                    openacc ? "-Wl,--wrap=GOACC_parallel_keyed" : "-Wl,--wrap=GOMP_target_ext",
                    "-Wl,-z,notext"});
    HostBuild build = kernel_build(request, options);
    require_offload_compiler(build.compiler);
    build.edit_object = hide_device_settings;
    build.text =
        "#line 1 \"offload.h\"\n" + read_text(shared_folder("preludes") / "offload.h") + build.text;
    return build;
}

void send_regions_to_gpu(const HostCode& code, int gpu) {
    if (!code.library().get<bool(int)>("ulpbench_use_gpu")(gpu)) {
        throw Error(ErrorCode::unsupported,
                    "libgomp would run the regions on the host: it does not reach the GPU. "
                    "Install libgomp-plugin-nvptx1, and leave OMP_TARGET_OFFLOAD unset");
    }
}

} // namespace ulpbench
