// Files of any size, moved in deliveries of a few megabytes.
#pragma once

#include "core/base/files.h"
#include "core/results/relay_messages.h"

#include <deque>
#include <functional>
#include <istream>
#include <memory>

namespace ulpbench {

class FileSender {
public:
    void add_text(const std::string& name, const std::string& text);
    void add_file(const std::string& name, const Path& file);

    /// Empty once all has been sent.
    Delivery next();

private:
    std::deque<std::pair<std::string, std::unique_ptr<std::istream>>> waiting_;
};

class FileReceiver {
public:
    /// Files grow in a private folder under `parent`, which must be on their final file system.
    explicit FileReceiver(const Path& parent) : folder_(parent) {}

    /// `arrived` gets each file that is complete, and moves it away. Throws `protocol` for a name
    /// with a folder in it, and for a file of over 64 GiB.
    void take(const Delivery& delivery, const std::function<void(const Path&)>& arrived) const;

private:
    TemporaryFolder folder_;
};

} // namespace ulpbench
