#include "core/measure/jobs/jobs.h"
#include "core/measure/jobs/planned_point.h"
#include "core/measure/trial.h"
#include "core/measure/vetting.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

class DataFinder {
public:
    DataFinder(const DataJob& job, WorkerState& worker, Point& point)
        : job_(job), worker_(worker), point_(point),
          planned_(plan_point(job, worker.context, point)) {
        const std::string key =
            fmt::format("{}\n{}\n{}", worker.context.problem_key(planned_.problem), job.key.kernel,
                        job.device_index);
        if (std::exchange(worker.viewed.key, key) != key) {
            worker.viewed.arrays.clear();
        }
    }

    const KnownValues& find(const std::string& name, DataPart part) {
        const Data* data = planned_.problem.experiment().find_data(name);
        const bool has_contents = data != nullptr && data->fields.empty() &&
                                  (data->role == Role::input || data->role == Role::in_place);
        if (part == DataPart::input ? !has_contents : !contains(planned_.call.outputs, data)) {
            throw Error(ErrorCode::usage,
                        fmt::format("'{}' has no {} '{}'", job_.key.kernel, name_of(part), name));
        }
        if (!worker_.viewed.arrays.contains(place_of(name, part))) {
            worker_.set_up.apply(planned_.problem, job_);
            make(*data, part);
        }
        return worker_.viewed.arrays.at(place_of(name, part));
    }

private:
    ViewedArrays::Place place_of(const std::string& name, DataPart part) const {
        return {job_.key.precision, format_params(job_.tuning), name, part};
    }

    void keep(const std::string& name, DataPart part, Array values) {
        Shape shape = values.shape();
        worker_.viewed.arrays[place_of(name, part)] = {
            std::move(shape), std::make_shared<const Array>(std::move(values))};
    }

    void make(const Data& data, DataPart part) {
        if (part == DataPart::input) {
            worker_.reporter.enter(Phase::preparing);
            keep(data.name, part, planned_.problem.contents(data, job_.key.precision));
        } else if (part == DataPart::output) {
            call_kernel();
        } else if (part == DataPart::reference) {
            find_reference();
        } else {
            const auto output = find(data.name, DataPart::output).values;
            const KnownValues& truth = find(data.name, DataPart::reference);
            worker_.reporter.enter(Phase::checking);
            worker_.viewed.arrays[place_of(data.name, part)] = difference_from(*output, truth);
        }
    }

    /// As a measurement does, so that elements which are never written show as they did there.
    void call_kernel() {
        const BuiltKernel built = build_for_calling(planned_, job_, worker_.context, point_);
        Trial trial = run_trial(planned_.problem, planned_.call, planned_.device, *built.program,
                                {.timer_is_proven = true, .hopeless_s = 0}, worker_.reporter);
        point_.findings = trial.findings;
        for (auto& [name, values] : trial.outputs) {
            keep(name, DataPart::output, std::move(values));
        }
    }

    void find_reference() {
        FaultFinder faults(planned_.problem, job_, worker_.context, worker_.reporter);
        Reference reference = Vetting(planned_.problem, planned_.call, job_, worker_.answers,
                                      faults, worker_.reporter)
                                  .find_reference();
        for (const Data* output : planned_.call.outputs) {
            Answer& answer = reference.outputs[output->name];
            if (!answer.values) {
                answer = {.values = std::make_shared<const Array>(),
                          .indices = std::vector<std::size_t>()};
            }
            worker_.viewed.arrays[place_of(output->name, DataPart::reference)] = {
                planned_.problem.shape(*output, planned_.call.real), answer.values,
                std::move(answer.indices)};
        }
    }

    const DataJob& job_;
    WorkerState& worker_;
    Point& point_;
    PlannedPoint planned_;
};

} // namespace

void perform(const DataJob& job, WorkerState& worker, Point& point) {
    const KnownValues& known = DataFinder(job, worker, point).find(job.tile.name, job.tile.part);
    worker.reporter.enter(Phase::checking);
    point.tile = cut_tile(known, job.tile);
    if (!job.save.folder.empty()) {
        write_array(Path(job.save.folder) / (job.save.stem + (job.save.as_csv ? ".csv" : ".npy")),
                    filled_in(known));
    }
}

} // namespace ulpbench
