package syntax

// Kind is a node's name in tree-sitter's C++ grammar.
type Kind string

// Declarations.
const (
	Namespace   Kind = "namespace_definition"
	Function    Kind = "function_definition"
	Template    Kind = "template_declaration"
	Declaration Kind = "declaration"
	Using       Kind = "using_declaration"

	Alias              Kind = "alias_declaration"
	Typedef            Kind = "type_definition"
	Class              Kind = "class_specifier"
	Struct             Kind = "struct_specifier"
	Enum               Kind = "enum_specifier"
	ClassBody          Kind = "field_declaration_list"
	MemberDeclaration  Kind = "field_declaration"
	Param              Kind = "parameter_declaration"
	OptionalParam      Kind = "optional_parameter_declaration"
	InitDeclarator     Kind = "init_declarator"
	FunctionDeclarator Kind = "function_declarator"

	bindingDeclarator  Kind = "structured_binding_declarator"
	captureInitializer Kind = "lambda_capture_initializer"
	typeName           Kind = "type_identifier"
	syntaxError        Kind = "ERROR"
)

// Statements.
const (
	Block     Kind = "compound_statement"
	Statement Kind = "expression_statement"
	If        Kind = "if_statement"
	Else      Kind = "else_clause"
	Condition Kind = "condition_clause"
	Switch    Kind = "switch_statement"
	Case      Kind = "case_statement"
	For       Kind = "for_statement"
	RangeFor  Kind = "for_range_loop"
	While     Kind = "while_statement"
	Do        Kind = "do_statement"
	Return    Kind = "return_statement"
	Break     Kind = "break_statement"
	Continue  Kind = "continue_statement"
	Goto      Kind = "goto_statement"
	Label     Kind = "labeled_statement"
	// DebugBlock is an LLVM_DEBUG statement; its children are the statements inside.
	DebugBlock Kind = "debug_block"
)

// Expressions. Parentheses have no node: see [Node.Parenthesized].
const (
	Identifier Kind = "identifier"
	Qualified  Kind = "qualified_identifier"
	Member     Kind = "field_expression"
	Call       Kind = "call_expression"
	New        Kind = "new_expression"
	Arguments  Kind = "argument_list"
	BracedList Kind = "initializer_list"
	Subscript  Kind = "subscript_expression"
	Assignment Kind = "assignment_expression"
	Increment  Kind = "update_expression"
	Unary      Kind = "unary_expression"
	Pointer    Kind = "pointer_expression" // *X or &X
	Binary     Kind = "binary_expression"
	Ternary    Kind = "conditional_expression"
	CCast      Kind = "cast_expression"
	Lambda     Kind = "lambda_expression"
	Sizeof     Kind = "sizeof_expression"
	Decltype   Kind = "decltype"
	Number     Kind = "number_literal"
	Char       Kind = "char_literal"
	String     Kind = "string_literal"
	Strings    Kind = "concatenated_string"
	True       Kind = "true"
	False      Kind = "false"
	Null       Kind = "null"
	This       Kind = "this"
	// BracedValue is T{...}.
	BracedValue Kind = "compound_literal_expression"

	parentheses Kind = "parenthesized_expression"
)
