package check

import (
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A grammar describes the arguments of a directive that has its own parser in nginx.
type grammar struct {
	// accepts says whether argument i of args is right.
	accepts func(args []string, i int) bool
	takes   string
}

func argumentRules() []rule.Rule {
	all := grammars()
	return []rule.Rule{{
		Code:   "wrong-argument",
		Reason: "Some directives have rules of their own for their arguments: an address, a status, a keyword. No argument or comment can be 4,096 bytes long.",
		Bad:    rule.InLocation("deny 192.0.2.300;"),
		Good:   rule.InLocation("deny 192.0.2.30;"),
		Names:  slices.Collect(maps.Keys(all)),
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if c.External[rule.Name{Kind: rule.Directives, Name: d.Name}] {
				return
			}
			g := all[d.Name]
			for i, arg := range d.Args {
				if !g.accepts(d.Args, i) {
					c.Reportf(b, d, "%s cannot take %q", d.Name, arg).Hint("It takes %s.", g.takes)
					return
				}
			}
		},
		In:    ^known.Context(0),
		Block: tooLong,
	}}
}

func grammars() map[string]grammar {
	all := map[string]grammar{}
	add := func(names, takes string, accepts func(args []string, i int) bool) {
		for name := range strings.FieldsSeq(names) {
			all[name] = grammar{accepts, takes}
		}
	}
	each := func(accepts func(string) bool) func([]string, int) bool {
		return func(args []string, i int) bool { return accepts(args[i]) }
	}
	third := func(word string) func([]string, int) bool {
		return func(args []string, i int) bool { return i < 2 || args[i] == word }
	}

	add("allow deny", "an address, a network, unix: or all", each(func(arg string) bool { return arg == "all" || arg == "unix:" || isNetwork(arg) }))
	add("add_header add_trailer", "a name, a value in quotes, and perhaps always", third("always"))
	add("fastcgi_param uwsgi_param scgi_param", "a name, a value in quotes, and perhaps if_not_empty", third("if_not_empty"))
	add("worker_processes", "a number or auto", each(func(arg string) bool { return arg == "auto" || known.Accepts(known.Number, arg) }))
	add("worker_connections keepalive_requests", "a number", each(func(arg string) bool { return known.Accepts(known.Number, arg) }))
	add("keepalive", "a number, and perhaps local", func(args []string, i int) bool {
		return i == 0 && known.Accepts(known.Number, args[0]) || i == 1 && args[1] == "local"
	})
	add("gzip_comp_level", "a number from 1 to 9", each(func(arg string) bool { return within(arg, 1, 9) }))
	add("limit_req_status limit_conn_status", "a status from 400 to 599", each(func(arg string) bool { return within(arg, 400, 599) }))
	add("index", "file names", each(func(arg string) bool { return arg != "" }))
	add("use", "epoll, kqueue, poll or select", each(func(arg string) bool {
		return slices.Contains(strings.Fields("epoll kqueue poll select eventport /dev/poll iocp"), arg)
	}))
	add("limit_except", "HTTP methods", each(func(arg string) bool {
		return among(arg, strings.Fields("GET HEAD POST PUT DELETE MKCOL COPY MOVE OPTIONS PROPFIND PROPPATCH LOCK UNLOCK PATCH QUERY")...)
	}))
	add("keepalive_timeout", "one or two times, such as 65s", func(args []string, i int) bool {
		return known.Accepts([]known.ValueKind{known.Msec, known.Seconds}[i], args[i])
	})
	add("root alias", "a path that does not use $document_root or $realpath_root", each(func(arg string) bool {
		return !strings.Contains(arg, "$document_root") && !strings.Contains(arg, "$realpath_root")
	}))
	add("client_body_temp_path proxy_temp_path fastcgi_temp_path uwsgi_temp_path scgi_temp_path", "a path, and levels from 1 up", func(args []string, i int) bool {
		return i == 0 || isPositive(known.Number, args[i])
	})
	add("try_files", "files, then a URI, a named location or =STATUS", func(args []string, i int) bool {
		status, isStatus := strings.CutPrefix(args[i], "=")
		return i < len(args)-1 || !isStatus || within(status, 0, 999)
	})
	add("error_page", "statuses from 300 to 599, perhaps =STATUS, and a URI", acceptsErrorPage)
	add("expires", "off, epoch, max, a time such as 30d, or modified and a time", acceptsExpires)
	add("proxy_redirect", "off, default, or a text and its replacement", func(args []string, _ int) bool {
		return len(args) == 2 || args[0] == "off" || args[0] == "default"
	})
	add("proxy_cache_valid fastcgi_cache_valid uwsgi_cache_valid scgi_cache_valid", "statuses or any, then a time", func(args []string, i int) bool {
		if i == len(args)-1 {
			return known.Accepts(known.Seconds, args[i])
		}
		return args[i] == "any" || within(args[i], 100, 599)
	})
	add("ssl_session_cache", "off, none, builtin or shared:NAME:SIZE", each(func(arg string) bool {
		parts := strings.Split(arg, ":")
		return slices.Contains([]string{"off", "none", "builtin"}, arg) ||
			len(parts) == 2 && parts[0] == "builtin" && known.Accepts(known.Number, parts[1]) ||
			len(parts) == 3 && parts[0] == "shared" && parts[1] != "" && known.Accepts(known.Size, parts[2])
	}))
	add("resolver", "addresses, then options such as valid=30s", acceptsResolver)
	add("starttls", "on, off or only", each(func(arg string) bool { return among(arg, "on", "off", "only") }))
	add("protocol", "imap, pop3 or smtp", each(func(arg string) bool { return among(arg, "imap", "pop3", "smtp") }))
	add("worker_priority", "a number, perhaps with a sign", each(func(arg string) bool {
		return known.Accepts(known.Number, strings.TrimPrefix(strings.TrimPrefix(arg, "+"), "-"))
	}))
	add("directio", "a size or off", each(func(arg string) bool { return arg == "off" || known.Accepts(known.Offset, arg) }))
	add("aio", "on, off, threads or threads=POOL", each(func(arg string) bool {
		return among(arg, "on", "off", "sendfile", "threads") || strings.HasPrefix(arg, "threads=")
	}))
	add("limit_rate limit_rate_after proxy_limit_rate fastcgi_limit_rate uwsgi_limit_rate scgi_limit_rate proxy_download_rate proxy_upload_rate",
		"a size in bytes, k or m, or a variable", each(func(arg string) bool { return hasVariable(arg) || known.Accepts(known.Size, arg) }))
	add("proxy_bind fastcgi_bind uwsgi_bind scgi_bind grpc_bind memcached_bind", "off, or an IP address and perhaps transparent", acceptsBind)
	add("proxy_store_access fastcgi_store_access uwsgi_store_access scgi_store_access dav_access", "user:, group: or all:, then r or rw", each(func(arg string) bool {
		who, access, _ := strings.Cut(arg, ":")
		return among(who, "user", "group", "all") && among(access, "r", "rw")
	}))
	add("proxy_cookie_domain proxy_cookie_path", "off, or a text and its replacement", func(args []string, _ int) bool { return len(args) == 2 || args[0] == "off" })
	add("disable_symlinks", "off, or on or if_not_owner and perhaps from=PATH", func(args []string, i int) bool {
		if len(args) == 1 {
			return among(args[0], "on", "off", "if_not_owner")
		}
		isFrom := func(arg string) bool { return strings.HasPrefix(arg, "from=") }
		return isFrom(args[i]) != isFrom(args[1-i]) && (isFrom(args[i]) || among(args[i], "on", "if_not_owner"))
	})
	add("open_file_cache", "off, or max=NUMBER and perhaps inactive=TIME", func(args []string, i int) bool {
		return acceptsFileCache(args, i) && !strings.HasPrefix(args[i], "valid=") && !strings.HasPrefix(args[i], "min_uses=")
	})
	add("open_log_file_cache", "off, or max=NUMBER and options such as inactive=20s", acceptsFileCache)
	add("thread_pool", "a name, threads=NUMBER and perhaps max_queue=NUMBER", acceptsThreadPool)
	add("gzip_window", "a power of two from 512 to 32k", each(func(arg string) bool { return isPowerOfTwo(arg, 512, 32<<10) }))
	add("gzip_hash", "a power of two from 512 to 128k", each(func(arg string) bool { return isPowerOfTwo(arg, 512, 128<<10) }))
	add("connection_pool_size request_pool_size", "a size that is a multiple of 16", each(func(arg string) bool {
		return isPositive(known.Size, arg) && known.Bytes(arg)%16 == 0
	}))
	add("uwsgi_modifier1 uwsgi_modifier2", "a number from 0 to 255", each(func(arg string) bool { return within(arg, 0, 255) }))
	add("sub_filter", "a text that is not empty, and its replacement", func(args []string, i int) bool { return i > 0 || args[0] != "" })
	add("worker_cpu_affinity", "masks such as 0101, or auto and perhaps one mask", func(args []string, i int) bool {
		return i == 0 && args[0] == "auto" && len(args) <= 2 || strings.Trim(args[i], "01 ") == ""
	})
	add("auth_http", "an address and a path, perhaps after http://", each(func(arg string) bool {
		host, _, _ := strings.Cut(strings.TrimPrefix(arg, "http://"), "/")
		host, _, _ = strings.Cut(host, "?")
		_, err := model.ParseAddress(host, false)
		return err == nil || among(host, "unix:")
	}))
	add("fastcgi_split_path_info", "a regex with two captures", each(hasTwoCaptures))
	add("hash", "a key, and perhaps consistent", func(args []string, i int) bool { return i == 0 || args[i] == "consistent" })
	add("random", "two, and perhaps a method such as least_conn", func(args []string, i int) bool {
		return i == 0 && args[0] == "two" || i == 1 && (args[1] == "least_conn" || strings.HasPrefix(args[1], "least_time"))
	})
	return all
}

