#include "core/backends/library.h"
#include "core/backends/opencl/context.h"
#include "core/base/clock.h"
#include "core/base/paths.h"
#include "core/base/text.h"

#include <clblast_c.h>
#include <fmt/format.h>

#include <dlfcn.h>

namespace ulpbench::opencl {
namespace {

/// Timed by the host clock: CLBlast gives an event for only the last of its launches.
template <class Gemm>
class ClBlastGemm : public LibraryProgram {
public:
    ClBlastGemm(Context& context, Precision precision, char letter)
        : LibraryProgram(Routine::gemm, precision, {"libclblast.so.1"}, "CLBlast (libclblast1)"),
          context_(context),
          gemm_(library().template get<Gemm>(fmt::format("CLBlast{}gemmWithTempBuffer", letter))),
          work_size_(library().template get<decltype(CLBlastSGemmTempBufferSize)>(
              fmt::format("CLBlast{}GemmTempBufferSize", letter))) {}

    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override {
        const auto handle = [](Buffer* buffer) { return static_cast<Memory*>(buffer)->handle(); };
        const GemmArguments call(launches.at(0));
        constexpr auto layout = CLBlastLayoutRowMajor;
        constexpr auto as_it_is = CLBlastTransposeNo;
        return checked([&] {
            // Its work space is allocated outside the timed region, as a kernel's scratch is.
            std::size_t bytes = 0;
            require(work_size_(layout, as_it_is, as_it_is, call.m, call.n, call.k, 0, call.k, 0,
                               call.n, 0, call.n, &context_.queue(), &bytes));
            if (bytes != work_bytes_) {
                work_ = bytes == 0 ? cl::Buffer()
                                   : cl::Buffer(context_.context, CL_MEM_READ_WRITE, bytes);
                work_bytes_ = bytes;
            }
            const Stopwatch watch;
            for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
                require(gemm_(layout, as_it_is, as_it_is, call.m, call.n, call.k, 1, handle(call.a),
                              0, call.k, handle(call.b), 0, call.n, 0, handle(call.c), 0, call.n,
                              &context_.queue(), nullptr, work_()));
            }
            context_.queue.finish();
            return Elapsed{watch.seconds()};
        });
    }

private:
    void require(CLBlastStatusCode status) const {
        if (status == CLBlastInvalidLocalMemUsage) {
            throw Error(ErrorCode::unsupported,
                        fmt::format("CLBlast needs more local memory than the {} that {} has",
                                    format_bytes(static_cast<double>(context_.info.local_bytes)),
                                    context_.info.name));
        }
        if (status != CLBlastSuccess) {
            throw Error(ErrorCode::unsupported,
                        fmt::format("CLBlast cannot run on {}: {}", context_.info.name,
                                    call_error(status, "gemm").what()));
        }
    }

    Context& context_;
    Gemm* gemm_;
    decltype(CLBlastSGemmTempBufferSize)* work_size_;
    cl::Buffer work_;
    std::size_t work_bytes_ = 0;
};

} // namespace

std::unique_ptr<Program> clblast_gemm(Context& context, Precision precision) {
    // What is loaded later finds that module's function before the loader's. It only saves time.
    if (context.info.kind == DeviceKind::cpu) {
        dlopen(module_path("no_binaries").c_str(), RTLD_NOW | RTLD_GLOBAL);
    }
    if (precision == Precision::f64) {
        return std::make_unique<ClBlastGemm<decltype(CLBlastDgemmWithTempBuffer)>>(context,
                                                                                   precision, 'D');
    }
    return std::make_unique<ClBlastGemm<decltype(CLBlastSgemmWithTempBuffer)>>(context, precision,
                                                                               'S');
}

} // namespace ulpbench::opencl
