package intrinsic

// Forms returns the letters for the operands of each intrinsic, by name.
func Forms() map[string]string {
	forms := map[string]string{}
	for name, in := range definitions() {
		forms[name] = in.operands
	}
	return forms
}
