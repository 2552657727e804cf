// What is being done and how far it is, or else which run is shown.
#pragma once

class QStatusBar;

namespace ulpbench {

class Workbench;

QStatusBar* make_status_bar(Workbench& bench);

} // namespace ulpbench
