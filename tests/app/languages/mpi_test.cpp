// C++ kernels on MPI ranks.
#include "tests/app/languages/one_kernel.h"

#include <fstream>
#include <thread>

namespace ulpbench {
namespace {

using testing::HasSubstr;

/// `body` starts on line 8.
OneKernel on_ranks(const std::string& body, const std::string& ranks = "3") {
    return {"k.cpp",
            fmt::format(R"(#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>
void k(int n, const float* x, float* y) {{
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    {}
}})",
                        body),
            "entry = 'k'\nargs = ['n', 'x', 'y']\nranks = " + ranks};
}

constexpr const char* doubling =
    R"(for (int i = 0; i < n; ++i) y[i] = i % size == rank ? 2 * x[i] : 0;
    MPI_Allreduce(MPI_IN_PLACE, y, n, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);)";

const std::vector<std::string> on_cpu{"--device", "cpu"};

/// Those whose environment has the mark, which all inherit that one run starts.
std::size_t processes_marked(const std::string& mark) {
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        std::ifstream stream(entry.path() / "environ");
        for (std::string variable; std::getline(stream, variable, '\0');) {
            count += variable.ends_with(mark) ? 1 : 0;
        }
    }
    return count;
}

TEST(Mpi, IsRewrittenAndJudgedByItsOwnSourceOnOneRank) {
    const Json points = on_ranks(doubling).points(on_cpu);
    expect_clean(points, 2);
    EXPECT_EQ(points[0]["outputs"]["y"]["reference"], "widened");
    EXPECT_EQ(points[0]["outputs"]["y"]["max_ulp"], 0);
}

TEST(Mpi, AHaloExchangeWithItselfIsWidenedToo) {
    expect_clean(on_ranks(R"(float left = 0, own = x[n * (rank + 1) / size - 1] / 3;
    MPI_Request requests[2];
    MPI_Irecv(&left, 1, MPI_FLOAT, (rank + size - 1) % size, 7, MPI_COMM_WORLD, requests);
    MPI_Isend(&own, 1, MPI_FLOAT, (rank + 1) % size, 7, MPI_COMM_WORLD, requests + 1);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    for (int i = 0; i < n; ++i) y[i] = left;)")
                     .points(on_cpu),
                 2);
}

/// `body` gives `r`, which the library on two ranks and the engine on one must agree on.
void expect_same_as_library(const std::string& body) {
    const Json point =
        on_ranks("float r = 0;\n" + body + "\nfor (int i = 0; i < n; ++i) y[i] = r;", "2")
            .f32_point(on_cpu);
    EXPECT_EQ(point["status"], "ok") << point;
    EXPECT_EQ(point["outputs"]["y"]["reference"], "widened");
}

TEST(Mpi, NothingComesFromANullProcessOrANullRequest) {
    expect_same_as_library(R"(float halo[2]; MPI_Status status; int count;
    MPI_Recv(halo, 2, MPI_FLOAT, MPI_PROC_NULL, 7, MPI_COMM_WORLD, &status);
    MPI_Get_count(&status, MPI_FLOAT, &count);
    r = count + 4 * (status.MPI_SOURCE == MPI_PROC_NULL) + 8 * (status.MPI_TAG == MPI_ANY_TAG);
    MPI_Request none = MPI_REQUEST_NULL;
    status.MPI_TAG = 3;
    MPI_Wait(&none, &status);
    r += 16 * (status.MPI_TAG == MPI_ANY_TAG);)");
}

TEST(Mpi, AMessageStaysInItsCommunicator) {
    expect_same_as_library(R"(MPI_Comm all[4] = {MPI_COMM_WORLD, MPI_COMM_SELF}, none;
    MPI_Comm_dup(MPI_COMM_WORLD, all + 2);
    MPI_Comm_split(MPI_COMM_WORLD, 0, rank, all + 3);
    MPI_Request sent[4];
    for (int k = 0; k < 4; ++k) MPI_Isend(x + k, 1, MPI_FLOAT, k == 1 ? 0 : rank, 0, all[k], sent + k);
    for (int k = 3; k >= 0; --k) {
        float got;
        MPI_Recv(&got, 1, MPI_FLOAT, MPI_ANY_SOURCE, 0, all[k], MPI_STATUS_IGNORE);
        r = 2 * r + got;
    }
    MPI_Waitall(4, sent, MPI_STATUSES_IGNORE);
    MPI_Comm_free(all + 2);
    MPI_Comm_free(all + 3);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_UNDEFINED, 0, MPI_INFO_NULL, &none);
    r += none == MPI_COMM_NULL;)");
}

