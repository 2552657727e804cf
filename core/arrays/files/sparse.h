// A matrix as a list of its entries, and the arrays that kernels take it as.
#pragma once

#include "core/arrays/files/formats.h"

namespace ulpbench {

struct SparseEntry {
    std::uint32_t row = 0; ///< From 0.
    std::uint32_t column = 0;
    double value = 0;
};

/// Entries come in any order, and those at one place are added up.
struct SparseMatrix {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<SparseEntry> entries;
};

/// The elements that are not 0. An array with one axis is a column.
SparseMatrix to_sparse(const Array& dense, const ReadOptions& options);

Array to_dense(const SparseMatrix& matrix, const ReadOptions& options);

/// The part that `options.csr` names. Columns ascend within each row.
LoadedArray to_csr_part(SparseMatrix matrix, const ReadOptions& options);

} // namespace ulpbench
