#include "app/desktop/features/inspect/install.h"

#include "app/desktop/features/inspect/inspection_view.h"
#include "app/desktop/features/inspect/pages.h"
#include "app/desktop/shell/results_pane.h"
#include "app/desktop/shell/shell.h"
#include "app/desktop/widgets/parts.h"
#include "core/inspect/point_data.h"
#include "core/inspect/profile_point.h"
#include "core/inspect/trace_point.h"
#include "core/results/finding_weight.h"

#include <QAction>
#include <QDoubleSpinBox>
#include <QLabel>

namespace ulpbench {
namespace {

QDoubleSpinBox* number_field(const QString& name, const QString& spoken, double most,
                             int decimals) {
    auto* field = named(new QDoubleSpinBox, name, spoken);
    field->setToolTip(spoken);
    field->setRange(1, most);
    field->setDecimals(decimals);
    return field;
}

Inspection tracing(Workbench& bench) {
    const auto inspect = [&bench](const InspectionContext& context) -> MakePage {
        const Shown shown = context.shown;
        Run run = trace_point(context.session, context.choose(*shown.selected()), {}, context.stop);
        return [&bench, shown, traced = std::move(run.points.at(0))] {
            bench.shown().add_trace(shown.run->uuid, *shown.point, traced);
            return lines_page(bench, shown, &traced);
        };
    };
    return {"trace",
            "Trace",
            "Trace runs the selected point on the emulator with one line rounding at a time. That "
            "gives each line's share of the error, here and in the editor's margin.",
            [inspect] { return inspect; },
            nullptr,
            [&bench](const Shown& shown) {
                const bool has_news = shown.traced() != nullptr || has_alarm(*shown.selected());
                return has_news ? lines_page(bench, shown, shown.traced()) : nullptr;
            }};
}

Inspection profiling(Workbench& bench) {
    const auto inspect = [&bench](const InspectionContext& context) -> MakePage {
        const Shown shown = context.shown;
        Run run = profile_point(context.session, context.choose(*shown.selected()), context.stop);
        return [&bench, shown, profiled = std::move(run.points.at(0))] {
            bench.shown().add_profile(shown.run->uuid, *shown.point, profiled);
            return profile_page(bench, shown, profiled);
        };
    };
    return {
        "profile",
        "Profile",
        "Profile measures the selected point again, and finds each line's share of the time, here "
        "and in the editor's margin. On CUDA it also says what bounds the kernel, and what "
        "energy a call takes.",
        [inspect] { return inspect; },
        nullptr,
        [&bench](const Shown& shown) {
            return shown.profiled() != nullptr ? profile_page(bench, shown, *shown.profiled())
                                               : nullptr;
        }};
}

Inspection mending(Workbench& bench) {
    QDoubleSpinBox* digits =
        number_field("mend_digits", "The right digits to reach, or to keep", 30, 1);
    digits->setSuffix(" digits");
    const auto prepare = [&bench, digits]() -> Inspect {
        return [&bench, wanted = digits->value()](const InspectionContext& context) -> MakePage {
            const auto trying = [&](const std::string& change) {
                context.tell({"Trying: " + change});
            };
            auto found = std::make_shared<const Mending>(
                mend_point(context.session, context.choose(*context.shown.selected()), wanted,
                           trying, context.stop));
            return
                [&bench, shown = context.shown, found] { return mend_page(bench, shown, found); };
        };
    };
    return {"mend",
            "Find a mend",
            "Mend tries changes to the source, such as a stabler formula or a wider variable, and "
            "looks for the cheapest that gives so many right digits. If the kernel has them "
            "already, it looks for variables that can be narrower. Nothing is changed until you "
            "apply one.",
            prepare,
            digits,
            [digits, last = std::optional<Precision>()](const Shown& shown) mutable -> QWidget* {
                const Precision precision = shown.selected()->key.precision;
                if (std::exchange(last, precision) != precision) {
                    digits->setValue(usual_digits(precision));
                }
                return nullptr;
            }};
}

Inspection hunting(Workbench& bench) {
    QDoubleSpinBox* seconds = number_field("hunt_seconds", "How long to search", 3600, 0);
    seconds->setSuffix(" s");
    seconds->setValue(default_hunt_seconds);
    const auto prepare = [&bench, seconds]() -> Inspect {
        return [&bench, time = seconds->value()](const InspectionContext& context) -> MakePage {
            const ChosenPoint chosen = context.choose(*context.shown.selected());
            const auto trying = [&](const std::string& stage) { context.tell({stage}); };
            const Hunt hunt = hunt_point(context.session, chosen, time, trying, context.stop);
            return [&bench, shown = context.shown, hunt,
                    edits = edits_for_case(chosen.loaded, hunt.worst)] {
                return hunt_page(bench, shown, hunt, edits);
            };
        };
    };
    return {"hunt", "Hunt",
            "Hunt looks for inputs and sizes that break the selected kernel, and confirms them on "
            "its device. Nothing is changed until you add what it finds.",
            prepare, seconds};
}

Inspection explaining(Workbench& /*bench*/) {
    const auto inspect = [](const InspectionContext& context) -> MakePage {
        const auto progress = [&](const Progress& now) {
            context.tell({"Trying the compiler's switches", now.done, now.total, now.seconds_left});
        };
        return [found = explain_point(context.session, context.choose(*context.shown.selected()),
                                      progress, context.stop)] { return explanation_page(found); };
    };
    return {"explain", "Explain",
            "Explain measures the selected point again with each switch of the compiler that "
            "changes rounding on and off: fused multiply-add, fast maths and flushing to zero.",
            [inspect] { return inspect; }};
}

Inspection checking_memory(Workbench& bench) {
    const auto inspect = [&bench](const InspectionContext& context) -> MakePage {
        const Point& first = first_size_of(*context.shown.run, *context.shown.selected());
        return [&bench, label = point_label(*context.shown.run, first.key),
                report = check_memory(context.session, context.choose(first), context.stop)] {
            return memory_page(bench, label, report);
        };
    };
    return {"check_memory", "Check memory",
            "This calls the selected kernel once under a checker of races and bad accesses. A "
            "checker is hundreds of times slower than the device, so it gets the run's first size.",
            [inspect] { return inspect; }};
}

void show_element(Shell& shell, std::size_t index, const std::string& output,
                  const ElementBlock& block) {
    Workbench& bench = shell.bench();
    const auto run = bench.shown().now().run;
    const Point* point = &run->points.at(index);
    const OutputErrors* errors = find_named(point->outputs, output);
    if (errors == nullptr) {
        return;
    }
    const auto say = [&shell](const std::string& title, const std::string& text) {
        QLabel* label = named(plain_paragraph(text, "muted"), "element_remark", "Remark");
        label->setAlignment(Qt::AlignCenter);
        shell.results().open_drawer(title, label);
    };
    const auto task = [=, &shell, store = bench.store_path()](const TaskContext& context) {
        const ChosenPoint chosen =
            choose_measured_point(context.session, *run, *point, store, context.stop);
        const ElementChoice element =
            worst_element_in(context.session, chosen, output, block, errors->shape, context.stop);
        const std::string title = "How " +
                                  element_name(output, errors->shape, element.indices.at(0)) +
                                  " was made, by " + point_label(*run, point->key);
        return [=, &shell,
                traced = trace_point(context.session, chosen, element, context.stop).points.at(0)] {
            if (shell.bench().shown().now().run == run) {
                shell.results().open_drawer(title,
                                            history_page(shell.bench(), traced, point->key.params));
            }
        };
    };
    const std::string title = "How the element of " + output + " was made";
    const bool has_started =
        bench.session_thread().start("Tracing an element of " + output, &shell, task,
                                     [=](const Error& error) { say(title, error.describe()); });
    say(title,
        has_started ? "Tracing…" : "Another task is in hand. Click again when it has ended.");
}

QAction* add_inspection(Shell& shell, const QString& title, const ActionSpec& spec,
                        Inspection (*describe_it)(Workbench&)) {
    Workbench& bench = shell.bench();
    shell.results().add_view(ViewGroup::diagnose, title, [&bench, describe_it] {
        return new InspectionView(bench, describe_it(bench));
    });
    QAction* action = shell.add_action(MenuGroup::tools, spec, [&shell, title] {
        static_cast<InspectionView*>(shell.results().show_view(title))->start();
    });
    const auto enable = [&bench, action] {
        action->setEnabled(!bench.session_thread().is_busy() && bench.shown().now().point);
    };
    QObject::connect(&bench.shown(), &ShownRun::changed, action, enable);
    QObject::connect(&bench.session_thread(), &SessionThread::busy_changed, action, enable);
    enable();
    return action;
}

} // namespace

void install_inspect(Shell& shell) {
    add_inspection(shell, "Lines", {"trace", "Tr&ace the error by line", {}, "search"}, tracing);
    add_inspection(shell, "Profile", {"profile", "&Profile the time by line"}, profiling);
    QAction* mend = add_inspection(shell, "Mend", {"mend", "Me&nd", {"Ctrl+M"}, "lesson"}, mending);
    add_inspection(shell, "Hunt", {"hunt", "Hunt for inputs that &break it"}, hunting);
    add_inspection(shell, "Compiler switches", {"explain", "E&xplain by the compiler's switches"},
                   explaining);
    add_inspection(shell, "Memory", {"check_memory", "Check &memory", {}, "shield"},
                   checking_memory);
    QObject::connect(&shell.bench(), &Workbench::mend_wanted, mend, [&shell, mend] {
        shell.results().show_view("Mend");
        mend->trigger();
    });
    QObject::connect(
        &shell.bench(), &Workbench::element_wanted, &shell,
        [&shell](std::size_t point, const std::string& output, const ElementBlock& block) {
            show_element(shell, point, output, block);
        });
}

} // namespace ulpbench
