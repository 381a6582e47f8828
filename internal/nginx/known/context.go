package known

import "strings"

// Context is a set of the kinds of block in which a directive may stand.
type Context uint16

// The contexts. Server, Location and Upstream are those within http.
const (
	Main Context = 1 << iota
	Events
	HTTP
	Server
	Location
	Upstream
	ServerIf
	LocationIf
	LimitExcept
	Stream
	StreamServer
	StreamUpstream
	Mail
	MailServer
)

var contextNames = [...]struct {
	context    Context
	key, prose string // in the tables, and in messages
}{
	{Main, "main", "main"},
	{Events, "events", "events"},
	{HTTP, "http", "http"},
	{Server, "server", "server"},
	{Location, "location", "location"},
	{Upstream, "upstream", "upstream"},
	{ServerIf, "server-if", "if in server"},
	{LocationIf, "location-if", "if in location"},
	{LimitExcept, "limit-except", "limit_except"},
	{Stream, "stream", "stream"},
	{StreamServer, "stream-server", "stream server"},
	{StreamUpstream, "stream-upstream", "stream upstream"},
	{Mail, "mail", "mail"},
	{MailServer, "mail-server", "mail server"},
}

// String lists the contexts, as in "http, server or location".
func (c Context) String() string {
	var names []string
	for _, n := range contextNames {
		if c&n.context != 0 {
			names = append(names, n.prose)
		}
	}
	return oneOf(names)
}

func parseContexts(list string) Context {
	var c Context
	for key := range strings.SplitSeq(list, ",") {
		for i := range contextNames {
			if contextNames[i].key == key {
				c |= contextNames[i].context
				break
			}
		}
	}
	return c
}

// oneOf joins words as in "a, b or c".
func oneOf(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
