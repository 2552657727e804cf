#include "core/results/messages.h"

#include "core/results/codec.h"
#include "core/results/relay_messages.h"

namespace ulpbench {

void fields(auto& /*io*/, ListDriversJob& /*job*/) {}

void fields(auto& io, OpenDriverJob& job) {
    io("driver", job.driver);
}

void fields(auto& io, SaveRequest& save) {
    io("folder", save.folder);
    io("stem", save.stem);
    io("all", save.all);
    io("as_csv", save.as_csv);
}

void fields(auto& io, Witness& witness) {
    io("kernel", witness.kernel);
    io("on_host", witness.on_host);
}

void fields(auto& io, F64Point& point) {
    io("tuning", point.tuning);
    io("passed", point.passed);
}

/// Also all that a WarmUpJob has.
void fields(auto& io, KernelJob& job) {
    io("snapshot", job.snapshot);
    io("key", job.key);
    io("timeout_s", job.timeout_s);
    io("tuning", job.tuning);
    io("fused_multiply_add", job.switches.fused_multiply_add);
    io("fast_math", job.switches.fast_math);
    io("flush_to_zero", job.switches.flush_to_zero);
    io("emulation", job.emulation);
    io("whole_reference", job.whole_reference);
    io("device_index", job.device_index);
    io("failed_attempts", job.failed_attempts);
}

void fields(auto& io, CompileJob& job) {
    fields(io, static_cast<KernelJob&>(job));
    io("with_assembly", job.with_assembly);
}

void fields(auto& io, CallOnceJob& job) {
    fields(io, static_cast<KernelJob&>(job));
    io("as_kind", job.as_kind);
}

void fields(auto& io, MeasureJob& job) {
    fields(io, static_cast<KernelJob&>(job));
    io("cold", job.cold);
    io("energy", job.energy);
    io("profile", job.profile);
    io("fault_search", job.fault_search);
    io("traces_lesson", job.traces_lesson);
    io("budget_s", job.budget_s);
    io("hopeless_s", job.hopeless_s);
    io("save", job.save);
    io("witnesses", job.witnesses);
    io("f64_point", job.f64_point);
    io("keep_outputs", job.keep_outputs);
}

void fields(auto& io, ElementChoice& element) {
    io("output", element.output);
    io("indices", element.indices);
}

void fields(auto& io, TraceJob& job) {
    fields(io, static_cast<MeasureJob&>(job));
    io("element", job.element);
}

void fields(auto& io, ProposeJob& job) {
    fields(io, static_cast<KernelJob&>(job));
    io("digits", job.digits);
}

void fields(auto& io, CandidateJob& job) {
    fields(io, static_cast<MeasureJob&>(job));
    io("files", job.files);
    io("digits", job.digits);
}

void fields(auto& io, HuntJob& job) {
    fields(io, static_cast<KernelJob&>(job));
    io("seconds", job.seconds);
}

void fields(auto& io, DataJob& job) {
    fields(io, static_cast<MeasureJob&>(job));
    io("name", job.tile.name);
    io("part", job.tile.part);
    io("block", job.tile.block);
    io("cell_rows", job.tile.cell_rows);
    io("cell_columns", job.tile.cell_columns);
    io("with_texts", job.tile.with_texts);
}

void fields(auto& io, FirstStepsJob& job) {
    fields(io, static_cast<KernelJob&>(job));
    io("steps", job.steps);
}

void fields(auto& io, ListKernelsJob& job) {
    io("path", job.path);
    io("files", job.files);
    io("include_folders", job.include_folders);
    io("defines", job.defines);
    io("options", job.options);
    io("entries", job.entries);
}

void fields(auto& io, NumberType& number) {
    io("element", number.element);
    io("lanes", number.lanes);
}

void fields(auto& io, DeclaredParameter& parameter) {
    io("name", parameter.name);
    io("type", parameter.type);
    io("is_pointer", parameter.is_pointer);
    io("is_reference", parameter.is_reference);
    io("is_const", parameter.is_const);
    io("is_local", parameter.is_local);
    io("number", parameter.number);
    io("lanes", parameter.lanes);
    io("bytes", parameter.bytes);
    io("offset", parameter.offset);
    io("extents", parameter.extents);
    io("fields", parameter.fields);
    io("holds_pointers", parameter.holds_pointers);
}

void fields(auto& io, DeclaredKernel& kernel) {
    io("name", kernel.name);
    io("file", kernel.file);
    io("line", kernel.line);
    io("template_parameters", kernel.template_parameters);
    io("parameters", kernel.parameters);
    io("dimensions", kernel.dimensions);
    io("uses_groups", kernel.uses_groups);
    io("team", kernel.team);
    io("group", kernel.group);
    io("uses_dynamic_shared", kernel.uses_dynamic_shared);
    io("written_width", kernel.written_width);
    io("variables", kernel.variables);
}

void fields(auto& io, KernelList& list) {
    io("kernels", list.kernels);
}

void fields(auto& io, Hello& hello) {
    io("protocol", hello.protocol);
    io("version", hello.version);
}

void fields(auto& io, PhaseEvent& event) {
    io("phase", event.phase);
    io("attempt", event.attempt);
}

void fields(auto& io, DriverList& list) {
    io("drivers", list.drivers);
}

void fields(auto& io, PointEvent& event) {
    io("point", event.point);
    io("worker_spoiled", event.worker_spoiled);
}

void fields(auto& io, ErrorEvent& event) {
    io("code", event.code);
    io("message", event.message);
}

void fields(auto& /*io*/, SurveyJob& /*job*/) {}

void fields(auto& /*io*/, FetchJob& /*job*/) {}
void fields(auto& /*io*/, Nudge& /*job*/) {}

void fields(auto& /*io*/, ExamineJob& /*job*/) {}

void fields(auto& io, RelayedJob& relayed) {
    io("job", relayed.job);
    io("device", relayed.device);
}

void fields(auto& io, FilePiece& piece) {
    io("name", piece.name);
    io("bytes", piece.bytes);
    io("last", piece.last);
}

void fields(auto& io, Delivery& delivery) {
    io("pieces", delivery.pieces);
}

void fields(auto& io, MissingFiles& missing) {
    io("hashes", missing.hashes);
}

void fields(auto& io, RelayedPoint& relayed) {
    io("point", relayed.point);
    io("failed_attempts", relayed.failed_attempts);
}

void fields(auto& io, Examined& examined) {
    io("json", examined.json);
}

namespace {

// A frame is the body's length in four little-endian bytes, the kind of message in one, and the
// body in CBOR.
constexpr std::size_t header_bytes = 5;
constexpr std::uint32_t max_body_bytes = 256U << 20;

template <class Message>
std::string frame_message(const Message& message) {
    const std::string body =
        std::visit([](const auto& value) { return codec::to_cbor(value); }, message);
    const auto length = static_cast<std::uint32_t>(body.size());
    std::string header(header_bytes, static_cast<char>(message.index()));
    std::memcpy(header.data(), &length, sizeof length);
    return header + body;
}

template <class Message, std::size_t index = 0>
Message decode_body(std::size_t kind, std::string_view body) {
    if constexpr (index == std::variant_size_v<Message>) {
        throw codec::damaged("it is of an unknown kind");
    } else if (kind == index) {
        return codec::from_cbor<std::variant_alternative_t<index, Message>>(body);
    } else {
        return decode_body<Message, index + 1>(kind, body);
    }
}

} // namespace

std::string frame(const Job& job) {
    return frame_message(job);
}

std::string frame(const Event& event) {
    return frame_message(event);
}

std::string frame(const RelayJob& job) {
    return frame_message(job);
}

std::string frame(const RelayEvent& event) {
    return frame_message(event);
}

template <class Message>
std::optional<Message> take_message(std::string& received) {
    if (received.size() < header_bytes) {
        return std::nullopt;
    }
    std::uint32_t length = 0;
    std::memcpy(&length, received.data(), sizeof length);
    if (length > max_body_bytes) {
        throw codec::damaged("it claims more than 256 MiB");
    }
    if (received.size() - header_bytes < length) {
        return std::nullopt;
    }
    auto message = decode_body<Message>(static_cast<unsigned char>(received[header_bytes - 1]),
                                        std::string_view(received).substr(header_bytes, length));
    received.erase(0, header_bytes + length);
    return message;
}

template std::optional<Job> take_message(std::string&);
template std::optional<Event> take_message(std::string&);
template std::optional<RelayJob> take_message(std::string&);
template std::optional<RelayEvent> take_message(std::string&);

} // namespace ulpbench
