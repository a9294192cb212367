package interp

import "reviewbot/internal/llvm/ir"

// aliasTags is the metadata by which an access promises not to meet certain others.
type aliasTags struct {
	typed *ir.MDNode
	// scoped covers !alias.scope, !noalias and parallel loops; invariant, memory said never to change.
	scoped, invariant bool
}

func tagsOf(in *ir.Instruction) aliasTags {
	tags := aliasTags{typed: in.Metadata.Get("tbaa")}
	for _, md := range in.Metadata {
		switch md.Kind {
		case "alias.scope", "noalias", "llvm.access.group", "llvm.mem.parallel_loop_access", "tbaa.struct":
			tags.scoped = true
		case "invariant.load", "invariant.group":
			tags.invariant = true
		case "tbaa":
			// A last operand of 1, past the offset, marks the memory as immutable.
			last, ok := md.Node.Int(max(len(md.Node.Operands)-1, 0))
			tags.invariant = tags.invariant || ok && last.Int64() == 1
		}
	}
	return tags
}

// excludes reports whether two accesses to the same bytes, of which one writes, may break a promise.
func (a aliasTags) excludes(b aliasTags) bool {
	tagged := a != aliasTags{} && b != aliasTags{}
	return a.invariant || b.invariant || tagged && (a.typed != b.typed || a.scoped || b.scoped)
}

type taggedAccess struct {
	*access
	object    objectID
	low, high int64
}

// checkAliasing ends a run of the source that might break the promises of its metadata.
func (m *machine) checkAliasing(a *access, o *object, offset int64, size int) {
	if !m.pair.tagged {
		return
	}
	m.spend(len(m.accesses) / 16)
	this := taggedAccess{a, o.id, offset, offset + int64(size)}
	for _, other := range m.accesses {
		overlaps := other.object == o.id && other.low < this.high && this.low < other.high
		if overlaps && (a.kind|other.kind)&ir.Write != 0 && a.tags.excludes(other.tags) {
			m.mayBeUndefined()
		}
	}
	m.accesses = append(m.accesses, this)
}
