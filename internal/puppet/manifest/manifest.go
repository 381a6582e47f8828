// Package manifest evaluates the declarative part of the Puppet language, to
// find what a host's manifests declare for nginx.
//
// It never guesses. A value that it cannot compute is carried along as unknown.
// Where it cannot decide a condition, it speculates: it runs every branch to see
// what each would do. Either is an error only if it reaches a declaration for nginx.
package manifest

import (
	"fmt"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/source"
)

// Code is what the user wrote in the Puppet language. Many hosts may share it.
type Code struct {
	Programs []*syntax.Program
	Modules  *Modules
	// Classes are included after the programs have run.
	Classes []string
	// Functions are the caller's own.
	Functions map[string]function.Func
}

// A Node is the host that the code is run for.
type Node struct {
	Facts  *facts.Facts
	Hiera  *hiera.Data
	Module Module
	// Classification is what a node classifier says of the host, or nil.
	Classification *Classification
	// Peers returns what the hosts of the fleet export. It is nil if they are not known.
	Peers func() Peers
}

type evaluator struct {
	*Code
	Node
	report *report.Report

	loader
	builtins map[string]builtin
	types    map[string]*ptype.Type

	// instances holds the argument behind each result of type().
	instances map[*value.Value]*value.Value
	// warned holds the names of missing code, each of which is reported once.
	warned map[string]bool
	// lookedUp holds the keys under nginx:: that the user's own code has asked for.
	lookedUp map[string]bool
	// page is the output of the EPP template being run, or nil.
	page *page
	// incomplete is set once code that might have included nginx could not be found.
	incomplete bool

	top, node, scope *scope
	classes          map[string]*class
	// nginxParams are those that class { 'nginx': } gives, and nginxValues what the
	// class's variables then are.
	nginxParams []value.Entry
	nginxValues map[string]*value.Value
	// nginxData and nginxDefaults are Hiera's keys for the class, and the resource
	// defaults, as they were when it was included.
	nginxData     []value.Entry
	nginxDefaults ResourceDefaults

	// hashes speeds up $hash[$key].
	hashes value.Index
	// finished is made once no more resources can be declared, for the module's own collectors.
	finished *index

	resources []*resource
	byRef     map[reference]*resource
	// generation is that of the resources being declared.
	generation int
	collectors []*collector
	overrides  []override
	// collected holds the exports of other hosts that have become resources here.
	collected map[*Export]bool

	// uncertainty is why the code being run may not run at all, or nil.
	uncertainty *value.Problem
	// speculations counts those that are under way.
	speculations int
	// jump is a return, next or break that is on its way out.
	jump *jump
	budget
}

// Evaluate runs code for host, and returns what it and Hiera declare for nginx.
func Evaluate(code *Code, host Node, r *report.Report) Declarations {
	e := &evaluator{
		Code: code, Node: host, report: r, top: &scope{isGlobal: true, tags: []string{"class"}}, collected: map[*Export]bool{}, lookedUp: map[string]bool{},
		instances: map[*value.Value]*value.Value{}, warned: map[string]bool{},
		loader: newLoader(code.Modules, r), budget: budget{report: r}, builtins: builtins(), types: map[string]*ptype.Type{},
		classes: map[string]*class{}, byRef: map[reference]*resource{},
	}
	e.scope, e.node = e.top, e.top
	host.Hiera.Scope = e.hieraVariable
	e.setClassifierVariables()
	for _, program := range code.Programs {
		e.learn(program)
	}
	for _, program := range code.Programs {
		e.eval(program.Body)
		e.jump = nil
	}
	e.runNode()
	e.scope = e.node
	e.includeClassifierClasses()
	for _, name := range code.Classes {
		e.includeRequired(name)
	}
	e.finish()
	e.warnIfNothingRan()

	in := e.classInput()
	e.amendHeld(&in)
	if nginx := e.classes["nginx"]; nginx != nil {
		if why := nginx.uncertainty; why != nil && why.Code == report.MissingFact && host.Facts.Values != nil {
			why.Report(r).Also(nginx.pos, "it decides whether the host gets nginx")
		}
		in.Defaults, in.LateDefaults = e.nginxDefaults, nginx.scope.allDefaults()
	}
	in.Resources, in.Files, in.Exports = e.nginxResources(), e.fileResources(), e.exports()
	in.Template, in.Collect = e.moduleTemplate, e.collectForModule
	in.Classified = len(e.classes) > 0 || e.node != e.top || host.Classification != nil
	in.UsesNginx, in.Incomplete = e.classes["nginx"] != nil || e.classes["nginx::config"] != nil || len(in.Resources) > 0, e.incomplete
	return in
}

// warnIfNothingRan catches a file that only defines a class.
func (e *evaluator) warnIfNothingRan() {
	if len(e.classes)+len(e.resources) > 0 {
		return
	}
	for _, program := range e.Programs {
		for _, d := range program.Definitions {
			if d.Keyword == syntax.Class {
				e.report.Warnf(report.NoEffect, d.Pos, "the class %s is defined, but nothing includes it", d.Name).
					Hint("Add --class %s.", d.Name)
				return
			}
		}
	}
}

func undef(pos source.Pos) *value.Value { return &value.Value{Pos: pos} }

func unknown(code diag.Code, pos source.Pos, format string, args ...any) *value.Value {
	return value.NewUnknown(value.Problem{Code: code, Pos: pos, Message: report.Textf(format, args...)})
}

// failed returns the result of something that Puppet would refuse. If an operand
// already has a problem, that is the cause to name.
func failed(pos source.Pos, operands []*value.Value, format string, args ...any) *value.Value {
	for _, v := range operands {
		if problem := v.Problem(); problem != nil {
			return value.NewUnknown(*problem)
		}
	}
	message := fmt.Sprintf(format, args...)
	for _, v := range operands {
		if v.IsSecret() {
			message = strings.ReplaceAll(message, v.Describe(), report.Hidden)
		}
	}
	return unknown(report.Evaluation, pos, "%s", message)
}

// noteSecrets hides what diagnostics at pos quote, if any of values holds a secret.
func (e *evaluator) noteSecrets(pos source.Pos, values ...*value.Value) {
	if value.NewArray(values, pos).Find((*value.Value).IsSecret) != nil {
		e.report.Secrets.UsedAt(pos)
	}
}

// wayRound is the hint for anything that only Puppet can compute.
const wayRound = "Put the value in Hiera or in the manifest, or give a compiled catalog as the input."

func beyond(pos source.Pos, format string, args ...any) *value.Value {
	return value.NewUnknown(value.Problem{Code: report.UnknownValue, Pos: pos, Message: report.Textf(format, args...), Hint: wayRound})
}
