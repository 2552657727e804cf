// The line "ulprun 1", then one zstd frame of records. A record is a letter, its length as eight
// little-endian bytes, and its contents. Readers pass over letters that they do not know.

#include "core/store/archive.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/results/json.h"
#include "core/store/compression.h"

#include <boost/endian/buffers.hpp>
#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::string_view archive_magic = "ulprun ";
constexpr std::string_view archive_header = "ulprun 1\n";

constexpr char run_record = 'R';   ///< A run without its points, in CBOR.
constexpr char point_record = 'P'; ///< A point of the run before it, in CBOR.
constexpr char data_record = 'D';  ///< The bytes of a data file.

// Decoded values are much larger than their records, so the file's size is not limit enough.
constexpr std::size_t most_records = 250'000;
constexpr std::size_t largest_value = std::size_t{64} << 20;

using RecordLength = boost::endian::little_uint64_buf_t;

void require_within_limits(std::size_t records, char kind, std::size_t length) {
    if (records > most_records) {
        throw Error(ErrorCode::protocol,
                    fmt::format("it has over {} runs, points and data files", most_records));
    }
    if (kind != data_record && length > largest_value) {
        throw Error(ErrorCode::protocol, "one of its runs or points takes over " +
                                             format_bytes(static_cast<double>(largest_value)));
    }
}

std::string records_of(const Archive& archive) {
    std::string records;
    std::size_t count = 0;
    const auto append = [&](char kind, std::string_view contents) {
        require_within_limits(++count, kind, contents.size());
        const RecordLength length(contents.size());
        records += kind;
        records.append(length.data(), length.data() + sizeof length);
        records += contents;
        if (records.size() > unpacked_limit) {
            throw Error(ErrorCode::protocol,
                        "it takes over " + format_bytes(static_cast<double>(unpacked_limit)));
        }
    };
    for (Run run : archive.runs) {
        const std::vector<Point> points = std::exchange(run.points, {});
        append(run_record, encode(run));
        for (const Point& point : points) {
            append(point_record, encode(point));
        }
    }
    for (const auto& [hash, bytes] : archive.data) {
        append(data_record, bytes);
    }
    return records;
}

void require_in_archive(bool holds, const char* fault) {
    if (!holds) {
        throw Error(ErrorCode::protocol, fault);
    }
}

/// Charts index these arrays by each other's sizes.
bool has_even_profiles(const OutputErrors& output) {
    return !output.metrics ||
           std::ranges::all_of(output.metrics->profiles, [](const auto& profile) {
               return profile.ulp.size() == profile.x.size() &&
                      profile.limit_ulp.size() == profile.x.size();
           });
}

/// Otherwise the file that is shown or written out need not be the one that is run.
void check_file_names(const Snapshot& snapshot) {
    std::map<std::string, std::string> hashes;
    const auto add = [&](const std::string& name, const std::string& hash) {
        require_in_archive(name.find('\0') == std::string::npos, "a file has a null in its name");
        require_in_archive(hashes.emplace(Path(name).lexically_normal(), hash).first->second ==
                               hash,
                           "two different files have one path");
    };
    for (const auto& [name, text] : snapshot.files) {
        add(name, hash_of(text));
        require_in_archive(Path(name).lexically_normal().string() == name,
                           "a source has a roundabout path, which may stand for another's");
    }
    for (const DataFile& file : snapshot.data) {
        add(file.name, file.hash);
    }
}

void check_archived_run(const Run& run) {
    constexpr std::int64_t year_10000 = 253'402'300'800;
    require_in_archive(!run.uuid.empty(), "a run has no identity");
    require_in_archive(run.started >= 0 && run.started < year_10000, "a run has no valid date");
    require_in_archive(run.snapshot.files.contains(run.snapshot.experiment_file),
                       "a run has no experiment file");
    check_file_names(run.snapshot);
    for (const Point& point : run.points) {
        require_in_archive(std::ranges::count(run.devices, point.key.device, &DeviceInfo::id) > 0,
                           "a point names a device that its run lacks");
        for (const auto& [name, output] : point.outputs) {
            require_in_archive(has_even_profiles(output), "an error profile has the wrong size");
        }
    }
}

Archive archive_from(std::string_view records) {
    Archive archive;
    for (std::size_t count = 1; !records.empty(); ++count) {
        RecordLength length{};
        require_in_archive(records.size() > sizeof length, "it is cut short");
        const char kind = records.front();
        std::copy_n(records.begin() + 1, sizeof length, length.data());
        records.remove_prefix(1 + sizeof length);
        require_in_archive(length.value() <= records.size(), "it is cut short");
        require_within_limits(count, kind, length.value());
        const std::string_view contents = records.substr(0, length.value());
        records.remove_prefix(contents.size());

        if (kind == run_record) {
            archive.runs.push_back(decode<Run>(contents));
            archive.runs.back().id = 0;
        } else if (kind == point_record) {
            require_in_archive(!archive.runs.empty(), "a point belongs to no run");
            archive.runs.back().points.push_back(decode<Point>(contents));
        } else if (kind == data_record) {
            archive.data[hash_of(contents)] = contents;
        }
    }
    require_in_archive(!archive.runs.empty(), "it holds no run");
    std::ranges::for_each(archive.runs, check_archived_run);
    return archive;
}

} // namespace

Archive archive_of(const Run& run) {
    Archive archive{{run}};
    for (const DataFile& file : keepable_data(run.snapshot)) {
        if (auto bytes = read_unchanged(file)) {
            archive.data[file.hash] = std::move(*bytes);
        }
    }
    return archive;
}

void write_archive(const Path& path, const Archive& archive) {
    std::string frame;
    try {
        frame = compress(records_of(archive));
    } catch (const Error& failure) {
        throw Error(ErrorCode::data,
                    fmt::format("this is too much for one file: {}; export fewer runs at a time",
                                failure.what()),
                    path);
    }
    write_file(path, {archive_header, frame});
}

Archive read_archive(const Path& path) {
    // Data that does not compress grows by less than 1%.
    const std::string bytes = read_file(path, unpacked_limit + unpacked_limit / 100);
    if (!bytes.starts_with(archive_magic)) {
        throw Error(ErrorCode::data, "this is not a .ulprun file", path)
            .with({Remedy::Kind::export_run});
    }
    if (std::strtol(&bytes[archive_magic.size()], nullptr, 10) > 1) {
        throw Error(ErrorCode::data, "a newer Ulpbench wrote this file; upgrade to read it", path);
    }
    try {
        require_in_archive(bytes.starts_with(archive_header), "its first line was changed");
        return archive_from(decompress(std::string_view(bytes).substr(archive_header.size())));
    } catch (const Error& failure) {
        throw Error(ErrorCode::data,
                    fmt::format("the file is damaged or too large ({}); export or copy it again",
                                failure.what()),
                    path);
    }
}

} // namespace ulpbench
