#include "app/desktop/features/help/manual.h"

#include "app/desktop/shell/shell.h"
#include "app/desktop/widgets/markdown_view.h"
#include "app/desktop/widgets/parts.h"
#include "core/base/paths.h"
#include "core/base/text.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QSplitter>

namespace ulpbench {
namespace {

struct ManualPage {
    QString file;
    QString title;
    QString text;
};

/// The page about the window comes first, and the others in the order of the index.
std::vector<ManualPage> read_manual() {
    std::vector<ManualPage> pages;
    for (const auto& entry : std::filesystem::directory_iterator(shared_folder("docs"))) {
        if (entry.path().extension() == ".md") {
            const QString text = qt_text(read_text(entry.path()));
            pages.push_back({qt_text(entry.path().filename().string()),
                             text.section('\n', 0, 0).remove('#').remove('`').trimmed(), text});
        }
    }
    const QString index = qt_text(read_text(shared_folder("docs") / "README.md"));
    std::ranges::sort(pages, {}, [&](const ManualPage& page) {
        return std::pair(page.file != "window.md",
                         static_cast<std::size_t>(index.indexOf("(" + page.file)));
    });
    return pages;
}

class Manual : public QDialog {
public:
    explicit Manual(Shell& owner) : QDialog(&owner) {
        setObjectName("manual_window");
        setWindowTitle("Ulpbench manual");
        resize(QSize(1060, 800).boundedTo(owner.size()));
        search_->setPlaceholderText("Search");
        contents_->setProperty("role", "side");
        contents_->setWordWrap(true);
        contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        view_->setSearchPaths({qt_text(shared_folder("docs").string())});
        auto* side = new QWidget;
        QVBoxLayout* layout = column_layout(side, 8, 8);
        layout->addWidget(search_);
        layout->addWidget(contents_);
        column_layout(this)->addWidget(
            make_splitter(Qt::Horizontal, {}, {{side, 24}, {view_, 76}}));
        connect(contents_, &QListWidget::currentRowChanged, this, [this](int row) {
            view_->set_markdown(row < 0 ? "" : pages_.at(row).text);
            view_->find(search_->text());
        });
        connect(search_, &QLineEdit::textChanged, this, &Manual::filter);
        connect(search_, &QLineEdit::returnPressed, this, [this] { view_->find(search_->text()); });
        connect(view_, &QTextBrowser::anchorClicked, this, &Manual::follow);
        owner.bench().background().submit(this, read_manual, [this](auto pages) {
            pages_ = std::move(pages);
            for (const ManualPage& page : pages_) {
                contents_->addItem(page.title);
            }
            contents_->setCurrentRow(0);
        });
    }

private:
    void filter(const QString& words) {
        for (int row = 0; row < contents_->count(); ++row) {
            contents_->setRowHidden(row, !pages_[row].text.contains(words, Qt::CaseInsensitive));
        }
        for (int row = 0; row < contents_->count(); ++row) {
            if (contents_->isRowHidden(contents_->currentRow()) && !contents_->isRowHidden(row)) {
                contents_->setCurrentRow(row);
            }
        }
        view_->moveCursor(QTextCursor::Start);
        view_->find(words);
    }

    void follow(const QUrl& link) {
        const auto page = std::ranges::find(pages_, link.fileName(), &ManualPage::file);
        if (link.isRelative() && page != pages_.end()) {
            search_->clear();
            contents_->setCurrentRow(static_cast<int>(page - pages_.begin()));
        }
        view_->scroll_to_heading(link.fragment());
    }

    std::vector<ManualPage> pages_;
    QLineEdit* search_ = named(new QLineEdit, "manual_search", "Search the manual");
    QListWidget* contents_ = named(new QListWidget, "manual_pages", "Pages");
    MarkdownView* view_ = named(new MarkdownView, "manual_page", "Page");
};

} // namespace

void show_manual(Shell& shell) {
    QDialog* manual = shell.findChild<QDialog*>("manual_window");
    manual = manual == nullptr ? new Manual(shell) : manual;
    manual->show();
    manual->raise();
}

} // namespace ulpbench
