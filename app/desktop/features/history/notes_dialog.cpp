// Editing a saved run's label and notes.
#include "app/desktop/features/history/history.h"
#include "app/desktop/shell/shell.h"
#include "app/desktop/widgets/parts.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace ulpbench {

void ask_for_label_and_notes(Shell& shell, const RunSummary& run) {
    auto* dialog = named(new QDialog(&shell), "run_notes_dialog", "Label and notes");
    dialog->setWindowTitle(QString("Run %1").arg(run.id));
    auto* label = named(new QLineEdit(qt_text(run.label)), "run_label", "Label");
    auto* notes = named(new QPlainTextEdit(qt_text(run.notes)), "run_notes", "Notes");
    notes->setTabChangesFocus(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(dialog);
    form->addRow("&Label", label);
    form->addRow("&Notes", notes);
    form->addRow(buttons);

    Workbench& bench = shell.bench();
    // It closes only once the text is stored, so that a full disk loses nothing.
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=, &bench, id = run.id] {
        bench.with_store(
            dialog,
            [id, label = label->text().toStdString(),
             notes = notes->toPlainText().toStdString()](Store& store) {
                store.set_label(id, label);
                store.set_notes(id, notes);
            },
            [dialog, &bench] {
                bench.announce_store_change();
                dialog->accept();
            });
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(460, 280);
    dialog->open();
}

} // namespace ulpbench
