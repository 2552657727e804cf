// Which of several CUDA Toolkits is used, and what is kept of a compiler's log.
#include "core/backends/device.h"
#include "core/backends/support.h"
#include "tests/support/workspace.h"

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

class Toolkits : public testing::Test {
protected:
    void SetUp() override { set_environment_variable("CUDA_HOME", home.path()); }
    void TearDown() override { set_environment_variable("CUDA_HOME", usual_home); }

    std::string usual_home = environment_variable("CUDA_HOME").value_or("/usr/local/cuda");
    Workspace home;
};

TEST_F(Toolkits, OneThatIsTooNewForTheDriverComesLast) {
    EXPECT_EQ(toolkit_library_names("libnvrtc", std::nullopt).front(), "libnvrtc.so.13");
    EXPECT_EQ(toolkit_library_names("libnvrtc", 13).front(), "libnvrtc.so.13");
    EXPECT_EQ(toolkit_library_names("libnvrtc", 12).front(), "libnvrtc.so.12");
    EXPECT_THAT(toolkit_library_names("libnvrtc", 12).back(), testing::EndsWith(".so.13"));
}

TEST_F(Toolkits, CudaHomeChoosesAnOlderOne) {
    home.write("lib64/libnvrtc.so.12", "");
    EXPECT_EQ(toolkit_library_names("libnvrtc", 13).front(), "libnvrtc.so.12");
}

TEST(BuildLog, AFloodOfWarningsHidesNoError) {
    std::string log;
    for (int line = 1; line < 5000; ++line) {
        log += "k.cl:" + std::to_string(line) + ":1: warning: this variable is never used\n";
    }
    const BuildError failure(log + "k.cl:5000:2: error: no such name\n", {});
    EXPECT_THAT(failure.what(), testing::StartsWith("k.cl:5000:2: "));
    EXPECT_THAT(failure.report().log, testing::EndsWith("left out.)"));
}

} // namespace
} // namespace ulpbench
