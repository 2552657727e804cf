#include "core/arrays/files/sparse.h"

#include <fmt/format.h>

#include <numeric>

namespace ulpbench {
namespace {

void sort_and_add_up(std::vector<SparseEntry>& entries) {
    const auto place = [](const SparseEntry& entry) {
        return std::uint64_t{entry.row} << 32 | entry.column;
    };
    // Stable, so that repeated entries are added in the file's order, as in the dense form.
    std::ranges::stable_sort(entries, {}, place);
    std::size_t kept = 0;
    for (const SparseEntry& entry : entries) {
        if (kept > 0 && place(entries[kept - 1]) == place(entry)) {
            entries[kept - 1].value += entry.value;
        } else {
            entries[kept++] = entry;
        }
    }
    entries.resize(kept);
}

} // namespace

SparseMatrix to_sparse(const Array& dense, const ReadOptions& options) {
    const Shape& shape = dense.shape();
    if (shape.empty() || shape.size() > 2) {
        throw data_error(options, fmt::format("csr needs a matrix, and the file's shape is {}",
                                              format_shape(shape)));
    }
    SparseMatrix matrix{shape[0], dense.size() / shape[0]};
    std::vector<double> values(matrix.columns);
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        dense.read(row * matrix.columns, values);
        for (std::size_t column = 0; column < matrix.columns; ++column) {
            if (values[column] != 0) {
                matrix.entries.push_back({static_cast<std::uint32_t>(row),
                                          static_cast<std::uint32_t>(column), values[column]});
            }
        }
    }
    return matrix;
}

Array to_dense(const SparseMatrix& matrix, const ReadOptions& options) {
    const Shape shape{matrix.rows, matrix.columns};
    check_array_size(ElementType::f64, shape, options, "; keep the matrix sparse with the csr key");
    Array dense(ElementType::f64, shape);
    const auto values = dense.as<double>();
    for (const SparseEntry& entry : matrix.entries) {
        double& value = values[entry.row * matrix.columns + entry.column];
        value = value == 0 ? entry.value : value + entry.value;
    }
    return dense;
}

LoadedArray to_csr_part(SparseMatrix matrix, const ReadOptions& options) {
    sort_and_add_up(matrix.entries);
    const ElementType type = options.csr == CsrPart::values ? ElementType::f64 : ElementType::i64;
    const Shape shape{options.csr == CsrPart::row_offsets ? matrix.rows + 1
                                                          : matrix.entries.size()};
    check_array_size(type, shape, options);
    Array part(type, shape);
    if (options.csr == CsrPart::values) {
        std::ranges::transform(matrix.entries, part.as<double>().begin(), &SparseEntry::value);
    } else if (options.csr == CsrPart::columns) {
        std::ranges::transform(matrix.entries, part.as<std::int64_t>().begin(),
                               &SparseEntry::column);
    } else {
        const auto offsets = part.as<std::int64_t>();
        for (const SparseEntry& entry : matrix.entries) {
            ++offsets[std::size_t{entry.row} + 1];
        }
        std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    }
    return {std::move(part), {matrix.rows, matrix.columns}};
}

} // namespace ulpbench
