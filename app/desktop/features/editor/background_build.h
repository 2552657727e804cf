// Builds the file in the editor after each pause in typing, and runs nothing.
#pragma once

#include "app/desktop/state/workbench.h"

namespace ulpbench {

class BackgroundBuild : public QObject {
public:
    explicit BackgroundBuild(Workbench& bench);

    /// Missing: no source is shown, and any build will do.
    void set_source(std::optional<std::string> source);
    void want_assembly(bool wanted);
    /// One of `labels`.
    void choose(const std::string& label);

    /// The ways to build the source: "tuned, f32, H100 CUDA".
    const std::vector<std::string>& labels() const { return labels_; }
    const std::string& chosen() const { return chosen_; }
    /// Of the last build, or of a mistake in the experiment. Missing if there is neither.
    const std::optional<BuildReport>& report() const { return report_; }
    /// `report` is not yet that of the text as it stands.
    bool is_pending() const { return is_pending_; }

    std::function<void()> changed;

private:
    void plan();
    void build(const std::vector<PointKey>& builds);
    void finish(std::optional<BuildReport> report);
    void fail(const Error& error);

    Workbench* bench_;
    std::optional<std::string> source_;
    std::vector<std::string> labels_;
    std::string chosen_;
    std::optional<BuildReport> report_;
    /// What `report_` is about.
    std::optional<std::tuple<PointKey, SourceFiles, EmulatedHardware, bool>> built_;
    bool wants_assembly_ = false;
    bool is_pending_ = true;
    NewestRequest planning_;
};

} // namespace ulpbench
