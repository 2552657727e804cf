#include "core/backends/library.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::vector<Parameter> parameters_of(Routine routine, Precision precision) {
    if (precision < Precision::f32) {
        throw Error(ErrorCode::unsupported, "the vendor library is used for f32 and f64 only");
    }
    const ElementType real = element_type(precision);
    const Parameter size{Parameter::Kind::value, "int", ElementType::i32, 4};
    const Parameter indices{Parameter::Kind::pointer, "int", ElementType::i32, 4};
    const Parameter reals{Parameter::Kind::pointer, "real", real, size_of(real)};
    if (routine == Routine::gemm) {
        return {size, size, size, reals, reals, reals};
    }
    if (routine == Routine::spmv) {
        return {size, indices, indices, reals, reals, reals};
    }
    return {size, reals, reals};
}

SharedLibrary open_library(const std::vector<std::string>& names, const char* install) {
    try {
        return SharedLibrary(names);
    } catch (const Error& failure) {
        throw Error(ErrorCode::unsupported,
                    fmt::format("install {} to run this: {}", install, failure.what()));
    }
}

} // namespace

void check_routine_sizes(const Call& call, const Launch& launch, const BoundLaunch& bound) {
    const std::string_view name = name_of(*call.routine);
    const auto number = [&](std::size_t position) -> std::int64_t {
        return value_of<int>(bound.arguments[position]);
    };
    const auto count_of = [&](std::size_t position) -> std::int64_t {
        const Argument& argument = launch.arguments[position];
        if (argument.kind != Argument::Kind::buffer) {
            throw launch.place.error(fmt::format("{} needs data for '{}'", name, argument.text));
        }
        const BufferPlan& buffer = call.buffers[argument.buffer];
        return static_cast<std::int64_t>(buffer.bytes() / size_of(buffer.members[0].type));
    };
    const auto require = [&](std::size_t position, const std::vector<std::int64_t>& extents) {
        const std::int64_t count = count_of(position);
        if (std::ranges::min(extents) < 1 ||
            count != extents.front() * (extents.size() > 1 ? extents.back() : 1)) {
            throw launch.place.error(
                fmt::format("{} needs '{}' to be {}{}, but it has {}", name,
                            launch.arguments[position].text, fmt::join(extents, " x "),
                            extents.size() > 1 ? "" : " long", format_count(count, "element")));
        }
    };
    switch (*call.routine) {
    case Routine::gemm:
        require(3, {number(0), number(2)});
        require(4, {number(2), number(1)});
        require(5, {number(0), number(1)});
        break;
    case Routine::fft:
        require(1, {number(0), 2});
        require(2, {number(0), 2});
        break;
    case Routine::spmv:
        require(1, {number(0) + 1});
        require(2, {count_of(3)});
        require(4, {count_of(4)});
        require(5, {number(0)});
        break;
    case Routine::sum:
        require(1, {number(0)});
        require(2, {1});
        break;
    }
}

LibraryProgram::LibraryProgram(Routine routine, Precision precision,
                               const std::vector<std::string>& names, const char* install)
    : parameters_(parameters_of(routine, precision)), library_(open_library(names, install)),
      is_f64_(precision == Precision::f64) {}

BuildReport LibraryProgram::report(bool /*with_assembly*/) {
    BuildReport report{true};
    report.options = std::filesystem::weakly_canonical(library_.path()).filename();
    return report;
}

} // namespace ulpbench
