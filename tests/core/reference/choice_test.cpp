// Which reference is used, how much of it is computed, and when it is computed again.
#include "tests/core/reference/reference_rig.h"

#include "core/base/paths.h"
#include "core/reference/sample.h"

namespace ulpbench {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::SizeIs;

using ReferenceChoice = ReferenceRig;

const std::string two_kernels = R"(
    data = { x = { values = [3, 5] }, y = { shape = [2], output = true } }
    kernel = [{ name = "one", source = "one.cpp", entry = "k", args = ["x", "y"] },
              { name = "two", source = "two.cpp", entry = "k", args = ["x", "y"] }]
)";

std::string scaling_by(const std::string& factor) {
    return fmt::format("void k(const real* x, real* y) {{ y[0] = x[0] * {0}; y[1] = x[1] * {0}; }}",
                       factor);
}

TEST_F(ReferenceChoice, IsTheWrittenThenTheNamedThenTheFirstThatWidens) {
    const SourceFiles sources{
        {"one.cpp", scaling_by("1")}, {"two.cpp", scaling_by("2")}, {"true.cpp", scaling_by("3")}};
    const std::string written =
        two_kernels + R"(reference = { source = "true.cpp", entry = "k", args = ["x", "y"] })";
    EXPECT_EQ(reference_of(written, sources).outputs.at("y").kind, ReferenceKind::written);
    EXPECT_THAT(digits(reference_of(written, {})), ElementsAre("9", "15"));
    EXPECT_THAT(digits(reference_of(two_kernels + "reference.kernel = 'two'", {})),
                ElementsAre("6", "10"));
    EXPECT_THAT(digits(reference_of(two_kernels, {})), ElementsAre("3", "5"));

    failed[attempts.back()] = "crashed with SIGSEGV";
    const Reference next = reference_of(two_kernels, {{"one.cpp", scaling_by("4")}});
    EXPECT_EQ(next.outputs.at("y").kernel, "two");
    EXPECT_THAT(digits(next), ElementsAre(HasSubstr("crashed with SIGSEGV"), "6", "10"));
    EXPECT_THROW(reference_of(written, {{"true.cpp", "void k(real* y) { oops; }"}}), BuildError);
}

TEST_F(ReferenceChoice, IsComputedAgainOnlyWhenItsOwnSourceOrDataChange) {
    reference_of(two_kernels, {{"one.cpp", scaling_by("7")}, {"two.cpp", scaling_by("8")}});
    EXPECT_THAT(digits(reference_of(two_kernels, {{"two.cpp", scaling_by("9")}})),
                ElementsAre("21", "35"));
    EXPECT_THAT(attempts, SizeIs(1));

    EXPECT_THAT(digits(reference_of(two_kernels, {{"one.cpp", scaling_by("10")}})),
                ElementsAre("30", "50"));
    std::string other_data = two_kernels;
    other_data.replace(other_data.find("3, 5"), 1, "4");
    EXPECT_THAT(digits(reference_of(other_data, {})), ElementsAre("40", "50"));
    EXPECT_THAT(attempts, SizeIs(3));

    for (const auto& entry : std::filesystem::directory_iterator(cache_folder("references"))) {
        std::string bytes = read_file(entry.path());
        bytes.resize(std::max<std::size_t>(bytes.size(), 1));
        bytes.back() ^= 1;
        write_file(entry.path(), bytes);
    }
    EXPECT_THAT(digits(reference_of(other_data, {})), ElementsAre("40", "50"));
}

/// Each element is its own index, at a cost that only a sample can afford. The function is counted
/// as costly, but returns at once for this argument.
std::string costly(const std::string& index) {
    return fmt::format("real sum = {}; for (int k = 0; k < 500; ++k) sum *= tgamma((real)1);",
                       index);
}

