// Package syntax reads the Puppet language into a tree. It reads all of the
// language, whether or not the evaluator can run it.
package syntax

import (
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// An Expr is any expression. In Puppet every statement is one.
type Expr interface{ Position() source.Pos }

type at struct{ Pos source.Pos }

// Position returns where the expression starts.
func (a at) Position() source.Pos { return a.Pos }

type (
	// A Literal is a string, a bare word, a number, a regex or a keyword such as undef.
	Literal struct {
		at
		Value *value.Value
	}
	// An Interpolation is a string with expressions in it.
	Interpolation struct {
		at
		Parts []Expr
		// Heredoc is set if each line of the text is a line of the manifest.
		Heredoc bool
	}
	// A Variable is $Name.
	Variable struct {
		at
		Name string
	}
	// A TypeName is a capitalised name: a data type or a resource type.
	TypeName struct {
		at
		Name string
	}
	// An Array is [Items].
	Array struct {
		at
		Items []Expr
	}
	// A Hash is {Keys[0] => Values[0], …}.
	Hash struct {
		at
		Keys, Values []Expr
	}
	// A Unary is !X, -X or the splat *X.
	Unary struct {
		at
		Op string
		X  Expr
	}
	// A Binary is X Op Y, where Op may also be = or an arrow.
	Binary struct {
		at
		Op   string
		X, Y Expr
	}
	// An Index is X[Keys].
	Index struct {
		at
		X    Expr
		Keys []Expr
	}
	// A Call is Name(Args), or the same written as Args[0].Name(…). Type(…) calls new.
	Call struct {
		at
		Name   string
		Args   []Expr
		Lambda *Definition
		// Statement is set if nothing uses the result, so that the call is made for its effect.
		Statement bool
	}
	// A Block is statements, whose value is that of the last.
	Block struct {
		at
		Statements []Expr
	}
	// An If is if, or unless with its Test negated. Else may be nil.
	If struct {
		at
		Test, Then, Else Expr
	}
	// A Case is a case statement or a selector.
	Case struct {
		at
		Test     Expr
		Options  []Option
		Selector bool
	}
	// A Resource declares resources, or with the Type "class", classes.
	Resource struct {
		at
		Type   Expr
		Bodies []Body
		// Signs are @ for a virtual resource, and @@ for an exported one.
		Signs string
	}
	// An Amendment is Target { Attributes }: resource defaults if Target is a type,
	// and an override if it is a reference.
	Amendment struct {
		at
		Target     Expr
		Attributes []Attribute
	}
	// A Text is the part of an EPP template between two tags. Its lines are the template's.
	Text struct {
		at
		Text string
	}
	// A Print is <%= X %> in an EPP template.
	Print struct {
		at
		X Expr
	}
	// A Collector is Type <| Query |> { Attributes }. Query may be nil.
	Collector struct {
		at
		Type, Query Expr
		Attributes  []Attribute
		Exported    bool
	}
)

// An Option is one branch of a Case.
type Option struct {
	Matches []Expr
	Then    Expr
}

// A Body is one title, or array of titles, of a Resource.
type Body struct {
	Title      Expr
	Attributes []Attribute
}

// An Attribute is Name => Value. The Name * takes a hash of attributes.
type Attribute struct {
	Name    *value.Value
	Value   Expr
	Appends bool
}

// A Definition is a class, a defined type, a function, a type alias, a node or a lambda.
type Definition struct {
	at
	Keyword    Keyword
	Name       string
	Parameters []Parameter
	// Parent is the class that a class inherits.
	Parent string
	// Hosts are the names and regexes of a node.
	Hosts []*value.Value
	Body  Expr
}

// A Keyword says what a Definition defines.
type Keyword string

// The kinds of definition that have names.
const (
	Class     Keyword = "class"
	Define    Keyword = "define"
	Function  Keyword = "function"
	TypeAlias Keyword = "type"
	Node      Keyword = "node"
	Plan      Keyword = "plan"
)

// A Parameter is Type $Name = Default. Type and Default may be nil.
type Parameter struct {
	Pos           source.Pos
	Name          string
	Type, Default Expr
	// Rest is set for *$Name, which takes the remaining arguments.
	Rest bool
}

// A Program is one manifest.
type Program struct {
	Body *Block
	// Definitions are all those in Body, nested ones too.
	Definitions []*Definition
}
