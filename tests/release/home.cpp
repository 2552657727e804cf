#include "tests/release/home.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace ulpbench::release {
namespace {

std::string shell_quoted(const std::string& text) {
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return word + "'";
}

std::string contents_of(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
}

std::filesystem::path make_scratch_folder() {
    std::string name = std::filesystem::temp_directory_path() / "ulpbench-release-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), name);
    }
    return name;
}

} // namespace

Home::Home(std::filesystem::path kept, std::string machine)
    : kept_(std::move(kept)), machine_(std::move(machine)), folder_(make_scratch_folder()) {
    std::filesystem::create_directory(folder_ / "home");
}

Home::~Home() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

Reply Home::run(const std::string& command) const {
    const std::string tests = ULPBENCH_RELEASE_TESTS;
    const std::string programs = ULPBENCH_BUILD_FOLDER "/bin:" + tests + "/scripts";
    std::ostringstream line;
    line << "PATH=" << shell_quoted(programs) << ":$PATH";
    line << " KEPT=" << shell_quoted(kept_);
    line << " EXPERIMENTS=" << shell_quoted(tests + "/experiments");
    line << " in_home.sh " << machine_ << " " << shell_quoted(folder_ / "home");
    line << " " << shell_quoted(command) << " </dev/null";
    line << " >" << shell_quoted(folder_ / "output") << " 2>" << shell_quoted(folder_ / "errors");
    const int status = std::system(line.str().c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(folder_ / "output"),
            contents_of(folder_ / "errors")};
}

} // namespace ulpbench::release
