// Choosing the hardware that the emulator stands for.
#include "app/desktop/features/tool_bar/pickers.h"
#include "app/desktop/state/workbench.h"
#include "app/desktop/widgets/parts.h"
#include "core/backends/list/emulation.h"

#include <QComboBox>
#include <QLabel>

namespace ulpbench {
namespace {

class EmulationPicker : public QWidget {
public:
    explicit EmulationPicker(Workbench& bench) : bench_(&bench), row_(row_layout(this)) {
        warp_size_ = add_choice("warp_size", "Emulated warp size", emulated_warp_sizes, "%1",
                                &EmulatedHardware::warp_size);
        cuda_arch_ = add_choice("cuda_arch", "CUDA architecture", emulated_cuda_archs, "sm_%1",
                                &EmulatedHardware::cuda_arch);
        row_->addStretch();
        connect(&bench, &Workbench::settings_changed, this, &EmulationPicker::show_choices);
        show_choices();
    }

private:
    template <class Value, std::size_t count>
    QComboBox* add_choice(const QString& name, const QString& label,
                          const std::array<Value, count>& values, const QString& pattern,
                          std::optional<Value> EmulatedHardware::*member) {
        auto* box = named(new QComboBox, name, label);
        box->setPlaceholderText("–");
        for (const Value value : values) {
            box->addItem(pattern.arg(value), value);
        }
        connect(box, &QComboBox::activated, this, [this, values, member](int index) {
            RunSettings settings = bench_->settings();
            settings.emulation.*member = values.at(index);
            bench_->set_settings(std::move(settings));
        });
        row_->addWidget(new QLabel(label));
        row_->addWidget(box);
        return box;
    }

    void show_choices() {
        const std::vector<DeviceInfo> devices = bench_->devices();
        const auto device = std::ranges::find_if(devices, is_emulated);
        const bool is_ticked = device != devices.end();
        setEnabled(is_ticked);
        warp_size_->setCurrentIndex(is_ticked ? warp_size_->findData(device->warp_size) : -1);
        cuda_arch_->setCurrentIndex(is_ticked ? cuda_arch_->findData(device->cuda_arch) : -1);
    }

    Workbench* bench_;
    QHBoxLayout* row_;
    QComboBox* warp_size_ = nullptr;
    QComboBox* cuda_arch_ = nullptr;
};

} // namespace

QWidget* make_emulation_picker(Workbench& bench) {
    return new EmulationPicker(bench);
}

} // namespace ulpbench