TEST(Mpi, TypesDifferAndHaveTheirSizes) {
    expect_same_as_library(R"(MPI_Datatype three, whole = MPI_INT; MPI_Status status;
    MPI_Type_contiguous(3, MPI_FLOAT, &three);
    MPI_Type_commit(&three);
    float room[3]; int count, bytes;
    MPI_Sendrecv(x, 2, MPI_FLOAT, rank, 0, room, 1, three, rank, 0, MPI_COMM_WORLD, &status);
    MPI_Get_count(&status, three, &count);
    MPI_Type_free(&three);
    MPI_Type_size(MPI_DOUBLE_INT, &bytes);
    r = (whole == MPI_FLOAT) + 2 * (count == MPI_UNDEFINED) + 4 * (three == MPI_DATATYPE_NULL) + 8 * bytes;)");
}

TEST(Mpi, ASplitThatDropsTheRemainderFailsAndIsNotBlamedOnRounding) {
    const Json point =
        on_ranks(R"(for (int i = 0; i < n; ++i) y[i] = i / (n / size) == rank ? 2 * x[i] : 0;
    MPI_Allreduce(MPI_IN_PLACE, y, n, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);)")
            .f32_point(on_cpu);
    EXPECT_EQ(point["status"], "wrong");
    EXPECT_THAT(point["message"].get<std::string>(), HasSubstr("how 3 share the work"));
    EXPECT_EQ(finding_of(point, "rounding_likely"), "");
}

TEST(Mpi, OneThatIsToldItsRanksCannotBeItsOwnReference) {
    OneKernel kernel = on_ranks("for (int i = 0; i < 2; ++i) y[i] = x[i] / n;", "'n'");
    kernel.n = "2";
    const Json point = kernel.f32_point(on_cpu);
    EXPECT_THAT(finding_of(point, "not_widened"), HasSubstr("ask MPI_Comm_size")) << point;
}

TEST(Mpi, AnOverrunOnAnotherRankIsSeen) {
    const Json point =
        on_ranks(std::string(doubling) + "if (rank == 2) y[n] = 1;").f32_point(on_cpu);
    EXPECT_THAT(finding_of(point, "overrun"), HasSubstr("index 100"));
}

TEST(Mpi, TheTimeIsThatOfTheSlowestRank) {
    const Json point =
        on_ranks(std::string(doubling) + "if (rank == 1) usleep(20000);", "2").f32_point(on_cpu);
    EXPECT_GE(point["time"]["median_s"].get<double>(), 0.02);
}

TEST(Mpi, ARankThatDiesOrHangsCostsOnePointAndLeavesNoProcess) {
    for (const auto& [deed, told] :
         Named<std::string>{{"*(volatile int*)8 = 1", "Rank 1 of 2 crashed with SIGSEGV"},
                            {"exit(0)", "Rank 1 of 2 ended its process"},
                            {"MPI_Abort(MPI_COMM_WORLD, 3)", "exit code 3"},
                            {"for (;;) pause()", "did not finish"}}) {
        const Workspace folder;
        OneKernel kernel =
            on_ranks(fmt::format("if (rank == 1 && n == 20) {};\n{}", deed, doubling), "2");
        kernel.n = "[20, 10]";
        kernel.write(folder);
        const std::string mark = folder.path();
        const Json points = Json::parse(folder
                                            .cli({"run", ".", "--json", "--device", "cpu",
                                                  "--precision", "f32", "--timeout", "2"},
                                                 {{"ULPBENCH_TEST_MARK", mark}})
                                            .output)["points"];
        EXPECT_THAT(points[0]["message"].get<std::string>(), HasSubstr(told));
        EXPECT_EQ(points[1]["status"], "ok") << deed;
        for (int look = 0; look < 200 && processes_marked("MARK=" + mark) > 0; ++look) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
        EXPECT_EQ(processes_marked("MARK=" + mark), 0) << deed;
    }
}

TEST(Mpi, TheEmulatorHasOneRankAndOtherLanguagesNone) {
    EXPECT_EQ(on_ranks(doubling, "1").f32_point({"--device", "emulator"})["status"], "ok");
    EXPECT_EQ(on_ranks(doubling).f32_point({"--device", "emulator"})["status"], "unsupported");
    const OneKernel kernel{"k.cl", "kernel void k() {}", "entry = 'k'\nglobal = [1]\nranks = 2"};
    EXPECT_THAT(kernel.points({}).dump(), HasSubstr("has no meaning for OpenCL"));
}

} // namespace
} // namespace ulpbench
