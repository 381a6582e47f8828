// Package routing describes how nginx would answer a request, and how a change alters that.
package routing

import (
	"net/http"

	"github.com/nginxgen/nginxgen/diag"
)

// A Request is what a client sends. It has no headers but those given, and Host.
type Request struct {
	// URL starts with http:// or https://. Its path is sent as it stands.
	URL string
	// Method is GET if empty.
	Method string
	Header http.Header
	// Address is the IP address that the request arrives at. It matters only where
	// a port has listeners on several addresses.
	Address string
	// Client is the IP address that it comes from. If it is empty, only a rule that denies
	// every client turns the request away.
	Client string
}

// A Route is the steps that nginx takes to answer a request.
type Route struct {
	Branch
	// Alternatives are the possible continuations after the last step, when what happens depends
	// on the live system. The outcome is then of the kind Undecided, and Location is the location
	// where they diverge, unless all end in the same one.
	Alternatives []Alternative `json:"alternatives,omitempty"`
	// Failures are where the request goes if something fails that an error page answers, such as an upstream.
	Failures []Alternative `json:"failures,omitempty"`
	// Incomplete is set if there are more alternatives than are listed.
	Incomplete bool `json:"incomplete,omitempty"`
}

// A Branch is some steps, and where they end.
type Branch struct {
	Steps []Step `json:"steps"`
	// Server and Location are the blocks that finally answer, or nil.
	Server   *Block  `json:"server"`
	Location *Block  `json:"location"`
	Outcome  Outcome `json:"outcome"`
}

// An Alternative is one possible continuation, and what must hold for a request to take it.
type Alternative struct {
	When string `json:"when"`
	// OrWhen are the other conditions that end in the same way, perhaps by other steps.
	OrWhen []string `json:"or_when,omitempty"`
	Branch
}

// A Block is a server or a location.
type Block struct {
	// Title is the title of its declaration. Without a declaration, it is a server's
	// first name or a location's match.
	Title string `json:"title"`
	diag.Position
}

// A Step is one thing that nginx does or considers.
type Step struct {
	// Kind is listen, server, location, or the name of a directive.
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Passed is set for what was considered and not taken.
	Passed bool `json:"passed,omitempty"`
	diag.Position
}

// An OutcomeKind is how a request ends.
type OutcomeKind string

// The kinds of outcome.
const (
	// File is served from Path. Unless a condition says that it is a file, nginx
	// answers 404 if it is missing, and redirects if it is a directory.
	File OutcomeKind = "file"
	// Proxy is passed to Upstream, which gets URI.
	Proxy OutcomeKind = "proxy"
	// Response is an answer from nginx itself, with Status and perhaps Redirect.
	Response OutcomeKind = "response"
	// Refused gets no answer in HTTP.
	Refused OutcomeKind = "refused"
	// Undecided depends on something that only the live system knows.
	Undecided OutcomeKind = "undecided"
)

// An Outcome is how a request ends. A variable whose value is not known stands in
// its texts as $name.
type Outcome struct {
	Kind OutcomeKind `json:"kind"`
	// Text says it in a sentence.
	Text     string `json:"text"`
	Status   int    `json:"status,omitempty"`
	Redirect string `json:"redirect,omitempty"`
	Path     string `json:"path,omitempty"`
	Upstream string `json:"upstream,omitempty"`
	URI      string `json:"uri,omitempty"`
	// Members are the addresses that Upstream stands for, in a [RequestChange] or a [Class].
	Members []string `json:"members,omitempty"`
	// Body is the text of a return.
	Body string `json:"body,omitempty"`
	// Denied is set if the configuration turns the request away, as an access rule, internal or
	// a return of 4xx does. Password is set if it gets here only past auth_basic or auth_request.
	Denied   bool `json:"denied,omitempty"`
	Password bool `json:"password,omitempty"`
	// Headers and Access are the directives in force after inheritance: add_header
	// and proxy_set_header; and those that can turn a client away. The outcome is
	// for a client that Access lets in.
	Headers []Step `json:"headers,omitempty"`
	Access  []Step `json:"access,omitempty"`
	diag.Position
}
