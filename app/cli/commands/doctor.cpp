#include "core/doctor/doctor.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "core/doctor/report.h"
#include "core/remote/faults.h"

#include <CLI/CLI.hpp>

namespace ulpbench::cli {
namespace {

struct DoctorFlags {
    std::string host;
    std::string output;
    bool all = false;
};

/// Prints each area as soon as it is known.
doctor::Report examine_aloud(const DoctorFlags& chosen, const Context& context) {
    const auto print_area = [&](doctor::Area area, const doctor::Checks& checks) {
        if (!context.json) {
            print_text(doctor::area_text(area, checks, chosen.all));
        }
    };
    if (chosen.host.empty()) {
        doctor::System system;
        system.store = context.store;
        return doctor::examine(system, print_area, context.stop);
    }
    doctor::Report report = doctor::examine_host(
        find_host(chosen.host), [] { print_note("Waiting in the queue."); }, context.stop);
    for (doctor::Check& check : report.checks) {
        if (check.fix.advice == install_advice) {
            check.fix.commands.push_back("ulpbench-cli hosts install " + chosen.host);
        }
    }
    for (const doctor::Area area : doctor::all_areas) {
        print_area(area, report.checks);
    }
    return report;
}

} // namespace

Action declare_doctor(CLI::App& flags) {
    const auto chosen = std::make_shared<DoctorFlags>();
    flags.add_option("--host", chosen->host, "Check a host in place of this machine")
        ->type_name("NAME");
    flags.add_flag("--all", chosen->all, "Give the evidence of sound checks too");
    flags
        .add_option("--output", chosen->output, "Also save the report: as JSON if it ends in .json")
        ->type_name("FILE");
    return [chosen](const Context& context) {
        const doctor::Report report = examine_aloud(*chosen, context);
        if (!chosen->output.empty()) {
            write_file(chosen->output, doctor::report_for_file(report, chosen->output));
        }
        print_text(context.json ? doctor::report_json(report) : doctor::conclusion(report) + "\n");
        return report.passed() ? ExitCode::done : ExitCode::failed_check;
    };
}

} // namespace ulpbench::cli
