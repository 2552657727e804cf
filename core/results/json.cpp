#include "core/results/json.h"

#include "core/base/terminal.h"
#include "core/results/codec.h"

#include <cmath>

namespace ulpbench {
namespace codec {
namespace {

/// The CBOR reader recurses, so unbounded nesting would overflow the stack.
class ShallowParser : public nlohmann::detail::json_sax_dom_parser<Json> {
public:
    using json_sax_dom_parser::json_sax_dom_parser;

    bool start_object(std::size_t size) {
        return enter() && json_sax_dom_parser::start_object(size);
    }
    bool start_array(std::size_t size) { return enter() && json_sax_dom_parser::start_array(size); }
    bool end_object() { return leave() && json_sax_dom_parser::end_object(); }
    bool end_array() { return leave() && json_sax_dom_parser::end_array(); }

private:
    bool enter() { return ++depth_ <= 32; }
    bool leave() { return --depth_ >= 0; }

    int depth_ = 0;
};

} // namespace

Error damaged(const std::string& reason) {
    return {ErrorCode::protocol, "a record is damaged: " + reason};
}

Json parse_cbor(std::string_view bytes) {
    Json json;
    ShallowParser parser(json);
    if (!Json::sax_parse(bytes, &parser, Json::input_format_t::cbor)) {
        throw damaged("it nests too deeply");
    }
    return json;
}

} // namespace codec

Json json_number(double value) {
    if (std::isnan(value)) {
        return "nan";
    }
    if (std::isinf(value)) {
        return value > 0 ? "inf" : "-inf";
    }
    const bool negative_zero = value == 0 && std::signbit(value);
    if (std::abs(value) < 1e15 && value == std::floor(value) && !negative_zero) {
        return static_cast<std::int64_t>(value);
    }
    return value;
}

Json to_json(const Point& point) {
    return codec::write(point, codec::Form::public_json);
}

Json to_json(const Run& run) {
    return codec::write(run, codec::Form::public_json);
}

Json to_json(const Discovery& discovery) {
    return codec::write(discovery, codec::Form::public_json);
}

Json to_json(const Params& params) {
    return codec::write(params, codec::Form::public_json);
}

Json to_json(const Error& error) {
    Json fault = {{"code", name_of(error.code())}, {"message", error.describe()}};
    if (!error.file().empty()) {
        fault["file"] = error.file();
    }
    if (error.line() > 0) {
        fault["line"] = error.line();
    }
    return {{"error", fault}};
}

std::string json_text(const Json& json) {
    return printable(json.dump(2, ' ', false, Json::error_handler_t::replace)) + "\n";
}

template <class Value>
std::string encode(const Value& value) {
    return codec::to_cbor(value);
}

template <class Value>
Value decode(std::string_view bytes) {
    return codec::from_cbor<Value>(bytes);
}

template std::string encode(const Point&);
template std::string encode(const Trace&);
template std::string encode(const Run&);
template std::string encode(const Snapshot&);
template std::string encode(const RunSettings&);
template std::string encode(const DeviceInfo&);
template Point decode(std::string_view);
template Trace decode(std::string_view);
template Run decode(std::string_view);
template Snapshot decode(std::string_view);
template RunSettings decode(std::string_view);
template DeviceInfo decode(std::string_view);

} // namespace ulpbench
