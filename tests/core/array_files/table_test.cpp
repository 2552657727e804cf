// Text tables as people, spreadsheets and programs save them.
#include "tests/core/array_files/data_file.h"

#include <cmath>

namespace ulpbench {
namespace {

using namespace std::string_view_literals;

std::vector<double> table_values(std::string_view text, ReadOptions options = {}) {
    options.name = "t.csv";
    return elements_of(load_bytes(text, options).array);
}

TEST(Table, EveryFormGivesTheSameMatrix) {
    for (const std::string_view text : {
             "1.5,-2,1500\n4,0.25,6\n",
             "1.5,-2,1500\n4,0.25,6",
             "\uFEFF1.5,-2,1500\r\n4,0.25,6\r\n",
             "1.5,-2,1500\r4,0.25,6\r",
             "1.5\t-2\t1500\n4\t0.25\t6\n",
             "  1.5   -2  1.5D+03 \n\t4.\t.25 +6\n",
             "1.5, -2, 1.5d3,\n4, 2.5E-1, 6,\n",
             "1.5|-2|1500\n4|0.25|6\n",
             "a,b,c\n1.5,-2,1500\n4,0.25,6\n",
             "Run 3 of 2024\n\nx1,\"x2, m\",x3\n1.5,-2,1500\n4,0.25,6\n",
             "Exported,2024-01-02,\n,,\na,b,c\n1.5,-2,1500\n,,\n4,0.25,6\n",
             "Temp\xE9ratures\n1.5,-2,1500\n4,0.25,6\n",
             "# 2 3\n% m\n\n1.5 -2 1500 # first\n\n// second\n4 0.25 6\n\n",
             "1,5;-2;1500\n4;0,25;6\n",
             "sep=;\na;b;c\n1,5;\u22122;1.500,0\n4;0,25;6\n",
             "1,5;-2;1\u00A0500\n4;0,25;6\n",
             "1.5;-2;1500\n4;0.25;6\n",
             "1,5\t-2\t1500\n4\t0,25\t6\n",
             "1,5 -2 1500\n4 0,25 6\n",
             "\"1,5\",-2,1500\n4,\"0,25\",6\n",
             "\"1.5\",\"-2\",\"1,500.0\"\n\"4\",\"0.25\",\"6\"\n",
             ",a,b,c\n0,1.5,-2,1500\n1,4,0.25,6\n",
             ",0,1,2\n0,1.5,-2,1500\n1,4,0.25,6\n",
             "0x1.8p0,-0x2,1500\n4,0x1p-2,6\n",
         }) {
        ASSERT_EQ(refusal_of(text, {"t.csv"}), "read as { 1.5, -2, 1500, 4, 0.25, 6 }") << text;
        EXPECT_THAT(load_bytes(text, {"t.CSV"}).extents, ElementsAre(2, 3)) << text;
    }
}

TEST(Table, OneRowOrColumnHasOneAxis) {
    for (const char* text :
         {"1\n2.5\n3\n", "x\n1\n\n2.5\n3", "1,2.5,3\n", "\"1\"\n\"2,5\"\n\"3\"\n"}) {
        EXPECT_THAT(load_bytes(text, {"t.txt"}).array.shape(), ElementsAre(3)) << text;
        EXPECT_THAT(table_values(text), ElementsAre(1, 2.5, 3)) << text;
    }
}

TEST(Table, NonFiniteAndExtremeNumbers) {
    EXPECT_THAT(table_values("NaN,Inf,-inf,+Infinity,-1.#INF,1.5-120,4.9e-324"),
                ElementsAre(testing::IsNan(), INFINITY, -INFINITY, INFINITY, -INFINITY, 1.5e-120,
                            4.9e-324));
}

TEST(Table, FaultsGiveLineAndCause) {
    const Named<std::string_view> cases{
        {":3: the table is ragged: this line has 2 cells, and line 2 has 3", "a,b,c\n1,2,3\n4,5\n"},
        {":2: the table is ragged", "1 2\n3 4 5\n"},
        {":2: the file is cut short", "1,2,3\n4,5"},
        {":2: cell 2 is empty", "1,2,3\n4,,6\n"},
        {":1: cell 2 is empty", "1\t\t3\n4\t5\t6\n"},
        {":1: cell 3 is empty", "1,2,\n4,5,6\n"},
        {":2: cell 3 is empty", "1,2,3\n4,5,\n"},
        {":2: cell 3 is empty", "a,b,c\n1,2,\n4,5,\n"},
        {":1: cell 2: '2.x' is not a number", "1,2.x,3\n4,5,6\n"},
        {":2: cell 1: '1.5x' is not a number", "x\n1.5x\n2\n"},
        {":1: cell 1: 'NA' is not a number", "NA\n2\n"},
        {":2: cell 1: '#DIV/0!' is not a number", "1\n#DIV/0!\n"},
        {":2: cell 1: 'red' is not a number", "name,x,y\nred,1,2\nblue,3,4\n"},
        {":2: cell 1: '1e999' is beyond the range", "1\n1e999\n"},
        {":2: cell 1: '2.5' is not a number if the decimal mark", "1,5;2\n2.5;3\n"},
        {":2: cell 1: '2,3' is not a number if the decimal mark", "1\n2,3\n"},
        {":1: '1,5' is ambiguous", "1,5\n2,25\n"},
        {":1: '1,234' is ambiguous", "1,234\t5\n"},
        {":2: '1.234' is ambiguous", "1;2\n1.234;5\n"},
        {":1: this line is ambiguous", "0,1,2\n0.5,1.5,2.5\n"},
        {": the file is empty", ""},
        {": the file has no row of numbers", "a,b\n"},
        {": this is not UTF-8", "\xFF\xFE"
                                "1\0"sv},
    };
    for (const auto& [message, text] : cases) {
        EXPECT_THAT(refusal_of(text, {"t.csv"}), HasSubstr("t.csv" + message)) << text;
    }
}

TEST(Table, OptionsSettleWhatIsAmbiguous) {
    EXPECT_THAT(table_values("1,5\n2\n", {.decimal = ','}), ElementsAre(1.5, 2));
    EXPECT_THAT(table_values("1,5\n", {.decimal = '.'}), ElementsAre(1, 5));
    EXPECT_THAT(table_values("1,5\n", {.wants_matrix = true}), ElementsAre(1, 5));
    EXPECT_THAT(table_values("1,5\n", {.raw_type = ElementType::i32}), ElementsAre(1, 5));
    EXPECT_THAT(table_values("a,b\n1,5\n"), ElementsAre(1, 5));
    EXPECT_THAT(table_values("1.234;5\n", {.decimal = ','}), ElementsAre(1234, 5));
    EXPECT_THAT(table_values("1 3\n7 8 9\n", {.skip_rows = 1}), ElementsAre(7, 8, 9));
    EXPECT_THAT(table_values("0,1,2\n.5,.5,.5\n", {.skip_rows = 0}),
                ElementsAre(0, 1, 2, .5, .5, .5));
}

TEST(Table, WideTypesKeepTheirDigits) {
    const Array whole = load_bytes("9007199254740993\n1\n", {"t.txt", ElementType::i64}).array;
    EXPECT_TRUE(whole.at(0) == 9007199254740993);
    const Array fine =
        load_bytes("0.1\n1.000000000000000056e-01\n-3.3333333333333333333333333333333e-1\n",
                   {"t.txt", ElementType::f128})
            .array;
    EXPECT_TRUE(fine.at(0) == 0.1 && fine.at(1) == 0.1);
    EXPECT_NEAR(static_cast<double>(fine.at(2) * 3 + 1), 0, 1e-31);
}

TEST(Table, LinesAreCountedAcrossBlocks) {
    std::string text;
    for (int line = 0; line < 70'000; ++line) {
        text += "1\r\n";
    }
    EXPECT_EQ(table_values(text).size(), 70'000);
    EXPECT_THAT(refusal_of(text + "x", {"t.csv"}), HasSubstr("t.csv:70001: "));
    std::ranges::replace(text, '\r', ',');
    std::ranges::replace(text, '\n', ' ');
    EXPECT_EQ(table_values(text).size(), 70'000);
}

TEST(Table, AFilePastTheLimitIsRefusedUnread) {
    const Workspace workspace;
    const Path path = workspace.write("big.csv", "1\n");
    std::filesystem::resize_file(path, std::uintmax_t{5} << 30);
    EXPECT_THAT([&] { read_array(path, {"big.csv"}); },
                testing::ThrowsMessage<Error>(HasSubstr("the limit for text is 4 GiB")));
}

} // namespace
} // namespace ulpbench
