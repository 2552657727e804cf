#include "app/desktop/features/setup/hosts_dialog.h"

#include "app/desktop/widgets/banner.h"
#include "app/desktop/widgets/parts.h"
#include "core/base/text.h"
#include "core/remote/install.h"
#include "core/remote/remote_executor.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>

namespace ulpbench {
namespace {

QLineEdit* host_field(const QString& name, const QString& spoken, const QString& example) {
    QLineEdit* field = named(new QLineEdit, name, spoken);
    field->setPlaceholderText(example);
    return field;
}

std::string typed_in(const QLineEdit* field) {
    return field->text().trimmed().toStdString();
}

} // namespace

HostsDialog::HostsDialog(Workbench& bench, QWidget* parent,
                         std::function<void(const std::string&)> check)
    : QDialog(parent), bench_(&bench), check_(std::move(check)),
      list_(named(new QListWidget, "host_list", "Hosts")),
      name_(host_field("host_name", "Name", "Its devices become NAME/cuda:0")),
      ssh_(host_field("host_ssh", "SSH destination", "user@server, or a Host of ~/.ssh/config")),
      uses_slurm_(
          named(new QCheckBox("Run in S&lurm jobs"), "host_uses_slurm", "Run in Slurm jobs")),
      slurm_(host_field("host_slurm", "srun options", "--partition=gpu --gpus=1 --time=30")),
      allocations_(named(new QSpinBox, "host_allocations", "Jobs at once")),
      worker_(host_field("host_worker", "Worker",
                         "Optional: a path there, or a script that starts it")),
      banner_(named(new Banner, "host_status", "Status")), thread_([this](const Error& error) {
          if (error.code() != ErrorCode::interrupted) {
              banner_->show_notice({Tone::problem, error.describe()});
          }
      }) {
    named(this, "hosts_dialog", "Hosts")->setWindowTitle("Hosts");
    QVBoxLayout* whole = column_layout(this, 12, 10);
    whole->addWidget(plain_paragraph("Use the devices of another machine. Your own SSH "
                                     "configuration, keys and known hosts apply.",
                                     "muted"));
    QHBoxLayout* middle = row_layout(nullptr, 0, 12);
    list_->setFixedWidth(160);
    middle->addWidget(list_);
    middle->addLayout(make_form(), 1);
    whole->addLayout(middle, 1);
    whole->addWidget(banner_);
    whole->addLayout(make_buttons());
    connect(list_, &QListWidget::currentRowChanged, this, &HostsDialog::fill_form);
    connect(this, &QDialog::finished, this, [this] { contact_.cancel(); });
    resize(720, 400);
}

HostsDialog::~HostsDialog() {
    thread_.stop();
}

QLayout* HostsDialog::make_form() {
    auto* form = new QFormLayout;
    form->addRow("&Name", name_);
    form->addRow("SS&H destination", ssh_);
    form->addRow("", uses_slurm_);
    form->addRow("srun &options", slurm_);
    form->addRow("&Jobs at once", allocations_);
    form->addRow("&Worker", worker_);
    allocations_->setRange(1, most_allocations);
    for (QWidget* field : std::initializer_list<QWidget*>{slurm_, allocations_}) {
        field->setEnabled(false);
        connect(uses_slurm_, &QCheckBox::toggled, field, &QWidget::setEnabled);
    }
    return form;
}

QLayout* HostsDialog::make_buttons() {
    QHBoxLayout* row = row_layout(nullptr);
    const auto add = [&](const QString& name, const QString& text,
                         const std::function<void()>& act) {
        auto* button = named(new QPushButton(text), name, QString(text).remove('&'));
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
        return button;
    };
    QPushButton* removal = add("host_remove", "&Remove", [this] { remove(); });
    connect(list_, &QListWidget::currentRowChanged, removal,
            [this, removal] { removal->setEnabled(selected() != nullptr); });
    add("host_install", "&Install there", [this] {
        save([this](const Host& host) { install(host); });
    })->setToolTip("Copies this version into your folder on the host; it needs no root");
    add("host_check", "&Check its set-up…",
        [this] { save([this](const Host& host) { check_(host.name); }); });
    row->addStretch();
    add("host_close", "Close", [this] { reject(); });
    QPushButton* saving = add("host_save", "&Save and connect",
                              [this] { save([this](const Host& host) { try_host(host); }); });
    saving->setProperty("role", "primary");
    saving->setDefault(true);
    return row;
}

void HostsDialog::reload(const std::string& name) {
    thread_.submit(this, load_hosts, [this, name](std::vector<Host> hosts) {
        list_->clear();
        hosts_ = std::move(hosts);
        for (const Host& host : hosts_) {
            list_->addItem(qt_text(host.name));
        }
        list_->addItem("New host…");
        list_->setCurrentRow(
            static_cast<int>(std::ranges::find(hosts_, name, &Host::name) - hosts_.begin()));
        name_->setFocus();
    });
}

const Host* HostsDialog::selected() const {
    const auto row = static_cast<std::size_t>(list_->currentRow());
    return row < hosts_.size() ? &hosts_[row] : nullptr;
}

Host HostsDialog::entered() const {
    Host host{typed_in(name_), typed_in(ssh_), std::nullopt, typed_in(worker_)};
    if (uses_slurm_->isChecked()) {
        host.slurm = typed_in(slurm_);
        host.allocations = allocations_->value();
    }
    return host;
}

void HostsDialog::fill_form() {
    const Host host = selected() != nullptr ? *selected() : Host();
    name_->setText(qt_text(host.name));
    ssh_->setText(qt_text(host.ssh));
    uses_slurm_->setChecked(host.slurm.has_value());
    slurm_->setText(qt_text(host.slurm.value_or("")));
    allocations_->setValue(static_cast<int>(host.allocations));
    worker_->setText(qt_text(host.worker));
}

void HostsDialog::save(const std::function<void(const Host&)>& then) {
    contact_.cancel();
    banner_->show_notice({});
    const Host host = entered();
    const std::string old_name = selected() != nullptr ? selected()->name : "";
    thread_.submit(
        this,
        [host, old_name] { old_name.empty() ? add_host(host) : replace_host(old_name, host); },
        [this, host, then] {
            reload(host.name);
            then(host);
        });
}

void HostsDialog::try_host(const Host& host) {
    banner_->show_notice({Tone::neutral, "Connecting to " + host.name + "…"});
    contact_.submit_task(thread_, this, [this, host](const std::stop_token& stop) {
        const auto entered_phase = [this](Phase phase) {
            if (phase == Phase::queued) {
                thread_.post([this] {
                    banner_->show_notice({Tone::neutral, "Waiting in the queue…"});
                });
            }
        };
        Notice notice{Tone::good};
        try {
            const Discovery found = RemoteExecutor(host).survey({entered_phase, stop});
            notice.text = host.name + " has " + format_count(found.devices.size(), "device") +
                          ". Tick them under Devices in the tool bar.";
        } catch (const HostError& failure) {
            notice = {Tone::problem, failure.what()};
            if (failure.wants_installing()) {
                notice = {Tone::warning, failure.summary() + " " + failure.evidence(),
                          "Install there", [this, host] { install(host); }};
            }
        }
        return [this, notice] {
            banner_->show_notice(notice);
            bench_->session_thread().discover(false);
        };
    });
}

void HostsDialog::install(const Host& host) {
    banner_->show_notice({Tone::neutral, "Installing on " + host.name + "…"});
    contact_.submit_task(thread_, this, [this, host](const std::stop_token& stop) {
        install_on_host(host, {}, stop);
        return [this, installed = find_host(host.name)] {
            reload(installed.name);
            try_host(installed);
        };
    });
}

void HostsDialog::remove() {
    contact_.cancel();
    thread_.submit(
        this, [name = selected()->name] { remove_host(name); },
        [this] {
            banner_->show_notice({});
            reload();
            bench_->session_thread().discover(false);
        });
}

} // namespace ulpbench