func within(arg string, low, high int) bool {
	n, err := strconv.Atoi(arg)
	return err == nil && known.Accepts(known.Number, arg) && low <= n && n <= high
}

// isNetwork is ngx_ptocidr, which allows leading zeros.
func isNetwork(arg string) bool {
	address, bits, hasBits := strings.Cut(arg, "/")
	if strings.Contains(address, ":") {
		_, err := netip.ParseAddr(address)
		return err == nil && (!hasBits || within(bits, 0, 128))
	}
	octets := strings.Split(address, ".")
	return len(octets) == 4 && (!hasBits || within(bits, 0, 32)) &&
		!slices.ContainsFunc(octets, func(octet string) bool { return octet != "" && !within(octet, 0, 255) })
}

func acceptsErrorPage(args []string, i int) bool {
	answer, overrides := strings.CutPrefix(args[i], "=")
	switch {
	case i == len(args)-1:
		return true
	case overrides:
		return i > 0 && i == len(args)-2 && (answer == "" || known.Accepts(known.Number, answer))
	}
	return within(args[i], 300, 599) && args[i] != "499"
}

func acceptsExpires(args []string, i int) bool {
	arg := args[i]
	switch {
	case i < len(args)-1:
		return arg == "modified"
	case hasVariable(arg), len(args) == 1 && (arg == "off" || arg == "epoch" || arg == "max"):
		return true
	case arg != "" && strings.IndexByte("@+-", arg[0]) >= 0:
		arg = arg[1:]
	}
	return known.Accepts(known.Seconds, arg)
}

