#include "core/base/opencl_registry.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace ulpbench {
namespace {

IcdEntry read_icd_entry(const Path& file) {
    constexpr std::size_t longest = 4096;
    IcdEntry entry{file};
    try {
        entry.bytes = read_file(file, longest);
        const std::vector<std::string> lines = split(read_text(file, longest), '\n');
        entry.library = lines.empty() ? "" : lines.front();
    } catch (const Error& failure) {
        entry.failure = failure.what();
    }
    return entry;
}

} // namespace

std::vector<IcdEntry> icd_entries_in(const Path& folder) {
    std::error_code none;
    std::vector<Path> files(std::filesystem::directory_iterator(folder, none), {});
    std::erase_if(files, [](const Path& file) { return file.extension() != ".icd"; });
    std::ranges::sort(files);
    std::vector<IcdEntry> entries;
    std::ranges::transform(files, std::back_inserter(entries), read_icd_entry);
    return entries;
}

std::vector<IcdEntry> registered_icd_entries(const Environment& changes) {
    const auto variable = [&](const std::string& name, const std::string& otherwise) {
        const auto value = changes.contains(name) ? changes.at(name) : environment_variable(name);
        return value && !value->empty() ? *value : otherwise;
    };
    std::vector<IcdEntry> entries;
    for (const std::string& library : split(variable("OCL_ICD_FILENAMES", ""), ':')) {
        entries.push_back({.origin = "OCL_ICD_FILENAMES", .is_file = false, .library = library});
    }
    const Path system = variable("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
    const Path vendors = variable("OCL_ICD_VENDORS", system);
    std::error_code none;
    if (vendors == system || std::filesystem::is_directory(vendors, none)) {
        std::ranges::move(icd_entries_in(vendors), std::back_inserter(entries));
    } else if (vendors.extension() == ".icd") {
        entries.push_back(
            read_icd_entry(std::filesystem::exists(vendors, none) ? vendors : system / vendors));
    } else {
        entries.push_back({.origin = "OCL_ICD_VENDORS", .is_file = false, .library = vendors});
    }
    return entries;
}

} // namespace ulpbench
