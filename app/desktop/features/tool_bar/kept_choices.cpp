#include "app/desktop/features/tool_bar/kept_choices.h"

#include "app/desktop/base/qt_text.h"
#include "app/desktop/state/workbench.h"
#include "core/backends/list/emulation.h"
#include "core/base/hash.h"

namespace ulpbench {
namespace {

QString choices_key(Workbench& bench) {
    return qt_text("choices/" + hash_of(bench.experiment().file().string()));
}

void remember_choices(Workbench& bench) {
    const RunSettings& settings = bench.settings();
    QStringList precisions;
    QStringList kernels;
    QVariantMap params;
    for (const Precision precision : settings.precisions) {
        precisions << qt_text(name_of(precision));
    }
    for (const std::string& kernel : settings.kernels) {
        kernels << qt_text(kernel);
    }
    for (const auto& [name, values] : settings.params) {
        params[qt_text(name)] = QVariantList(values.begin(), values.end());
    }
    bench.preferences().set(choices_key(bench),
                            QVariantMap{{"precisions", precisions},
                                        {"kernels", kernels},
                                        {"params", params},
                                        {"cold", settings.cold},
                                        {"whole_reference", settings.whole_reference},
                                        {"energy", settings.energy},
                                        {"warp_size", settings.emulation.warp_size.value_or(0)},
                                        {"cuda_arch", settings.emulation.cuda_arch.value_or(0)},
                                        {"timeout_s", settings.timeout_s}});
}

void recall_choices(Workbench& bench) {
    const QVariantMap kept = bench.preferences().get(choices_key(bench)).toMap();
    RunSettings settings{.devices = bench.settings().devices, .cold = kept["cold"].toBool()};
    settings.whole_reference = kept["whole_reference"].toBool();
    settings.energy = kept["energy"].toBool();
    settings.timeout_s = kept.value("timeout_s", settings.timeout_s).toDouble();
    if (const unsigned lanes = kept["warp_size"].toUInt(); contains(emulated_warp_sizes, lanes)) {
        settings.emulation.warp_size = lanes;
    }
    if (const int arch = kept["cuda_arch"].toInt(); contains(emulated_cuda_archs, arch)) {
        settings.emulation.cuda_arch = arch;
    }
    for (const QString& name : kept["precisions"].toStringList()) {
        if (const auto precision = from_name<Precision>(name.toStdString())) {
            settings.precisions.push_back(*precision);
        }
    }
    for (const QString& kernel : kept["kernels"].toStringList()) {
        settings.kernels.push_back(kernel.toStdString());
    }
    const QVariantMap params = kept["params"].toMap();
    for (auto param = params.begin(); param != params.end(); ++param) {
        auto& values = settings.params.emplace_back(param.key().toStdString(), 0).second;
        for (const QVariant& value : param->toList()) {
            values.push_back(value.toDouble());
        }
    }
    bench.set_settings(std::move(settings));
}

/// Drops the choices of kernels and parameters that an edit has removed.
void prune_choices(Workbench& bench) {
    if (const auto& experiment = bench.experiment().experiment()) {
        RunSettings settings = bench.settings();
        std::erase_if(settings.kernels, [&](const std::string& kernel) {
            return experiment->find_kernel(kernel) == nullptr;
        });
        std::erase_if(settings.params, [&](const auto& param) {
            return find_named(experiment->params, param.first) == nullptr;
        });
        bench.set_settings(std::move(settings));
    }
}

} // namespace

void keep_choices(Workbench& bench) {
    OpenExperiment* open = &bench.experiment();
    QObject::connect(open, &OpenExperiment::opened, &bench, [&bench] { recall_choices(bench); });
    QObject::connect(open, &OpenExperiment::loaded, &bench, [&bench] { prune_choices(bench); });
    QObject::connect(&bench, &Workbench::settings_changed, &bench, [&bench] {
        if (!bench.experiment().file().empty()) {
            remember_choices(bench);
        }
    });
}

} // namespace ulpbench
