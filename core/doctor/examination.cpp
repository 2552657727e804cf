#include "core/doctor/examination.h"

#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/results/probe_messages.h"

#include <fmt/format.h>

namespace ulpbench::doctor {
namespace {

constexpr Seconds trial_build_limit(60);

/// How a child failed, and the first of what it said.
Lines failure_of(const std::string& what, const ProcessResult& result) {
    constexpr std::size_t most_lines = 5;
    Lines lines = split(result.errors, '\n');
    lines.resize(std::min(lines.size(), most_lines));
    lines.insert(lines.begin(), result.timed_out ? what + " did not finish in time"
                                                 : what + " ended with " + result.exit.describe());
    return lines;
}

} // namespace

std::string Answers::first(std::string_view key) const {
    const std::string* value = find_named(lines, key);
    return value == nullptr ? "" : *value;
}

Lines Answers::all(std::string_view key) const {
    Lines values;
    for (const auto& [name, value] : lines) {
        if (name == key) {
            values.push_back(value);
        }
    }
    return values;
}

Answers Examination::probe(Lines words, const Environment& changes) const {
    words.insert(words.begin(), {program_path("ulpbench-worker"), std::string(probe_flag)});
    const ProcessResult result = run_process({words, system.with(changes)}, probe_limit, stop);
    Answers answers;
    for (const std::string& line : split(result.output, '\n')) {
        if (line.starts_with(probe_mark)) {
            const std::size_t gap = std::min(line.find(' ', probe_mark.size()), line.size());
            answers.lines.emplace_back(line.substr(probe_mark.size(), gap - probe_mark.size()),
                                       trimmed(line.substr(gap)));
        }
    }
    answers.failure = result.succeeded()
                          ? answers.first("error")
                          : fmt::format("{}", fmt::join(failure_of("the probe", result), "; "));
    return answers;
}

Lines Examination::opencl_devices(const std::string& library, Environment changes) const {
    // Debian's loader reads the first of these, and the Khronos loader the second.
    changes["OCL_ICD_VENDORS"] = library;
    changes["OCL_ICD_FILENAMES"] = library;
    return probe({"opencl"}, changes).all("device");
}

TrialProgram Examination::try_program(const Lines& command, std::string_view source) const {
    const std::string& compiler = command.front();
    try {
        const TemporaryFolder folder;
        const Environment environment =
            system.with({{"TMPDIR", folder.path().string()}, {"LC_ALL", "C"}});
        const auto run = [&](const Lines& words, Seconds limit) {
            return run_process({words, environment, folder.path()}, limit, stop);
        };
        const Lines about = split(run({compiler, "--version"}, probe_limit).output, '\n');
        write_file(folder.path() / "trial.cpp", source);
        Lines words = command;
        words.insert(words.begin() + 1, {"trial.cpp", "-o", "trial"});
        if (const ProcessResult built = run(words, trial_build_limit); !built.succeeded()) {
            return {false, failure_of(fmt::format("{}", fmt::join(words, " ")), built)};
        }
        const ProcessResult ran = run({folder.path() / "trial"}, probe_limit);
        if (!ran.succeeded()) {
            return {false, failure_of("the trial program", ran)};
        }
        return {true, {about.empty() ? compiler : about.front()}, ran.output};
    } catch (const Error& failure) {
        if (failure.code() == ErrorCode::interrupted) {
            throw;
        }
        return {false, {failure.describe()}};
    }
}

Check Examination::baseline(const std::string& id, const std::string& name, Lines words,
                            Fix fix) const {
    const Answers library = probe(std::move(words));
    if (library.failure.empty()) {
        return {id, Health::ok, {}, name + " is there as a baseline.", {library.first("path")}};
    }
    return {id,
            Health::warning,
            Cause::no_baseline,
            name + " does not load, so matrix products here have no vendor baseline.",
            {library.failure},
            std::move(fix)};
}

} // namespace ulpbench::doctor
