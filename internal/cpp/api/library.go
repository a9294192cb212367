package api

import "slices"

// Library is the declarations of one release, under those of some headers. It is for one goroutine at a time.
type Library struct {
	release int
	// overlay is in order of precedence.
	overlay  []*Header
	cache    map[memberKey][]*Member
	anywhere map[string]bool
}

// NewLibrary returns a release's declarations. Each header of the overlay takes the place of the release's own.
func NewLibrary(release int, overlay ...*Header) *Library {
	return &Library{release: release, overlay: overlay, cache: map[memberKey][]*Member{}, anywhere: map[string]bool{}}
}

// Under returns the library with one more header laid over it.
func (l *Library) Under(h *Header) *Library {
	return NewLibrary(l.release, append([]*Header{h}, l.overlay...)...)
}

// Declared returns what a class or a namespace itself declares under a name.
func (l *Library) Declared(scope, name string) []*Member {
	key := memberKey{scope, name}
	members, cached := l.cache[key]
	if cached {
		return members
	}
	var definitions []*Member
	for _, h := range l.overlay {
		if found := h.byName[key]; len(found) > 0 && found[0].outOfLine {
			definitions = found
		} else if len(members) == 0 {
			members = found
		}
	}
	if len(members) == 0 {
		members = filter(tabled(scope, name), func(m *Member) bool { return m.isIn(l.release) && !l.replaces(m) })
	}
	if len(members) == 0 {
		members = definitions
	}
	l.cache[key] = members
	return members
}

// replaces reports whether the overlay has the member's header, or a class of its own by the name of the member's.
func (l *Library) replaces(m *Member) bool {
	outer, class := split(m.Scope)
	return slices.ContainsFunc(l.overlay, func(h *Header) bool {
		return !h.partial && (h.Path == m.Header || slices.ContainsFunc(h.byName[memberKey{outer, class}], isKind(Class)))
	})
}

func isKind(kinds ...Kind) func(*Member) bool {
	return func(m *Member) bool { return slices.Contains(kinds, m.Kind) }
}
