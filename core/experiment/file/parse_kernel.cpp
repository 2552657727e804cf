#include "core/experiment/file/parse_kernel.h"

#include "core/experiment/file/header_options.h"
#include "core/experiment/file/parse_tuning.h"
#include "core/languages/languages.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using Keys = std::vector<std::string>;

Keys operator+(Keys left, const Keys& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

const Keys launch_keys{"entry", "args", "global", "local", "grid", "block", "shared_bytes"};
const Keys form_keys =
    launch_keys + Keys{"source",    "library",      "steps",        "defines", "options", "include",
                       "constants", "column_major", "precision_by", "expect",  "tune",    "where",
                       "work",      "limits",       "returns",      "ranks"};
const Keys precision_keys{"f16", "bf16", "f32", "f64"};

/// Tables that are read as one. A later one overrides an earlier one key by key.
using Layers = std::vector<TomlValue>;

std::optional<TomlValue> find_last(const Layers& layers, std::string_view key) {
    std::optional<TomlValue> last;
    for (const TomlValue& layer : layers) {
        if (auto found = layer.find(key)) {
            last = found;
        }
    }
    return last;
}

Layers layers_for(const TomlValue& table, bool on_cpu, Precision precision) {
    Layers layers;
    for (const auto& layer : {std::optional(table), table.find(on_cpu ? "on_cpu" : "on_gpu")}) {
        if (!layer) {
            continue;
        }
        if (!layers.empty()) {
            layer->allow_only(form_keys + precision_keys);
        }
        layers.push_back(*layer);
        if (const auto narrowed = layer->find(name_of(precision))) {
            narrowed->allow_only(form_keys);
            layers.push_back(*narrowed);
        }
    }
    return layers;
}

bool is_shader(const Layers& layers) {
    const auto source = find_last(layers, "source");
    const Language* const language = source ? language_of(source->text()) : nullptr;
    return language != nullptr && language->traits().is_shader;
}

bool is_complete(const Layers& layers) {
    return find_last(layers, "source") &&
           (find_last(layers, "entry") || find_last(layers, "steps") || is_shader(layers));
}

/// Reads `global` or `grid`, or `local` or `block`: the last layer to give either one decides.
std::optional<TomlValue> find_either(const Layers& layers, const char* one, const char* other) {
    std::optional<TomlValue> last;
    for (const TomlValue& layer : layers) {
        if (layer.find(one) && layer.find(other)) {
            throw layer.require(other).error(fmt::format("and '{}' say the same; keep one", one));
        }
        for (const char* key : {one, other}) {
            last = layer.find(key) ? layer.find(key) : last;
        }
    }
    if (last && (last->items().empty() || last->items().size() > 3)) {
        throw last->error("needs one, two or three sizes");
    }
    return last;
}

Step parse_launch(const Layers& layers) {
    const auto entry = find_last(layers, "entry");
    const auto args = find_last(layers, "args");
    Step step{Step::Kind::launch, args.value_or(layers.back()).place()};
    step.entry = entry               ? entry->text()
                 : is_shader(layers) ? "main"
                                     : layers.back().require("entry").text();
    step.args = args ? args->formulas() : std::vector<Formula>();
    if (const auto range = find_either(layers, "global", "grid")) {
        (range->key() == "global" ? step.global : step.grid) = range->formulas();
    }
    if (const auto group = find_either(layers, "local", "block")) {
        step.local = group->formulas();
    }
    if (const auto bytes = find_last(layers, "shared_bytes")) {
        step.shared_bytes = bytes->formula();
    }
    return step;
}

/// A launch in the list takes the keys that it lacks from the kernel.
std::vector<Step> parse_steps(const TomlValue& list, const Layers& kernel) {
    std::vector<Step> steps;
    for (const TomlValue& table : list.items()) {
        Step step{Step::Kind::launch, table.place()};
        if (const auto swap = table.find("swap")) {
            table.allow_only({"swap"});
            const std::vector<std::string> names = swap->texts();
            if (names.size() != 2) {
                throw swap->error("needs the names of two buffers");
            }
            step.kind = Step::Kind::swap;
            step.names = {names[0], names[1]};
        } else if (const auto sum = table.find("sum")) {
            table.allow_only({"sum", "into"});
            step.kind = Step::Kind::sum;
            step.names = {sum->text(), table.require("into").text()};
        } else if (const auto fetched = table.find("round_trip")) {
            table.allow_only({"round_trip"});
            step.kind = Step::Kind::round_trip;
            step.names = {fetched->text()};
        } else if (const auto repeat = table.find("repeat")) {
            table.allow_only({"repeat", "steps"});
            step.kind = Step::Kind::repeat;
            step.count = repeat->formula();
            step.steps = parse_steps(table.require("steps"), kernel);
        } else {
            table.allow_only(launch_keys + Keys{"swap", "sum", "repeat", "round_trip"});
            Layers layers = kernel;
            layers.push_back(table);
            step = parse_launch(layers);
        }
        steps.push_back(std::move(step));
    }
    if (steps.empty()) {
        throw list.error("is an empty list");
    }
    return steps;
}

template <class Value>
void set_named(Named<Value>& list, const std::string& name, Value value) {
    if (Value* old = find_named(list, name)) {
        *old = std::move(value);
    } else {
        list.emplace_back(name, std::move(value));
    }
}

Define parse_define(const TomlValue& value) {
    if (value.is_table()) {
        value.allow_only({"formula"});
        return {value.require("formula").formula()};
    }
    if (value.is_boolean()) {
        return {{value.boolean() ? "1" : "0", value.place()}, true};
    }
    return {value.formula(), true};
}

/// -D and -I are taken out of the options, since rewriting and the reference must see them too.
void parse_options(const TomlValue& list, KernelForm& form) {
    std::vector<std::string> words;
    for (const std::string& option : list.texts()) {
        const bool has_value = option.starts_with("-I") || option.starts_with("-D");
        const bool has_more = option.find(" -") != std::string::npos;
        words = words + (has_value && !has_more ? Keys{option} : split(option, ' '));
    }
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string flag = words[at].substr(0, 2);
        if (flag != "-D" && flag != "-I") {
            form.options.push_back(words[at]);
            continue;
        }
        std::string value(trimmed(std::string_view(words[at]).substr(2)));
        if (value.empty() && at + 1 < words.size()) {
            value = words[++at];
        }
        const std::size_t equals = value.find('=');
        if (flag == "-I") {
            form.include_folders.push_back(normal_path(value));
        } else {
            const std::string text = equals == std::string::npos ? "1" : value.substr(equals + 1);
            set_named(form.defines, value.substr(0, equals), Define{{text, list.place()}, true});
        }
    }
}

