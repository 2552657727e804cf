// The set-up wizard and the hosts dialog.
#include "core/base/environment_changes.h"
#include "core/remote/hosts.h"
#include "tests/app/window/rig/window_rig.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QListWidget>
#include <QWizard>

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

using testing::HasSubstr;
using testing::Not;

void wait_for_text(const WindowRig& rig, const QString& widget, const std::string& text) {
    WindowRig::wait_until([&] { return rig.text_of(widget).find(text) != std::string::npos; });
}

void wait_for_checks(const WindowRig& rig) {
    WindowRig::wait_until([&] {
        const std::string conclusion = rig.text_of("setup_conclusion");
        return !conclusion.empty() && !conclusion.starts_with("Checking");
    });
    rig.settle();
}

TEST(WindowSetup, NamesABrokenEntrySeesItsFixAndEndsInARun) {
    WindowRig rig;
    const Path entry = rig.files().write("vendors/gone.icd", "libgone.so\n");
    change_environment_from_now({{"OCL_ICD_VENDORS", entry.parent_path().string()}});
    rig.launch();
    rig.trigger("setup_wizard");
    wait_for_checks(rig);
    EXPECT_THAT(rig.text_of("checks_opencl"), HasSubstr("libgone.so"));
    EXPECT_THAT(rig.text_of("checks_self_test"), HasSubstr("cpu"));

    write_file(entry, "libpocl.so.2\n");
    rig.click("setup_again");
    wait_for_checks(rig);
    EXPECT_THAT(rig.text_of("checks_opencl"), Not(HasSubstr("libgone.so")));
    EXPECT_THAT(rig.text_of("checks_self_test"), HasSubstr("opencl:0"));
    change_environment_from_now({{"OCL_ICD_VENDORS", std::nullopt}});

    auto& steps = rig.find<QListWidget>("setup_steps");
    steps.setCurrentRow(steps.count() - 1);
    rig.click("setup_device_opencl:0");
    EXPECT_FALSE(rig.find<QCheckBox>("device_opencl:0").isChecked());
    rig.find<QWizard>("setup").button(QWizard::FinishButton)->click();
    rig.settle();
    ASSERT_NE(rig.bench().shown().now().run, nullptr);
    EXPECT_EQ(rig.bench().shown().now().run->points.size(), 4U);
}

TEST(WindowSetup, AKernelWithoutItsDeviceLeadsToTheWizard) {
    WindowRig rig;
    rig.launch();
    rig.window().open_path(
        rig.files().write("one.cu", "__global__ void one(float* y) { y[0] = 1; }\n").string());
    rig.settle();
    rig.bench().set_settings({.devices = {"cpu"}});
    rig.trigger("run");
    wait_for_text(rig, "banner_text", "'one' needs a cuda device");
    rig.click("banner_button");
    wait_for_checks(rig);
    EXPECT_TRUE(rig.find<QWizard>("setup").isVisible());
}

TEST(WindowSetup, KeepsAHostThatCannotBeReachedAndRefusesAnOptionAsItsName) {
    WindowRig rig;
    rig.launch();
    rig.trigger("hosts");
    WindowRig::wait_until([&] { return rig.find<QListWidget>("host_list").count() == 1; });
    rig.find<QLineEdit>("host_name").setText("lab");
    rig.find<QLineEdit>("host_ssh").setText("-V");
    rig.click("host_save");
    wait_for_text(rig, "host_status", "-V");
    EXPECT_TRUE(load_hosts().empty());

    rig.find<QLineEdit>("host_ssh").clear();
    rig.click("host_uses_slurm");
    rig.find<QLineEdit>("host_slurm").setText("--no-such-option");
    rig.click("host_save");
    WindowRig::wait_until([&] { return rig.find<QListWidget>("host_list").count() == 2; });
    EXPECT_EQ(find_host("lab").slurm, "--no-such-option");
    wait_for_text(rig, "host_status", "srun");

    rig.click("host_remove");
    WindowRig::wait_until([&] { return rig.find<QListWidget>("host_list").count() == 1; });
    EXPECT_TRUE(load_hosts().empty());
}

} // namespace
} // namespace ulpbench
