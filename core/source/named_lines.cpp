#include "core/source/named_lines.h"

#include "core/base/files.h"

namespace ulpbench {

std::string known_name(const std::string& file, const SourceFiles& files) {
    std::string best = file;
    std::size_t longest = 0;
    for (const auto& [name, text] : files) {
        const auto shared = static_cast<std::size_t>(
            std::mismatch(name.rbegin(), name.rend(), file.rbegin(), file.rend()).first -
            name.rbegin());
        if (!files.contains(file) && Path(name).filename() == Path(file).filename() &&
            shared > longest) {
            best = name;
            longest = shared;
        }
    }
    return best;
}

std::vector<TimeLine> as_shares(const LineWeights& weights) {
    double total = 0;
    for (const auto& [place, weight] : weights) {
        total += weight;
    }
    std::vector<TimeLine> lines;
    for (const auto& [place, weight] : weights) {
        if (weight > 0) {
            lines.push_back({place.first, place.second, weight / total});
        }
    }
    std::ranges::stable_sort(lines, std::greater(), &TimeLine::share);
    return lines;
}

} // namespace ulpbench