void parse_build_keys(const Layers& layers, KernelForm& form) {
    for (const TomlValue& layer : layers) {
        if (const auto defines = layer.find("defines")) {
            for (const TomlValue& define : defines->entries()) {
                set_named(form.defines, define.key(), parse_define(define));
            }
        }
        if (const auto constants = layer.find("constants")) {
            for (const TomlValue& constant : constants->entries()) {
                set_named(form.constants, constant.key(), constant.text());
            }
        }
    }
    if (const auto folders = find_last(layers, "include")) {
        for (const std::string& folder : folders->texts()) {
            form.include_folders.push_back(normal_path(folder));
        }
    }
    if (const auto options = find_last(layers, "options")) {
        parse_options(*options, form);
    }
    if (const auto by = find_last(layers, "precision_by")) {
        form.precision_by = by->choice<PrecisionBy>();
    }
}

void parse_work_and_limits(const Layers& layers, KernelForm& form) {
    for (const TomlValue& layer : layers) {
        if (const auto work = layer.find("work")) {
            work->allow_only({"flops", "bytes"});
            for (const TomlValue& entry : work->entries()) {
                (entry.key() == "flops" ? form.flops : form.bytes) = entry.formula();
            }
        }
        if (const auto limits = layer.find("limits")) {
            for (const TomlValue& output : limits->entries()) {
                output.allow_only(LimitFormulas::keys());
                set_named(form.limits, output.key(), LimitFormulas::parse(output));
            }
        }
    }
}

KernelForm parse_form(const Layers& layers) {
    const TomlValue& table = layers.front();
    KernelForm form{table.place()};
    parse_work_and_limits(layers, form);
    if (const auto names = find_last(layers, "column_major")) {
        form.column_major = names->texts();
    }
    if (const auto names = find_last(layers, "returns")) {
        form.returns = names->texts();
    }
    if (const auto ranks = find_last(layers, "ranks")) {
        form.ranks = ranks->formula();
    }
    if (const auto expect = find_last(layers, "expect")) {
        if (expect->text() != "inaccurate" && expect->text() != "ok") {
            throw expect->error("must be \"inaccurate\" or \"ok\"");
        }
        form.expect_inaccurate = expect->text() == "inaccurate";
    }
    if (const auto library = table.find("library")) {
        form.routine = from_name<Routine>(library->text());
        if (!form.routine || table.find("source")) {
            throw library->error(
                R"(must be "gemm", "fft", "spmv" or "sum", and stands in place of a source)");
        }
        const TomlValue args = table.require("args");
        std::vector<Formula> formulas = args.formulas();
        if (form.routine == Routine::fft && formulas.size() == 2) {
            formulas.push_back(formulas.back()); // In place.
        }
        form.steps = {{Step::Kind::launch, args.place(), library->text(), std::move(formulas)}};
        return form;
    }
    const auto source = find_last(layers, "source");
    form.source = normal_path(source ? source->text() : table.require("source").text());
    form.place = source->place();
    if (const Language* language = language_of(form.source)) {
        form.options = language->options_for(form.source);
    }
    parse_build_keys(layers, form);
    parse_tuning(layers, form);
    const auto steps = find_last(layers, "steps");
    form.steps = steps ? parse_steps(*steps, layers) : std::vector{parse_launch(layers)};
    return form;
}

