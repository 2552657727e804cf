#include "core/base/other_processes.h"

#include "core/base/names.h"
#include "core/base/system_files.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <csignal>
#include <fstream>
#include <iterator>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ulpbench {
namespace {

/// What follows the name in /proc/ID/stat: the state, the parent, and more.
std::vector<std::string> status_fields(int id) {
    const std::string status = SystemFiles().text(fmt::format("/proc/{}/stat", id));
    return split(status.substr(status.rfind(')') + 1), ' ');
}

int process_number(const std::string& text) {
    return static_cast<int>(parse_number(text).value_or(0));
}

} // namespace

std::string describe_process(int id) {
    constexpr std::size_t most_shown = 100;
    std::vector<std::string> words =
        split(SystemFiles().text(fmt::format("/proc/{}/cmdline", id)), '\0');
    const std::vector<std::string> fields = status_fields(id);
    if (words.empty() || fields.empty()) {
        return "another process";
    }
    words[0] = Path(words[0]).filename();
    return fmt::format("{}process {} ({})", fields[0] == "T" ? "suspended " : "", id,
                       shortened(fmt::format("{}", fmt::join(words, " ")), most_shown));
}

int parent_process(int id) {
    const std::vector<std::string> fields = status_fields(id);
    return fields.size() < 2 ? 0 : process_number(fields[1]);
}

int lock_holder(const std::vector<Path>& files) {
    // The device is left out: on Btrfs and in containers, stat gives another than the list has.
    std::vector<std::string> inodes;
    for (const Path& file : files) {
        if (struct stat status{}; stat(file.c_str(), &status) == 0) {
            inodes.push_back(std::to_string(status.st_ino));
        }
    }
    int reader = 0;
    for (const std::string& line : split(SystemFiles().text("/proc/locks"), '\n')) {
        // "1: POSIX ADVISORY WRITE 1234 fe:00:5384730 0 EOF". One who waits has "->" as well.
        const std::vector<std::string> fields = split(line, ' ');
        if (fields.size() != 8 || process_number(fields[4]) == getpid() ||
            !contains(inodes, fields[5].substr(fields[5].rfind(':') + 1))) {
            continue;
        }
        if (fields[3] == "WRITE") {
            return process_number(fields[4]);
        }
        reader = process_number(fields[4]);
    }
    return reader;
}

void adopt_orphans() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

std::set<int> child_processes() {
    // There is seldom one, and this spares a file for each of a driver's threads.
    if (siginfo_t any{}; waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0) {
        return {};
    }
    std::set<int> children;
    std::error_code none;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", none)) {
        std::ifstream list(thread.path() / "children");
        children.insert(std::istream_iterator<int>(list), {});
    }
    return children;
}

bool end_children_except(const std::set<int>& kept) {
    for (bool found = false;; found = true) {
        // One that became another user's, as sudo does, cannot be killed and is not waited for.
        std::set<int> killed = child_processes();
        std::erase_if(killed, [&](int id) { return kept.contains(id) || kill(id, SIGKILL) != 0; });
        if (killed.empty()) {
            return found;
        }
        for (const int id : killed) {
            waitpid(id, nullptr, 0);
        }
    }
}

} // namespace ulpbench
