package syntax

/*
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The Go binding links tree-sitter in, but its header is not ours to include.
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
TSNode ts_tree_cursor_current_node(const void *);
uint16_t ts_tree_cursor_current_field_id(const void *);
bool ts_tree_cursor_goto_first_child(void *);
bool ts_tree_cursor_goto_next_sibling(void *);
bool ts_tree_cursor_goto_parent(void *);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
bool ts_node_has_error(TSNode);
bool ts_node_is_missing(TSNode);
void ts_set_allocator(void *, void *, void *, void *);

typedef struct {
	uint32_t start, end;
	uint32_t next; // the index after the last descendant; until that is known, the parent's
	uint16_t symbol, field;
	bool has_error, is_missing;
} flat_node;

static void flatten(void *cursor, flat_node *nodes, uint32_t capacity) {
	for (uint32_t count = 0, parent = 0; count < capacity;) {
		TSNode node = ts_tree_cursor_current_node(cursor);
		uint32_t current = count++;
		nodes[current] = (flat_node){
			ts_node_start_byte(node), ts_node_end_byte(node), parent, ts_node_symbol(node),
			ts_tree_cursor_current_field_id(cursor), ts_node_has_error(node), ts_node_is_missing(node)};
		if (ts_tree_cursor_goto_first_child(cursor)) {
			parent = current;
			continue;
		}
		nodes[current].next = count;
		while (!ts_tree_cursor_goto_next_sibling(cursor)) {
			if (!ts_tree_cursor_goto_parent(cursor))
				return;
			current = parent;
			parent = nodes[current].next;
			nodes[current].next = count;
		}
	}
}
*/
import "C"

import (
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// The build fails if an upgrade of the binding changes the size of a node.
var _ [C.sizeof_TSNode]byte = [unsafe.Sizeof(sitter.Node{})]byte{}

// The binding sends every malloc of the parser through a callback into Go. This undoes that.
func init() { C.ts_set_allocator(nil, nil, nil, nil) }

// flatNode is one of tree-sitter's nodes.
type flatNode = C.flat_node

// flatten lists a tree's nodes in source order. It crosses into C once, where
// walking through the binding would cross seven times a node.
func flatten(tree *sitter.Tree) []flatNode {
	nodes := make([]flatNode, tree.RootNode().DescendantCount())
	cursor := tree.Walk()
	defer cursor.Close()
	C.flatten(unsafe.Pointer(cursor), &nodes[0], C.uint32_t(len(nodes)))
	return nodes
}
