#include "app/cli/command.h"

namespace ulpbench::cli {

// Each is the one function of a file in commands/.
Action declare_check_memory(CLI::App& flags);
Action declare_devices(CLI::App& flags);
Action declare_examples(CLI::App& flags);
Action declare_explain(CLI::App& flags);
Action declare_run(CLI::App& flags);

std::vector<CommandEntry> all_commands() {
    return {
        {"devices", "List the devices that kernels can run on", declare_devices},
        {"examples", "List the bundled experiments", declare_examples},
        {"run", "Time and check an experiment's kernels", declare_run},
        {"explain", "Switch FMA, fast maths and flush-to-zero at one point", declare_explain},
        {"check-memory", "Look for races and bad accesses at one point", declare_check_memory},
    };
}

} // namespace ulpbench::cli
