// Reads the logs of memory checkers. They repeat a fault for every work-item that makes it.
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/inspect/check_memory.h"
#include "core/source/named_lines.h"

#include <fmt/format.h>

#include <regex>

namespace ulpbench {
namespace {

/// Longer lines quote the source, and std::regex recurses on each character.
constexpr std::size_t longest_log_line = 1000;

class FaultList {
public:
    explicit FaultList(const SourceFiles& files) : files_(files) {}

    void begin(std::string message) {
        end();
        open_ = Diagnostic{.message = std::move(message)};
    }

    /// The first place is the fault's own; a race has a second.
    void place(const std::string& file, int line, int column) {
        if (open_ && open_->line == 0) {
            *open_ = {Severity::error, known_name(file, files_), line, column, open_->message};
        } else if (open_ && open_->message.find("race") != std::string::npos &&
                   open_->line != line) {
            open_->message += fmt::format(", with line {}", line);
            end();
        }
    }

    std::vector<Diagnostic> take() {
        end();
        std::ranges::stable_sort(faults_, {}, &Diagnostic::line);
        return std::move(faults_);
    }

private:
    void end() {
        const auto is_same = [&](const Diagnostic& fault) {
            return fault.line == open_->line && fault.file == open_->file &&
                   fault.message == open_->message;
        };
        if (open_ && std::ranges::none_of(faults_, is_same)) {
            faults_.push_back(*open_);
        }
        open_.reset();
    }

    const SourceFiles& files_;
    std::optional<Diagnostic> open_;
    std::vector<Diagnostic> faults_;
};

std::vector<std::string> log_lines(const std::string& log) {
    std::vector<std::string> lines = split(log, '\n');
    std::erase_if(lines, [](const std::string& line) { return line.size() > longest_log_line; });
    return lines;
}

} // namespace

std::vector<Diagnostic> parse_oclgrind_log(const std::string& log, const SourceFiles& files) {
    static const std::regex fault(
        "^(Invalid .*?|Unaligned .*?|Index .*|.* data race .*?|Work-group divergence .*|"
        "Work-item finished .*|OCLGRIND FATAL ERROR.*?)( address 0x[0-9a-f]+)?$");
    static const std::regex place(R"(^At line (\d{1,9})(?: \(column (\d{1,9})\))? of (.*):$)");
    static const std::regex index(R"(^Index \(.*?\))");
    FaultList faults(files);
    for (const std::string& line : log_lines(log)) {
        std::smatch match;
        if (std::regex_match(line, match, place)) {
            faults.place(match[3], std::stoi(match[1]), match[2].matched ? std::stoi(match[2]) : 1);
        } else if (std::regex_match(line, match, fault)) {
            faults.begin(std::regex_replace(match.str(1), index, "Index"));
        }
    }
    return faults.take();
}

std::vector<Diagnostic> parse_sanitizer_log(const std::string& log, const SourceFiles& files) {
    static const std::regex fault("^=+ (Invalid .*|Stack overflow|Barrier error.*|Illegal .*|"
                                  "Out-of-range .*|Misaligned .*)$");
    static const std::regex race(R"(^=+ (?:Error|Warning): Race reported between (\w+) access .*)");
    static const std::regex place(R"( at .* in (.*):(\d{1,9})(?: \[.*\])?$)");
    FaultList faults(files);
    for (const std::string& line : log_lines(log)) {
        std::smatch match;
        if (std::regex_match(line, match, race)) {
            faults.begin(match.str(1) + " of shared memory in a data race");
        } else if (std::regex_match(line, match, fault)) {
            faults.begin(match[1]);
        }
        if (std::regex_search(line, match, place)) {
            faults.place(match[1], std::stoi(match[2]), 1);
        }
    }
    return faults.take();
}

} // namespace ulpbench
