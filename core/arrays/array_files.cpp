#include "core/arrays/array_files.h"

#include "core/arrays/files/sparse.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

Array read_raw(const Path& path, const ReadOptions& options) {
    OpenedFile file = open_data_file(path, options);
    const std::size_t width = size_of(options.raw_type);
    if (file.size % width != 0) {
        throw data_error(options, fmt::format("{} bytes are not a whole number of {} elements: the "
                                              "file is cut short, or has another type",
                                              file.size, name_of(options.raw_type)));
    }
    return read_elements(file, options.raw_type, {file.size / width}, options);
}

} // namespace

FileFormat file_format(const std::string& name) {
    const Named<FileFormat> endings{{".npy", FileFormat::npy},  {".csv", FileFormat::text},
                                    {".tsv", FileFormat::text}, {".txt", FileFormat::text},
                                    {".dat", FileFormat::text}, {".mtx", FileFormat::matrix_market},
                                    {".bin", FileFormat::raw},  {".raw", FileFormat::raw}};
    const std::string ending = lower_case(Path(name).extension().string());
    if (const FileFormat* format = find_named(endings, ending)) {
        return *format;
    }
    const bool is_packed = contains(std::array{".gz", ".zip", ".npz", ".xz", ".zst"}, ending);
    throw Error(ErrorCode::data,
                fmt::format("{}: data files end in .npy, .csv, .tsv, .txt, .mtx or .bin",
                            is_packed ? "unpack this file first" : "unknown format"),
                name);
}

LoadedArray read_array(const Path& path, const ReadOptions& options) {
    const FileFormat format = file_format(options.name);
    if (format == FileFormat::matrix_market) {
        return read_matrix_market(path, options);
    }
    Array array = format == FileFormat::npy    ? read_npy(path, options)
                  : format == FileFormat::text ? read_table(path, options)
                                               : read_raw(path, options);
    if (options.csr) {
        return to_csr_part(to_sparse(array, options), options);
    }
    Shape extents = array.shape();
    return {std::move(array), std::move(extents)};
}

void write_array(const Path& path, const Array& array) {
    const std::string ending = lower_case(path.extension().string());
    if (ending == ".npy") {
        write_npy(path, array);
    } else if (ending == ".csv") {
        write_csv(path, array);
    } else {
        throw Error(ErrorCode::usage, "arrays are saved as .npy or .csv", path.string());
    }
}

} // namespace ulpbench
