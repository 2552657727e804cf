// Reads bytes as a data file of a given name.
#pragma once

#include "core/arrays/array_files.h"
#include "core/base/error.h"
#include "tests/support/workspace.h"

#include <gmock/gmock.h>

namespace ulpbench {

using testing::ElementsAre;
using testing::HasSubstr;

inline LoadedArray load_bytes(std::string_view bytes, const ReadOptions& options) {
    const Workspace workspace;
    return read_array(workspace.write("donn\u00E9es brutes/" + options.name, bytes), options);
}

inline std::vector<double> elements_of(const Array& array) {
    std::vector<double> values(array.size());
    array.read(0, values);
    return values;
}

/// "file:line: message", or the elements if the file was read.
inline std::string refusal_of(std::string_view bytes, const ReadOptions& options) {
    try {
        return "read as " + testing::PrintToString(elements_of(load_bytes(bytes, options).array));
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::data);
        return error.describe();
    }
}

} // namespace ulpbench
