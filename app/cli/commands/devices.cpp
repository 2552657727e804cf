#include "app/cli/command.h"
#include "app/cli/output.h"
#include "core/analysis/tables/table.h"
#include "core/base/text.h"
#include "core/runner/session.h"

#include <nlohmann/json.hpp>

namespace ulpbench::cli {
namespace {

void print_devices(const Discovery& discovery) {
    Table table{{{"id", "Id"},
                 {"name", "Name"},
                 {"platform", "Platform"},
                 {"memory", "Memory", "", true},
                 {"precisions", "Precisions"}}};
    std::vector<Sentence> remarks;
    for (const DeviceInfo& device : discovery.devices) {
        std::string precisions;
        for (const Precision precision : device.precisions) {
            precisions += std::string(name_of(precision)) +
                          (contains(device.storage_only, precision) ? "* " : " ");
        }
        table.rows.push_back({{device.id},
                              {device.name},
                              {device.platform},
                              {format_bytes(static_cast<double>(device.memory_bytes))},
                              {precisions}});
        if (!device.unusable.empty()) {
            remarks.push_back({Tone::warning, device.id + " cannot be used: " + device.unusable});
        }
    }
    for (const DriverProblem& problem : discovery.problems) {
        const bool is_absent = problem.kind == DriverProblem::Kind::absent;
        remarks.push_back({is_absent ? Tone::neutral : Tone::problem, describe_problem(problem)});
    }
    print_text(table_text(table));
    if (std::ranges::any_of(discovery.devices, [](const DeviceInfo& device) {
            return !device.storage_only.empty();
        })) {
        print_text("* stored in 16 bits, computed in f32\n");
    }
    if (!remarks.empty()) {
        print_text("\n");
        print_sentences(remarks);
        print_text("'ulpbench-cli doctor' gives the causes and the fixes.\n");
    }
}

} // namespace

Action declare_devices(CLI::App& /*flags*/) {
    return [](const Context& context) {
        const Discovery discovery = Session().discover(context.stop, true);
        if (context.json) {
            print_json(to_json(discovery));
        } else {
            print_devices(discovery);
        }
        return ExitCode::done;
    };
}

} // namespace ulpbench::cli
