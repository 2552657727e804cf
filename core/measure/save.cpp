#include "core/measure/save.h"

#include <fmt/format.h>

namespace ulpbench {

void save_arrays(const SaveRequest& request, const Problem& problem, const Call& call,
                 const Arrays& outputs, const Reference& reference) {
    const auto save = [&](const std::string& name, const Array& array) {
        std::string file =
            fmt::format("{}.{}.{}", request.stem, name, request.as_csv ? "csv" : "npy");
        std::ranges::replace(file, '/', '-');
        write_array(Path(request.folder) / file, array);
    };
    for (const auto& [name, values] : outputs) {
        save(name, values);
    }
    if (!request.all) {
        return;
    }
    for (const BufferPlan& buffer : call.buffers) {
        for (const Member& member : buffer.members) {
            const Data& data = *member.data;
            if (data.role == Role::input || data.role == Role::in_place) {
                save(data.name + ".input", problem.contents(data, call.precision));
            }
        }
    }
    for (const auto& [name, answer] : reference.outputs) {
        if (!answer.values) {
            continue;
        }
        Array values = *answer.values;
        if (answer.indices) {
            const std::vector<double> indices(answer.indices->begin(), answer.indices->end());
            save(name + ".indices", Array::of(ElementType::i64, indices));
        } else {
            values.reshape(outputs.at(name).shape());
        }
        save(name + ".reference", values);
    }
}

} // namespace ulpbench
