package cpp

/*
#include <stddef.h>

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));

static void use_c_allocator(void) { ts_set_allocator(NULL, NULL, NULL, NULL); }
*/
import "C"

// The binding sends each of tree-sitter's allocations through Go and back to
// malloc, which costs a third of a parse, and has no way to turn that off.
func init() { C.use_c_allocator() }
