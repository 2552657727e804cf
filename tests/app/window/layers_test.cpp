// Which of the window's folders may include which.
#include "core/base/text.h"
#include "tests/support/workspace.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace ulpbench {
namespace {

/// "shell" for "shell/menus.h", and "features/editor" for "features/editor/install.h".
std::string part_of(const std::string& file) {
    constexpr std::string_view features = "features/";
    return file.substr(0, file.find('/', file.starts_with(features) ? features.size() : 0));
}

bool may_include(const std::string& file, const std::string& header) {
    static const std::map<std::string, std::set<std::string>> below{
        {"base", {}},
        {"state", {"base"}},
        {"widgets", {"base"}},
        {"charts", {"base", "widgets"}},
        {"code", {"base", "widgets"}},
        {"shell", {"base", "state", "widgets", "charts", "code"}},
        {"features", {"base", "state", "widgets", "charts", "code", "shell"}},
        {"main", {"base", "root"}}};
    const std::string layer = file.substr(0, file.find('/'));
    if (layer == "root") {
        return true;
    }
    return part_of(file) == part_of(header) ||
           (below.contains(layer) && below.at(layer).contains(part_of(header)));
}

TEST(WindowLayers, TheRuleKeepsFeaturesApartAndWidgetsFromTheWorkbench) {
    EXPECT_TRUE(may_include("features/history/install.cpp", "features/history/history.h"));
    EXPECT_TRUE(may_include("features/history/install.cpp", "shell/shell.h"));
    EXPECT_FALSE(may_include("features/history/install.cpp", "features/editor/install.h"));
    EXPECT_FALSE(may_include("features/history/install.cpp", "root/main_window.h"));
    EXPECT_FALSE(may_include("shell/shell.cpp", "features/editor/editor_pane.h"));
    EXPECT_FALSE(may_include("charts/chart_view.cpp", "state/workbench.h"));
}

TEST(WindowLayers, EachFolderIncludesOnlyThoseBelowIt) {
    constexpr std::string_view directive = "#include \"";
    constexpr std::string_view own_prefix = "app/desktop/";
    const Path desktop = source_folder() / "app/desktop";
    int checked = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(desktop)) {
        const Path file = entry.path().lexically_relative(desktop);
        if (file.extension() != ".h" && file.extension() != ".cpp") {
            continue;
        }
        for (const std::string& line : split(read_text(entry.path()), '\n')) {
            if (!line.starts_with(directive) || line.starts_with("#include \"core/")) {
                continue;
            }
            const std::string header = line.substr(directive.size());
            // A relative path would get round the rule.
            EXPECT_TRUE(header.starts_with(own_prefix) && header.find("..") == std::string::npos &&
                        may_include(file, header.substr(own_prefix.size())))
                << file << " has " << line;
            ++checked;
        }
    }
    EXPECT_GT(checked, 100);
}

} // namespace
} // namespace ulpbench
