package route

import (
	"net/http"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// An Answer is an outcome in the detail that it takes to compare two.
type Answer struct {
	routing.Outcome
	Server, Location *model.Block
	// ByName is set if the server has the request's name, and is not just the default.
	ByName bool
	// IsStatic is set if it was left to the disk to answer, and IsEndless if nginx gave up on it.
	IsStatic, IsEndless bool
	// Passwords are the checks that it must still pass: each file of passwords, or subrequest.
	Passwords []string
	// Destination is the file, the URI, the redirect or the text. Sent are the headers, by form.
	Destination Value
	Sent        []Value
	// Files is set, without Probe.Strict, to what decides the answers that were left out.
	Files string

	Tests []Test
	// Opaque are the directives in force that may do anything, and Unknowns the variables whose
	// values were not known. Answers are comparable only while those stay as they are.
	Opaque    []string
	Unknowns  []string
	Undecided *Undecided
	// Used are the directives that had a say. Guard is the first that stopped the request or asked
	// for a password, and Rule the last allow or deny that held for its client.
	Used        []*directive.Directive
	Guard, Rule *directive.Directive
}

// A Value is text that may depend on the request. Two with one Form are equal for all requests.
type Value struct {
	Text, Form string
	Dimensions []Dimension
}

// Headers returns those that the traced request gets, sorted.
func (a *Answer) Headers() (headers []string) {
	for _, v := range a.Sent {
		if v.Text != "" {
			headers = append(headers, v.Text)
		}
	}
	slices.Sort(headers)
	return headers
}

func valueOf(t text) Value { return Value{t.text, t.form(), t.dimensions(nil)} }

// endsAt notes where a request goes, and then finishes as usual.
func (w *walk) endsAt(destination text, outcome routing.Outcome, d *directive.Directive) routing.Outcome {
	if w.trace != nil {
		w.trace.Destination = valueOf(destination)
	}
	return w.finish(outcome, d)
}

func (w *walk) noteUse(d *directive.Directive) {
	if w.trace != nil {
		w.trace.Used = append(w.trace.Used, d)
	}
}

// noteGuard notes that d stands in the request's way.
func (w *walk) noteGuard(d *directive.Directive) {
	w.noteUse(d)
	if w.trace != nil && w.trace.Guard == nil {
		w.trace.Guard = d
	}
}

// noteHeaders notes what nginx adds to the request that d passes on, and to the response.
func (w *walk) noteHeaders(status int, d *directive.Directive) {
	add := func(d *directive.Directive, label string, value text) {
		w.noteUse(d)
		sent := Value{Form: label + ": " + value.form(), Dimensions: value.dimensions(nil)}
		if value.text != "" { // or else nginx leaves it out
			sent.Text = label + ": " + value.text
		}
		if value.text != "" || value.atoms != nil {
			w.trace.Sent = append(w.trace.Sent, sent)
		}
	}
	each := func(name string, visit func(*directive.Directive)) {
		if b := w.block.Setter(name); b != nil {
			for d := range b.All(name) {
				visit(d)
			}
		}
	}
	for _, d := range w.block.AddedHeaders() {
		if (getsAllHeaders(status) || d.Arg(2) == "always") && d.Arg(1) != "" {
			add(d, http.CanonicalHeaderKey(d.Arg(0)), w.expand(d.Arg(1)))
		}
	}
	if d := w.block.Effective("expires"); d != nil && d.Arg(0) != "off" && getsAllHeaders(status) {
		add(d, "Expires", w.expand(strings.Join(d.Args, " ")))
	}
	if gateway, passes := strings.CutSuffix(d.Name, "_pass"); passes {
		host := model.ParseTarget(w.expand(d.Arg(0)).text).Host
		usual := map[string]string{"Host": host, "Connection": "close"}
		for _, name := range []string{gateway + "_set_header", gateway + "_param"} {
			each(name, func(d *directive.Directive) {
				delete(usual, http.CanonicalHeaderKey(d.Arg(0)))
				if header := http.CanonicalHeaderKey(d.Arg(0)); d.Arg(1) != "" {
					add(d, "to the upstream, "+header, w.expand(strings.ReplaceAll(d.Arg(1), "$proxy_host", host)))
				} else if strings.HasSuffix(d.Name, "_header") && header != "Connection" && header != "Host" {
					add(d, "the dropping of the client's "+header, w.headerVariable(strings.ReplaceAll(strings.ToLower(header), "-", "_")))
				}
			})
		}
		for name, value := range usual {
			if gateway == "proxy" {
				add(d, "to the upstream, "+name, certain(value))
			}
		}
		each(gateway+"_hide_header", func(d *directive.Directive) {
			add(d, "the hiding of the upstream's header", certain(http.CanonicalHeaderKey(d.Arg(0))))
		})
		each(gateway+"_method", func(d *directive.Directive) { add(d, "to the upstream, the method", w.expand(d.Arg(0))) })
	}
	slices.SortFunc(w.trace.Sent, func(a, b Value) int { return strings.Compare(a.Form, b.Form) })
}

// membersOf returns the addresses that a host stands for, sorted.
func (w *walk) membersOf(host string) (members []string) {
	upstream := w.upstreams[strings.ToLower(host)]
	if upstream == nil {
		return []string{host}
	}
	for d := range upstream.All("server") {
		w.noteUse(d)
		if slices.Contains(d.Args, "backup") {
			members = append(members, d.Arg(0)+" as a backup")
		} else if !slices.Contains(d.Args, "down") {
			members = append(members, d.Arg(0))
		}
	}
	slices.Sort(members)
	return slices.Compact(members)
}
