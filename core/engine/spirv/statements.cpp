#include "core/engine/spirv/statements.h"

#include "core/engine/spirv/formulas.h"
#include "resources/engine/work_item.h"

#include <fmt/args.h>
#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

using namespace spv;
using spirv::Id;

class StatementWriter {
public:
    StatementWriter(const spirv::Instruction& instruction, SpirvValues& values, SpirvPlaces& places)
        : one_(instruction), words_(instruction.operands), values_(values), places_(places),
          module_(values.module()), result_(one_.result != 0 ? values.value(one_.result) : "") {}

    std::string write() {
        if (one_.op == OpSelect && module_[one_.type].op > OpTypeVector) {
            return fmt::format("if ({}) {{ {}}} else {{ {}}}", value(0), take(value(1)),
                               take(value(2)));
        }
        if (const SpirvFormula* formula = formula_of(one_.op)) {
            return apply(*formula, words_);
        }
        if (const SpirvFormula* formula = formula_of_sub_group(one_.op)) {
            return apply(*formula, words_.subspan(1));
        }
        if (const std::string_view fold = fold_of(one_.op); !fold.empty()) {
            return one_.op >= OpGroupNonUniformIAdd && one_.op <= OpGroupNonUniformLogicalXor
                       ? across_sub_group(fold)
                       : fmt::format("{} = @fold_atomically<@Fold::{}>({}, {});", result_, fold,
                                     places_.lvalue(words_[0]), value(3));
        }
        return write_irregular();
    }

private:
    std::string value(std::size_t operand) { return values_.value(words_[operand]); }

    std::string take(const std::string& from) {
        return values_.assignment(result_, from, one_.type);
    }

    /// Work-items take turns, so only the search for races needs to know of it.
    std::string fence(std::uint32_t semantics) const {
        const auto spaces = module_.integers(semantics).at(0);
        return fmt::format("ulpbench_watch_fence({} | {});",
                           (spaces & MemorySemanticsWorkgroupMemoryMask) != 0 ? local_fence : 0,
                           (spaces & MemorySemanticsUniformMemoryMask) != 0 ? global_fence : 0);
    }

    std::string write_irregular() {
        switch (one_.op) {
        case OpNop:
        case OpUndef:
        case OpNoLine:
        case OpLoopMerge:
        case OpSelectionMerge:
            return {};
        case OpMemoryBarrier:
            return fence(words_[1]);
        case OpControlBarrier:
            return module_.integers(words_[0]).at(0) == ScopeSubgroup
                       ? "ulpbench_meet(0);"
                       : fence(words_[2]) + "ulpbench_barrier();";
        case OpAccessChain:
        case OpInBoundsAccessChain:
            places_.add_access_chain(one_);
            return {};
        case OpLoad:
            return places_.load(result_, words_[0]);
        case OpStore:
            return places_.store(words_[0], value(1));
        case OpArrayLength:
            return take(places_.array_length(words_[0], words_[1]));
        case OpCopyObject:
            return take(value(0));
        case OpCopyLogical:
            return fmt::format("__builtin_memcpy(&{0}, &{1}, sizeof {0});", result_, value(0));
        case OpCompositeConstruct:
        case OpSpecConstantComposite:
            return construct();
        case OpCompositeExtract:
            return take(part_at(value(0), module_[words_[0]].type, words_.subspan(1)));
        case OpCompositeInsert:
            return take(value(1)) +
                   values_.assignment(part_at(result_, one_.type, words_.subspan(2)), value(0),
                                      module_[words_[0]].type);
        case OpVectorShuffle:
            return shuffle();
        case OpExtInst:
            return call_function();
        case OpGroupNonUniformBallotBitCount:
            return take(fmt::format("@count_lanes<@Shape::{}>({})", shape(), value(2)));
        case OpAtomicLoad:
            return take(fmt::format("@poll(&{})", places_.lvalue(words_[0])));
        case OpAtomicStore:
            return fmt::format("@store_atomically(&{}, {});", places_.lvalue(words_[0]), value(3));
        case OpAtomicExchange:
            return take(fmt::format("@exchange(&{}, {})", places_.lvalue(words_[0]), value(3)));
        case OpAtomicCompareExchange:
            return take(value(5)) + fmt::format("@compare_exchange(&{}, &{}, {});",
                                                places_.lvalue(words_[0]), result_, value(4));
        default:
            throw UnknownSpirv{fmt::format("an operation that the engine lacks (SPIR-V opcode {})",
                                           static_cast<unsigned>(one_.op))};
        }
    }

    std::string call_function() {
        const std::string set = module_.name(words_[0]);
        if (set.starts_with("NonSemantic.")) {
            return {};
        }
        const SpirvFormula* formula =
            set == "GLSL.std.450" ? formula_of_function(words_[1]) : nullptr;
        if (formula == nullptr) {
            throw UnknownSpirv{
                fmt::format("a function that the engine lacks ({} of {})", words_[1], set)};
        }
        return apply(*formula, words_.subspan(2));
    }

