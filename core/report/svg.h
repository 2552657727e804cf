// A plot drawn as SVG, with no toolkit. Text and grid take the colour of the page around it.
#pragma once

#include "core/analysis/plots/plot.h"

namespace ulpbench {

std::string plot_svg(const Plot& plot);

} // namespace ulpbench
