#include "app/desktop/features/experiments/experiment_list.h"

#include "app/desktop/shell/shell.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"
#include "core/experiment/file/load.h"
#include "core/experiment/file/project_files.h"

#include <QListWidget>

namespace ulpbench {
namespace {

class ExperimentList : public QListWidget {
public:
    explicit ExperimentList(Shell& shell) : bench_(&shell.bench()) {
        named(this, "experiments", "Experiments");
        setProperty("role", "side");
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        const auto open = [&shell](QListWidgetItem* item) {
            shell.open_path(item->data(Qt::UserRole).toString().toStdString());
        };
        connect(this, &QListWidget::itemClicked, this, open);
        connect(this, &QListWidget::itemActivated, this, open);
        connect(&bench_->experiment(), &OpenExperiment::opened, this, &ExperimentList::remember);
        bench_->background().submit(this, bundled_examples, [this](std::vector<Example> found) {
            examples_ = std::move(found);
            fill();
        });
    }

private:
    /// An example goes by its name, which holds wherever the program is installed.
    QString open_entry() const {
        const OpenExperiment& open = bench_->experiment();
        return qt_text(open.is_example() ? open.name() : open.file().string());
    }

    void remember() {
        constexpr int most_recent = 30;
        QStringList recent = bench_->preferences().get("recent").toStringList();
        recent.removeAll(open_entry());
        recent.prepend(open_entry());
        bench_->preferences().set("recent", recent.mid(0, most_recent));
        fill();
    }

    void fill() {
        clear();
        QStringList own = bench_->preferences().get("recent").toStringList();
        own.removeIf([](const QString& entry) { return !entry.startsWith('/'); });
        own = own.mid(0, 6);
        own.sort();
        for (const QString& file : own) {
            add("file", experiment_name(file.toStdString()), file, file.toStdString());
        }
        for (const Example& example : examples_) {
            add("book", example.title.substr(0, example.title.find(':')), qt_text(example.name),
                example.title + "\nThe example '" + example.name + "'");
        }
    }

    void add(const QString& icon, const std::string& title, const QString& entry,
             const std::string& tip) {
        auto* item = new QListWidgetItem(themed_icon(icon), qt_text(title), this);
        item->setData(Qt::UserRole, entry);
        item->setToolTip(plain_tip(tip));
        if (entry == open_entry()) {
            setCurrentItem(item);
        }
    }

    Workbench* bench_;
    std::vector<Example> examples_;
};

} // namespace

QWidget* make_experiment_list(Shell& shell) {
    return new ExperimentList(shell);
}

} // namespace ulpbench
