package review

import "context"

func readsChecks(string) bool { return false }

func (r *reviewer) judgeTests(context.Context) {}
