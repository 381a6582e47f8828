package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/routing"
)

type planCommand struct {
	deployFlags
	DetailedExitcode bool `help:"Exit with 2 if more than comments and spacing would change."`
}

func (*planCommand) Help() string {
	return examples("nginxgen plan site.yaml", "nginxgen plan --hiera hiera.yaml --detailed-exitcode --format json")
}

func (p *planCommand) Run(c *console) error {
	c.format = p.Format
	in, err := p.input(c)
	if err != nil {
		return err
	}
	d, err := p.deploy(c, in, "", nginxgen.Plan)
	if err != nil {
		return err
	}
	if p.Format == "json" {
		err = writeJSON(c.stdout, d)
	} else {
		err = c.print(describePlan(d, colored(c.stdout)))
	}
	matters := d.Reload == nginxgen.ReloadNeeded || slices.ContainsFunc(d.Changes, func(c nginxgen.Change) bool { return !isCosmetic(c) })
	if err == nil && p.DetailedExitcode && matters {
		return statusChanges
	}
	return err
}

func describePlan(d *nginxgen.Deployment, color bool) string {
	var out strings.Builder
	if d.Interrupted {
		out.WriteString("An earlier apply was cut off. The next will take it back first.\n")
	}
	for _, change := range d.Replaced {
		fmt.Fprintf(&out, "%s was edited since then, and will be replaced; a copy will be kept.\n", oneLine(change.Path))
	}
	describeRenames(&out, d.Changes)
	for _, change := range d.Changes {
		path := oneLine(change.Path)
		switch {
		case change.Edited && change.Action == nginxgen.Added:
			fmt.Fprintf(&out, "%s was removed by hand since the last apply.\n", path)
		case change.Edited:
			fmt.Fprintf(&out, "%s was edited by hand since the last apply; a copy will be kept.\n", path)
		case change.Foreign && !isCosmetic(change):
			fmt.Fprintf(&out, "%s was not written by nginxgen; a copy will be kept.\n", path)
		case change.Diff == "" && change.Action != nginxgen.Changed && change.RenamedFrom+change.RenamedTo == "":
			fmt.Fprintf(&out, "%s, which holds no directive, will be %s.\n", path, change.Action)
		}
		if change.Permissions != "" {
			fmt.Fprintf(&out, "%s goes from %s.\n", path, change.Permissions)
		}
		for line := range strings.Lines(change.Diff) {
			out.WriteString(diffLine(strings.TrimSuffix(line, "\n"), color) + "\n")
		}
	}
	if len(d.Directories) > 0 {
		fmt.Fprintf(&out, "Directories to make or set up: %s.\n", oneLine(strings.Join(d.Directories, ", ")))
	}
	if len(d.Requests)+len(d.Undecided) > 0 {
		const few = 20
		requests, undecided := d.Requests[:min(few, len(d.Requests))], d.Undecided[:min(few, len(d.Undecided))]
		out.WriteString("\n" + describeDifference(routing.Difference{Requests: requests, Undecided: undecided}, color))
		if more := len(d.Requests) + len(d.Undecided) - len(requests) - len(undecided); more > 0 {
			fmt.Fprintf(&out, "--format json lists %d more.\n", more)
		}
	}
	if d.Migration != nil {
		out.WriteString(describeMigration(d.Migration, color) + migrationVerdict(routing.Difference{Migration: d.Migration}))
	}
	describeSites(&out, d, "Will no longer be served")
	if d.RemovalRefused != "" {
		fmt.Fprintf(&out, "Without --allow-removal, apply will refuse: %s.\n", oneLine(d.RemovalRefused))
	}
	if len(d.Changes)+len(d.Directories) > 0 || d.Reload == nginxgen.ReloadNeeded {
		fmt.Fprintf(&out, "Digest: %s\n", d.Digest)
	}
	verdict := "Nothing changes for nginx."
	if d.Reload == nginxgen.ReloadNeeded {
		verdict = "nginx needs a reload."
	}
	return out.String() + tally(d) + " " + verdict + "\n"
}

// describeRenames lists the first few, since one new server may renumber all the others.
func describeRenames(out *strings.Builder, changes []nginxgen.Change) {
	const few = 4
	renamed := slices.DeleteFunc(slices.Clone(changes), func(c nginxgen.Change) bool { return c.RenamedFrom == "" })
	for _, change := range renamed[:min(few, len(renamed))] {
		fmt.Fprintf(out, "%s will be renamed to %s.\n", oneLine(change.RenamedFrom), oneLine(change.Path))
	}
	if len(renamed) > few {
		fmt.Fprintf(out, "%s will be renamed too.\n", count(len(renamed)-few, "more file"))
	}
}

func diffLine(line string, color bool) string {
	line = oneLine(strings.ReplaceAll(line, "\t", "    "))
	for _, style := range [][2]string{{"--- ", "1"}, {"+++ ", "1"}, {"@@", "36"}, {"-", "31"}, {"+", "32"}} {
		if strings.HasPrefix(line, style[0]) {
			return styled(style[1], line, color)
		}
	}
	return line
}
