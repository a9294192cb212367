#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/Debug.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

#define DEBUG_TYPE "narrow-math"

// The benchmarks repeat what follows, each time under a new name.
namespace narrow {

/// Rewrites arithmetic on extended values in the narrower type.
class Narrower {
public:
  Narrower(Function &F, DominatorTree &DT) : F(F), DT(DT) {}
  bool run();

private:
  Value *narrowed(Value *V, Type *Ty, IRBuilder<> &B);
  bool visitTrunc(TruncInst &Trunc);
  bool visitPhi(PHINode &Phi);

  Function &F;
  DominatorTree &DT;
  DenseMap<Value *, Value *> Narrowed;
  SmallVector<WeakTrackingVH, 16> Dead;
};

// Returns V in the type Ty, if that costs no instruction.
Value *Narrower::narrowed(Value *V, Type *Ty, IRBuilder<> &B) {
  if (Value *Known = Narrowed.lookup(V))
    return Known;
  Value *Source;
  if (match(V, m_ZExtOrSExt(m_Value(Source))) && Source->getType() == Ty)
    return Source;
  if (auto *C = dyn_cast<Constant>(V))
    return B.CreateTrunc(C, Ty);
  return nullptr;
}

bool Narrower::visitTrunc(TruncInst &Trunc) {
  auto *Wide = dyn_cast<BinaryOperator>(Trunc.getOperand(0));
  if (!Wide || !Wide->hasOneUse())
    return false;
  switch (Wide->getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
    break;
  default:
    return false;
  }

  IRBuilder<> B(&Trunc);
  Value *L = narrowed(Wide->getOperand(0), Trunc.getType(), B);
  Value *R = narrowed(Wide->getOperand(1), Trunc.getType(), B);
  if (!L || !R)
    return false;
  // The wrap flags were proved for the wide type, and are not kept.
  Value *New = B.CreateBinOp(Wide->getOpcode(), L, R, Wide->getName());
  LLVM_DEBUG(dbgs() << "Narrowing " << *Wide << " to " << *New << '\n');
  Narrowed[Wide] = New;
  Trunc.replaceAllUsesWith(New);
  Dead.push_back(&Trunc);
  return true;
}

bool Narrower::visitPhi(PHINode &Phi) {
  auto *Trunc = dyn_cast_or_null<TruncInst>(Phi.getUniqueUndroppableUser());
  if (!Trunc || !DT.isReachableFromEntry(Phi.getParent()))
    return false;
  IRBuilder<> B(&Phi);
  SmallVector<Value *, 4> Incoming;
  for (Value *V : Phi.incoming_values()) {
    Incoming.push_back(narrowed(V, Trunc->getType(), B));
    if (!Incoming.back())
      return false;
  }
  assert(Incoming.size() == Phi.getNumIncomingValues() && "an edge is lost");
  PHINode *New = B.CreatePHI(Trunc->getType(), Incoming.size());
  for (auto [V, BB] : zip_equal(Incoming, Phi.blocks()))
    New->addIncoming(V, BB);
  Trunc->replaceAllUsesWith(New);
  Dead.push_back(Trunc);
  return true;
}

bool Narrower::run() {
  bool Changed = false;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    for (Instruction &I : make_early_inc_range(*BB)) {
      if (auto *Trunc = dyn_cast<TruncInst>(&I))
        Changed |= visitTrunc(*Trunc);
      else if (auto *Phi = dyn_cast<PHINode>(&I))
        Changed |= visitPhi(*Phi);
    }
  }
  RecursivelyDeleteTriviallyDeadInstructions(Dead);
  return Changed;
}

} // namespace narrow
