// A fault costs its own point, says why, and the sweep goes on.
#include "core/inspect/check_memory.h"
#include "tests/core/measure/rig.h"

#include <sys/wait.h>

#include <csignal>

namespace ulpbench {
namespace {

using testing::HasSubstr;

class Faults : public OnEachBackend {
protected:
    static Point run_before_good(const std::string& body, double timeout_s = 30) {
        Case given{{{"bad", body}, {"good", "y[i] = 2 * x[i];"}}};
        given.settings.timeout_s = timeout_s;
        const std::vector<Point> points = run(given);
        EXPECT_EQ(points.at(1).status, Status::ok) << points[1].message;
        EXPECT_FALSE(points[0].time);
        return points[0];
    }
};

TEST_P(Faults, ACompileErrorGivesFileLineAndColumn) {
    const Point point = run_before_good("y[i] = unknown_name;");
    EXPECT_EQ(point.status, Status::build_error);
    EXPECT_THAT(point.message, testing::ContainsRegex("^bad\\.[a-z]+:4:8: .*unknown_name"));
}

TEST_P(Faults, ACrashCostsOnePoint) {
    EXPECT_EQ(run_before_good("y[i + ((long)n << 36)] = 1;").status, Status::crashed);
}

TEST_P(Faults, AHangCostsOnePoint) {
    const std::string space = GetParam() == Backend::opencl ? "__global " : "";
    const Point point = run_before_good("while (((volatile " + space + "real*)x)[i] > 0) {}", 1);
    EXPECT_EQ(point.status, Status::timeout);
    EXPECT_THAT(point.message, HasSubstr("raise the time-out"));
}

TEST_P(Faults, PrintingIsKeptAndDoesNotDisturbTheResult) {
    const Point point = run_one("y[i] = 2 * x[i]; if (i == 7) printf(\"item %d\\n\", i);");
    EXPECT_EQ(point.status, Status::ok) << point.message;
    EXPECT_EQ(point.printed, "item 7\n");
}

TEST_P(Faults, ASizePastTheMemoryIsRefused) {
    const Point point = run({.bodies = {{"k", "y[i] = 2 * x[i];"}}, .sizes = "1e12"})[0];
    EXPECT_EQ(point.status, Status::unsupported);
    EXPECT_THAT(point.message, HasSubstr("TiB"));
}

TEST_P(Faults, AWrongArgumentCountIsRefusedBeforeLaunch) {
    const Point point = run({.bodies = {{"k", ""}}, .kernel_keys = "f32.args = ['x', 'y']"})[0];
    EXPECT_EQ(point.status, Status::build_error);
    EXPECT_THAT(point.message, testing::AllOf(HasSubstr("case.toml:"), HasSubstr("3")));
}

TEST_P(Faults, StoppingKeepsTheFinishedPoints) {
    const Workspace space;
    std::stop_source stop;
    const RunObserver observer{.point = [&](const Point& /*point*/) { stop.request_stop(); }};
    const RunRequest request =
        request_for(space, GetParam(), {.bodies = {{"k", "y[i] = 2 * x[i];"}}, .sizes = "10, 20"});
    const auto run = shared_session().run(request, nullptr, observer, stop.get_token()).run;
    EXPECT_FALSE(run.complete);
    EXPECT_EQ(run.points.size(), 1U);
    EXPECT_EQ(shared_session().resume(run, nullptr, {}, {}).run.points.size(), 2U);
}

TEST_P(Faults, TheMemoryCheckerNamesTheLineOfABadRead) {
    if (traits_of(GetParam()).memory_checker == MemoryChecker::none) {
        GTEST_SKIP() << "This back end has no memory checker";
    }
    const auto check = [](const std::string& body) {
        const Workspace space;
        Session& session = shared_session();
        const RunRequest request = request_for(space, GetParam(), {{{"k", body}}});
        return check_memory(
            session, choose_point(session, request, PointPreference::launched, nullptr, {}), {});
    };
    EXPECT_THAT(check("y[i] = 2 * x[i];").problems, testing::IsEmpty());
    const MemoryReport report = check("y[i] = x[i + 1];");
    if (report.tool == "Ulpbench") {
        GTEST_SKIP() << "This back end's memory checker is not installed";
    }
    ASSERT_EQ(report.problems.size(), 1U) << report.log;
    EXPECT_EQ(report.problems[0].line, body_line);
    EXPECT_THAT(report.problems[0].message, HasSubstr("read of size 4"));

    const std::string memory = GetParam() == Backend::cuda ? "__shared__" : "__local";
    const MemoryReport race =
        check("volatile " + memory + " real s[32]; s[i % 32] = x[i];\ny[i] = s[(i + 1) % 32];");
    ASSERT_FALSE(race.problems.empty()) << race.log;
    EXPECT_THAT(race.problems[0].describe(), HasSubstr("race"));
    EXPECT_GE(race.problems[0].line, body_line);
}

ON_EACH_BACKEND(Faults);

TEST(HostFaults, AFloodOfPrintingCostsOnePoint) {
    for (const Backend backend : {Backend::cpu, Backend::opencl}) {
        const std::vector<Point> points = measure_case(
            backend, {{{"bad", "for (int k = 0; k < 9000000; ++k) printf(\"%900d\\n\", k);"},
                       {"good", "y[i] = 2 * x[i];"}}});
        EXPECT_TRUE(is_failure(points.at(0)));
        EXPECT_LT(points[0].printed.size(), 100000U);
        EXPECT_EQ(points.at(1).status, Status::ok);
    }
}

TEST(HostFaults, AWorkerThatDiedWhileIdleCostsNoPoint) {
    const Workspace space;
    RunRequest request =
        request_for(space, Backend::cpu,
                    {{{"k", R"(y[i] = 2 * x[i]; if (i == 0) printf("%d\n", getpid());)"}}});
    replace_file(request, "k.cpp",
                 "#include <unistd.h>\n" + request.loaded->snapshot.files.at("k.cpp"));
    Session session;
    const int worker = std::stoi(session.run(request, nullptr, {}, {}).run.points.at(0).printed);
    siginfo_t state{};
    ASSERT_EQ(waitid(P_PID, worker, &state, WEXITED | WNOHANG | WNOWAIT), 0) << "not our child";
    ASSERT_EQ(kill(worker, SIGKILL), 0);
    ASSERT_EQ(waitid(P_PID, worker, &state, WEXITED | WNOWAIT), 0);
    EXPECT_EQ(session.run(request, nullptr, {}, {}).run.points.at(0).status, Status::ok);
}

TEST(HostFaults, ACrashingReferenceGivesWayToTheNextKind) {
    const Point point = measure_case(
        Backend::cpu, {.bodies = {{"k", "y[i] = 2 * x[i];"}}, .reference = "x[(long)n << 36]"})[0];
    EXPECT_EQ(point.outputs.at(0).second.reference, ReferenceKind::widened);
    EXPECT_THAT(finding_text(point, FindingCode::no_reference), HasSubstr("SIGSEGV"));
}

TEST(Rusticl, LacksF64AndHasAFalseTimer) {
    Session session(Environment{{"RUSTICL_ENABLE", "llvmpipe"}});
    try {
        session.device("opencl:rusticl", {});
    } catch (const Error& failure) {
        GTEST_SKIP() << failure.what();
    }
    const std::vector<Point> points = measure_case(
        Backend::opencl,
        {.bodies = {{"k", "y[i] = 2 * x[i];"}}, .settings = {.devices = {"opencl:rusticl"}}},
        session);
    EXPECT_EQ(points.at(0).status, Status::unsupported);
    EXPECT_THAT(points[0].message, HasSubstr("f64"));
    ASSERT_EQ(points.at(1).status, Status::ok) << points[1].message;
    if (!session.device("opencl:rusticl", {}).driver_version.starts_with("22.")) {
        GTEST_SKIP() << "Only Mesa 22 is known to have a false timer";
    }
    EXPECT_EQ(points[1].time.value().timer, Timer::host);
    EXPECT_TRUE(has_finding(points[1], FindingCode::timer_untrusted));
}

} // namespace
} // namespace ulpbench
