// A library opened at run time, so that a missing one costs only what needs it.
#pragma once

#include <string>
#include <vector>

namespace ulpbench {

/// The library stays loaded until the process ends: drivers and OpenMP keep threads running in
/// code that unloading would take away.
class SharedLibrary {
public:
    /// Opens the first of `names` that loads. Throws `unsupported`, quoting the loader.
    explicit SharedLibrary(const std::vector<std::string>& names);

    /// Null if there is no such symbol.
    void* find(const std::string& symbol) const;

    template <class Function>
    Function* get(const std::string& symbol) const {
        return reinterpret_cast<Function*>(require(symbol));
    }

    /// The file that was loaded.
    std::string path() const;

private:
    void* require(const std::string& symbol) const;

    void* handle_ = nullptr;
};

/// A C++ symbol or type name as it is written in source; other text comes back unchanged.
std::string demangled(const std::string& name);

} // namespace ulpbench
