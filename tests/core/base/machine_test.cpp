// Memory limits, read from a made-up system tree.
#include "core/base/machine.h"
#include "tests/support/workspace.h"

#include <gtest/gtest.h>

namespace ulpbench {
namespace {

TEST(ControlGroups, AJobsLimitHoldsForItsTasks) {
    const Workspace root;
    root.write("proc/self/cgroup", "0::/slurm/job_7/task_0\n");
    root.write("sys/fs/cgroup/slurm/job_7/task_0/memory.max", "max\n");
    EXPECT_EQ(control_group_memory_bytes(root.path()), SIZE_MAX);
    root.write("sys/fs/cgroup/slurm/job_7/memory.max", "8589934592\n");
    root.write("sys/fs/cgroup/slurm/memory.max", "17179869184\n");
    EXPECT_EQ(control_group_memory_bytes(root.path()), 8589934592U);
}

TEST(ControlGroups, AContainerOfVersionOneSeesItsOwnGroupAtTheTop) {
    const Workspace root;
    root.write("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/a1\n0::/\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "1073741824\n");
    EXPECT_EQ(control_group_memory_bytes(root.path()), 1073741824U);
}

} // namespace
} // namespace ulpbench
