#include "app/desktop/shell/device_ticks.h"

#include "app/desktop/widgets/parts.h"
#include "core/analysis/device_facts.h"

#include <QCheckBox>
#include <QLabel>

namespace ulpbench {

DeviceTicks::DeviceTicks(Workbench& bench, QString prefix)
    : bench_(&bench), prefix_(std::move(prefix)), list_(column_layout(this, 0, 2)) {
    connect(&bench.session_thread(), &SessionThread::discovered, this, &DeviceTicks::restore_ticks);
    connect(&bench, &Workbench::settings_changed, this, &DeviceTicks::show_ticks);
    if (bench.session_thread().discovery()) {
        fill();
        show_ticks();
        return;
    }
    // Until the drivers have answered, a run goes by the ids that were ticked last.
    choose(bench.preferences().get("devices/ids").toStringList());
    list_->addWidget(plain_label("Looking for devices…", "muted"));
}

void DeviceTicks::show_ticks() {
    const std::vector<DeviceInfo> ticked = bench_->devices();
    for (QCheckBox* box : boxes_) {
        box->setChecked(std::ranges::any_of(ticked, [&](const DeviceInfo& device) {
            return box->objectName() == prefix_ + qt_text(device.id);
        }));
    }
}

/// Ids change when drivers come and go, so ticks are kept by name.
QString DeviceTicks::identity(const DeviceInfo& device) const {
    const auto& all = bench_->session_thread().discovery()->devices;
    const auto kind = [](const DeviceInfo& one) {
        return qt_text(one.id.substr(0, one.id.rfind(':')) + " " + one.name);
    };
    const auto alike_before = std::count_if(
        all.data(), &device, [&](const auto& one) { return kind(one) == kind(device); });
    return kind(device) + " " + QString::number(alike_before);
}

void DeviceTicks::choose(const QStringList& ids) {
    RunSettings settings = bench_->settings();
    settings.devices.clear();
    for (const QString& id : ids) {
        settings.devices.push_back(id.toStdString());
    }
    bench_->set_settings(std::move(settings));
}

void DeviceTicks::restore_ticks() {
    const QStringList names = bench_->preferences().get("devices/names").toStringList();
    QStringList ids;
    for (const DeviceInfo& device : bench_->session_thread().discovery()->devices) {
        if (device.unusable.empty() && names.contains(identity(device))) {
            ids << qt_text(device.id);
        }
    }
    fill();
    choose(ids);
}

void DeviceTicks::fill() {
    clear_layout(list_);
    boxes_.clear();
    const Discovery& discovery = *bench_->session_thread().discovery();
    for (const DeviceInfo& device : discovery.devices) {
        auto* box = named(new QCheckBox(plain_caption(device_label(device))),
                          prefix_ + qt_text(device.id), qt_text(device.name));
        box->setEnabled(device.unusable.empty());
        connect(box, &QCheckBox::clicked, this, [this, box] { take_ticks(box); });
        boxes_.push_back(box);
        list_->addWidget(box);
        add_note(device.unusable.empty() ? device_outline(device) : device.unusable,
                 device.unusable.empty() ? "muted" : "problem")
            ->setContentsMargins(22, 0, 0, 6);
    }
    for (const DriverProblem& problem : discovery.problems) {
        add_note(describe_problem(problem),
                 problem.kind == DriverProblem::Kind::absent ? "muted" : "problem");
    }
}

QLabel* DeviceTicks::add_note(const std::string& text, const char* role) {
    QLabel* note = plain_paragraph(text, role);
    list_->addWidget(note);
    return note;
}

void DeviceTicks::take_ticks(QCheckBox* clicked) {
    if (std::ranges::none_of(boxes_, &QCheckBox::isChecked)) {
        clicked->setChecked(true);
    }
    QStringList ids;
    QStringList names;
    for (std::size_t at = 0; at < boxes_.size(); ++at) {
        if (boxes_[at]->isChecked()) {
            const DeviceInfo& device = bench_->session_thread().discovery()->devices[at];
            ids << qt_text(device.id);
            names << identity(device);
        }
    }
    bench_->preferences().set("devices/ids", ids);
    bench_->preferences().set("devices/names", names);
    choose(ids);
}

} // namespace ulpbench
