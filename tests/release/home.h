// A scratch home folder, in which shell commands find the programs of this build.
#pragma once

#include <filesystem>
#include <string>

namespace ulpbench::release {

struct Reply {
    int exit_code = -1; ///< -1 if a signal ended the shell.
    std::string output;
    std::string errors;
};

class Home {
public:
    /// `kept` is a release's folder, and `machine` the first argument of scripts/in_home.sh.
    Home(std::filesystem::path kept, std::string machine);
    ~Home();
    Home(const Home&) = delete;
    Home& operator=(const Home&) = delete;

    Reply run(const std::string& command) const;

private:
    std::filesystem::path kept_;
    std::string machine_;
    std::filesystem::path folder_;
};

} // namespace ulpbench::release
