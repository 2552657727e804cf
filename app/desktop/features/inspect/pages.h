// The pages that show what an inspection found. `label` names the point.
#pragma once

#include "core/inspect/check_memory.h"
#include "core/inspect/explain.h"

class QWidget;

namespace ulpbench {

class Workbench;

QWidget* explanation_page(const std::string& label, const Explanation& explanation);
QWidget* memory_page(Workbench& bench, const std::string& label, const MemoryReport& report);

} // namespace ulpbench
