package interp

// IntrinsicForms returns the letters for the operands of each intrinsic, by name.
func IntrinsicForms() map[string]string {
	forms := map[string]string{}
	for name, in := range intrinsics {
		forms[name] = in.operands
	}
	return forms
}
