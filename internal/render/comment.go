package render

import (
	"fmt"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// maxBlockSize keeps a finding with a few blocks well inside GitHub's 65,536 characters.
const maxBlockSize = 12_000

// Comment returns the Markdown of a finding's inline comment.
func Comment(f finding.Finding) string {
	blocks := []string{fmt.Sprintf("**%s:** %s", f.Severity, f.Message)}
	// A suggestion is applied as it stands, so it can be neither shortened nor escaped.
	if f.Suggestion != nil && len(*f.Suggestion) <= maxBlockSize {
		blocks = append(blocks, fenced("suggestion", *f.Suggestion))
	}
	blocks = append(blocks, evidenceBlocks(f)...)
	blocks = append(blocks, fmt.Sprintf("<sub>`reviewbot rules %s` explains this rule.</sub>", f.Rule))
	return strings.Join(blocks, "\n\n") + "\n"
}

// ReviewSections returns what follows the first line of a posted review, in at most
// maxBytes: the errors and warnings that have no inline comment, the digest, and the nits, folded.
func ReviewSections(findings []finding.Finding, digests []report.TestDigest, maxBytes int) string {
	isNit := func(f finding.Finding) bool { return f.Severity == finding.Nit }
	graver := slices.DeleteFunc(slices.Clone(findings), isNit)
	nits := slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return !isNit(f) })
	return fitSections(maxBytes, []section{
		{before: "\n\n", write: func(room int) string { return FindingList(graver, room) }},
		{before: "\n\n**Test changes**\n\n", write: bullets(digestLines(digests))},
		{
			before: fmt.Sprintf("\n\n<details><summary>%s</summary>\n\n", finding.Count(len(nits), "nit")), after: "\n</details>",
			write: func(room int) string { return FindingList(nits, room) },
		},
	})
}

// section is a part of a page. If write gives nothing, what surrounds it is left out too.
type section struct {
	before, after string
	write         func(room int) string
}

// fitSections writes sections in at most maxBytes. Each leaves the later ones enough for a few lines.
func fitSections(maxBytes int, sections []section) string {
	var out strings.Builder
	reserve := maxBytes / 20
	for i, s := range sections {
		room := maxBytes - out.Len() - len(s.before) - len(s.after) - reserve*(len(sections)-1-i)
		if body := s.write(max(room, 0)); body != "" {
			out.WriteString(s.before + body + s.after)
		}
	}
	return out.String()
}

// FindingList returns findings as Markdown for a summary, worst first, in at
// most maxBytes. It cuts between findings and says how many it left out.
func FindingList(findings []finding.Finding, maxBytes int) string {
	sorted := finding.WorstFirst(findings)
	list := func(entry func(finding.Finding) string) []string {
		entries := make([]string, len(sorted))
		for i, f := range sorted {
			entries[i] = entry(f)
		}
		return entries
	}
	if full := strings.Join(list(fullEntry), ""); len(full) <= maxBytes {
		return full
	}
	return fit(list(briefEntry), maxBytes, "finding")
}

func briefEntry(f finding.Finding) string {
	return fmt.Sprintf("- **%s** %s: %s (`%s`)\n", f.Severity, location(f.Path, f.Line), f.Message, f.Rule)
}

func location(path string, line int) finding.Text {
	return finding.Code(fmt.Sprintf("%s:%d", path, line))
}

func fullEntry(f finding.Finding) string {
	var blocks []string
	if f.Suggestion != nil {
		blocks = append(blocks, quoted("diff", strings.Join(fixDiff(f), "\n")))
	}
	var entry strings.Builder
	entry.WriteString(briefEntry(f))
	for _, block := range append(blocks, evidenceBlocks(f)...) {
		fmt.Fprintf(&entry, "\n  %s\n\n", strings.ReplaceAll(block, "\n", "\n  "))
	}
	return entry.String()
}

// fixDiff returns a finding's suggestion as the lines of a diff.
func fixDiff(f finding.Finding) []string {
	before, after := f.Excerpt, []string(nil)
	if *f.Suggestion != "" {
		after = strings.Split(*f.Suggestion, "\n")
	}
	var lines []string
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		lines = append(lines, " "+before[0])
		before, after = before[1:], after[1:]
	}
	for _, line := range before {
		lines = append(lines, "-"+line)
	}
	for _, line := range after {
		lines = append(lines, "+"+line)
	}
	return lines
}

func evidenceBlocks(f finding.Finding) []string {
	var blocks []string
	for _, e := range evidenceOf(f) {
		block := quoted(e.Language, e.Content)
		switch {
		case e.Folded:
			// The blank lines keep the title Markdown: in raw HTML, code spans would not protect it.
			block = fmt.Sprintf("<details><summary>\n\n%s\n\n</summary>\n\n%s\n\n</details>", e.Title, block)
		case e.Title != "":
			block = fmt.Sprintf("%s:\n\n%s", strings.TrimSuffix(string(e.Title), ":"), block)
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// quoted returns text as a code block, for reading.
func quoted(language, text string) string {
	text = finding.Printable(strings.TrimSuffix(text, "\n"))
	if len(text) > maxBlockSize {
		text = strings.ToValidUTF8(text[:maxBlockSize], "") + "\n… (cut here; `--format json` has all of it)"
	}
	return fenced(language, text)
}

func fenced(language, text string) string {
	fence := finding.Fence(text, 3)
	if text != "" {
		text += "\n"
	}
	return fence + language + "\n" + text + fence
}

// fit joins as many entries as fit in maxBytes, and counts the rest.
func fit(entries []string, maxBytes int, noun finding.Text) string {
	if all := strings.Join(entries, ""); len(all) <= maxBytes {
		return all
	}
	leftOut := func(n int) string { return fmt.Sprintf("\n%s left out for length.\n", finding.Count(n, "more "+noun)) }
	room := maxBytes - len(leftOut(len(entries)))
	if room < 0 {
		return ""
	}
	kept := 0
	for ; len(entries[kept]) <= room; kept++ {
		room -= len(entries[kept])
	}
	return strings.Join(entries[:kept], "") + leftOut(len(entries)-kept)
}
