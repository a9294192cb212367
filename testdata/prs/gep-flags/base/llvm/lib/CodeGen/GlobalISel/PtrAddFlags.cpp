#include "llvm/CodeGen/MachineInstr.h"

using namespace llvm;

uint32_t flagsForOffset(const Instruction &GEP, int64_t Offset) {
  return 0;
}
