#include "core/report/export.h"

#include "core/analysis/compare/views.h"
#include "core/base/dates.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/report/html.h"
#include "core/report/json.h"
#include "core/report/t4.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// The runs' tables one below the other, under the columns that any of them has.
Table joined_run_tables(const std::vector<Run>& runs) {
    Table joined{{{"run", "Run", "", true}, {"title"}, {"label"}, {"started"}}};
    for (const Run& run : runs) {
        const Table table = run_table(run, TableDetail::fixed);
        std::vector<std::size_t> places;
        for (const Column& column : table.columns) {
            const std::size_t place = std::ranges::find(joined.columns, column.key, &Column::key) -
                                      joined.columns.begin();
            if (place == joined.columns.size()) {
                joined.columns.push_back(column);
            }
            places.push_back(place);
        }
        for (const std::vector<Cell>& cells : table.rows) {
            std::vector<Cell> row{{std::to_string(run.id), static_cast<double>(run.id)},
                                  {run.title},
                                  {run.label},
                                  {format_date(run.started)}};
            row.resize(joined.columns.size());
            for (std::size_t at = 0; at < cells.size(); ++at) {
                row[places[at]] = cells[at];
            }
            joined.rows.push_back(std::move(row));
        }
    }
    for (std::vector<Cell>& row : joined.rows) {
        row.resize(joined.columns.size());
    }
    return joined;
}

/// How many folders a name climbs with "..".
std::size_t folders_climbed(const Path& name) {
    return static_cast<std::size_t>(std::ranges::count(name.lexically_normal(), Path("..")));
}

} // namespace

ExportFormat export_format(const Path& file) {
    const std::string ending = lower_case(file.extension().string());
    const auto format = ending.empty() ? std::nullopt : from_name<ExportFormat>(ending.substr(1));
    if (!format) {
        throw Error(ErrorCode::usage,
                    "the name gives the format, so it must end in .ulprun, .json, .csv or .html",
                    file);
    }
    return *format;
}

void export_runs(const Path& file, const Archive& archive) {
    switch (export_format(file)) {
    case ExportFormat::ulprun:
        return write_archive(file, archive);
    case ExportFormat::json:
        return write_file(file, lower_case(file.stem().extension().string()) == ".t4"
                                    ? t4_json(archive.runs)
                                    : runs_json(archive.runs));
    case ExportFormat::csv:
        return write_file(file, table_csv(joined_run_tables(archive.runs)));
    case ExportFormat::html:
        return write_file(file, runs_html(archive.runs));
    }
}

ExportFormat comparison_format(const Path& file) {
    const ExportFormat format = export_format(file);
    if (format == ExportFormat::ulprun) {
        throw Error(ErrorCode::usage, "a comparison is written as .json, .csv or .html", file);
    }
    return format;
}

void export_comparisons(const Path& file, const std::vector<RunComparison>& comparisons) {
    switch (comparison_format(file)) {
    case ExportFormat::json:
        return write_file(file, comparisons_json(comparisons));
    case ExportFormat::csv:
        return write_file(file, table_csv(comparison_table(comparisons)));
    default:
        return write_file(file, comparisons_html(comparisons));
    }
}

void require_empty_folder(const Path& folder) {
    namespace fs = std::filesystem;
    std::error_code failure;
    if (fs::exists(folder, failure) &&
        !(fs::is_directory(folder, failure) && fs::is_empty(folder, failure))) {
        throw Error(ErrorCode::usage, "name a new or empty folder, so that nothing is replaced",
                    folder);
    }
}

Path export_experiment(const Path& folder, const Snapshot& snapshot) {
    const Run run{.snapshot = snapshot};
    return export_sources(folder, run, archive_of(run).data);
}

Path export_sources(const Path& folder, const Run& run, const DataContents& data) {
    require_empty_folder(folder);
    std::vector<std::pair<Path, std::string_view>> files(run.snapshot.files.begin(),
                                                         run.snapshot.files.end());
    for (const DataFile& file : run.snapshot.data) {
        if (const auto kept = data.find(file.hash); kept != data.end()) {
            files.emplace_back(file.name, kept->second);
        }
    }
    // The experiment lies deep enough that no name can climb out of the folder.
    std::size_t depth = 0;
    for (const auto& [name, bytes] : files) {
        depth = std::max(depth, folders_climbed(name));
    }
    Path home = folder;
    while (depth-- > 0) {
        home /= "experiment";
    }
    const auto place_of = [&](const Path& name) {
        const Path normal = name.lexically_normal();
        return normal.is_absolute() ? folder / "absolute" / normal.relative_path() : home / normal;
    };
    std::map<Path, std::string_view> placed;
    for (const auto& [name, bytes] : files) {
        const Path place = Path(place_of(name).c_str()).lexically_normal(); // A null ends it.
        if (placed.emplace(place, bytes).first->second != bytes) {
            throw Error(ErrorCode::data, "two different files of the run would be written here",
                        place);
        }
    }
    for (const auto& [place, bytes] : placed) {
        std::error_code failure;
        std::filesystem::create_directories(place.parent_path(), failure); // Writing reports it.
        write_file(place, bytes);
    }
    return place_of(run.snapshot.experiment_file);
}

std::optional<Path> rescue_run(const Run& run, const std::vector<Path>& folders) {
    // Where there is no room for the data files, the results may still fit.
    for (const Archive& archive : {archive_of(run), Archive{{run}}}) {
        for (const Path& folder : folders) {
            const Path file = folder / fmt::format("unsaved-{:.12}.ulprun", run.uuid);
            try {
                write_archive(file, archive);
                return file;
            } catch (const Error&) {
                continue;
            }
        }
    }
    return std::nullopt;
}

} // namespace ulpbench
