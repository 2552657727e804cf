// Error along an input or along the index, in bins that each keep their worst element.
#pragma once

#include "core/accuracy/pairs.h"
#include "core/accuracy/scan.h"
#include "core/accuracy/tolerance.h"

namespace ulpbench {

class ProfileBins {
public:
    /// One profile for each of the first two inputs that vary, and one along the index. `inputs`
    /// must have as many elements as the output.
    static std::vector<ProfileBins> plan(const Array& output, const Named<const Array*>& inputs,
                                         const Pairs& pairs);

    void add(std::size_t first, const Differences& differences);
    void merge(const ProfileBins& other);

    ErrorProfile profile(const Tolerance& tolerance) const;

private:
    ProfileBins(const Pairs& pairs, std::size_t bins) : pairs_(&pairs), worst_(bins) {}

    void read_axis(std::size_t first, std::span<double> values) const;
    /// Lays the bins over the range of some typical values. False if they have none.
    bool fit(std::vector<double> typical);
    double coordinate(double value) const;

    const Pairs* pairs_;
    std::string against_;
    const Array* input_ = nullptr;
    bool logarithmic_ = false;
    double origin_ = 0;
    double bins_per_unit_ = 0;
    std::vector<Ranked> worst_;
};

} // namespace ulpbench
