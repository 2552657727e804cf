#include "core/base/process.h"

#include <gtest/gtest.h>

#include <array>
#include <fcntl.h>
#include <unistd.h>

namespace ulpbench {
namespace {

TEST(Process, AChildDoesNotHoldALibrarysPipeOpen) {
    std::array ends{-1, -1};
    ASSERT_EQ(pipe2(ends.data(), O_NONBLOCK), 0);
    ChildProcess child({{"cat"}}, ChildProcess::Group::own);
    child.send("started");
    std::string output;
    std::string errors;
    while (output.empty() && child.exchange(Seconds(1), output, errors)) {
    }
    ASSERT_EQ(output, "started");

    close(ends[1]);
    char byte = 0;
    EXPECT_EQ(read(ends[0], &byte, 1), 0) << "the reader is still waiting for the pipe's end";
    close(ends[0]);
}

} // namespace
} // namespace ulpbench
