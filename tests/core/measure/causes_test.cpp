// The faults that one work-item can have, each with its line, in every language.
#include "core/inspect/check_memory.h"
#include "core/results/finding_weight.h"
#include "tests/core/measure/rig.h"

namespace ulpbench {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Causes : public OnEachBackend {
protected:
    /// The kernel is judged by its own source.
    static Point alone(const std::string& body, const std::string& y = "") {
        return run({.bodies = {{"k", body}}, .reference = "", .y = y}).at(0);
    }

    /// Its point, and that of a later kernel that copies `x`.
    static std::vector<Point> beside_sound(const std::string& body, const std::string& y = "") {
        return run(
            {.bodies = {{"first", body}, {"sound", "y[i] = x[i];"}}, .reference = "", .y = y});
    }
};

/// "LINE: MESSAGE", with the lines counted from the body's first.
std::string told(const Point& point, FindingCode code) {
    const auto found = std::ranges::find(point.findings, code, &Finding::code);
    return found == point.findings.end()
               ? "none, in a point that is " + std::string(name_of(point.status)) + point.message
               : std::to_string(found->line - body_line + 1) + ": " + found->message;
}

auto on_line(int line, const std::string& words) {
    return AllOf(testing::StartsWith(std::to_string(line) + ": "), HasSubstr(words));
}

TEST_P(Causes, NanHasItsOperandsAndItsReach) {
    const std::string body = "const real low = i % 2 ? x[i] : -INFINITY;\ny[i] = low - low * x[i];";
    const Point point = alone(body);
    EXPECT_EQ(point.status, Status::wrong);
    EXPECT_THAT(told(point, FindingCode::nan_made),
                AllOf(on_line(2, "made NaN"), HasSubstr("-inf"),
                      HasSubstr("It reaches 50 of 100 elements of y.")));
    EXPECT_EQ(point.message, finding_text(point, FindingCode::nan_made));

    const Point allowed = alone(body, "allow_nan = true");
    EXPECT_EQ(allowed.status, Status::ok);
    EXPECT_FALSE(has_alarm(allowed));
}

TEST_P(Causes, AnOverflowComesBeforeTheNanThatItCauses) {
    const Point point = alone("const real e = exp(60 * x[i]);\ny[i] = (e - 1) / (e + 1);");
    EXPECT_THAT(point.message, AllOf(HasSubstr("exp("), HasSubstr("is past the largest f32")));
    EXPECT_THAT(told(point, FindingCode::range_exceeded), on_line(1, "It reaches"));
    EXPECT_THAT(told(point, FindingCode::nan_made), on_line(2, "inf / inf"));
    EXPECT_EQ(metrics_of(point).digits, std::nullopt);
}

TEST_P(Causes, AnUnderflowIsNamedWhereTheResultIsLost) {
    const Point point = alone("volatile real tiny = exp(-120 * x[i]);\ny[i] = log(tiny);");
    EXPECT_EQ(point.status, Status::inaccurate);
    EXPECT_THAT(told(point, FindingCode::range_exceeded), on_line(1, "too small for f32"));
}

TEST_P(Causes, IntegersThatWrapOrShiftTooFarAreWarnedOf) {
    EXPECT_THAT(told(alone("const int big = 30000000 * i;\ny[i] = x[i] + big;"),
                     FindingCode::integer_overflow),
                on_line(1, "30000000 * 72 does not fit a signed 32-bit integer"));
    // OpenCL defines every shift.
    EXPECT_EQ(has_finding(alone("y[i] = x[i] + (1u << i);"), FindingCode::bad_shift),
              GetParam() != Backend::opencl);
}

TEST_P(Causes, AValueThatNobodyWroteMakesThePointWrong) {
    for (const char* body : {"real sum;\nfor (int k = 0; k <= i; ++k) sum += x[k]; y[i] = sum;",
                             "real t[4]; t[i % 4] = x[i];\ny[i] = t[i % 4] + t[n % 3];"}) {
        const Point point = alone(body);
        EXPECT_EQ(point.status, Status::wrong) << body;
        EXPECT_THAT(told(point, FindingCode::unwritten_read), on_line(2, "elements of y")) << body;
    }
}

TEST_P(Causes, AReadPastTheEndIsWrongOnlyIfItReachesAnOutput) {
    const Point point = alone("y[i] = x[i + 1];");
    EXPECT_EQ(point.status, Status::wrong);
    EXPECT_THAT(told(point, FindingCode::out_of_bounds),
                AllOf(on_line(1, "reads x[100]"), HasSubstr("1 of 100 elements of y")));

    const Point unused = alone("const real next = x[i + 1];\ny[i] = i + 1 < n ? next : 1;");
    EXPECT_EQ(unused.status, Status::ok);
    EXPECT_THAT(told(unused, FindingCode::out_of_bounds), on_line(1, "reaches no output"));
}

TEST_P(Causes, TheGuardsAndACrashGetTheirLines) {
    EXPECT_THAT(told(alone("y[i] = x[i];\ny[i + 1] = 1;"), FindingCode::out_of_bounds),
                on_line(2, "writes y[100]"));
    EXPECT_THAT(told(alone("y[i] = 1;\nif (i == 9) x[i] = -x[i];"), FindingCode::input_modified),
                on_line(2, "the input 'x'"));
    const Point crash = alone("y[i] = 1;\ny[i + (1L << 44)] = 1;");
    EXPECT_EQ(crash.status, Status::crashed);
    EXPECT_THAT(told(crash, FindingCode::out_of_bounds), on_line(2, "writes y["));
}

TEST_P(Causes, SoundHabitsRaiseNoAlarm) {
    for (const char* body :
         {"y[i] = exp((i % 2 ? x[i] : -INFINITY) - 2);",
          "y[i] = 1 / (1 + exp(i % 2 ? x[i] : 100 * x[i]));",
          "const real root = sqrt(x[i] - 1.5f); y[i] = x[i] > 1.6f ? root : 1;",
          "unsigned h = i * 2654435761u; h ^= h >> 15; y[i] = x[i] + (h * 2246822519u >> 24);",
          "real t[2], u[2]; t[0] = x[i]; u[0] = t[0]; u[1] = t[1]; y[i] = u[0];"}) {
        const Point point = alone(body);
        EXPECT_EQ(point.status, Status::ok) << body;
        EXPECT_FALSE(has_alarm(point)) << body << worst_first(point.findings).at(0).message;
    }
}

TEST_P(Causes, ABranchThatRoundingTurnedIsNamed) {
    const std::string body = "const real sum = x[i] + 1e-9f;\ny[i] = i == 7 && sum > x[i] ? 2 : 1;";
    const Point point = alone(body);
    EXPECT_EQ(point.status, Status::inaccurate);
    EXPECT_THAT(told(point, FindingCode::other_branch), on_line(2, "true in exact arithmetic"));

    const Point allowed = alone(body, "outliers = 0.01");
    EXPECT_EQ(allowed.status, Status::ok);
    EXPECT_THAT(told(allowed, FindingCode::other_branch), on_line(2, "tie"));
}

TEST_P(Causes, AFaultyKernelIsNoReferenceForOthers) {
    // The first is sound at the smallest size.
    const std::vector<Point> points = run(
        {.bodies = {{"faulty", "y[i] = x[i % 64 + 64 * (i / 64) * 2];"}, {"sound", "y[i] = x[i];"}},
         .reference = "",
         .sizes = "64, 100"});
    ASSERT_EQ(points.size(), 4U);
    for (const Point& point : points) {
        const bool is_faulty = point.key.kernel == "faulty" && point.key.params[0].second == 100;
        EXPECT_EQ(point.status, is_faulty ? Status::wrong : Status::ok) << describe(point.key);
    }
    EXPECT_THAT(finding_text(points[3], FindingCode::out_of_bounds),
                HasSubstr("'faulty' is no reference for other kernels"));
}

TEST_P(Causes, AnotherKernelsGapOrNanIsNotHeldAgainstThisOne) {
    for (const auto& [body, code] :
         {std::pair{"if (i > 0) y[i] = x[i];", FindingCode::no_reference},
          std::pair{"y[i] = x[i] + 0 * sqrt(-x[i]);", FindingCode::nan_made}}) {
        const std::vector<Point> points = beside_sound(body);
        EXPECT_EQ(points.at(0).status, Status::wrong) << body;
        EXPECT_EQ(points.at(1).status, Status::ok) << body << points[1].message;
        EXPECT_THAT(finding_text(points[1], code), HasSubstr("'first' is no"));
    }
    const std::vector<Point> allowed = beside_sound("y[i] = sqrt(-x[i]);", "allow_nan = true");
    EXPECT_EQ(allowed.at(0).status, Status::ok);
    EXPECT_EQ(allowed.at(1).status, Status::inaccurate);
}

TEST_P(Causes, AFailureAgainstAKernelThatOverflowsNamesThatLine) {
    const Point point =
        beside_sound("const int big = 1 << 30;\ny[i] = x[i] + (i * big < 0);").at(1);
    EXPECT_EQ(point.status, Status::inaccurate);
    EXPECT_THAT(told(point, FindingCode::integer_overflow), on_line(2, "may be that of 'first'"));
}

TEST_P(Causes, TheSearchCanBeSwitchedOff) {
    const Point point = run({.bodies = {{"k", "real next = x[i + 1]; y[i] = i < 9 ? next : 1;"}},
                             .reference = "i < 9 ? x[i + 1] : 1",
                             .settings = {.precisions = {Precision::f32}, .no_fault_checks = true}})
                            .at(0);
    EXPECT_EQ(point.status, Status::ok);
    EXPECT_FALSE(has_alarm(point));
}

TEST_P(Causes, CheckMemoryNeedsNoOutsideToolAndTellsABuildError) {
    const auto check = [](const std::string& body) {
        const Workspace space;
        Session& session = shared_session();
        const RunRequest request = request_for(space, GetParam(), {{{"k", body}}});
        return check_memory(
            session, choose_point(session, request, PointPreference::launched, nullptr, {}), {});
    };
    EXPECT_THAT(check("y[i] = 2 * x[i];").summary, HasSubstr("no race and no bad access"));
    const MemoryReport report = check("y[i] = x[i + 1];");
    ASSERT_EQ(report.problems.size(), 1U) << report.log;
    EXPECT_EQ(report.problems[0].line, body_line);

    const MemoryReport broken = check("y[i] = z[i];");
    EXPECT_THAT(broken.summary, HasSubstr("did not build"));
    EXPECT_EQ(broken.problems.at(0).line, body_line);
}

ON_EACH_BACKEND(Causes);

} // namespace
} // namespace ulpbench
