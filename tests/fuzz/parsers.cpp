// libFuzzer's view of each parser that was written here. Any input may be refused with an Error,
// and none may do anything worse. ULPBENCH_FUZZ names the parser.
#include "core/analysis/summary/summary.h"
#include "core/analysis/tables/table.h"
#include "core/base/paths.h"
#include "core/capture/record/kernel_names.h"
#include "core/engine/engine.h"
#include "core/engine/spirv/translate.h"
#include "core/engine/support/bodies.h"
#include "core/experiment/file/load.h"
#include "core/experiment/plan/sweep.h"
#include "core/inspect/check_memory.h"
#include "core/inspect/profile_point.h"
#include "core/languages/glsl/glsl.h"
#include "core/results/messages.h"
#include "core/source/diagnostics.h"
#include "core/store/archive.h"
#include "core/store/compression.h"
#include "tests/support/made_up_run.h"
#include "tests/support/workspace.h"

#include <functional>

namespace ulpbench {
namespace {

using Seeds = std::vector<std::string>;

struct Parser {
    std::function<void(const std::string&)> read;
    std::function<Seeds()> seeds;
};

const Workspace& scratch() {
    static const Workspace space;
    return space;
}

/// The bundled files with one of these endings, by their names alone.
SourceFiles bundled(const std::vector<std::string>& endings, bool by_folder) {
    SourceFiles files;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(shared_folder("kernels"))) {
        if (contains(endings, entry.path().extension())) {
            files[by_folder ? entry.path() : entry.path().filename()] = read_text(entry.path());
        }
    }
    return files;
}

Seeds texts_of(const SourceFiles& files) {
    Seeds seeds;
    for (const auto& [name, text] : files) {
        seeds.push_back(text);
    }
    return seeds;
}

void read_experiment(const std::string& text) {
    static const SourceFiles sources = [] {
        SourceFiles emptied = bundled({".cl", ".cu", ".cpp"}, false);
        for (auto& [name, source] : emptied) {
            source = "\n";
        }
        return emptied;
    }();
    Snapshot snapshot{"fuzz", "", "e.toml", sources};
    snapshot.files["e.toml"] = text;
    plan_points(parse_experiment(snapshot)->experiment, {},
                {{.id = "cuda:0", .driver = {Backend::cuda}, .kind = DeviceKind::gpu}});
}

/// The length picks the language and the precision, so that mutation reaches them all.
void read_source(const std::string& text) {
    const auto language = static_cast<Dialect>(text.size() % 3);
    KernelSource source{language, "k", {{"k", text}}};
    for (const DeclaredKernel& kernel : declared_kernels(source, engine::source_reader())) {
        source.entries.push_back(kernel.name);
    }
    prepare_source(source, all_precisions.at(text.size() % 4), false, engine::source_reader());
}

/// From the text through SPIR-V to the C++ that the engine would compile.
void read_shader(const std::string& text) {
    const Language& glsl = glsl_language();
    KernelSource source = glsl.source("k.comp", {{"k.comp", text}}, {});
    for (const DeclaredKernel& kernel : glsl.kernels(source, engine::source_reader())) {
        source.entries.push_back(kernel.name);
    }
    if (!source.entries.empty()) {
        const PreparedSource prepared = glsl.prepare(source, all_precisions.at(text.size() % 4),
                                                     false, engine::source_reader());
        engine::translate_shader({prepared.text, prepared.entries, {}, {}, source.files, &glsl});
    }
}

void read_ptx(const std::string& text) {
    engine::ptx_body(text, {"unsigned", "unsigned", "float", "float", "unsigned long", "double",
                            "unsigned short", "char*"});
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): some seeds take several lines.
Seeds ptx_seeds() {
    return {"{ .reg .pred p; .reg .b32 t<2>; setp.lt.and.u32 p, $0, 0x10, !p; @p bra DONE;\n"
            "add.cc.u32 t0, $1, (3 << 2) / 5; /* note */ DONE: selp.b32 $0, t0, %laneid, p; }",
            "fma.rn.ftz.sat.f32 $2, $3, 0f3F800000, -1.5e3; cvt.rni.sat.s8.f64 $0, $5; // note",
            "ld.global.nc.L2::128B.v2.f32 {$2, _}, [$7 + -8]; mov.b64 $4, {$0, $1};",
            "{ .reg .pred q; shfl.sync.bfly.b32 $0|q, $1, 16, 31, -1; red.add.u32 [$4], 1; }",
            "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {$2, $3, $2, $3}, {$0, $1}, {$0}, "
            "{$2, $3, $2, $3}; ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {$0, $1}, [$0];",
            "lop3.b32 $0, $1, $1, 7, (0xf0 & 0xcc) | 0xaa; cvt.rn.bf16x2.f32 $0, $2, $3;"};
}

/// What other programs write: compilers, memory checkers, Nsight Compute, and linkers' names.
void read_logs(const std::string& text) {
    const SourceFiles files{{"k.cl", "int a;\n\tb = c;\n"}, {"k.cu", text}};
    parse_diagnostics(with_directed_places(text, text), files);
    parse_oclgrind_log(text, files);
    parse_sanitizer_log(text, files);
    Profile profile{.entries = {{"first", 9}}};
    const std::size_t gap = std::min(text.find("\n\n"), text.size());
    add_nsight_pages(profile, text.substr(0, gap), text.substr(gap), files, "k.cu");
    capture::is_named(text, "scale");
}

Seeds log_seeds() {
    return {
        "#line 7 \"k.cl\"\n<kernel>:2:3: error: no c\n\tb = c;\n     ^\nk.cu(2): warning #1-D: x",
        "Invalid read of size 4 at global memory address 0x10\n\tKernel: k\n"
        "\tAt line 2 (column 3) of k.cl:\n\t  b = c;\n",
        "========= Invalid __global__ read of size 4 bytes\n"
        "=========     at k(float *)+0x10 in k.cu:2\n========= ERROR SUMMARY: 1 error\n",
        "\"ID\",\"gpu__time_duration.sum\"\n\"\",\"ns\"\n\"0\",\"1,000\"\n\n"
        "\"File Path\",\"k.cu\"\n\"Function Name\",\"first()\"\n"
        "\"Line No\",\"Source\",\"Address\",\"Source\",\"# Samples\"\n"
        "\"2\",\"\",\"-\",\"-\",\"30\"\n\"\",\"\",\"0x10\",\"EXIT\",\"30\"\n",
        "_ZN4blas5scaleIfLi4EEEvPT_"};
}
// NOLINTEND(bugprone-suspicious-missing-comma)

void read_data(const std::string& bytes) {
    const char* name = bytes.starts_with("\x93N")   ? "d.npy"
                       : bytes.starts_with("\x89P") ? "d.png"
                       : bytes.starts_with("PK")    ? "d.npz"
                       : bytes.starts_with("%%")    ? "d.mtx"
                       : bytes.find("{\"") == 8     ? "d.safetensors"
                                                    : "d.csv";
    ReadOptions options{name};
    if (bytes.starts_with("by")) {
        options.columns = {bytes.size() % 2 == 0 ? ColumnChoice("x") : ColumnChoice(2U)};
    }
    if (bytes.starts_with("%%")) {
        options.csr = CsrPart::columns; // A few bytes can describe a dense matrix of gigabytes.
    }
    read_array(scratch().write(name, bytes), options);
}

Seeds data_seeds() {
    write_array(scratch().path() / "s.npy", Array(ElementType::f32, {2, 3}));
    const Path kept = source_folder() / "tests/core/array_files/kept";
    return {read_file(scratch().path() / "s.npy"),
            read_file(kept / "palette.png"),
            read_file(kept / "two.npz"),
            "x;y\r\n1,5;NaN\r\n# note\r\n1.5D+03;\"-2\"\r\n",
            "%%MatrixMarket matrix coordinate real symmetric\n% note\n3 3 2\n1 1 2.5\n3 2 -1\n",
            "by,x\nred,1.5\n",
            std::string("\x35\0\0\0\0\0\0\0", 8) +
                R"({"x":{"dtype":"U8","shape":[1],"data_offsets":[0,1]}}7)",
            "%%MatrixMarket vector coordinate complex general\n3 1\n2 1 -1\n",
            "%%MatrixMarket matrix array real general\n2 2\n1\n2\n3\n4\n"};
}

void read_message(std::string bytes) {
    if (bytes.size() % 2 == 0) {
        take_message<Job>(bytes);
    } else {
        take_message<Event>(bytes);
    }
}

Seeds message_seeds() {
    const Run run = made_up_run();
    Seeds seeds;
    for (const std::string& message :
         {frame(Job(PointJob(MeasureJob{{run.snapshot, made_up_key(1)}}))),
          frame(PointEvent{made_up_point(made_up_key(1), 1)}), frame(Discovery{run.devices})}) {
        seeds.insert(seeds.end(), {message, message + " "});
    }
    return seeds;
}

/// It mutates the records inside the frame, since a checksum guards the frame itself.
void read_records(const std::string& records) {
    for (const Run& run :
         read_archive(scratch().write("r.ulprun", "ulprun 1\n" + compress(records))).runs) {
        summarize(run);
        table_csv(run_table(run, TableDetail::fixed));
    }
}

Seeds record_seeds() {
    Run run = made_up_run();
    run.points = {made_up_point(made_up_key(1), 1), made_up_point(made_up_key(2), 2)};
    write_archive(scratch().path() / "s.ulprun", {{run}});
    const std::string bytes = read_file(scratch().path() / "s.ulprun");
    return {decompress(bytes.substr(bytes.find('\n') + 1))};
}

const Parser& chosen_parser() {
    static const std::map<std::string, Parser> parsers{
        {"experiment", {read_experiment, [] { return texts_of(bundled({".toml"}, true)); }}},
        {"source",
         {read_source,
          [] {
              return texts_of(bundled({".cl", ".cu", ".cpp"}, true));
          }}},
        {"shader", {read_shader, [] { return texts_of(bundled({".comp"}, true)); }}},
        {"ptx", {read_ptx, ptx_seeds}},
        {"logs", {read_logs, log_seeds}},
        {"data", {read_data, data_seeds}},
        {"message", {read_message, message_seeds}},
        {"ulprun", {read_records, record_seeds}}};
    static const Parser& parser = parsers.at(environment_variable("ULPBENCH_FUZZ").value_or(""));
    return parser;
}

bool is_read(const std::string& input) {
    try {
        chosen_parser().read(input);
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace
} // namespace ulpbench

/// Puts the seeds in the corpus folder, if that is the last argument. If all of them are refused,
/// as when a module is missing, the fuzzing would test nothing.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    const ulpbench::Path corpus = (*words)[*count - 1];
    if (std::filesystem::is_directory(corpus)) {
        int number = 0;
        bool any_is_read = false;
        for (const std::string& seed : ulpbench::chosen_parser().seeds()) {
            ulpbench::write_file(corpus / ("seed" + std::to_string(++number)), seed);
            any_is_read = any_is_read || ulpbench::is_read(seed);
        }
        if (!any_is_read) {
            throw std::logic_error("every seed was refused");
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    ulpbench::is_read({bytes, size}); // A refusal is a right answer too.
    return 0;
}
