package ir

import (
	"fmt"
	"slices"
)

// reference is a name that one entity defines and others use.
type reference struct {
	kind tokenKind
	name identifier
}

func (t token) reference() (reference, bool) {
	isName := t.kind == tokGlobal || t.kind == tokLocal || t.kind == tokComdat ||
		t.numbered && (t.kind == tokMetadata || t.kind == tokHash)
	return reference{t.kind, t.identifier()}, isName
}

// definedName returns the token that names an entity. A function has none here:
// an unreadable one stays in the module, so its users lose nothing.
func (c cursor) definedName() token {
	if c.tok.is("attributes") {
		c.next()
	}
	return c.tok
}

// isolate takes out the entities at fault, given by offset, and all that depend on them.
// A function that does is kept, and marked as unreadable.
func (o *outline) isolate(faults map[int]*Error) {
	users := map[reference][]cursor{}
	var work []cursor
	for _, entity := range slices.Concat(o.entities[:]...) {
		if fault := faults[entity.tok.offset]; fault != nil {
			o.faults, work = append(o.faults, fault), append(work, entity)
		}
		for c := entity; c.tok.kind != tokEnd; c.next() {
			if name, ok := c.tok.reference(); ok {
				users[name] = append(users[name], entity)
			}
		}
	}
	if o.unreadable == nil {
		o.unreadable = map[int]*Error{}
	}
	for len(work) > 0 {
		entity := work[0]
		work = work[1:]
		cause := faults[entity.tok.offset]
		name, _ := entity.definedName().reference()
		for _, user := range users[name] {
			switch offset := user.tok.offset; {
			case faults[offset] != nil:
			case user.atFunction():
				o.unreadable[offset] = &Error{Pos: user.tok.pos, Msg: fmt.Sprintf("it depends on line %d, which could not be read: %s", cause.Line, cause.Msg)}
			default:
				faults[offset], work = cause, append(work, user)
			}
		}
		delete(users, name)
	}
	for kind, entities := range o.entities {
		o.entities[kind] = slices.DeleteFunc(entities, func(c cursor) bool { return faults[c.tok.offset] != nil })
	}
}