/// One of them may name a header.
Keys defined_texts(const KernelForm& form) {
    Keys texts;
    for (const auto& [name, define] : form.defines) {
        if (define.is_text) {
            texts.push_back(define.value.text);
        }
    }
    return texts;
}

SourceFiles collect_files(const Language& language, const KernelForm& form, const Keys& defines,
                          ProjectFiles& files) {
    files.text(form.source, form.place);
    SourceFiles sources;
    for (const std::string& first : Keys{form.source} + form.forced_headers) {
        sources.merge(language.collect(
            first, form.include_folders, [&](const auto& path) { return files.find_text(path); },
            defines));
    }
    return sources;
}

const Language& with_arrays(const Language& language, const TomlValue& arrays) {
    Keys names;
    for (const Language* other : language.with_other_arrays()) {
        if (names.emplace_back(other->traits().arrays) == arrays.text()) {
            return *other;
        }
    }
    throw arrays.error(
        fmt::format("cannot be '{}'{}", arrays.text(), suggestion(arrays.text(), names)));
}

const Language& require_language(const KernelForm& form, const Layers& layers) {
    const Language* language = language_of(form.source);
    if (language == nullptr) {
        throw form.place.error(fmt::format("the ending of '{}' does not tell its language; use {}",
                                           form.source, describe_source_endings()));
    }
    const LanguageTraits& traits = language->traits();
    const Keys meaningless =
        traits.is_interpreted() ? Keys{"options", "constants", "precision_by", "ranks"}
        : traits.is_host_code   ? Keys{"arrays", "returns"}
        : traits.is_shader      ? Keys{"arrays", "returns", "ranks", "constants", "shared_bytes"}
                                : Keys{"arrays", "returns", "ranks"};
    for (const std::string& key : meaningless) {
        if (const auto value = find_last(layers, key)) {
            throw value->error(fmt::format("has no meaning for {}", traits.label));
        }
    }
    const auto arrays = find_last(layers, "arrays");
    return arrays ? with_arrays(*language, *arrays) : *language;
}

} // namespace

std::vector<Precision> parse_precisions(const TomlValue& list) {
    std::vector<Precision> precisions;
    for (const TomlValue& item : list.items()) {
        if (!contains(precisions, item.choice<Precision>())) {
            precisions.push_back(item.choice<Precision>());
        }
    }
    if (precisions.empty()) {
        throw list.error("is an empty list");
    }
    return precisions;
}

Kernel parse_kernel(const TomlValue& table, ProjectFiles& files, const Keys& other_keys) {
    table.allow_only(form_keys + precision_keys + other_keys +
                     Keys{"name", "precisions", "arrays", "on_cpu", "on_gpu"});
    Kernel kernel;
    if (const auto listed = table.find("precisions")) {
        kernel.precisions = parse_precisions(*listed);
    }
    std::map<std::tuple<Keys, Keys, Keys>, SourceFiles> collected;
    for (const bool on_cpu : {true, false}) {
        for (const Precision precision : all_precisions) {
            Layers layers = layers_for(table, on_cpu, precision);
            // A kernel that is complete only with its f32 or f64 table lends that to the others.
            for (const Precision other : {Precision::f32, Precision::f64}) {
                if (!is_complete(layers) && is_complete(layers_for(table, on_cpu, other))) {
                    layers = layers_for(table, on_cpu, other);
                }
            }
            KernelForm form = parse_form(layers);
            if (!form.routine) {
                const Language& language = require_language(form, layers);
                if (kernel.language != nullptr && kernel.language != &language) {
                    throw form.place.error("all sources of one kernel must have one language");
                }
                kernel.language = &language;
                take_header_options(form, files);
                const Keys values = defined_texts(form);
                SourceFiles& sources = collected[{Keys{form.source} + form.forced_headers,
                                                  form.include_folders, values}];
                if (sources.empty()) {
                    sources = collect_files(language, form, values, files);
                    kernel.offloads |= language.offloads(sources);
                }
                form.files = sources;
            }
            kernel.forms[{on_cpu, precision}] = std::move(form);
        }
    }
    const KernelForm& first = kernel.forms.begin()->second;
    const auto name = table.find("name");
    kernel.name =
        name ? name->text() : (!first.routine ? Path(first.source).stem().string() : "library");
    return kernel;
}

} // namespace ulpbench
