// The actions on the selected runs, in the menus and beside their list.
#include "app/desktop/frame/features.h"
#include "app/desktop/frame/main_window.h"
#include "app/desktop/history/history.h"
#include "app/desktop/history/runs_list.h"
#include "app/desktop/results/results_pane.h"
#include "app/desktop/widgets/file_dialogs.h"
#include "core/base/text.h"
#include "core/runner/repeat.h"

#include <QAction>

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::vector<RunId> ids_of(const std::vector<RunSummary>& runs) {
    std::vector<RunId> ids(runs.size());
    std::ranges::transform(runs, ids.begin(), &RunSummary::id);
    return ids;
}

void undelete_runs(Workbench& bench, const std::vector<RunId>& runs) {
    bench.with_store(
        &bench, [runs](Store& store) { store.undelete(runs); },
        [&bench, runs] {
            emit bench.noticed({});
            bench.announce_store_change();
            bench.show_stored_run(runs.back());
        });
}

void delete_runs(Workbench& bench, const std::vector<RunId>& runs) {
    bench.with_store(
        &bench, [runs](Store& store) { store.remove(runs); },
        [&bench, runs] {
            if (const auto shown = bench.shown().now().run; shown && contains(runs, shown->id)) {
                bench.shown().show(nullptr);
            }
            bench.announce_store_change();
            emit bench.noticed({Tone::neutral,
                                runs.size() == 1 ? fmt::format("Deleted run {}.", runs[0])
                                                 : fmt::format("Deleted {} runs.", runs.size()),
                                "Undo", [&bench, runs] { undelete_runs(bench, runs); }});
        });
}

void toggle_pin(Workbench& bench, const RunSummary& run) {
    bench.with_store(
        &bench, [run](Store& store) { store.set_pinned(run.id, !run.pinned); },
        [&bench] { bench.announce_store_change(); });
}

void repeat_run(Workbench& bench, RunId id, bool resumes) {
    bench.start_run([id, resumes, file = bench.store_path()](
                        const TaskContext& context, Store* store, const RunObserver& observer) {
        Run run = Store(file).load_with_data(id);
        Session& session = context.session;
        return resumes ? session.resume(std::move(run), store, observer, context.stop)
                       : session.run(rerun_request(run, session, {}, context.stop), store, observer,
                                     context.stop);
    });
}

/// Adds actions that are on only while the selection suits them.
class RunActions {
public:
    using Runs = std::vector<RunSummary>;
    using Suits = std::function<bool(const Runs&)>;

    RunActions(MainWindow& window, RunsList& list) : window_(&window), list_(&list) {}

    QAction* add(Menu menu, const ActionSpec& spec, const Suits& suits,
                 const std::function<void(const Runs&)>& act) {
        QAction* action =
            window_->add_action(menu, spec, [list = list_, act] { act(list->selected()); });
        list_->add_run_action(action);
        rules_.emplace_back(action, suits);
        return action;
    }

    void update() const {
        const Runs runs = list_->selected();
        for (const auto& [action, suits] : rules_) {
            action->setEnabled(suits(runs));
        }
        const bool is_pinned = runs.size() == 1 && runs[0].pinned;
        window_->action("pin_run")->setText(is_pinned ? "Un&pin the baseline"
                                                      : "&Pin as the baseline");
        window_->action("undelete_runs")->setVisible(list_->shows_deleted());
    }

private:
    MainWindow* window_;
    RunsList* list_;
    std::vector<std::pair<QAction*, Suits>> rules_;
};

void add_run_actions(RunActions& actions, MainWindow& window, RunsList& list) {
    using Runs = RunActions::Runs;
    Workbench& bench = window.bench();
    const auto some = [&list](const Runs& runs) { return !runs.empty() && !list.shows_deleted(); };
    const auto one = [some](const Runs& runs) { return some(runs) && runs.size() == 1; };
    const auto one_and_idle = [one, &bench](const Runs& runs) {
        return one(runs) && !bench.measurer().is_busy();
    };
    window.add_separator(Menu::run);
    actions
        .add(Menu::run, {"compare_runs", "&Compare", {"Ctrl+D"}, "compare"}, some,
             [&](const Runs& runs) { open_comparison(window, ids_of(runs)); })
        ->setToolTip("Compare the selected runs, or one with the baseline or the run before it");
    actions.add(Menu::run, {"pin_run", "&Pin as the baseline", {}, "pin"}, one,
                [&](const Runs& runs) { toggle_pin(bench, runs[0]); });
    actions.add(Menu::run, {"annotate_run", "&Label and notes…", {"F2"}, "tag"}, one,
                [&](const Runs& runs) { ask_for_label_and_notes(window, runs[0]); });
    actions.add(Menu::run, {"rerun", "Run a&gain from its stored sources", {}, "refresh"},
                one_and_idle, [&](const Runs& runs) { repeat_run(bench, runs[0].id, false); });
    actions.add(
        Menu::run, {"resume", "Res&ume"},
        [=](const Runs& runs) { return one_and_idle(runs) && !runs[0].complete; },
        [&](const Runs& runs) { repeat_run(bench, runs[0].id, true); });
    actions.add(Menu::run, {"restore_sources", "Put its sources in the &editor"}, one,
                [&](const Runs& runs) { restore_sources(bench, runs[0].id); });
    actions.add(
        Menu::file, {"export_runs", "&Export runs…", {}, "export"},
        [some, &bench](const Runs& runs) {
            return some(runs) || (runs.empty() && bench.shown().now().run);
        },
        [&](const Runs& runs) { ask_to_export_runs(window, ids_of(runs)); });
    actions
        .add(
            Menu::run, {"delete_runs", "&Delete", QKeySequence::Delete, "delete"},
            [some, &bench](const Runs& runs) {
                // An unfinished one may be the one that is being measured.
                return some(runs) && (!bench.measurer().is_busy() ||
                                      std::ranges::all_of(runs, &RunSummary::complete));
            },
            [&](const Runs& runs) { delete_runs(bench, ids_of(runs)); })
        ->setShortcutContext(Qt::WidgetShortcut);
    actions.add(
        Menu::run, {"undelete_runs", "U&ndelete"}, [](const Runs& runs) { return !runs.empty(); },
        [&](const Runs& runs) { undelete_runs(bench, ids_of(runs)); });
}

} // namespace

void install_history(MainWindow& window) {
    Workbench& bench = window.bench();
    auto* list = new RunsList(bench);
    window.add_side_section("Saved runs", list);
    window.results().add_view("Trend", [&bench] { return make_trend_view(bench); });

    const QString filter = "Saved runs (*.ulprun)";
    window.add_opener(filter, [&bench](const Path& file) {
        const bool is_archive = lower_case(file.extension().string()) == ".ulprun";
        if (is_archive) {
            import_runs_file(bench, file);
        }
        return is_archive;
    });
    window.add_action(Menu::file, {"import_runs", "&Import runs…"}, [&window, filter] {
        ask_what_to_open(&window, "Import runs", {filter}, [&window](const QString& file) {
            import_runs_file(window.bench(), file.toStdString());
        });
    });

    const auto actions = std::make_shared<RunActions>(window, *list);
    add_run_actions(*actions, window, *list);
    list->selection_changed = [actions] { actions->update(); };
    QObject::connect(&bench.measurer(), &Measurer::busy_changed, list, list->selection_changed);
    actions->update();
}

} // namespace ulpbench
