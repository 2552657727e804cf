// Opening or dropping a kernel's source drafts an experiment for it.
#include "app/desktop/editor/editor_pane.h"
#include "app/desktop/frame/features.h"
#include "app/desktop/frame/main_window.h"
#include "app/desktop/widgets/file_dialogs.h"
#include "app/desktop/widgets/plain_text.h"
#include "core/experiment/draft.h"
#include "core/source/language.h"

#include <QDir>
#include <QInputDialog>

namespace ulpbench {
namespace {

const QString source_filter = "Kernel sources (*.cl *.cu *.cpp *.cc *.cxx)";

void open_draft(MainWindow& window, const Path& file, const std::string& news) {
    window.bench().experiment().open(file);
    emit window.bench().noticed({Tone::neutral, news, "Show it",
                                 [&window, file] { window.editor().show_tab(file.filename()); }});
}

std::string drafted_news(const Path& file) {
    return "Drafted " + file.string() + " from the kernel's signature. Check its sizes, then Run.";
}

void draft_elsewhere(MainWindow& window, const Path& source, const std::string& entry) {
    const auto chosen = [&window, source, entry](const QString& name) {
        const Path file = name.toStdString();
        window.bench().shown().thread().submit(
            &window, [=] { write_file(file, draft_experiment(source, entry, file)); },
            [&window, file] { open_draft(window, file, drafted_news(file)); });
    };
    ask_where_to_save(&window, "Save the drafted experiment",
                      QDir::home().filePath(qt_text(draft_path(source, entry).filename().string())),
                      {"Experiments (*.toml)"}, chosen);
}

void draft_beside(MainWindow& window, const Path& source, const std::string& entry) {
    const Path file = draft_path(source, entry);
    const auto draft = [=] {
        if (std::filesystem::exists(file)) {
            return "Opened " + file.string() + ", which was already there.";
        }
        save_draft(source, entry, file);
        return drafted_news(file);
    };
    window.bench().shown().thread().submit(
        &window, draft,
        [&window, file](const std::string& news) { open_draft(window, file, news); },
        [&window, source, entry](const Error& error) {
            if (error.code() == ErrorCode::system) {
                emit window.bench().noticed(
                    {Tone::problem, error.describe(), "Save it elsewhere…",
                     [=, &window] { draft_elsewhere(window, source, entry); }});
            } else {
                window.bench().report(error);
            }
        });
}

void ask_which_kernel(MainWindow& window, const Path& source,
                      const std::vector<DeclaredKernel>& kernels) {
    QStringList names;
    for (const DeclaredKernel& kernel : kernels) {
        names << qt_text(kernel.name);
    }
    auto* dialog = new QInputDialog(&window);
    dialog->setObjectName("which_kernel");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("New experiment");
    dialog->setLabelText("This source has several kernels. Which one is to be measured?");
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(names);
    dialog->setTextValue(names.front());
    QObject::connect(dialog, &QInputDialog::textValueSelected, &window,
                     [&window, source](const QString& name) {
                         draft_beside(window, source, name.toStdString());
                     });
    dialog->open();
}

void draft_for(MainWindow& window, const Path& source) {
    window.bench().shown().thread().submit(
        &window, [source] { return kernels_in(source); },
        [&window, source](const std::vector<DeclaredKernel>& kernels) {
            if (kernels.size() == 1) {
                draft_beside(window, source, "");
            } else {
                ask_which_kernel(window, source, kernels);
            }
        });
}

} // namespace

void install_drafting(MainWindow& window) {
    window.add_action(Menu::file, {"new", "&New from a source…", QKeySequence::New, "file"}, [&] {
        ask_what_to_open(&window, "Choose a kernel's source", {source_filter},
                         [&](const QString& file) { draft_for(window, file.toStdString()); });
    });
    window.add_opener(source_filter, [&window](const Path& path) {
        const bool is_source = source_language(path).has_value();
        if (is_source) {
            draft_for(window, std::filesystem::absolute(path));
        }
        return is_source;
    });
}

} // namespace ulpbench