    /// A product beside a sum stands in the same expression, where a compiler is free to fuse them.
    std::string lane_with_product(Id operand, std::size_t lane) {
        const spirv::Instruction& origin = module_[operand];
        const bool may_fuse = (one_.op == OpFAdd || one_.op == OpFSub) &&
                              (origin.op == OpFMul || origin.op == OpVectorTimesScalar) &&
                              origin.line == one_.line &&
                              !module_.decoration(operand, DecorationNoContraction) &&
                              !module_.decoration(one_.result, DecorationNoContraction);
        return may_fuse ? values_.lane(origin.operands[0], lane) + " * " +
                              values_.lane(origin.operands[1], lane)
                        : values_.lane(operand, lane);
    }

    std::string operand_text(Id operand, std::size_t lane, SpirvFormula::Operands how) {
        using enum SpirvFormula::Operands;
        if (module_[module_[operand].type].op == OpTypePointer) {
            return places_.lvalue(operand);
        }
        if (how == whole || how == as_they_are) {
            return how == whole ? values_.value(operand) : lane_with_product(operand, lane);
        }
        ElementType type =
            module_.element_of(how == as_result ? one_.type : module_[operand].type).value();
        const int width = std::countr_zero(size_of(type));
        if (how != as_result) {
            type = static_cast<ElementType>(
                static_cast<int>(how == as_signed ? ElementType::i8 : ElementType::u8) + width);
        } else if (size_of(type) < sizeof(int)) {
            type = ElementType::u32; // C++ would compute in int, which a product can overflow.
        }
        return fmt::format("(({}){})", cpp_type_of(type), values_.lane(operand, lane));
    }

    std::string apply(const SpirvFormula& formula, std::span<const Id> operands) {
        const bool is_whole = formula.operands == SpirvFormula::Operands::whole;
        const std::size_t lanes = is_whole ? 1 : values_.lanes_of(one_.result);
        const std::string type = values_.type(lanes > 1 ? module_.part_of(one_.type) : one_.type);
        std::string text;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            fmt::dynamic_format_arg_store<fmt::format_context> arguments;
            for (const Id operand : operands) {
                arguments.push_back(operand_text(operand, lane, formula.operands));
            }
            arguments.push_back(fmt::arg("T", type));
            arguments.push_back(fmt::arg("R", result_));
            const std::string applied = fmt::vformat(formula.text, arguments);
            text += is_whole ? applied + ";"
                             : fmt::format("{} = ({})({}); ", values_.lane(one_.result, lane), type,
                                           applied);
        }
        return text;
    }

    std::string_view shape() const {
        return words_[1] == GroupOperationInclusiveScan   ? "scan_inclusive"
               : words_[1] == GroupOperationExclusiveScan ? "scan_exclusive"
                                                          : "reduce";
    }

    std::string across_sub_group(std::string_view fold) {
        if (words_[1] > GroupOperationClusteredReduce) {
            throw UnknownSpirv{"a partitioned sub-group"};
        }
        const std::string text =
            fmt::format("@collective<@ActiveLanes, @Shape::{}, @Fold::{}>({{0}}, {})", shape(),
                        fold, words_.size() > 3 ? value(3) : "0");
        return apply({text}, words_.subspan(2, 1));
    }

    std::string part_at(std::string whole, Id type, std::span<const std::uint32_t> indices) const {
        for (const std::uint32_t index : indices) {
            whole = values_.part(whole, type, std::to_string(index));
            type = module_.part_of(type, index);
        }
        return whole;
    }

    /// A vector can be made of shorter ones.
    std::string construct() {
        const bool is_vector = module_[one_.type].op == OpTypeVector;
        if (module_.count_of(one_.type) == 0) {
            throw UnknownSpirv{"a type that the engine lacks, such as a cooperative matrix"};
        }
        std::string text;
        std::size_t next = 0;
        for (const Id part : words_) {
            for (std::size_t lane = 0; lane < (is_vector ? values_.lanes_of(part) : 1);
                 ++lane, ++next) {
                text +=
                    values_.assignment(values_.part(result_, one_.type, std::to_string(next)),
                                       is_vector ? values_.lane(part, lane) : values_.value(part),
                                       module_.part_of(one_.type, next));
            }
        }
        return text;
    }

    std::string shuffle() {
        const std::size_t in_first = values_.lanes_of(words_[0]);
        std::string text;
        for (std::size_t lane = 0; lane + 2 < words_.size(); ++lane) {
            if (const std::size_t from = words_[lane + 2]; from != UINT32_MAX) {
                text += fmt::format("{} = {}; ", values_.lane(one_.result, lane),
                                    from < in_first ? values_.lane(words_[0], from)
                                                    : values_.lane(words_[1], from - in_first));
            }
        }
        return text;
    }

    const spirv::Instruction& one_;
    std::span<const std::uint32_t> words_;
    SpirvValues& values_;
    SpirvPlaces& places_;
    const spirv::Module& module_;
    std::string result_;
};

} // namespace

std::string statements_for(const spirv::Instruction& instruction, SpirvValues& values,
                           SpirvPlaces& places) {
    return StatementWriter(instruction, values, places).write();
}

} // namespace ulpbench::engine
