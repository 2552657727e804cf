// Measuring on a host: it connects when it is needed, and sends the files that the host lacks.
#pragma once

#include "core/runner/remote/connection.h"

namespace ulpbench {

class HostLane : public Lane {
public:
    explicit HostLane(Host host) : host_(std::move(host)) {}

    void connect(const Attention& attention) override;
    Point measure(const DeviceInfo& device, MeasureJob& job, const Attention& attention) override;
    void rest() override;

    /// With ids such as "HOST/cuda:0". They are also remembered for later.
    Discovery survey(const Attention& attention);

    /// The JSON of the set-up checks there.
    std::string examine(const Attention& attention);

private:
    RelayEvent ask(const RelayJob& job, const Attention& attention);
    template <class Wanted>
    Wanted expect(RelayEvent event);
    void send_files(const MissingFiles& missing, const Snapshot& snapshot,
                    const Attention& attention);
    void fetch_outputs(const SaveRequest& save, const Attention& attention);
    [[noreturn]] void refuse(const std::string& what);

    Host host_;
    std::optional<Connection> connection_;
};

} // namespace ulpbench
