// Each kind of job, and the f64 point that a narrower one names.
#include "core/inspect/chosen_point.h"
#include "core/inspect/compile.h"
#include "tests/core/measure/rig.h"

namespace ulpbench {
namespace {

class Jobs : public OnEachBackend {
protected:
    static MeasureJob job_of(const std::string& body) {
        const Workspace space;
        const RunRequest request = request_for(space, GetParam(), {{{"k", body}}});
        return choose_point(shared_session(), request, PointPreference::any_source, nullptr, {})
            .job;
    }

    static std::optional<double> digits_beside_f64(const MeasureJob& job) {
        const auto versus = shared_session().perform(job, {}).outputs.at(0).second.versus_f64;
        return versus ? std::optional(versus->digits) : std::nullopt;
    }
};

TEST_P(Jobs, CompilingCallsNothing) {
    const CompileJob crashing{job_of("y[i + ((long)n << 36)] = 1;")};
    EXPECT_TRUE(compile_point(shared_session(), crashing, {}).succeeded);
    const BuildReport broken = compile_point(shared_session(), {job_of("y[i] = oops;")}, {});
    EXPECT_FALSE(broken.succeeded);
    EXPECT_EQ(broken.diagnostics.at(0).line, body_line);
}

TEST_P(Jobs, OnlyMeasuringGivesATimeAndAVerdict) {
    const MeasureJob job = job_of("y[i] = 2 * x[i];");
    for (const PointJob& other : {PointJob(WarmUpJob{job}), PointJob(CallOnceJob{job})}) {
        const Point point = shared_session().perform(other, {});
        EXPECT_EQ(point.status, Status::unchecked) << point.message;
        EXPECT_FALSE(point.time);
    }
    EXPECT_EQ(shared_session().perform(job, {}).status, Status::ok);
}

TEST_P(Jobs, TheComparisonWithF64DoesNotDependOnEarlierJobs) {
    const MeasureJob alone = job_of("y[i] = 2 * x[i];");
    MeasureJob compared = alone;
    compared.f64_point = {.passed = true};
    MeasureJob wide = alone;
    wide.key.precision = Precision::f64;
    wide.keep_outputs = true;

    const std::optional<double> computed = digits_beside_f64(compared);
    ASSERT_TRUE(computed);
    shared_session().perform(wide, {});
    EXPECT_EQ(digits_beside_f64(compared), computed);
    EXPECT_FALSE(digits_beside_f64(alone));
}

ON_EACH_BACKEND(Jobs);

} // namespace
} // namespace ulpbench
