package source

// A Text is a piece of nginx text, with its origin.
type Text struct {
	Text string
	Pos  Pos
	// Lines is set when each line of Text is a line of the input, from Pos on.
	// Columns are followed too, unless Pos has none.
	Lines bool
	// Secret is set if no diagnostic or report may show it.
	Secret bool
	// Facts are the parts of Text that a host reported about itself. They may only be arguments.
	Facts []string
}
