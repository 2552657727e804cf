#include "app/cli/command.h"

namespace ulpbench::cli {

// Each is the one function of a file in commands/.
Action declare_array(CLI::App& flags);
Action declare_assert(CLI::App& flags);
Action declare_capture(CLI::App& flags);
Action declare_check_memory(CLI::App& flags);
Action declare_check_store(CLI::App& flags);
Action declare_compare(CLI::App& flags);
Action declare_delete(CLI::App& flags);
Action declare_devices(CLI::App& flags);
Action declare_doctor(CLI::App& flags);
Action declare_examples(CLI::App& flags);
Action declare_explain(CLI::App& flags);
Action declare_export(CLI::App& flags);
Action declare_hosts(CLI::App& flags);
Action declare_hunt(CLI::App& flags);
Action declare_import(CLI::App& flags);
Action declare_label(CLI::App& flags);
Action declare_mend(CLI::App& flags);
Action declare_note(CLI::App& flags);
Action declare_pin(CLI::App& flags);
Action declare_purge(CLI::App& flags);
Action declare_rerun(CLI::App& flags);
Action declare_resume(CLI::App& flags);
Action declare_new(CLI::App& flags);
Action declare_run(CLI::App& flags);
Action declare_runs(CLI::App& flags);
Action declare_serve(CLI::App& flags);
Action declare_show(CLI::App& flags);
Action declare_profile(CLI::App& flags);
Action declare_trace(CLI::App& flags);
Action declare_trend(CLI::App& flags);
Action declare_tune(CLI::App& flags);
Action declare_undelete(CLI::App& flags);

std::vector<CommandEntry> all_commands() {
    return {
        {"devices", "List the devices that kernels can run on", declare_devices},
        {"doctor", "Check the set-up, and say how to mend it", declare_doctor},
        {"examples", "List the bundled experiments", declare_examples},
        {"capture", "List a program's kernels, and make experiments of its launches",
         declare_capture},
        {"new", "Draft an experiment for a kernel's source", declare_new},
        {"run", "Time and check an experiment's kernels", declare_run},
        {"trace", "Show which lines lose the digits at one point", declare_trace},
        {"profile", "Show where the time goes at one point, and what bounds it", declare_profile},
        {"mend", "Find the cheapest change to a kernel that gives so many digits", declare_mend},
        {"hunt", "Search for inputs that break a kernel", declare_hunt},
        {"explain", "Switch FMA, fast maths and flush-to-zero at one point", declare_explain},
        {"check-memory", "Look for races and bad accesses at one point", declare_check_memory},
        {"tune", "Search a kernel's tune values for the fastest that pass", declare_tune},
        {"runs", "List and search the saved runs", declare_runs},
        {"show", "Print a saved run, or write its sources out", declare_show},
        {"array", "Write one array of a saved point", declare_array},
        {"assert", "Fail unless every point of a saved run is accurate enough", declare_assert},
        {"compare", "Say what got faster, slower or less accurate between runs", declare_compare},
        {"trend", "Follow a run's points through all runs", declare_trend},
        {"rerun", "Repeat a run from its stored sources", declare_rerun},
        {"resume", "Finish an interrupted run", declare_resume},
        {"label", "Name a saved run", declare_label},
        {"note", "Write a saved run's notes", declare_note},
        {"pin", "Make a run its experiment's baseline", declare_pin},
        {"export", "Write runs as .ulprun, .json, .csv or .html", declare_export},
        {"import", "Add the runs of a .ulprun file", declare_import},
        {"delete", "Delete runs, which can be undone for 30 days", declare_delete},
        {"undelete", "Bring deleted runs back", declare_undelete},
        {"purge", "Erase the deleted runs for good", declare_purge},
        {"check-store", "Read the whole store and report damage", declare_check_store},
        {"hosts", "Name other machines, over SSH or Slurm", declare_hosts},
        {"serve", "Run commands for the Python package, and keep the workers warm", declare_serve},
    };
}

} // namespace ulpbench::cli
