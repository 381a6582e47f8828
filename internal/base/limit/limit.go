// Package limit states how large an input may be. Each limit is far above real
// use; it exists so that a mistake ends in a message and not in a full memory.
package limit

const (
	// FileSize is the most bytes in one input file.
	FileSize = 64 << 20
	// Nesting is the deepest that data, nginx blocks or expressions may nest.
	Nesting = 200
	// Expansion is the most that aliases, interpolation or a manifest may add
	// to one value, counted in the bytes it would take to write the value out.
	Expansion = 32 << 20
	// IncludeDepth is the longest chain of nginx files that include each other.
	IncludeDepth = 32
	// Included is the most directives that reading one file many times may add.
	Included = 5_000_000
	// Declarations is the most that one host may have, with all that defaults and aliases add.
	Declarations = 500_000
	// Values is the most bytes in the parameters of those declarations, counted as for Expansion.
	Values = 128 << 20
	// Output is the most bytes in one host's directives, each of which counts DirectiveSize more.
	Output, DirectiveSize = 256 << 20, 80
	// Calls is the longest chain of lookups, functions, classes or defined types.
	Calls = 200
	// Chain is the most operators in a row, as in a + b + c.
	Chain = 20_000
	// RubyChain is the same for an ERB template.
	RubyChain = 2_000
	// Steps is the most expressions that one host's manifests may evaluate.
	Steps = 3_000_000
)
