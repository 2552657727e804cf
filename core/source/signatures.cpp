#include "core/source/signatures.h"

#include "core/base/text.h"
#include "core/source/rewrite.h"

namespace ulpbench {
namespace {

constexpr std::string_view qualifier_words =
    "const volatile restrict __restrict __restrict__ __global global __local local __constant "
    "constant __private private __read_only read_only __write_only write_only struct typedef "
    "using __grid_constant__ register";

/// Reads the type in `range`, whose token `name` is what it declares.
void read_type(const SourceUnit& unit, TokenRange range, std::size_t name,
               DeclaredParameter& parameter, int depth) {
    Tokens type;
    for (std::size_t index = range.first; index < range.last; ++index) {
        const Token& token = unit.code[index];
        if (token == "=" && unit.code[range.first] != "using") {
            break;
        }
        parameter.is_local = parameter.is_local || token.is_in("__local local");
        parameter.is_const = parameter.is_const ||
                             (!parameter.is_pointer && token.is_in("const __constant constant"));
        parameter.is_pointer = parameter.is_pointer || token.is_in("* [");
        parameter.is_reference = parameter.is_reference || token == "&";
        if (token == "[") {
            parameter.extents.push_back(spelled(unit.code, {index + 1, closing(unit.code, index)}));
        }
        if (token.is_in("[ __attribute__")) {
            index = closing(unit.code, token == "[" ? index : index + 1);
        } else if (index != name && !token.is_in(qualifier_words) && !token.is_in("* & ( ) =")) {
            type.push_back(token);
        }
    }
    parameter.type = spelled(type, {0, type.size()});
    parameter.number = number_type(parameter.type);
    for (const Declaration& alias : unit.declarations) {
        const auto names = declarators(unit.code, alias.head);
        if (alias.kind == Declaration::Kind::alias && alias.name() == parameter.type &&
            names.size() == 1 && mentions(unit.code, alias.head, "typedef =") && depth < 20) {
            return read_type(unit, alias.head, names.front(), parameter, depth + 1);
        }
    }
}

std::vector<DeclaredParameter> read_fields(const SourceUnit& unit, const std::string& type) {
    std::vector<DeclaredParameter> fields;
    const auto record = std::ranges::find_if(unit.declarations, [&](const Declaration& other) {
        return other.kind == Declaration::Kind::record && contains(other.names, type);
    });
    if (record == unit.declarations.end()) {
        return fields;
    }
    for (const Declaration& member : record->members) {
        const auto names = declarators(unit.code, member.head);
        if (member.kind != Declaration::Kind::variable ||
            mentions(unit.code, member.head, "static")) {
            continue;
        }
        for (const std::size_t name : names) {
            DeclaredParameter field{unit.code[name].text};
            read_type(unit, {name, find_outside_brackets(unit.code, name, ", ; {")}, name, field,
                      0);
            read_type(unit, {member.head.first, names.front()}, name, field, 0);
            fields.push_back(std::move(field));
        }
    }
    return fields;
}

DeclaredParameter read_parameter(const SourceUnit& unit, TokenRange range) {
    DeclaredParameter parameter;
    const auto names = declarators(unit.code, range);
    const bool named = !names.empty() && names.front() > range.first &&
                       !unit.code[names.front()].is_in("int long short char float double");
    parameter.name = named ? unit.code[names.front()].text : "";
    read_type(unit, range, named ? names.front() : range.last, parameter, 0);
    parameter.fields = read_fields(unit, parameter.type);
    return parameter;
}

/// "row = blockIdx.x;" and "blockIdx.x * cols" make a group the team, and "threadIdx.x / 32" a
/// warp.
Team team_shown_at(const Tokens& code, std::size_t index, const DeclaredKernel& kernel) {
    if (code[index].is_in("blockIdx get_group_id")) {
        const std::size_t after = index + (code[index] == "blockIdx" ? 3 : 4);
        const bool stands_alone = at(code, index - 1) == "=" && at(code, after).is_in("; ,");
        const bool counts_rows = at(code, after) == "*" &&
                                 std::ranges::count(kernel.parameters, at(code, after + 1).text,
                                                    &DeclaredParameter::name) > 0;
        return stands_alone || counts_rows ? Team::group : Team::item;
    }
    const Token& next = at(code, index + 1);
    const bool counts_warps = (code[index] == "/" && next.is_in("32 32u warpSize")) ||
                              (code[index] == ">>" && next == "5");
    return counts_warps ? Team::warp : Team::item;
}

void read_launch(const SourceUnit& unit, DeclaredKernel& kernel) {
    const Tokens& code = unit.code;
    const std::vector<bool>& used = unit.used;
    for (std::size_t number = 0; number < used.size(); ++number) {
        const TokenRange range = used[number] ? unit.declarations[number].whole : TokenRange{};
        for (std::size_t index = range.first; index < range.last; ++index) {
            const Token& token = code[index];
            if (token.is_in("get_global_id get_group_id get_local_id threadIdx blockIdx")) {
                const Token& axis = at(code, index + 2);
                kernel.dimensions = std::max(kernel.dimensions, axis.is_in("2 z")   ? 3
                                                                : axis.is_in("1 y") ? 2
                                                                                    : 1);
            }
            kernel.uses_groups |=
                token.is_in("barrier __local local __shared__ __syncthreads "
                            "get_group_id get_local_id get_local_size get_num_groups") ||
                token.text.starts_with("__shfl");
            kernel.team = std::max(kernel.team, team_shown_at(code, index, kernel));
            kernel.uses_dynamic_shared |= token == "__shared__" && at(code, index - 1) == "extern";
        }
    }
}

std::vector<std::string> stated_group(const Tokens& code, TokenRange head) {
    std::vector<std::string> sizes;
    for (std::size_t index = head.first; index < head.last; ++index) {
        if (!code[index].is_in("reqd_work_group_size __launch_bounds__")) {
            continue;
        }
        for (const TokenRange& size :
             split_at_commas(code, {index + 2, closing(code, index + 1)})) {
            sizes.push_back(spelled(code, size));
        }
        // The further launch bounds are about the number of blocks.
        sizes.resize(code[index] == "__launch_bounds__" ? 1 : 3);
    }
    const auto is_number = [](const std::string& size) { return parse_number(size).has_value(); };
    return std::ranges::all_of(sizes, is_number) ? sizes : std::vector<std::string>();
}

bool is_kernel(const SourceUnit& unit, const Declaration& function) {
    if (function.kind != Declaration::Kind::function || !function.has_body) {
        return false;
    }
    const TokenRange before{function.head.first, function.parameters.first};
    if (unit.dialect != Dialect::cpp) {
        return mentions(unit.code, before,
                        unit.dialect == Dialect::cuda ? "__global__" : "__kernel kernel");
    }
    return !mentions(unit.code, before, "static operator main") &&
           function.scope.find("{}") == std::string::npos &&
           at(unit.code, function.parameters.first - 3) != "::";
}

} // namespace

std::vector<DeclaredKernel> declared_kernels(const KernelSource& source) {
    SourceUnit unit = read_unit(source, ElementType::f32);
    std::vector<DeclaredKernel> kernels;
    for (const Declaration& function : unit.declarations) {
        if (!is_kernel(unit, function)) {
            continue;
        }
        std::string scope = function.scope;
        for (auto start = scope.find("{}::"); start != scope.npos; start = scope.find("{}::")) {
            scope.erase(start, 4);
        }
        const Token& place = unit.written.tokens[unit.code[function.parameters.first - 1].site];
        DeclaredKernel kernel{.name = scope + function.name(),
                              .file = unit.written.paths.at(place.file),
                              .line = place.line};
        unit.entries = {tokenize(kernel.name)};
        unit.used = reachable(unit.code, unit.declarations, {function.name()});
        kernel.group = stated_group(unit.code, function.head);
        const bool has_type_parameter =
            mentions(unit.code, function.template_parameters, "typename class");
        kernel.written_width =
            has_type_parameter || needs_real(unit) ? std::nullopt : written_width(unit);
        for (const TokenRange& range : split_at_commas(unit.code, function.template_parameters)) {
            kernel.template_parameters.push_back(spelled(unit.code, range));
        }
        for (const TokenRange& range : split_at_commas(unit.code, function.parameters)) {
            if (spelled(unit.code, range) != "void") {
                kernel.parameters.push_back(read_parameter(unit, range));
            }
        }
        read_launch(unit, kernel);
        kernels.push_back(std::move(kernel));
    }
    return kernels;
}

} // namespace ulpbench
