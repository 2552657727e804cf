// Hosts on the test's own sshd and Slurm, and a small experiment to send them.
#pragma once

#include "core/base/paths.h"
#include "core/experiment/file/load.h"
#include "core/remote/hosts.h"
#include "core/runner/session.h"
#include "tests/support/cluster.h"

#include <gmock/gmock.h>

#include <thread>

namespace ulpbench {

using testing::AllOf;
using testing::Each;
using testing::Field;
using testing::HasSubstr;
using testing::SizeIs;

class OverSsh : public testing::Test {
protected:
    static void SetUpTestSuite() { cluster_ = std::make_unique<Cluster>(); }
    static void TearDownTestSuite() { cluster_.reset(); }
    static Cluster& cluster() { return *cluster_; }

    void SetUp() override {
        if (!cluster().ssh_failure().empty()) {
            GTEST_SKIP() << "no sshd: " << cluster().ssh_failure();
        }
        std::filesystem::remove(config_folder() / "hosts.json");
        std::filesystem::remove_all(cache_folder("hosts"));
        files.write("scale.cpp", R"(#include <stdio.h>
#include <stdlib.h>
void scale(int n, const real* x, real* y) {
    for (int i = 0; i < n; ++i) y[i] = x[i] * x[i] / 3;
}
)");
        write_experiment("fill = 'normal(0, 1)'");
    }

    void write_experiment(const std::string& input, const std::string& kernel = {}) const {
        files.write("experiment.toml", "[params]\nn = [10, 20, 30]\n"
                                       "[data.x]\nshape = ['n']\n" +
                                           input +
                                           "\n[data.y]\nshape = ['n']\noutput = true\n"
                                           "[[kernel]]\nname = 'scale'\nsource = 'scale.cpp'\n"
                                           "entry = 'scale'\nargs = ['n', 'x', 'y']\n" +
                                           kernel);
    }

    RunRequest request(std::vector<std::string> devices) const {
        return {load_experiment(files.path() / "experiment.toml"), {std::move(devices)}};
    }

    /// A script for `Host::worker`, in which $worker is the real one.
    std::string wrapper(const std::string& body, const std::string& name = "wrapper") const {
        const Path file =
            files.write(name, "#!/bin/sh\ncd " + files.path().string() + "\nworker=" +
                                  program_path("ulpbench-worker").string() + "\n" + body);
        std::filesystem::permissions(file, std::filesystem::perms::owner_all);
        return file;
    }

    static bool eventually(const std::function<bool()>& holds) {
        for (const Stopwatch watch; watch.seconds() < 60;
             std::this_thread::sleep_for(Seconds(0.1))) {
            if (holds()) {
                return true;
            }
        }
        return false;
    }

    static auto all_ok(std::size_t count) {
        return AllOf(SizeIs(count), Each(Field(&Point::status, Status::ok)));
    }

    Workspace files;

private:
    static inline std::unique_ptr<Cluster> cluster_;
};

} // namespace ulpbench
