// Other values for the parameters, without editing the experiment, and how calls are timed.
#include "app/desktop/features/tool_bar/pickers.h"
#include "app/desktop/state/workbench.h"
#include "app/desktop/widgets/parts.h"
#include "core/base/text.h"
#include "core/experiment/plan/sweep.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::string listed_values(const std::vector<double>& values) {
    std::string text;
    for (const double value : values) {
        text += (text.empty() ? "" : ", ") + format_number(value);
    }
    return text;
}

class SizePanel : public QWidget {
public:
    explicit SizePanel(Workbench& bench) : bench_(&bench) {
        setFixedWidth(380);
        timeout_->setRange(0.1, 86400);
        timeout_->setDecimals(1);
        timeout_->setSuffix(" s");
        timeout_->setKeyboardTracking(false);
        cold_->setToolTip("Flush the device's cache before each sample");
        whole_reference_->setToolTip(
            "Compute the true answer for every element, however long it takes");
        energy_->setToolTip("On CUDA devices. It takes a second or two for each point");
        auto* options = new QFormLayout;
        options->addRow("Time limit of one call", timeout_);
        options->addRow(cold_);
        options->addRow(whole_reference_);
        options->addRow(energy_);
        QVBoxLayout* layout = column_layout(this, 0, 8);
        layout->addLayout(form_);
        layout->addWidget(mistake_);
        layout->addWidget(hint_);
        layout->addWidget(make_rule());
        layout->addLayout(options);
        mistake_->hide();
        const auto take_options = [this] {
            RunSettings settings = bench_->settings();
            settings.cold = cold_->isChecked();
            settings.whole_reference = whole_reference_->isChecked();
            settings.energy = energy_->isChecked();
            settings.timeout_s = timeout_->value();
            bench_->set_settings(std::move(settings));
        };
        for (QCheckBox* box : {cold_, whole_reference_, energy_}) {
            connect(box, &QCheckBox::clicked, this, take_options);
        }
        connect(timeout_, &QDoubleSpinBox::valueChanged, this, take_options);
        connect(&bench, &Workbench::settings_changed, this, &SizePanel::fill);
    }

    std::string caption() const {
        std::vector<std::string> parts;
        for (const auto& [name, own] : params_) {
            const auto* chosen = find_named(bench_->settings().params, name);
            const std::vector<double>& values = chosen == nullptr ? own : *chosen;
            if (values.size() > 2) {
                parts.push_back(fmt::format("{} = {} … {}", name, format_number(values.front()),
                                            format_number(values.back())));
            } else if (values.size() > 1 || chosen != nullptr || params_.size() == 1) {
                parts.push_back(name + " = " + listed_values(values));
            }
        }
        const RunSettings& settings = bench_->settings();
        for (const auto& [is_on, word] : {std::pair(settings.cold, "cold"),
                                          std::pair(settings.whole_reference, "whole reference"),
                                          std::pair(settings.energy, "energy")}) {
            if (is_on) {
                parts.emplace_back(word);
            }
        }
        return parts.empty() ? "Options" : fmt::format("{}", fmt::join(parts, "; "));
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        mistake_->hide();
        show_values();
        if (!fields_.empty()) {
            fields_.front()->setFocus();
        }
    }

private:
    void take(const std::string& name, const QString& typed) {
        RunSettings settings = bench_->settings();
        std::erase_if(settings.params, [&](const auto& param) { return param.first == name; });
        try {
            if (!typed.trimmed().isEmpty()) {
                settings.params.push_back(parse_param_setting(name + "=" + typed.toStdString()));
            }
            mistake_->hide();
            bench_->set_settings(std::move(settings));
        } catch (const Error& error) {
            mistake_->setText(qt_text(error.what()));
            mistake_->show();
        }
    }

    void show_values() {
        for (std::size_t at = 0; at < fields_.size(); ++at) {
            const auto* chosen = find_named(bench_->settings().params, params_[at].first);
            fields_[at]->setText(chosen == nullptr ? "" : qt_text(listed_values(*chosen)));
        }
    }

    void fill() {
        const QSignalBlocker quiet(timeout_);
        cold_->setChecked(bench_->settings().cold);
        whole_reference_->setChecked(bench_->settings().whole_reference);
        energy_->setChecked(bench_->settings().energy);
        timeout_->setValue(bench_->settings().timeout_s);
        const auto& experiment = bench_->experiment().experiment();
        const auto params = experiment ? experiment->params : Named<std::vector<double>>();
        if (std::exchange(params_, params) == params) {
            return;
        }
        fields_.clear();
        while (form_->rowCount() > 0) {
            form_->removeRow(0);
        }
        for (const auto& [name, values] : params_) {
            QLineEdit* field =
                fields_.emplace_back(named(new QLineEdit, qt_text("param_" + name), qt_text(name)));
            field->setPlaceholderText(qt_text(listed_values(values)));
            connect(field, &QLineEdit::textEdited, this,
                    [this, param = name](const QString& typed) { take(param, typed); });
            connect(field, &QLineEdit::returnPressed, this,
                    [this] { window()->setVisible(mistake_->isVisible()); });
            form_->addRow(plain_label(name), field);
        }
        hint_->setVisible(!params_.empty());
        show_values();
    }

    Workbench* bench_;
    Named<std::vector<double>> params_; ///< The experiment's own.
    std::vector<QLineEdit*> fields_;
    QFormLayout* form_ = new QFormLayout;
    QLabel* mistake_ = named(plain_paragraph({}, "problem"), "param_mistake", "Mistake");
    QLabel* hint_ =
        plain_paragraph("Values such as 512, 2^10 replace the experiment's own, and are "
                        "never skipped as too slow.",
                        "muted");
    QDoubleSpinBox* timeout_ = named(new QDoubleSpinBox, "timeout", "Time limit of one call");
    QCheckBox* cold_ = named(new QCheckBox("Cold cache"), "cold", "Cold cache");
    QCheckBox* whole_reference_ =
        named(new QCheckBox("Whole reference"), "whole_reference", "Whole reference");
    QCheckBox* energy_ = named(new QCheckBox("Measure energy"), "energy", "Measure energy");
};

} // namespace

QWidget* make_size_picker(Workbench& bench) {
    auto* panel = new SizePanel(bench);
    QToolButton* button = popup_button("sizes", "sliders", panel);
    button->setAccessibleName("Parameters and options");
    button->setToolTip("The values of the parameters, and how calls are timed");
    const auto describe = [button, panel] { set_picker_text(button, panel->caption()); };
    QObject::connect(&bench, &Workbench::settings_changed, button, describe);
    describe();
    return button;
}

} // namespace ulpbench
