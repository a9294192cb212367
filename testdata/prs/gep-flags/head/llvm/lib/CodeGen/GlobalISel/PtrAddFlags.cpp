#include "llvm/CodeGen/MachineInstr.h"

using namespace llvm;

uint32_t flagsForOffset(const Instruction &GEP, int64_t Offset) {
  uint32_t Flags = MachineInstr::copyFlagsFromInstruction(GEP);
  bool CannotWrap = (Flags & MachineInstr::NoUSWrap) && Offset >= 0;
  return CannotWrap ? Flags | MachineInstr::NoUWrap : Flags;
}
