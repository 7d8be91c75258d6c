// Reads one instruction's bytes a line, in hexadecimal, for the triple and features that it is
// given, and prints the registers that LLVM says it reads and writes:
//
//     READ READ ...;WRITTEN WRITTEN ...
//
// A list of registers is its members, joined by "_". A line that does not decode gives "?".
#include <iostream>

#include "llvm-c/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"

static void print_effects(const llvm::MCInst &instruction, const llvm::MCInstrDesc &description,
                          const llvm::MCRegisterInfo &registers)
{
    std::string reads, writes;
    auto add = [&](std::string &list, unsigned reg) {
        list += std::string(registers.getName(reg)) + " ";
    };
    for (unsigned i = 0; i < instruction.getNumOperands(); i++) {
        const llvm::MCOperand &operand = instruction.getOperand(i);
        bool is_written = i < description.getNumDefs() || (description.variadicOpsAreDefs() &&
                                                           i + 1 >= description.getNumOperands());
        if (operand.isReg() && operand.getReg() != 0)
            add(is_written ? writes : reads, operand.getReg());
    }
    for (unsigned reg : description.implicit_uses())
        add(reads, reg);
    for (unsigned reg : description.implicit_defs())
        add(writes, reg);
    std::cout << reads << ";" << writes << "\n";
}

int main(int count, char **words)
{
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllDisassemblers();
    std::string error = "give a triple and features";
    const llvm::Target *target =
        count == 3 ? llvm::TargetRegistry::lookupTarget(words[1], error) : nullptr;
    if (target == nullptr) {
        std::cerr << error << "\n";
        return 1;
    }
    const llvm::MCInstrInfo *instructions = target->createMCInstrInfo();
    const llvm::MCRegisterInfo *registers = target->createMCRegInfo(words[1]);
    const llvm::MCSubtargetInfo *processor = target->createMCSubtargetInfo(words[1], "", words[2]);
    llvm::MCContext context(llvm::Triple(words[1]),
                            target->createMCAsmInfo(*registers, words[1], llvm::MCTargetOptions()),
                            registers, processor);
    const llvm::MCDisassembler *decoder = target->createMCDisassembler(*processor, context);
    for (std::string line; std::getline(std::cin, line);) {
        std::string bytes = llvm::fromHex(line);
        llvm::MCInst instruction;
        uint64_t size = 0;
        if (decoder->getInstruction(instruction, size, llvm::arrayRefFromStringRef(bytes), 0,
                                    llvm::nulls()) == llvm::MCDisassembler::Fail)
            std::cout << "?\n";
        else
            print_effects(instruction, instructions->get(instruction.getOpcode()), *registers);
    }
}