void expect_sample_of_indices(const Reference& reference) {
    const Answer& output = reference.outputs.at("y");
    const std::vector<std::size_t> indices = output.indices.value_or(std::vector<std::size_t>());
    EXPECT_THAT(indices, IsSupersetOf({0, 255, 255 * 256, 256 * 256 - 1}));
    EXPECT_LT(indices.size(), 1000);
    for (std::size_t at = 0; at < indices.size(); ++at) {
        EXPECT_EQ(static_cast<double>(output.values->at(at)), indices[at]);
    }
}

const std::string large_output = R"(
    data.y = { shape = [256, 256], output = true }
    [[kernel]]
    source = "k.cl"
    entry = "k"
    args = ["y"]
    global = [256, 256]
    local = [4, 2]
)";

const SourceFiles costly_kernel{
    {"k.cl",
     "__kernel void k(__global real* y) { int i = get_global_id(1) * 256 + get_global_id(0);" +
         costly("i") + "y[i] = sum; }"}};

TEST_F(ReferenceChoice, CostlyLaunchesAreSampledByWorkGroups) {
    const Reference reference = reference_of(large_output, costly_kernel);
    expect_sample_of_indices(reference);
    EXPECT_EQ(reference_of(large_output, {}).outputs.at("y").indices,
              reference.outputs.at("y").indices);
}

TEST_F(ReferenceChoice, CostlyElementsAreSampled) {
    SourceFiles sources = costly_kernel;
    sources["true.cpp"] = "real element(int index) {" + costly("index") + "return sum; }";
    const Reference reference = reference_of(
        large_output + "[reference]\nsource = 'true.cpp'\nentry = 'element'\nelement = true",
        sources);
    EXPECT_EQ(reference.outputs.at("y").kind, ReferenceKind::written);
    expect_sample_of_indices(reference);
}

TEST_F(ReferenceChoice, CheapElementsThatOverfillTheMemoryAreSampled) {
    const std::string experiment = R"toml(
        data.y = { shape = [1_000_000_000_000], type = "u8", output = true }
        kernel = [{ source = "k.cpp", entry = "k", args = ["y"] }]
        reference = { source = "k.cpp", entry = "one", element = true }
    )toml";
    const SourceFiles sources{
        {"k.cpp", "void k(unsigned char*) {} unsigned char one(long i) { return i; }"}};
    for (const Operations most : {reference_budget.most, 1e15}) {
        budget = {most, 100, most};
        const Answer answer = reference_of(experiment, sources).outputs.at("y");
        EXPECT_EQ(answer.kind, ReferenceKind::written);
        ASSERT_THAT(answer.indices, testing::Optional(Contains(999'999'999'999)));
        EXPECT_EQ(answer.values->at(answer.values->size() - 1), 255);
    }
    budget = unlimited_budget;
    EXPECT_THAT(digits(reference_of(experiment, sources)),
                Contains(HasSubstr("is not used: in binary128 it needs 21.83 TiB")));
}

TEST_F(ReferenceChoice, WhatCanBeNeitherFinishedNorSampledGivesWayAtOnce) {
    for (int time = 0; time < 2; ++time) {
        EXPECT_THAT(digits(reference_of(large_output + "steps = [{}, {}]", costly_kernel)),
                    ElementsAre(HasSubstr("costs too much")));
    }
    EXPECT_THAT(attempts, SizeIs(1));
}

TEST(Sample, HasTheCornersAndEveryEdgeAndFollowsTheSeed) {
    const std::vector<std::size_t> sample = choose_sample({1000, 1, 1000}, 40, 1);
    EXPECT_THAT(sample, IsSupersetOf({0, 999, 999000, 999999}));
    EXPECT_THAT(sample, Contains(testing::Lt(1000)).Times(testing::Gt(2)));
    EXPECT_GT(std::ranges::count_if(sample, [](std::size_t at) { return at % 1000 == 999; }), 2);
    EXPECT_EQ(sample, choose_sample({1000, 1000}, 40, 1));
    EXPECT_NE(sample, choose_sample({1000, 1000}, 40, 2));
    EXPECT_THAT(choose_sample({3}, 8, 1), ElementsAre(0, 1, 2));
}

} // namespace
} // namespace ulpbench
