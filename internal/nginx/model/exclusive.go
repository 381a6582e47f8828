package model

import "strings"

// An Exclusive is something that only one listen on an address may set.
type Exclusive string

const (
	// DefaultServer marks the server that gets requests for unknown host names.
	DefaultServer Exclusive = "default server"
	// SocketOptions are all the options of the socket itself.
	SocketOptions Exclusive = "socket options"
)

// ExclusiveOption returns what an argument of listen sets, or "" if any number
// of servers may repeat it.
func ExclusiveOption(option string) Exclusive {
	name, _, _ := strings.Cut(option, "=")
	switch name {
	case "default", "default_server":
		return DefaultServer
	case "bind", "setfib", "fastopen", "backlog", "rcvbuf", "sndbuf", "accept_filter", "deferred",
		"ipv6only", "reuseport", "so_keepalive", "multipath":
		return SocketOptions
	}
	return ""
}
