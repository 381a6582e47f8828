package erb

import (
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A node is any expression. In Ruby every statement is one.
type node interface{ position() source.Pos }

type at struct{ pos source.Pos }

func (a at) position() source.Pos { return a.pos }

type (
	// A textNode is what lies between two tags.
	textNode struct {
		at
		text string
	}
	// A printNode is <%= x %>.
	printNode struct {
		at
		x node
	}
	literalNode struct {
		at
		value *value.Value
	}
	// A stringNode joins its parts. It is a regex if it has flags, which start with /.
	stringNode struct {
		at
		parts []node
		flags string
	}
	// A variableNode is name, @name or $1.
	variableNode struct {
		at
		name string
	}
	arrayNode struct {
		at
		items []node
	}
	// A hashNode has keys and values in turn.
	hashNode struct {
		at
		items []node
	}
	rangeNode struct {
		at
		from, to  node
		exclusive bool
	}
	// A callNode is a method or an operator. Without a receiver, it is a function.
	callNode struct {
		at
		receiver node
		name     string
		args     []node
		block    *blockNode
		// ifNotNil is set for &.
		ifNotNil bool
		// enumerates is set for a call such as 3.times, whose items the next call goes through.
		enumerates bool
	}
	// An assignNode's target is a variable, an array of them, or a call of [].
	assignNode struct {
		at
		target, value node
	}
	// A logicNode is a && b, or a || b.
	logicNode struct {
		at
		a, b node
		isOr bool
	}
	definedNode struct {
		at
		x node
	}
	sequenceNode struct {
		at
		statements []node
	}
	// An ifNode's branches may be nil.
	ifNode struct {
		at
		test, then, otherwise node
	}
	// A caseNode's test and otherwise may be nil.
	caseNode struct {
		at
		test      node
		options   []option
		otherwise node
	}
	// A jumpNode is next or break. Its value may be nil.
	jumpNode struct {
		at
		keyword string
		value   node
	}
)

type option struct {
	patterns []node
	then     node
}

// A blockNode is { |parameters| body }. Each parameter is a variable or an array of them.
type blockNode struct {
	parameters []node
	body       node
	// locals are its own variables. The body of for has nil, since its variables outlive it.
	locals map[string]bool
}
