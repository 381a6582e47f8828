package route

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file works out the client's address. A walk holds an address as its family and its bits, so
// that a network is a prefix of the addresses within it.

// socketClient stands for the address of whoever connects to a Unix socket.
const socketClient = "u"

// ClientBits spells a network as its family and its bits.
func ClientBits(network netip.Prefix) string {
	address := network.Addr().AsSlice()
	bits := append(make([]byte, 0, 1+8*len(address)), '6')
	if network.Addr().Is4() {
		bits[0] = '4'
	}
	for i := range network.Bits() {
		bits = append(bits, '0'+address[i/8]>>(7-i%8)&1)
	}
	return string(bits)
}

// AddressBits is ClientBits for the text of an address. It returns "" for any other text.
func AddressBits(text string) string {
	address, err := netip.ParseAddr(strings.TrimSpace(text))
	if err != nil {
		return ""
	}
	return ClientBits(netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen()))
}

func spellBits(bits string) string {
	switch bits {
	case "":
		return ""
	case socketClient:
		return "unix:"
	}
	address := make([]byte, len(bits)/8)
	for i := range 8 * len(address) {
		address[i/8] = address[i/8]<<1 | bits[i+1]&1
	}
	client, _ := netip.AddrFromSlice(address)
	return client.String()
}

// networkRow returns the row for the clients that a word names, or nil if that is no network.
func networkRow(d *directive.Directive, word string) *Row {
	row := &Row{Directive: d}
	switch network, isNetwork := model.ParseNetwork(word); {
	case isNetwork:
		row.match.Pattern = ClientBits(network)
	case word == "unix:":
		row.match.Pattern = socketClient
	case word != "all" && word != "default":
		return nil
	}
	return row
}

// networks is a list of them, such as the access rules of a block.
type networks struct {
	*table
	// first gives the place of the first row for each network.
	first map[string]int
	// unknown are the directives whose clients only the live system knows, as with a placeholder.
	unknown []*directive.Directive
}

// networksIn returns the networks that the named directives of a block list.
func (r *Router) networksIn(b *model.Block, names ...string) *networks {
	type key struct {
		*model.Block
		name string
	}
	return prepare(r, key{b, names[0]}, func() *networks {
		n, rows := &networks{}, []*Row(nil)
		for _, d := range b.Body {
			if !slices.Contains(names, d.Name) {
				continue
			}
			if row := networkRow(d, d.Arg(0)); row != nil {
				rows = append(rows, row)
			} else {
				n.unknown = append(n.unknown, d)
			}
		}
		n.first = make(map[string]int, len(rows))
		for i, row := range slices.Backward(rows) {
			n.first[row.match.Pattern] = i
		}
		n.table = r.newTable(rows, mostNetworks, func(row *Row) (string, bool) {
			// A rule for all is reached only past the others, and says nothing of who is in them.
			return row.Name + row.match.Pattern[:min(1, len(row.match.Pattern))], true
		})
		return n
	})
}

// firstHolding returns the first of the directives in b that names the client, or nil.
func (w *walk) firstHolding(b *model.Block, n *networks, client text) *directive.Directive {
	var hit *Row
	best := len(n.rows)
	for bits := range len(client.text) + 1 {
		if i, holds := n.first[client.text[:bits]]; holds && i < best {
			hit, best = n.rows[i], i
		}
	}
	w.trace.lookUp(client, n.table, hit, nil)
	for _, d := range n.unknown {
		if hit != nil && slices.Index(b.Body, hit.Directive) < slices.Index(b.Body, d) {
			break
		}
		if !w.assume("outside "+d.Arg(0), "the client is not in "+d.Arg(0), "the client is in "+d.Arg(0)) {
			return d
		}
	}
	if hit == nil {
		return nil
	}
	return hit.Directive
}

// peer returns the address that has connected.
func (w *walk) peer() text {
	if w.trace == nil && !w.client.IsValid() {
		return unknown("")
	}
	return w.trace.input(Dimension{Kind: Client}, AddressBits(w.client.String()))
}

