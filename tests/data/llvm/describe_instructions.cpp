// Prints LLVM's own description of each instruction of the triple that it is given:
//
//     NAME TRAIT,TRAIT,... OPERAND,OPERAND,...
//
// An operand is its register class, or "-". A result starts with "=", and a tied use with "^".
#include <cstdio>

#include "llvm-c/Target.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/TargetRegistry.h"

static void print_traits(const llvm::MCInstrDesc &description)
{
    const struct {
        const char *name;
        bool holds;
    } traits[] = {
        {"loads", description.mayLoad()},
        {"stores", description.mayStore()},
        {"effects", description.hasUnmodeledSideEffects()},
        {"remade", description.isRematerializable()},
        {"terminator", description.isTerminator()},
        {"barrier", description.isBarrier()},
        {"returns", description.isReturn()},
        {"indirect", description.isIndirectBranch()},
        {"clobbers", !description.implicit_defs().empty()},
    };
    std::printf(" ,");
    for (const auto &trait : traits) {
        if (trait.holds)
            std::printf("%s,", trait.name);
    }
}

static void print_operands(const llvm::MCInstrDesc &description,
                           const llvm::MCRegisterInfo &registers)
{
    std::printf(" ,");
    for (unsigned i = 0; i < description.getNumOperands(); i++) {
        const llvm::MCOperandInfo &operand = description.operands()[i];
        bool is_tied = description.getOperandConstraint(i, llvm::MCOI::TIED_TO) >= 0;
        bool has_class = operand.RegClass >= 0 && !operand.isLookupPtrRegClass();
        std::printf("%s%s%s,", i < description.getNumDefs() ? "=" : "", is_tied ? "^" : "",
                    has_class ? registers.getRegClassName(&registers.getRegClass(operand.RegClass))
                              : "-");
    }
}

int main(int count, char **words)
{
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargetMCs();
    std::string error = "give a triple";
    const llvm::Target *target =
        count == 2 ? llvm::TargetRegistry::lookupTarget(words[1], error) : nullptr;
    if (target == nullptr) {
        std::fprintf(stderr, "%s\n", error.c_str());
        return 1;
    }
    const llvm::MCInstrInfo &instructions = *target->createMCInstrInfo();
    const llvm::MCRegisterInfo &registers = *target->createMCRegInfo(words[1]);
    for (unsigned i = 0; i < instructions.getNumOpcodes(); i++) {
        std::printf("%s", instructions.getName(i).data());
        print_traits(instructions.get(i));
        print_operands(instructions.get(i), registers);
        std::printf("\n");
    }
    for (const llvm::MCRegisterClass &members : registers.regclasses()) {
        std::printf("class %s ,", registers.getRegClassName(&members));
        for (llvm::MCPhysReg member : members)
            std::printf("%s,", registers.getName(member));
        std::printf("\n");
    }
}
