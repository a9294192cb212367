package source

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
)

// Patch reads a diff, a format-patch mail or a series of them. Whole files come
// from the checkout where the patch applies or is already applied; of any other
// file, only the hunks are known.
func Patch(name, text string, checkout Checkout) (*change.Change, error) {
	files, err := parsePatch(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var entries []change.Entry
	var partial []string
	matchesCheckout := false
	for _, history := range histories(files) {
		entry := history.entry()
		if !change.IsLocalPath(entry.Path) || !change.IsLocalPath(cmp.Or(entry.OldPath, entry.Path)) {
			return nil, fmt.Errorf("%s: the path %q leads outside the repository; make the diff from the repository's top", name, entry.Path)
		}
		history.fill(&entry, checkout)
		if entry.Partial {
			partial = append(partial, entry.Path)
		}
		matchesCheckout = matchesCheckout || history.inCheckout
		entries = append(entries, entry)
	}

	var c *change.Change
	c = change.New(entries, func(path string) ([]byte, error) {
		return readUnpatched(c, checkout, path, matchesCheckout)
	})
	c.Name = name
	c.Describe(commitsOf(text))
	c.BeforeCode = seriesBeforeCode(c, text)
	if len(partial) > 0 {
		c.Notes = append(c.Notes, finding.Textf("The patch does not apply here to %s, so only the hunks were reviewed. "+
			"For a full review, run this in a checkout that it applies to.", finding.List(partial, 3)))
	}
	return c, nil
}

// readUnpatched reads the checkout as the target branch, which the patch must not alter.
func readUnpatched(c *change.Change, checkout Checkout, path string, matchesCheckout bool) ([]byte, error) {
	if file := c.File(path); file != nil {
		if file.Partial {
			return nil, change.ErrUnknown
		}
		content, err := file.BaseBytes()
		return []byte(content), err
	}
	content, err := checkout.read(path)
	if err != nil && !matchesCheckout {
		// This directory may have nothing to do with the patch.
		return nil, change.ErrUnknown
	}
	return content, err
}

// history is the successive patches of one file in a series.
type history struct {
	patches []*gitdiff.File
	// inCheckout is set by fill if the checkout has the file, or the place for it.
	inCheckout bool
}

// histories groups the patches of a series by file, following renames.
func histories(files []*gitdiff.File) []*history {
	var all []*history
	byName := map[string]*history{}
	for _, file := range files {
		h := byName[cmp.Or(file.OldName, file.NewName)]
		if h == nil || file.IsCopy {
			h = &history{}
			all = append(all, h)
		}
		if file.IsRename {
			delete(byName, file.OldName)
		}
		h.patches = append(h.patches, file)
		byName[cmp.Or(file.NewName, file.OldName)] = h
	}
	return all
}

func (h *history) last() *gitdiff.File { return h.patches[len(h.patches)-1] }

// entry describes the net effect of the patches, with the hunks of the last.
func (h *history) entry() change.Entry {
	first, entry := entryOf(h.patches[0]), entryOf(h.last())
	entry.OldPath = first.OldPath
	if entry.Status != change.Removed {
		entry.Status = change.Modified
		if first.Status == change.Added {
			entry.Status = change.Added
		}
	}
	return entry
}

func (h *history) fill(e *change.Entry, checkout Checkout) {
	err := unreadable(h.last())
	if h.last().IsBinary {
		err = change.ErrBinary
	}
	if err != nil {
		e.ReadHead, e.ReadBase = failing(err), failing(err)
		return
	}
	base, head, exact, ok := h.wholeTexts(e, checkout)
	if !ok {
		hunks := h.last().TextFragments
		e.Partial = e.Status != change.Removed
		e.ReadHead = func() ([]byte, error) { return spread(hunks, forward) }
		e.ReadBase = func() ([]byte, error) { return spread(hunks, backward) }
		return
	}
	h.inCheckout = e.Status == change.Modified || checkout.hasDirOf(e.Path)
	e.ReadHead = func() ([]byte, error) { return []byte(head), nil }
	e.ReadBase = func() ([]byte, error) { return []byte(base), nil }
	if !exact || len(h.patches) > 1 {
		e.Patch = ""
	}
}

func (h *history) wholeTexts(e *change.Entry, checkout Checkout) (base, head string, exact, ok bool) {
	if e.Status == change.Added {
		result, ok := h.apply("", forward)
		return "", result.text, result.exact, ok
	}
	// The longer side can contain the shorter, so look for the longer first.
	ways := []direction{forward, backward}
	if h.growth() > 0 {
		slices.Reverse(ways)
	}
	for _, way := range ways {
		path := e.Path
		if way == forward {
			path = cmp.Or(e.OldPath, e.Path)
		}
		text, err := checkout.text(path)
		if err != nil {
			continue
		}
		if result, ok := h.apply(text, way); ok && way == forward {
			return text, result.text, result.exact, true
		} else if ok {
			return result.text, text, result.exact, true
		}
	}
	return "", "", false, false
}

func (h *history) growth() (lines int64) {
	for _, patch := range h.patches {
		for _, hunk := range patch.TextFragments {
			lines += hunk.LinesAdded - hunk.LinesDeleted
		}
	}
	return lines
}

func (h *history) apply(text string, way direction) (applied, bool) {
	patches := slices.Clone(h.patches)
	if way == backward {
		slices.Reverse(patches)
	}
	result := applied{text: text}
	for _, patch := range patches {
		var ok bool
		if result, ok = applyHunks(result.text, patch.TextFragments, way); !ok {
			return applied{}, false
		}
	}
	return result, true
}
