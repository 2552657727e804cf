#include "core/reference/device_macros.h"

#include "core/base/text.h"
#include "core/results/json.h"
#include "core/source/tokens.h"

#include <fmt/format.h>

#include <set>

namespace ulpbench {
namespace {

constexpr std::size_t most_answer_bytes = 256;

bool belongs_to_compiler(const std::string& name) {
    const auto starts = [&](const char* start) { return name.starts_with(start); };
    return is_identifier(name) && !starts("__has_") && name != "__cplusplus" &&
           name != "__LINE__" && name != "__COUNTER__" && name != "__VA_ARGS__" &&
           std::ranges::any_of(std::array{"_", "cl_", "cles_", "CL_", "FP_FAST", "CUDART_VERSION"},
                               starts);
}

/// Each name has a slot, which gets '=' and the value's text if the name is defined.
std::string probe_text(const Language& language, const std::vector<std::string>& names) {
    std::string text =
        fmt::format("#define ULPBENCH_QUOTE(...) #__VA_ARGS__\n"
                    "#define ULPBENCH_TEXT(name) \"=\" ULPBENCH_QUOTE(name)\n{} {{\n",
                    language.traits().macro_probe);
    for (std::size_t index = 0; index < names.size(); ++index) {
        text += fmt::format("#ifdef {0}\nfor (int i = 0; i < {1} && ULPBENCH_TEXT({0})[i]; ++i) "
                            "out[{2} + i] = ULPBENCH_TEXT({0})[i];\n#endif\n",
                            names[index], most_answer_bytes - 1, index * most_answer_bytes);
    }
    return text + "}\n";
}

engine::Macros run_probe(Device& device, BuildRequest request,
                         const std::vector<std::string>& names) {
    request.text = probe_text(*request.language, names);
    request.entries = {"ulpbench_macros"};
    std::string answers(names.size() * most_answer_bytes, '\0');
    const std::unique_ptr<Buffer> buffer = device.allocate(answers.size(), 0);
    buffer->write(0, std::as_bytes(std::span(answers)));
    device.build(request)->run({{0, {{buffer.get()}}, {.dimensions = 1, .local_given = true}}}, 1);
    buffer->read(0, std::as_writable_bytes(std::span(answers)));
    engine::Macros macros;
    for (const std::string& name : names) {
        const char* const answer = &answers[macros.size() * most_answer_bytes];
        macros.emplace_back(name,
                            *answer == '=' ? std::optional<std::string>(answer + 1) : std::nullopt);
    }
    return macros;
}

} // namespace

std::vector<std::string> tested_macros(const KernelSource& source) {
    std::set<std::string> tested;
    std::set<std::string> defined;
    for (auto [path, text] : source.files) {
        for (std::size_t at = 0; (at = text.find("\\\n", at)) != std::string::npos;) {
            text.erase(at, 2);
        }
        for (const std::string& line : split(text, '\n')) {
            const Tokens words = line.starts_with('#') ? tokenize(line.substr(1)) : Tokens();
            if (words.size() > 1 && words[0] == "define") {
                defined.insert(words[1].text);
            } else if (words.size() > 1 &&
                       words[0].is_in("if ifdef ifndef elif elifdef elifndef")) {
                std::ranges::transform(words, std::inserter(tested, tested.end()), &Token::text);
            }
        }
    }
    std::erase_if(tested, [&](const std::string& name) {
        return !belongs_to_compiler(name) || defined.contains(name) ||
               find_named(source.defines, name) != nullptr;
    });
    return {tested.begin(), tested.end()};
}

engine::Macros ask_for_macros(Device& device, const BuildRequest& request,
                              const std::vector<std::string>& names) {
    if (names.empty()) {
        return {};
    }
    static std::map<std::string, engine::Macros> known;
    const std::string key =
        fmt::format("{} {} {} {} {} {}", fmt::ptr(&device), device.info().name,
                    request.language->traits().label, switches_key(request.switches),
                    fmt::join(request.options, " "), fmt::join(names, " "));
    if (!known.contains(key)) {
        known[key] = run_probe(device, request, names);
    }
    return known[key];
}

} // namespace ulpbench
