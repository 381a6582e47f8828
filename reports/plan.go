package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/routing"
)

// Applied says what an apply or a rollback did.
func Applied(d *nginxgen.Deployment) string {
	var out strings.Builder
	for _, change := range d.Changes {
		if change.RenamedFrom != "" {
			fmt.Fprintf(&out, "renamed %s to %s\n", phrasing.Line(change.RenamedFrom), phrasing.Line(change.Path))
		} else if !change.IsCosmetic() && change.RenamedTo == "" {
			fmt.Fprintf(&out, "%-8s%s\n", change.Action, phrasing.Line(change.Path))
		}
	}
	if len(d.Requests)+len(d.Undecided) > 0 {
		out.WriteString("\n" + describeDifference(routing.Difference{Requests: d.Requests, Undecided: d.Undecided}, false))
	}
	describeSites(&out, d, "No longer served")
	if len(d.Directories) > 0 {
		fmt.Fprintf(&out, "Directories made or set up: %s.\n", phrasing.Line(strings.Join(d.Directories, ", ")))
	}
	fmt.Fprintf(&out, "%s %s\n", tally(d), map[nginxgen.Reload]string{
		nginxgen.ReloadDone:       "nginx has reloaded.",
		nginxgen.ReloadUnneeded:   "Nothing changed for nginx, so it was not reloaded.",
		nginxgen.ReloadSkipped:    "nginx was not reloaded, as asked.",
		nginxgen.ReloadNotRunning: "nginx is not running, so the files wait for it to start.",
	}[d.Reload])
	return out.String()
}

// Plan says what an apply would do. With color it uses a terminal's escape codes.
func Plan(d *nginxgen.Deployment, color bool) string {
	var out strings.Builder
	if d.Interrupted {
		out.WriteString("An earlier apply was cut off. The next will take it back first.\n")
	}
	for _, change := range d.Replaced {
		fmt.Fprintf(&out, "%s was edited since then, and will be replaced; a copy will be kept.\n", phrasing.Line(change.Path))
	}
	describeRenames(&out, d.Changes)
	for _, change := range d.Changes {
		path := phrasing.Line(change.Path)
		switch {
		case change.Edited && change.Action == nginxgen.Added:
			fmt.Fprintf(&out, "%s was removed by hand since the last apply.\n", path)
		case change.Edited:
			fmt.Fprintf(&out, "%s was edited by hand since the last apply; a copy will be kept.\n", path)
		case change.Foreign && !change.IsCosmetic():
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
		fmt.Fprintf(&out, "Directories to make or set up: %s.\n", phrasing.Line(strings.Join(d.Directories, ", ")))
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
		fmt.Fprintf(&out, "Without --allow-removal, apply will refuse: %s.\n", phrasing.Line(d.RemovalRefused))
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
		fmt.Fprintf(out, "%s will be renamed to %s.\n", phrasing.Line(change.RenamedFrom), phrasing.Line(change.Path))
	}
	if len(renamed) > few {
		fmt.Fprintf(out, "%s will be renamed too.\n", phrasing.Count(len(renamed)-few, "more file"))
	}
}

func diffLine(line string, color bool) string {
	line = phrasing.Line(strings.ReplaceAll(line, "\t", "    "))
	for _, style := range [][2]string{{"--- ", "1"}, {"+++ ", "1"}, {"@@", "36"}, {"-", "31"}, {"+", "32"}} {
		if strings.HasPrefix(line, style[0]) {
			return styled(style[1], line, color)
		}
	}
	return line
}

// describeSites names the sites that go, and says how to get each certificate that is awaited.
func describeSites(out *strings.Builder, d *nginxgen.Deployment, heading string) {
	for _, site := range d.RemovedSites {
		fmt.Fprintf(out, "%s: %s\n", heading, phrasing.Line(site))
	}
	for _, a := range d.AwaitedCertificates {
		command := "certbot certonly --webroot -w " + shellWord(a.Webroot)
		for _, name := range a.Names {
			command += " -d " + shellWord(name)
		}
		fmt.Fprintf(out, "%s does not exist yet, so its server answers only plain HTTP. With nginx running, get it, then apply again:\n    %s\n", phrasing.Line(a.Path), phrasing.Line(command))
	}
}

func shellWord(text string) string {
	if text != "" && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789/._-") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// tally counts the changes, in one sentence.
func tally(d *nginxgen.Deployment) string {
	counts, cosmetic, renamed := map[nginxgen.Action]int{}, 0, 0
	for _, change := range d.Changes {
		switch {
		case change.IsCosmetic():
			cosmetic++
		case change.RenamedFrom != "":
			renamed++
		case change.RenamedTo == "":
			counts[change.Action]++
		}
	}
	text := fmt.Sprintf("Files: %d added, %d changed, %d removed", counts[nginxgen.Added], counts[nginxgen.Changed], counts[nginxgen.Removed])
	if renamed > 0 {
		text += fmt.Sprintf(", %d renamed", renamed)
	}
	if cosmetic > 0 {
		text += fmt.Sprintf(", %d with only comments or spacing changed", cosmetic)
	}
	return text + "."
}