// realClient returns the address that access rules see, which a trusted proxy may have replaced.
// nginx tries that for the server, and again for the location.
func (w *walk) realClient() text {
	peer, blocks := w.peer(), []*model.Block{w.server}
	if setter := w.block.Setter("set_real_ip_from", "real_ip_header", "real_ip_recursive"); w.admitted && setter != nil && setter.Within(w.server) {
		blocks = append(blocks, w.block)
	}
	blocks = slices.DeleteFunc(blocks, func(b *model.Block) bool { return b.Setter("set_real_ip_from") == nil })
	if len(blocks) == 0 || !peer.known {
		return peer
	}
	client, how := peer, newDigest("real client")
	find := func() {
		for _, b := range blocks {
			if claimed, isTrusted := w.claimedClient(b, peer); isTrusted {
				client = claimed
				return
			}
		}
	}
	if w.trace == nil || w.isEager("remote_addr") {
		find()
		return client
	}
	for _, b := range blocks {
		trusted := w.networksIn(b.Setter("set_real_ip_from"), "set_real_ip_from")
		how = how.form(trusted.whole).word(realIPHeader(b)).word(strconv.FormatBool(b.Is("real_ip_recursive", "on")))
		for _, d := range trusted.unknown {
			how = how.directive(d)
		}
	}
	release := w.trace.hold(find)
	return w.trace.postpone("remote_addr", client, how, release)
}

func realIPHeader(b *model.Block) string {
	return headerName(strings.ToLower(cmp.Or(b.Effective("real_ip_header").Arg(0), "X-Real-IP")))
}

// claimedClient returns the address that the peer names, if b trusts it to.
func (w *walk) claimedClient(b *model.Block, peer text) (claimed text, isTrusted bool) {
	setter := b.Setter("set_real_ip_from")
	trusted := w.networksIn(setter, "set_real_ip_from")
	rule := w.firstHolding(setter, trusted, peer)
	if rule == nil {
		return text{}, false
	}
	name, given := realIPHeader(b), ""
	if name == "Proxy-Protocol" {
		name = "$proxy_protocol_addr"
	}
	// The proxy adds the last address. With real_ip_recursive, nginx goes on past those that it trusts.
	for _, address := range slices.Backward(strings.Split(strings.Join(w.header.Values(name), ","), ",")) {
		given = AddressBits(address)
		if !b.Is("real_ip_recursive", "on") || !slices.ContainsFunc(trusted.rows, func(row *Row) bool { return strings.HasPrefix(given, row.match.Pattern) }) {
			break
		}
	}
	claimed = w.trace.input(Dimension{Kind: Address, Name: name}, given)
	w.trace.askAmong(claimed, "")
	if claimed.text == "" {
		return text{}, false
	}
	w.took(b, rule, "%s is trusted, so the client is %s, from %s", spellBits(peer.text), spellBits(claimed.text), name)
	w.trace.noteUse(cmp.Or(b.Effective("real_ip_header"), rule))
	w.restsOnEach(rule, b, "real_ip_recursive")
	return claimed, true
}

// remoteAddress is $remote_addr.
func (w *walk) remoteAddress() (text, bool) {
	client := w.realClient()
	return client.through(spellAddress, spellBits(client.text)), client.known
}

// addressIn returns the bits of the address that a text spells, if the text is $remote_addr.
func addressIn(t text) (bits text, isAddress bool) {
	if len(t.atoms) == 1 {
		if c, isCall := t.atoms[0].term.(*call); isCall && c.operation == spellAddress {
			return c.of, true
		}
	}
	return text{}, false
}

// addressOf returns the bits of the address that a variable holds, for a geo.
func (w *walk) addressOf(variable string) text {
	value := w.trace.settled(w.expand(variable))
	if bits, isAddress := addressIn(value); isAddress {
		return bits
	}
	if value.atoms == nil {
		return text{text: AddressBits(value.text), known: value.known}
	}
	if in, isInput := value.atoms[0].term.(input); isInput && in.Kind == Header && len(value.atoms) == 1 {
		return w.trace.input(Dimension{Kind: Address, Name: in.Name}, "")
	}
	return w.trace.input(Dimension{Kind: Address, Name: variable, Inputs: value.form()}, "")
}
