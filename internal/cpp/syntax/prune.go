package syntax

// emptyUnwantedBodies blanks the inside of each function whose lines are not
// wanted, so that the parser spends no time on it. It goes by braces, and so
// leaves alone a file in which they do not match. It reports whether it blanked any.
func (s *scanner) emptyUnwantedBodies(wanted func(firstLine, lastLine int) bool) (emptied bool) {
	closer, balanced := s.matchBraces()
	start, opensScope := 0, false
	for i := 0; balanced && i < len(s.tokens); i++ {
		switch s.text(i) {
		case "namespace", "class", "struct", "extern":
			opensScope = true
		case ")":
			opensScope = false
		case ";", "}":
			start, opensScope = i+1, false
		case "{":
			end := closer[i]
			if !opensScope {
				if end > i+1 && s.startsBody(i) && !wanted(s.file.Line(s.tokens[start].Start), s.file.Line(s.tokens[end].Start)) {
					s.blankTokens(i+1, end-1)
					emptied = true
				}
				i = end
			}
			start, opensScope = i+1, false
		}
	}
	return emptied
}

func (s *scanner) startsBody(brace int) bool {
	switch s.text(brace - 1) {
	case ")", "const", "override", "final", "noexcept":
		return true
	}
	return false
}

func (s *scanner) matchBraces() (closer map[int]int, balanced bool) {
	closer = map[int]int{}
	var open []int
	for i := range s.tokens {
		switch last := len(open) - 1; s.text(i) {
		case "{":
			open = append(open, i)
		case "}":
			if last < 0 {
				return nil, false
			}
			closer[open[last]], open = i, open[:last]
		}
	}
	return closer, len(open) == 0
}
