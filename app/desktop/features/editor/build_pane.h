// Below the editor: the problems, output, assembly and precision changes of a build.
#pragma once

#include "app/desktop/features/editor/background_build.h"

#include <QWidget>

class QComboBox;
class QTabBar;

namespace ulpbench {

class CodeEditor;
class ProblemList;

class BuildPane : public QWidget {
public:
    explicit BuildPane(Workbench& bench);

    BackgroundBuild& build() { return build_; }
    std::function<void()> diagnostics_changed;

private:
    void show_build();
    void show_problems();
    void show_text();
    std::string output_text() const;
    std::string assembly_text() const;
    std::string precision_text() const;

    Workbench* bench_;
    BackgroundBuild build_;
    QTabBar* tabs_;
    QComboBox* target_;
    ProblemList* problems_;
    std::array<CodeEditor*, 3> texts_{}; ///< Of the tabs after the first, made when first shown.
};

} // namespace ulpbench
