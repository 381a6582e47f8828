package traffic

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A row is what the classes that a survey lists as one have in common.
type row struct {
	port             string
	server, location *model.Block
	clients          string
	kind             routing.OutcomeKind
	status           int
	upstream         string
	password         bool
}

type survey struct {
	routing.Survey
	secrets Secrets
	// rows gives each its place among the classes, and oddness that of the example there.
	rows    map[row]int
	oddness []int
}

// Survey lists who can reach what.
func Survey(root *model.Block, secrets *report.Secrets) *routing.Survey {
	s := survey{Survey: routing.Survey{Classes: []routing.Class{}, Undecided: []routing.UndecidedBlock{}}, secrets: Secrets{secrets}, rows: map[row]int{}}
	router, e := route.New(root, route.Options{}), &Explorer{}
	for _, entry := range Entries(router) {
		for _, whole := range entry.Regions {
			// Plain HTTP to a port for TLS, and the reverse, reach nothing.
			if socket := router.Arrival(whole.Probe()).Socket; socket == nil || socket.SpeaksTLS() != (whole.probe.Scheme == "https") {
				continue
			}
			regions, undecided := e.ByServer(whole, nil, router)
			s.addUndecided(undecided)
			for _, region := range regions {
				e.Explore(context.Background(), region, []*route.Router{router}, s.visit)
			}
		}
	}
	slices.SortStableFunc(s.Classes, func(a, b routing.Class) int {
		title := func(b *routing.Block) string { return cmp.Or(b, &routing.Block{}).Title }
		return cmp.Or(cmp.Compare(a.Listener, b.Listener), cmp.Compare(title(a.Server), title(b.Server)), cmp.Compare(title(a.Location), title(b.Location)))
	})
	return &s.Survey
}

func (s *survey) visit(class *Class) Verdict {
	s.addUndecided(class.Undecided)
	for _, c := range class.Cases {
		s.add(class, c)
	}
	return Unique
}

func (s *survey) add(class *Class, c route.Case) {
	a, probe := c.Answers[0], class.Probe()
	s.addUndecided(a.Undecided)
	if i := slices.IndexFunc(a.Opaque, route.Value.IsCode); i >= 0 {
		s.addUndecided(&route.Undecided{Block: cmp.Or(a.Location, a.Server), Reason: a.Opaque[i].Label + " may answer in its place"})
	}
	if c.Guesses != nil {
		s.addUndecided(&route.Undecided{Block: cmp.Or(a.Location, a.Server), Reason: route.NoAutomaton})
		return
	}
	if a.IsStatic && a.Kind == routing.Response { // what is missing from a disk says nothing of the configuration
		return
	}
	r := row{probe.Listener.Port, a.Server, a.Location, "", a.Kind, a.Status, a.Upstream, a.Password}
	if class.Bounds(route.Client) {
		r.clients = "others"
		if a.Rule != nil && a.Rule.Arg(0) != "all" {
			r.clients = s.text(a.Rule, a.Rule.Arg(0))
		}
	}
	listed := routing.Class{Example: class.Example(probe, c), Listener: probe.Listener.String(), Clients: r.clients, Outcome: a.Outcome}
	oddness := Oddness(listed.Example, c)
	i, seen := s.rows[r]
	if !seen {
		i, s.rows[r] = len(s.Classes), len(s.Classes)
		s.Classes, s.oddness = append(s.Classes, listed), append(s.oddness, oddness+1)
	}
	listeners := s.Classes[i].Listener
	if !slices.Contains(strings.Split(listeners, ", "), listed.Listener) {
		listeners += ", " + listed.Listener
	}
	if oddness < s.oddness[i] {
		listed.Server, listed.Location = s.describe(a.Server), s.describe(a.Location)
		s.secrets.Conceal(a.Used, &listed.Example, &listed.Outcome)
		s.Classes[i], s.oddness[i] = listed, oddness
	}
	s.Classes[i].Listener = listeners
}

func (s *survey) text(d *directive.Directive, text string) string {
	if s.secrets.In(d) {
		return report.Hidden
	}
	return text
}

// describe titles a server by its first name, and a location by its match.
func (s *survey) describe(b *model.Block) *routing.Block {
	if b == nil {
		return nil
	}
	title := s.text(b.Directive, strings.Join(b.Args, " "))
	if b.Context == known.Server {
		title = s.text(b.Find("server_name"), cmp.Or(b.Find("server_name").Arg(0), `""`))
	}
	return &routing.Block{Title: title, Position: report.Position(b.Where(b.Directive))}
}

func (s *survey) addUndecided(u *route.Undecided) {
	if u == nil {
		return
	}
	block := routing.UndecidedBlock{Block: "http", Reason: s.secrets.Hide(u.Reason)}
	if server := s.describe(u.Block.Enclosing(known.Server)); server != nil {
		block.Block, block.Position = "server "+server.Title, server.Position
	}
	if location := s.describe(u.Block.Enclosing(known.Location)); location != nil {
		block.Within, block.Position = []string{"location " + location.Title}, location.Position
	}
	if !slices.ContainsFunc(s.Undecided, func(b routing.UndecidedBlock) bool { return b.Position == block.Position && b.Reason == block.Reason }) {
		s.Undecided = append(s.Undecided, block)
	}
}
