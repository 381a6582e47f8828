package routing

import (
	"slices"

	"github.com/nginxgen/nginxgen/diag"
)

// A Difference is how two configurations differ, on each of some hosts.
type Difference struct {
	// Hosts are those of a fleet that change alike. The rest describes the first of them.
	Hosts      []string          `json:"hosts"`
	Directives []DirectiveChange `json:"directives"`
	// Requests has one for each cause and effect, those that are opened first.
	Requests []RequestChange `json:"requests"`
	// Undecided are the blocks where other requests may change too.
	Undecided []UndecidedBlock `json:"undecided"`
	// Unjudged names the settings that have changed, and that alter no answer, such as logs.
	Unjudged []string `json:"unjudged"`
	// Migration is set if the old side has what Puppet's module writes, where the new one is mended.
	Migration *Migration `json:"migration,omitempty"`
}

// A Migration tells the differences from Puppet's output that are meant from those that are not.
type Migration struct {
	Mends []Mend `json:"mends"`
	// Unexplained are the directives that differ, and that no mend accounts for.
	Unexplained []DirectiveChange `json:"unexplained"`
}

// A Mend is one way in which nginxgen writes what the declarations say, where Puppet's module does not.
type Mend struct {
	// Name is a topic of nginxgen explain.
	Name string `json:"name"`
	// Position is the first line of the input that it acts on. A mend of defaults alone has none.
	diag.Position
	Directives []DirectiveChange `json:"directives"`
	// Request is one that it changes, or nil if none was found.
	Request *RequestChange `json:"request,omitempty"`
}

// IsEmpty reports whether the two are the same.
func (d *Difference) IsEmpty() bool { return len(d.Directives)+len(d.Requests)+len(d.Undecided) == 0 }

// Count returns how many requests have an effect, or for Unknown how many blocks are undecided.
func (d *Difference) Count(effect Effect) (n int) {
	if effect == Unknown {
		return len(d.Undecided)
	}
	for _, r := range d.Requests {
		if r.Effect == effect {
			n++
		}
	}
	return n
}

// Fails reports whether a gate on an effect must stop the change. One on Opened lets an accepted
// opening pass, and stops at an undecided block that may open something.
func (d *Difference) Fails(effect Effect) bool {
	if effect != Opened {
		return d.Count(effect) > 0
	}
	return slices.ContainsFunc(d.Requests, func(r RequestChange) bool { return r.Effect == Opened && !r.Accepted }) ||
		slices.ContainsFunc(d.Undecided, func(u UndecidedBlock) bool { return u.MayOpen && !u.Accepted })
}

// An Action is what happens to a directive.
type Action string

// The actions. A directive is Reordered only if it passes one with which its order matters.
const (
	Added     Action = "added"
	Removed   Action = "removed"
	Reordered Action = "reordered"
)

// A DirectiveChange is one directive, or one whole block, that differs. Its position is in
// the old side if it is removed.
type DirectiveChange struct {
	// Block is the server, upstream or other block that holds it, such as "server example.com".
	Block string `json:"block"`
	// Within are the blocks between that and the directive, the outermost first.
	Within []string `json:"within,omitempty"`
	Action Action   `json:"action"`
	Text   string   `json:"text"`
	diag.Position
}

// An Example is one request that stands for a class of them.
type Example struct {
	URL     string            `json:"url"`
	Method  string            `json:"method"`
	Headers map[string]string `json:"headers"`
	// Client is the address that it comes from, or "" if any will do.
	Client string `json:"client"`
	// Address is the one that it arrives at, if that matters.
	Address string `json:"address,omitempty"`
	// When lists what else must hold, such as that a file exists.
	When []string `json:"when,omitempty"`
}

// An Effect is what a change means for a request.
type Effect string

const (
	// Opened was turned away, and now reaches content.
	Opened Effect = "opened"
	// Closed is the reverse, or is no longer served.
	Closed Effect = "closed"
	// Moved gets another upstream, URI, file, redirect, status or text.
	Moved Effect = "moved"
	// Changed has the same destination, with other headers or under other settings.
	Changed Effect = "changed"
	// Unknown is that of an undecided block. No request has it.
	Unknown Effect = "undecided"
)

// Effects returns those that a request can have, the gravest first.
func Effects() []Effect { return []Effect{Opened, Closed, Moved, Changed} }

// A RequestChange is a request that is answered differently. The Headers of its outcomes
// are only those that differ, and each is of the kind "header" or "setting".
type RequestChange struct {
	Example
	Effect Effect  `json:"effect"`
	Before Outcome `json:"before"`
	After  Outcome `json:"after"`
	// Block is its server, as in a [DirectiveChange].
	Block string `json:"block"`
	// Servers counts those that have requests with this cause and effect.
	Servers int `json:"servers"`
	// Others has a request for each other location that the same cause opens.
	Others []Example `json:"others,omitempty"`
	// Accepted is set for an opening that a comment in the configuration accepts.
	Accepted bool `json:"accepted,omitempty"`
}

// An UndecidedBlock is one whose effect on requests cannot be worked out.
type UndecidedBlock struct {
	Block  string   `json:"block"`
	Within []string `json:"within,omitempty"`
	Reason string   `json:"reason"`
	// MayOpen is set if it could let in a request that was turned away, and Accepted if a comment accepts that.
	MayOpen  bool `json:"may_open,omitempty"`
	Accepted bool `json:"accepted,omitempty"`
	// Blocks counts those that are undecided for this one cause, in a [Difference].
	Blocks int `json:"blocks,omitempty"`
	diag.Position
}

// A Class is requests that one block answers in one way.
type Class struct {
	Example
	// Listener is an address and a port, or several, with commas between them.
	Listener string `json:"listener"`
	Server   *Block `json:"server"`
	Location *Block `json:"location"`
	// Clients is the network whose rule decides, "others" for the rest, or "" for any client.
	Clients string  `json:"clients,omitempty"`
	Outcome Outcome `json:"outcome"`
}

// A Survey lists who can reach what in one configuration.
type Survey struct {
	Classes   []Class          `json:"classes"`
	Undecided []UndecidedBlock `json:"undecided"`
}
