// Writes an experiment and its sources, and asks for their reference as the worker would.
#pragma once

#include "core/experiment/file/load.h"
#include "core/reference/reference.h"
#include "tests/support/workspace.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace ulpbench {

class ReferenceRig : public testing::Test {
protected:
    Reference reference_of(const std::string& experiment, const SourceFiles& sources,
                           Precision precision = Precision::f32) {
        for (const auto& [name, text] : sources) {
            folder_.write(name, text);
        }
        const SharedExperiment loaded =
            load_experiment(folder_.write("e.toml", experiment), {}, engine::list_kernels);
        const auto announce = [&](const std::string& attempt) { attempts.push_back(attempt); };
        const Problem problem(loaded->experiment, {});
        std::vector<const Data*> outputs;
        for (const Data& data : loaded->experiment.data) {
            if (data.is_output()) {
                outputs.push_back(&data);
            }
        }
        ReferenceRequest request{problem, precision, outputs, {}, {announce, failed}};
        request.budget = budget;
        return find_reference(request);
    }

    /// The entry `k` gets one output, `y`, of `count` elements, and as many work-items in a group.
    Reference launched(const std::string& file, const std::string& source, std::size_t count,
                       Precision precision = Precision::f32) {
        const std::string launch = fmt::format("global = [{0}]\nlocal = [{0}]\n", count);
        return reference_of(
            fmt::format("[data.y]\nshape = [{}]\noutput = true\n[[kernel]]\nsource = '{}'\n"
                        "entry = 'k'\nargs = ['y']\n{}",
                        count, file, file.ends_with(".cpp") ? "" : launch),
            {{file, source}}, precision);
    }

    /// The elements of `y`, to 30 digits; or else why there are none.
    static std::vector<std::string> digits(const Reference& reference) {
        std::vector<std::string> texts;
        texts.reserve(reference.findings.size());
        for (const Finding& finding : reference.findings) {
            texts.push_back(finding.message);
        }
        for (const auto& [name, output] : reference.outputs) {
            for (std::size_t index = 0; output.values && index < output.values->size(); ++index) {
                std::string text = format_wide(output.values->at(index), 30);
                if (text.find('.') != text.npos && text.find('e') == text.npos) {
                    text.erase(text.find_last_not_of('0') + 1);
                    text.erase(text.find_last_not_of('.') + 1);
                }
                texts.push_back(text);
            }
        }
        return texts;
    }

    Budget budget = reference_budget;
    std::vector<std::string> attempts;
    std::map<std::string, std::string> failed;

private:
    Workspace folder_;
};

} // namespace ulpbench
