#include "core/reference/reference_cache.h"

#include "core/base/hash.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

namespace ulpbench {
namespace {

constexpr std::uintmax_t reference_cache_bytes = std::uintmax_t{4} << 30;

/// Then come the indices, if it is a sample, and the values.
struct OutputHeader {
    std::uint64_t count = 0;
    std::uint64_t is_sample = 0;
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

std::optional<TrueOutput> read_output(std::string bytes, ElementType type, const Shape& shape) {
    std::istringstream stream(std::move(bytes));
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
    if (!stream) {
        return std::nullopt;
    }
    return output;
}

} // namespace

CachedReference::CachedReference(const Problem& problem, const Emulation& emulation,
                                 Operations means)
    : cache_("references", reference_cache_bytes), whole_key_(emulation_key(problem, emulation)),
      partial_key_(Hasher()
                       .add(whole_key_)
                       .add(format_number(means))
                       .add(emulation.disputed ? std::to_string(emulation.disputed->index) : "")
                       .hex()),
      problem_(problem), call_(emulation.call) {}

std::optional<Computed> CachedReference::load() const {
    if (auto whole = load(whole_key_)) {
        return whole;
    }
    if (const auto refusal = cache_.find(partial_key_ + ".refused")) {
        std::istringstream stream(*refusal);
        int line = 0;
        std::string file;
        std::string reason;
        stream >> line >> std::quoted(file) >> std::quoted(reason);
        if (stream) {
            throw Error(ErrorCode::unsupported, reason, file, line);
        }
    }
    return load(partial_key_);
}

std::optional<Computed> CachedReference::load(const std::string& key) const {
    const auto lines = cache_.find(key + ".notes");
    if (!lines) {
        return std::nullopt;
    }
    Computed computed;
    std::istringstream places(*lines);
    std::getline(places, computed.arithmetic);
    for (engine::SourceLine place; places >> place.line >> std::quoted(place.file);) {
        computed.narrowed.push_back(place);
    }
    for (std::size_t index = 0; index < call_.outputs.size(); ++index) {
        const Data& data = *call_.outputs[index];
        const ElementType type =
            data.type && !is_floating(*data.type) ? *data.type : ElementType::f128;
        auto bytes = cache_.find(fmt::format("{}.{}", key, index));
        auto output = bytes ? read_output(std::move(*bytes), type,
                                          problem_.shape(data, element_type(call_.precision)))
                            : std::nullopt;
        if (!output) {
            return std::nullopt;
        }
        computed.outputs[data.name] = std::move(*output);
    }
    return computed;
}

void CachedReference::store(const Computed& computed) const {
    const TrueOutputs& outputs = computed.outputs;
    const bool is_whole = outputs.size() == call_.outputs.size() &&
                          std::ranges::none_of(outputs, [](const auto& one) {
                              return one.second.indices.has_value();
                          });
    const std::string& key = is_whole ? whole_key_ : partial_key_;
    std::ostringstream lines;
    lines << computed.arithmetic << '\n';
    for (const engine::SourceLine& place : computed.narrowed) {
        lines << place.line << ' ' << std::quoted(place.file) << '\n';
    }
    cache_.try_store(key + ".notes", {lines.str()});
    for (std::size_t index = 0; index < call_.outputs.size(); ++index) {
        if (const auto found = outputs.find(call_.outputs[index]->name); found != outputs.end()) {
            const TrueOutput& output = found->second;
            const OutputHeader header{output.values.size(), output.indices ? 1U : 0U};
            cache_.try_store(fmt::format("{}.{}", key, index),
                             {as_text(std::span(&header, 1)), as_text(indices_of(output)),
                              as_text(output.values.bytes())});
        }
    }
}

void CachedReference::store_refusal(const Error& reason) const {
    std::ostringstream text;
    text << reason.line() << ' ' << std::quoted(reason.file()) << ' ' << std::quoted(reason.what());
    cache_.try_store(partial_key_ + ".refused", {text.str()});
}

} // namespace ulpbench
