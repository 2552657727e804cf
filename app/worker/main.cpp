// ulpbench-worker: the only process in which kernels and drivers run.
#include "core/base/text.h"
#include "core/measure/service.h"

#include <fmt/format.h>

int main(int count, char** /*arguments*/) {
    if (count > 1) {
        fmt::print("ulpbench-worker {}\nIt takes no arguments: ulpbench and ulpbench-cli start it, "
                   "and talk to it over its standard streams.\n",
                   ulpbench::version());
        return 0;
    }
    ulpbench::serve_jobs();
}
