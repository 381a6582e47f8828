package manifest

import (
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// This file reports the code that cannot be found, since any of it might have
// declared something for nginx.

const waiveByName = "If it has nothing to do with nginx, waive this for its name in nginxgen::allow."

// reportMissing reports a class or a defined type that has no definition.
func (e *evaluator) reportMissing(keyword syntax.Keyword, name string, pos source.Pos) {
	what := map[syntax.Keyword]string{syntax.Class: "class", syntax.Define: "type"}[keyword]
	module, _, qualified := strings.Cut(name, "::")
	// A type without :: may be written in Ruby, in a module of any name.
	couldBeAnywhere := keyword == syntax.Define && !qualified
	switch {
	case isBuiltInModule(module), couldBeAnywhere && (isCoreType(name) || e.Modules.hasRuby("type", name)):
		return
	case slices.Contains(e.Modules.NotCheckedOut(), module), couldBeAnywhere && len(e.Modules.NotCheckedOut()) > 0:
		e.warnOfMissingModules()
	case e.unparsed[module]: // its syntax error says it all
	case e.Modules.holds(module) && !couldBeAnywhere && e.uncertainty == nil:
		e.report.Errorf(report.MissingClass, pos, "the module %s has no %s %q, so Puppet would fail", module, what, name).
			Suggest(name, e.Modules.namesIn(module))
	case !e.warned[name]:
		e.warned[name] = true
		e.report.Warnf(report.MissingClass, pos, "the %s %q cannot be found, so whatever it declares for nginx is missing", what, name).
			In(&source.Decl{Kind: source.Kind(what), Title: name}).Hint("Give its module's directory with --modulepath. " + waiveByName)
	}
	e.incomplete = e.incomplete || !couldBeAnywhere
}

// warnOfMissingModules gives the same warning for every host, so that a fleet gets it once.
func (e *evaluator) warnOfMissingModules() {
	const all = "*"
	if e.warned[all] {
		return
	}
	e.warned[all] = true
	e.report.Warnf(report.MissingModule, e.Modules.ListedAt, "these modules are not checked out, so whatever they declare for nginx is missing: %s",
		strings.Join(e.Modules.NotCheckedOut(), ", ")).
		Hint("Install them, as with r10k puppetfile install. If none has to do with nginx, add --allow missing-module.")
}

// isCoreType reports whether a type comes with Puppet's agent, or with stdlib.
func isCoreType(name string) bool {
	const types = " anchor augeas computer cron exec file file_line filebucket group host k5login macauthorization mailalias maillist " +
		"mcx mount notify package resources schedule scheduled_task selboolean selmodule service ssh_authorized_key sshkey stage " +
		"tidy user yumrepo zfs zone zpool "
	return strings.Contains(types, " "+name+" ") || strings.HasPrefix(name, "nagios_") || WritesFile(name)
}

// reportUnrunStatement reports a function that is called for its effect, and cannot be run.
func (e *evaluator) reportUnrunStatement(c *invocation) {
	switch module, _, qualified := strings.Cut(c.name, "::"); {
	case strings.HasPrefix(strings.TrimPrefix(c.name, "stdlib::"), "validate_"):
	case qualified && slices.Contains(e.Modules.NotCheckedOut(), module):
		e.warnOfMissingModules()
	case qualified && e.Modules.holds(module) && !e.Modules.hasRuby("functions", c.name) && e.uncertainty == nil:
		e.report.Errorf(report.MissingClass, c.Pos, "the module %s has no function %q, so Puppet would fail", module, c.name)
	default:
		e.incomplete = true
		e.report.Warnf(report.Unsupported, c.Pos, "nginxgen cannot run the function %s, so whatever it declares for nginx is missing", c.name).
			In(&source.Decl{Kind: "function", Title: c.name}).Suggest(c.name, slices.Sorted(maps.Keys(e.builtins))).Hint(waiveByName)
	}
}

// reportUnknownName reports a class or a type whose name could not be computed.
func (e *evaluator) reportUnknownName(cause *value.Problem, pos source.Pos) {
	e.incomplete = true
	if (cause.Code == report.Hierarchy || cause.Code == report.MissingFact && e.Facts.Values != nil) && e.uncertainty == nil {
		cause.Report(e.report).Also(pos, "it decides which classes the host gets")
		return
	}
	e.report.Warnf(report.MissingClass, pos, "the name of this class or type is not known, so whatever it declares for nginx is missing").
		Also(cause.Pos, "%s", cause.Message)
}
