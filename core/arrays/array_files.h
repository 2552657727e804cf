// Arrays in files: .npy, delimited text, Matrix Market and raw binary.
#pragma once

#include "core/arrays/array.h"
#include "core/base/files.h"

namespace ulpbench {

enum class FileFormat { npy, text, matrix_market, raw };

/// By the name's ending, in any letter case. Throws `data` for an unknown one.
FileFormat file_format(const std::string& name);

/// One of the three arrays of a matrix in compressed sparse row form; indices count from 0.
enum class CsrPart { row_offsets, columns, values };

constexpr auto names_of(CsrPart /*tag*/) {
    return name_table("row_offsets", "columns", "values");
}

struct ReadOptions {
    /// What the user calls the file. It gives the format and stands in messages, since the bytes
    /// may lie in a cache under another name.
    std::string name;
    /// The type that the caller wants, and so that of a raw file's little-endian elements. For
    /// f128 and 64-bit integers, a table of text keeps the digits that f64 would lose.
    ElementType raw_type = ElementType::f64;
    std::optional<CsrPart> csr;           ///< Without it a sparse matrix is made dense.
    std::optional<char> decimal;          ///< '.' or ',', to settle an ambiguous text file.
    std::optional<std::size_t> skip_rows; ///< Lines before the numbers, likewise.
    bool wants_matrix = false;            ///< Two axes or more are wanted, so "1,5" is two columns.
};

struct LoadedArray {
    /// Row-major, in a type that holds the file's values. A single row or column of text is
    /// one-dimensional.
    Array array;
    Shape extents; ///< The array's shape, but for a CSR part the matrix's rows and columns.
};

/// Throws `data`, with the line and the cause.
LoadedArray read_array(const Path& path, const ReadOptions& options);

/// Writes .npy or .csv. In .npy, bf16 is widened to f32, and f128 is rounded to f64.
void write_array(const Path& path, const Array& array);

} // namespace ulpbench
