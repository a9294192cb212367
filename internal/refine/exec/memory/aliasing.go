package memory

import (
	"math"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
)

// AliasTags is the metadata by which an access promises not to meet certain others.
type AliasTags struct {
	typed *ir.MDNode
	// scoped covers !alias.scope, !noalias and parallel loops; Invariant, memory said never to change.
	scoped, Invariant bool
}

// TagsOf returns an instruction's aliasing metadata.
func TagsOf(in *ir.Instruction) AliasTags {
	tags := AliasTags{typed: in.Metadata.Get("tbaa")}
	for _, md := range in.Metadata {
		switch md.Kind {
		case "alias.scope", "noalias", "llvm.access.group", "llvm.mem.parallel_loop_access":
			tags.scoped = true
		case "invariant.load", "invariant.group":
			tags.Invariant = true
		case "tbaa":
			// A last operand of 1, past the offset, marks the memory as immutable.
			last, ok := md.Node.Int(max(len(md.Node.Operands)-1, 0))
			tags.Invariant = tags.Invariant || ok && last.Int64() == 1
		}
	}
	return tags
}

// excludes reports whether two accesses to the same bytes, of which one writes, may break a promise.
func (a AliasTags) excludes(b AliasTags) bool {
	tagged := a != AliasTags{} && b != AliasTags{}
	return a.Invariant || b.Invariant || tagged && (a.typed != b.typed || a.scoped || b.scoped)
}

type taggedAccess struct {
	*Access
	object    lane.ObjectID
	low, high int64
}

// CheckAliasing ends a run of the source that might break the promises of its metadata.
func (m *Frame) CheckAliasing(a *Access, o *Object, offset int64, size int) {
	if !m.Shared.Tagged || m.Ctx.Sealed {
		return
	}
	m.Spend(len(m.accesses) / 16)
	this := taggedAccess{a, o.ID, offset, offset + int64(size)}
	for _, other := range m.accesses {
		overlaps := other.object == o.ID && other.low < this.high && this.low < other.high
		if overlaps && (a.Kind|other.Kind)&ir.Write != 0 && a.tags.excludes(other.tags) {
			m.Side.MayBeUndefined()
		}
	}
	m.accesses = append(m.accesses, this)
}

// MarkInvariant has the source promise not to write an object from now on.
func (m *Frame) MarkInvariant(p lane.Lane) {
	if !m.IsInside(p) && p.Object < lane.FirstInput {
		m.Side.MayBeUndefined()
		return
	}
	m.Ctx.Inconclusive = true
	m.accesses = append(m.accesses, taggedAccess{&Access{Kind: ir.Read, tags: AliasTags{Invariant: true}}, p.Object, math.MinInt64, math.MaxInt64})
}
