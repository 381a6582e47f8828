// Nginxgen compiles the declarations of Puppet's nginx module into nginx
// configuration.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/nginxgen/nginxgen/diag"
)

type cli struct {
	Render     renderCommand     `cmd:"" help:"Write the configuration."`
	Check      checkCommand      `cmd:"" help:"Find what nginx would refuse, and what it would load but should not."`
	Diff       diffCommand       `cmd:"" help:"Show what a change does to directives and to requests, on every host."`
	Plan       planCommand       `cmd:"" help:"Show what apply would change on this machine."`
	Apply      applyCommand      `cmd:"" help:"Test the configuration, put it in place and reload nginx, or change nothing."`
	Rollback   rollbackCommand   `cmd:"" help:"Return to the state before the last apply."`
	Route      routeCommand      `cmd:"" help:"Explain which server and location answer a URL."`
	Import     importCommand     `cmd:"" help:"Turn an existing nginx configuration into YAML."`
	Fmt        fmtCommand        `cmd:"" help:"Format files in nginx's own syntax."`
	LSP        lspCommand        `cmd:"" name:"lsp" help:"Serve an editor, on standard input and output."`
	Init       initCommand       `cmd:"" help:"Write a file to start from."`
	Lookup     lookupCommand     `cmd:"" help:"Print the value that Hiera gives a key."`
	Facts      factsCommand      `cmd:"" help:"Print this machine's facts."`
	Explain    explainCommand    `cmd:"" help:"Describe a kind, a parameter, a mend or the code of a diagnostic."`
	Templates  templatesCommand  `cmd:"" help:"Write out the built-in templates, to start your own from."`
	Schema     schemaCommand     `cmd:"" help:"Print a JSON Schema of the data, for editors."`
	Completion completionCommand `cmd:"" help:"Print the script that makes a shell complete commands and flags."`
	Man        manCommand        `cmd:"" help:"Print the manual page."`

	Version kong.VersionFlag `help:"Print the version."`
}

// An exitStatus is an error that has already been reported.
type exitStatus int

const (
	statusDone    exitStatus = 0
	statusFailed  exitStatus = 1
	statusChanges exitStatus = 2
	statusStuck   exitStatus = 3
	statusUsage   exitStatus = 64
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func (s exitStatus) meaning() string {
	return map[exitStatus]string{
		statusDone:    "Done, perhaps with warnings.",
		statusFailed:  "Refused or failed. Nothing was written for that host.",
		statusChanges: "Changes were found, by diff or plan with --detailed-exitcode.",
		statusStuck:   "An apply or a rollback failed, and so did going back.",
		statusUsage:   "The command line is wrong.",
	}[s]
}

// A usageError is a command line that kong cannot tell is wrong.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	paceCollection()
	go readTables()
	os.Exit(int(run(os.Args[1:])))
}

func newParser() *kong.Kong {
	return kong.Must(&cli{},
		kong.Name("nginxgen"),
		kong.Description("Compile the declarations of Puppet's nginx module into nginx configuration."),
		kong.Vars{"version": "nginxgen " + version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
	)
}

func run(args []string) exitStatus {
	answerShell()
	isBare := len(args) == 0
	if isBare || args[0] == "help" {
		args = append(args[min(1, len(args)):], "--help")
	}
	parser := newParser()
	if isBare {
		parser.Exit = func(int) { os.Exit(int(statusUsage)) }
	}
	out := &console{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	command, err := parser.Parse(args)
	if err != nil {
		return out.conclude(usageError{err})
	}
	command, out.projectDir, err = withProject(command)
	if err != nil {
		return out.conclude(err)
	}
	return out.conclude(command.Run(out))
}

// conclude reports how a command ended, and returns its exit status.
func (c *console) conclude(err error) exitStatus {
	status, reported := errors.AsType[exitStatus](err)
	list, diagnosed := errors.AsType[diag.List](err)
	_, misused := errors.AsType[usageError](err)
	c.diagnostics = append(c.diagnostics, list...)
	c.flush()
	if c.summary != "" {
		c.notef("%s", c.summary)
	}
	switch {
	case err == nil:
		return statusDone
	case reported:
		return status
	case misused:
		fmt.Fprintf(c.stderr, "nginxgen: %v\nRun nginxgen --help for usage.\n", err)
		return statusUsage
	case !diagnosed:
		fmt.Fprintf(c.stderr, "nginxgen: %v\n", err)
	}
	return statusFailed
}