func acceptsResolver(args []string, i int) bool {
	if valid, isValid := strings.CutPrefix(args[i], "valid="); isValid && !known.Accepts(known.Seconds, valid) {
		return false
	}
	if name, setting, _ := strings.Cut(args[i], "="); (name == "ipv4" || name == "ipv6") && setting != "on" && setting != "off" {
		return false
	}
	// OpenResty's local= stands for the host's own name servers.
	namesServer := func(arg string) bool { return !strings.Contains(arg, "=") || strings.HasPrefix(arg, "local=") }
	if strings.Contains(args[i], "=") {
		return i > 0 || slices.ContainsFunc(args, namesServer)
	}
	_, err := model.ParseAddress(args[i], false)
	return err == nil
}

func acceptsBind(args []string, i int) bool {
	if i > 0 {
		return args[i] == "transparent"
	}
	address, _ := model.ParseAddress(args[0], false)
	return args[0] == "off" || hasVariable(args[0]) || isNetwork(args[0]) || isNetwork(strings.Trim(address.Host, "[]"))
}

func acceptsFileCache(args []string, i int) bool {
	switch name, setting, _ := strings.Cut(args[i], "="); name {
	case "off":
		return true
	case "max":
		return isPositive(known.Number, setting) || known.Accepts(known.Number, setting) && slices.Contains(args, "off")
	case "inactive", "valid", "min_uses":
		return known.Accepts(known.Seconds, setting) &&
			slices.ContainsFunc(args, func(arg string) bool { return arg == "off" || strings.HasPrefix(arg, "max=") })
	}
	return false
}

// acceptsThreadPool lets unknown options pass, as nginx does.
func acceptsThreadPool(args []string, i int) bool {
	if i == 0 {
		return slices.ContainsFunc(args[1:], func(arg string) bool { return strings.HasPrefix(arg, "threads=") })
	}
	if threads, given := strings.CutPrefix(args[i], "threads="); given {
		return isPositive(known.Number, threads)
	}
	queue, given := strings.CutPrefix(args[i], "max_queue=")
	return !given || known.Accepts(known.Number, queue)
}

func isPowerOfTwo(size string, least, most int) bool {
	if !known.Accepts(known.Size, size) {
		return false
	}
	n := int(known.Bytes(size))
	return least <= n && n <= most && n&(n-1) == 0
}

// hasTwoCaptures is also true of a regex whose captures cannot be counted.
func hasTwoCaptures(pattern string) bool {
	// An empty alternative makes it match, and a match has an entry for each capture.
	regex, err := pcre.Compile("|"+pattern, false)
	if err != nil {
		return true
	}
	match, _ := regex.Match("")
	return match == nil || len(match.Groups) == 1+2
}
