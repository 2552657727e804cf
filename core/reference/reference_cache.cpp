#include "core/reference/reference_cache.h"

#include "core/base/hash.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <fstream>
#include <iomanip>
#include <sstream>

namespace ulpbench {
namespace {

constexpr std::uintmax_t reference_cache_bytes = std::uintmax_t{4} << 30;

/// Then come the indices, if it is a sample, and the values.
struct OutputHeader {
    std::uint64_t count = 0;
    std::uint64_t is_sample = 0;
    std::array<char, 32> hash{};
};

template <class T>
std::string_view as_text(std::span<T> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <class T>
void read_into(std::istream& stream, std::span<T> values) {
    stream.read(reinterpret_cast<char*>(values.data()), values.size_bytes());
}

std::span<const std::size_t> indices_of(const TrueOutput& output) {
    return output.indices ? *output.indices : std::span<const std::size_t>();
}

OutputHeader header_of(const TrueOutput& output) {
    OutputHeader header{output.values.size(), output.indices ? 1U : 0U};
    const std::string hash =
        Hasher().add(as_text(indices_of(output))).add(output.values.bytes()).hex();
    std::ranges::copy(hash, header.hash.begin());
    return header;
}

std::optional<TrueOutput> read_output(const Path& file, ElementType type, const Shape& shape) {
    std::ifstream stream(file, std::ios::binary);
    OutputHeader header;
    read_into(stream, std::span(&header, 1));
    if (!stream || header.count > element_count(shape)) {
        return std::nullopt;
    }
    TrueOutput output{Array(type, header.is_sample != 0 ? Shape{header.count} : shape)};
    if (header.is_sample != 0) {
        read_into(stream, std::span(output.indices.emplace(header.count)));
    }
    read_into(stream, output.values.bytes());
    if (!stream || header_of(output).hash != header.hash) {
        return std::nullopt;
    }
    return output;
}

void add_launch(Hasher& hasher, const Launch& launch) {
    const Geometry& geometry = launch.geometry;
    hasher.add(fmt::format("{} {} {} {} {}", launch.entry, geometry.dimensions,
                           geometry.shared_bytes, fmt::join(geometry.global, " "),
                           fmt::join(geometry.local, " ")));
    for (const Argument& argument : launch.arguments) {
        hasher.add(fmt::format("{} {} {} {}", static_cast<int>(argument.kind), argument.buffer,
                               static_cast<double>(argument.value), argument.local_bytes));
    }
}

std::string reference_key(const Problem& problem, const Emulation& emulation,
                          const Budget& budget) {
    const Call& call = emulation.call;
    Hasher hasher;
    hasher.add(engine::build_key(emulation.request, emulation.target));
    hasher.add(fmt::format("{} {} {} {} {}", name_of(call.precision), name_of(call.real),
                           problem.experiment().seed, emulation.by_element, budget.most));
    for (const BufferPlan& buffer : call.buffers) {
        hasher.add(
            fmt::format("{} {} {}", buffer.count, buffer.stride, call.final.at(buffer.data->name)));
        for (const Member& member : buffer.members) {
            hasher.add(problem.contents_key(*member.data, call.precision));
            hasher.add(fmt::format("{} {} {}", member.offset, member.column_major,
                                   static_cast<int>(member.data->role)));
        }
    }
    for (const Launch& launch : call.launches) {
        add_launch(hasher, launch);
    }
    for (const auto& [symbol, buffer] : call.constants) {
        hasher.add(symbol).add(std::to_string(buffer));
    }
    for (const auto& [total, parts] : call.sums) {
        hasher.add(total).add(parts);
    }
    for (const Data* output : call.outputs) {
        hasher.add(problem.contents_key(*output, call.precision));
    }
    return hasher.hex();
}

} // namespace

CachedReference::CachedReference(const Problem& problem, const Emulation& emulation,
                                 const Budget& budget)
    : cache_("references", reference_cache_bytes), key_(reference_key(problem, emulation, budget)),
      problem_(problem), call_(emulation.call) {}

std::optional<Computed> CachedReference::load() const {
    if (const auto refusal = cache_.find(key_ + ".refused")) {
        std::ifstream stream(*refusal);
        int line = 0;
        std::string file;
        std::string reason;
        stream >> line >> std::quoted(file) >> std::quoted(reason);
        if (stream) {
            throw Error(ErrorCode::unsupported, reason, file, line);
        }
    }
    const auto lines = cache_.find(key_ + ".narrowed");
    if (!lines) {
        return std::nullopt;
    }
    Computed computed;
    std::ifstream places(*lines);
    for (engine::SourceLine place; places >> place.line >> std::quoted(place.file);) {
        computed.narrowed.push_back(place);
    }
    for (std::size_t index = 0; index < call_.outputs.size(); ++index) {
        const Data& data = *call_.outputs[index];
        const ElementType type =
            data.type && !is_floating(*data.type) ? *data.type : ElementType::f128;
        const auto file = cache_.find(fmt::format("{}.{}", key_, index));
        auto output =
            file ? read_output(*file, type, problem_.shape(data, element_type(call_.precision)))
                 : std::nullopt;
        if (!output) {
            return std::nullopt;
        }
        computed.outputs[data.name] = std::move(*output);
    }
    return computed;
}

void CachedReference::store(const Computed& computed) const {
    std::ostringstream lines;
    for (const engine::SourceLine& place : computed.narrowed) {
        lines << place.line << ' ' << std::quoted(place.file) << '\n';
    }
    write("narrowed", {lines.str()});
    const TrueOutputs& outputs = computed.outputs;
    for (std::size_t index = 0; index < call_.outputs.size(); ++index) {
        if (const auto found = outputs.find(call_.outputs[index]->name); found != outputs.end()) {
            const TrueOutput& output = found->second;
            const OutputHeader header = header_of(output);
            write(std::to_string(index),
                  {as_text(std::span(&header, 1)), as_text(indices_of(output)),
                   as_text(output.values.bytes())});
        }
    }
}

void CachedReference::store_refusal(const Error& reason) const {
    std::ostringstream text;
    text << reason.line() << ' ' << std::quoted(reason.file()) << ' ' << std::quoted(reason.what());
    write("refused", {text.str()});
}

void CachedReference::write(const std::string& name,
                            std::initializer_list<std::string_view> pieces) const {
    try {
        cache_.store(key_ + "." + name, pieces);
    } catch (const Error&) {
        // It is computed again next time.
    }
}

} // namespace ulpbench
