// What /proc tells of other processes: who they are, which holds a lock, and which we started.
#pragma once

#include "core/base/files.h"

#include <set>
#include <vector>

namespace ulpbench {

/// Is told for whom a wait is, in the words of `describe_process`.
using WaitNotice = std::function<void(const std::string& holder)>;

/// "process 12 (ulpbench-cli run matmul)", or "suspended process 12 (...)". One that cannot be seen
/// from here, such as 0, is "another process".
std::string describe_process(int id);

/// 0 if it cannot be seen.
int parent_process(int id);

/// Another process that has a lock on one of the files, a writer before a reader; 0 if none shows.
/// It opens none of them, since closing a file gives up this process's own locks on it.
int lock_holder(const std::vector<Path>& files);

/// From now on a descendant that loses its parent becomes a child of this process.
void adopt_orphans();

std::set<int> child_processes();

/// Kills the other children, and the orphans that those leave. False if there were none.
bool end_children_except(const std::set<int>& kept);

} // namespace ulpbench
