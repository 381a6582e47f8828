package report

import (
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// A Text is a message whose values are still apart from its words, so that they can be hidden or
// compared. It may be a value of another Text.
type Text struct {
	format string
	args   []any
	whole  string
}

// Textf returns a message. What users wrote belongs in it through %q.
func Textf(format string, args ...any) Text {
	return Text{format, args, fmt.Sprintf(format, args...)}
}

// Foreign returns another program's message, with what it quotes as its values.
func Foreign(message string) Text {
	pieces := strings.Split(message, `"`)
	var format strings.Builder
	args := make([]any, len(pieces))
	for i, piece := range pieces {
		args[i] = piece
		if i%2 == 0 {
			format.WriteString("%s")
		} else {
			format.WriteString("%q")
		}
	}
	return Textf(format.String(), args...)
}

func (t Text) String() string { return t.whole }

// A speller returns what to write for a value, given its verb and its usual text.
type speller func(arg any, verb rune, text string) string

// spelled returns the message with each value but a number as spell has it.
func (t Text) spelled(spell speller) string {
	args := make([]any, len(t.args))
	for i, arg := range t.args {
		args[i] = arg
		if !reflect.ValueOf(arg).CanInt() {
			args[i] = spelling{arg, spell}
		}
	}
	return fmt.Sprintf(t.format, args...)
}

type spelling struct {
	arg   any
	spell speller
}

func (s spelling) Format(out fmt.State, verb rune) {
	if inner, isText := s.arg.(Text); isText {
		io.WriteString(out, inner.spelled(s.spell))
		return
	}
	io.WriteString(out, s.spell(s.arg, verb, fmt.Sprintf(fmt.FormatString(out, verb), s.arg)))
}

// parted returns the message with a mark for each quoted value and each title, and those values.
func (t Text) parted(hide speller) (pattern string, values []string) {
	const mark = `"…"`
	pattern = t.spelled(func(arg any, verb rune, text string) string {
		shown := hide(arg, verb, text)
		if decl, isDecl := arg.(*source.Decl); isDecl && decl != nil {
			values = append(values, unquoted(strings.TrimPrefix(shown, string(decl.Kind)+" ")))
			return string(decl.Kind) + " " + mark
		}
		if verb != 'q' {
			return shown
		}
		values = append(values, unquoted(shown))
		return mark
	})
	return pattern, values
}

func unquoted(text string) string {
	if plain, err := strconv.Unquote(text); err == nil {
		return plain
	}
	return text
}
