package lint

import (
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func nameRules() []rule.Rule {
	const long = "nginx::nginx_servers:\n  example.com: {}\n  a-name-that-is-too-long-for-one-bucket.staging.example.com: {}\n"
	return []rule.Rule{{
		Code:   "duplicate-server-name",
		Reason: "When two servers on one address claim a name, nginx gives it to the first and ignores the second.",
		Bad:    "nginx::nginx_servers:\n  old: {server_name: [example.com]}\n  new: {server_name: [example.com]}\n",
		Good:   "nginx::nginx_servers:\n  old: {server_name: [old.example.com]}\n  new: {server_name: [example.com]}\n",
		Whole: func(c *rule.Context) {
			for _, socket := range c.Sockets {
				duplicateNames(c, socket)
			}
		},
	}, {
		Code:   "small-hash",
		Reason: "nginx keeps server names and map keys in tables of a set size. A name longer than a bucket stops it from starting, and too many slow each lookup.",
		Bad:    long,
		Good:   "nginx::names_hash_bucket_size: 128\n" + long,
		Names:  []string{"map"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			var keys []key
			for _, entry := range d.Body {
				if len(entry.Args) == 1 && entry.Name != "default" && entry.Name != "include" && !strings.ContainsAny(entry.Name, "~*") {
					keys = append(keys, key{entry.Name, b, entry})
				}
			}
			if b.Context == known.HTTP {
				hash{"map_hash", "nginx::map_hash", 2048}.check(c, b, keys)
			}
		},
		Whole: func(c *rule.Context) {
			for _, socket := range c.Sockets {
				var names []key
				seen := map[string]bool{} // nginx drops a repeated name before it hashes them
				for _, name := range socket.Names() {
					if text := strings.ToLower(name.Text); !strings.ContainsAny(text, "~*") && !seen[text] {
						seen[text] = true
						names = append(names, key{text, name.Server, name.Directive})
					}
				}
				if len(socket.Listens) > 1 && len(names) > 0 {
					hash{"server_names_hash", "nginx::names_hash", 512}.check(c, socket.Listens[0].Server, names)
				}
			}
		},
	}}
}

// A key is a server name or a key of a map, and where it stands.
type key struct {
	text      string
	block     *model.Block
	directive *directive.Directive
}

func duplicateNames(c *rule.Context, socket *model.Socket) {
	claimed := make(map[string]model.ServerName, len(socket.Listens))
	for _, name := range socket.Names() {
		for _, claim := range model.NameKeys(name.Text) {
			if first, taken := claimed[claim]; !taken {
				claimed[claim] = name
			} else if first.Server != name.Server {
				// A default server needs no name, and often has a dummy.
				isIgnored := c.AreDeclared(name.Directive, first.Directive) && (claim != "_" || socket.Default().Server != name.Server)
				e := c.Reportf(name.Server, name.Directive, "another server on this address already has the name %q, so this one never gets it", claim).
					Also(first.Server.Where(first.Directive), "that server is here").RefuseIf(isIgnored)
				if isIgnored {
					e.Hint("Take the name out of one server_name, or give one of the servers another port.")
				}
			}
		}
	}
}

// A hash is one of nginx's tables, as on a 64-bit machine with cache lines of 64 bytes.
type hash struct {
	directive, parameter string
	usualMaxSize         int
}

func (h hash) check(c *rule.Context, b *model.Block, keys []key) {
	const pointer, cacheLine = 8, 64
	roundUp := func(n, to int) int { return (n + to - 1) / to * to }
	setting := func(suffix string, usual int) int {
		if n, err := strconv.Atoi(b.Effective(h.directive + suffix).Arg(0)); err == nil && n > 0 && n < 1<<24 {
			return n
		}
		return usual
	}
	room, maxSize := roundUp(setting("_bucket_size", cacheLine), cacheLine)-pointer, setting("_max_size", h.usualMaxSize)
	sizes, hashes := make([]int, len(keys)), make([]uint64, len(keys))
	for i, k := range keys {
		sizes[i] = pointer + roundUp(len(k.text)+2, pointer)
		if sizes[i] > room {
			c.Reportf(k.block, k.directive, "%q is too long for %s_bucket_size, so nginx will not start", k.text, h.directive).
				Hint("Set %s_bucket_size: %d.", h.parameter, roundUp(sizes[i]+pointer, cacheLine))
			return
		}
		for _, char := range []byte(strings.ToLower(k.text)) {
			hashes[i] = hashes[i]*31 + uint64(char)
		}
	}
	// nginx tries every size up to the maximum. Only the largest thousand are tried here, since
	// they are the likeliest to fit.
	const tries = 1000
	total := 0
	for _, size := range sizes {
		total += size
	}
	for size := maxSize; size > max(maxSize-tries, 0) && size*room >= total; size-- {
		if fits(hashes, sizes, uint64(size), room) {
			return
		}
	}
	c.Reportf(keys[0].block, keys[0].directive, "%d names do not fit in %s, so nginx will warn, and look them up slowly", len(keys), h.directive).
		Hint("Raise %[1]s_max_size, and if that is not enough, %[1]s_bucket_size.", h.parameter)
}

func fits(hashes []uint64, sizes []int, buckets uint64, room int) bool {
	used := map[uint64]int{}
	for i, hash := range hashes {
		used[hash%buckets] += sizes[i]
		if used[hash%buckets] > room {
			return false
		}
	}
	return true
}
