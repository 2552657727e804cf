#include "core/reference/providers/providers.h"

namespace ulpbench {

void provide_expected(const ReferenceRequest& request, Reference& reference) {
    for (const Data* data : request.outputs) {
        if (data->expected) {
            reference.offer(data->name, {ReferenceKind::expected, {}, true, data->expected});
        }
    }
}

} // namespace ulpbench
