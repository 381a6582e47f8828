package main

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
)

type manCommand struct{}

func (*manCommand) Help() string { return examples("nginxgen man | man -l -") }

// Run prints the manual page, from the same declarations as --help.
func (*manCommand) Run(c *console) error {
	var page strings.Builder
	app := newParser().Model
	fmt.Fprintf(&page, ".TH NGINXGEN 1\n.SH NAME\nnginxgen \\- %s\n", roff(app.Help))
	page.WriteString(".SH SYNOPSIS\n.B nginxgen\n.I command\n[\\fIarguments\\fR] [\\fIflags\\fR]\n.SH COMMANDS\n")
	var shared []*kong.Flag
	for _, command := range app.Children {
		fmt.Fprintf(&page, ".SS nginxgen %s\n%s\n", roff(command.Summary()), roff(command.Help))
		for _, argument := range command.Positional {
			fmt.Fprintf(&page, ".TP\n.I %s\n%s\n", roff(argument.Name), roff(argument.Help))
		}
		var inputFlags []*kong.Flag
		for _, flag := range command.Flags {
			if flag.Group != nil {
				inputFlags = append(inputFlags, flag)
			} else {
				page.WriteString(roffFlag(flag))
			}
		}
		if inputFlags != nil {
			shared = inputFlags
			page.WriteString(".PP\nIt takes the input flags too.\n")
		}
		fmt.Fprintf(&page, ".PP\n.nf\n%s\n.fi\n", roff(command.Detail))
	}
	page.WriteString(".SH INPUT FLAGS\n")
	for _, flag := range shared {
		page.WriteString(roffFlag(flag))
	}
	page.WriteString(".SH EXIT STATUS\n")
	for _, status := range []exitStatus{statusDone, statusFailed, statusChanges, statusStuck, statusUsage} {
		fmt.Fprintf(&page, ".TP\n.B %d\n%s\n", int(status), roff(status.meaning()))
	}
	page.WriteString(".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off on a terminal.\n.SH SEE ALSO\n.BR nginx (8)\n")
	return c.print(page.String())
}

func roffFlag(flag *kong.Flag) string {
	return fmt.Sprintf(".TP\n.B %s\n%s\n", roff(flag.String()), roff(flag.Help))
}

func roff(text string) string {
	return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "\n", "\n\\&").Replace(text)
}
