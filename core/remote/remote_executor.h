// Measuring on a host: it connects when it is needed, and sends the files that the host lacks.
#pragma once

#include "core/remote/connection.h"

namespace ulpbench {

class RemoteExecutor : public Executor {
public:
    explicit RemoteExecutor(Host host) : host_(std::move(host)) {}

    void connect(const WaitControl& wait) override;
    Point perform(const DeviceInfo& device, PointJob& job, const WaitControl& wait) override;
    void release_allocation() override;

    /// With ids such as "HOST/cuda:0". They are also remembered for later.
    Discovery survey(const WaitControl& wait);

    /// The JSON of the set-up checks there.
    std::string examine(const WaitControl& wait);

private:
    RelayEvent ask(const RelayJob& job, const WaitControl& wait);
    template <class Wanted>
    Wanted expect(RelayEvent event);
    void send_files(const MissingFiles& missing, const Snapshot& snapshot, const WaitControl& wait);
    void fetch_outputs(const SaveRequest& save, const WaitControl& wait);
    [[noreturn]] void refuse(const std::string& what);

    Host host_;
    std::optional<Connection> connection_;
};

} // namespace ulpbench
