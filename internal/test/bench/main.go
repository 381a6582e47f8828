// Bench measures nginxgen beside nginx, and prints the table in docs/performance.md.
// It needs nginx and GNU time. Run it from the top of the project, on an idle machine.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/source"
)

func main() {
	log.SetFlags(0)
	generator := flag.String("generator", "", "a `program` that prints the data for N servers, in place of the built-in one")
	repo := flag.String("repo", "", "compare with Puppet on the control repository in this `directory`")
	facts := flag.String("facts", "", "the `directory` of its hosts' facts; each must have nginx")
	modules := flag.String("modulepath", "", "the `directories` of the modules that its Puppetfile asks for")
	sites := flag.Int("site", 0, "only print the built-in data for `N` servers")
	growth := flag.String("growth", "", "measure how the shapes of input that match a `regex` grow, and nothing else")
	rows := flag.String("rows", "", "measure only the rows whose names match a `regex`")
	tables := flag.Bool("tables", false, "measure diff on long tables, and nothing else")
	flag.Parse()
	if *sites > 0 {
		fmt.Print(site(*sites))
		return
	}
	dir, err := os.MkdirTemp("", "nginxgen-bench")
	if err != nil {
		log.Fatal(err)
	}
	b := &bench{dir: dir, binary: filepath.Join(dir, "nginxgen"), generator: *generator, rows: regexp.MustCompile(*rows)}
	b.build()
	if *growth != "" {
		b.growth(regexp.MustCompile(*growth))
	} else if *tables {
		b.tables()
	} else if *repo != "" {
		b.againstPuppet(*repo, *facts, *modules)
	} else {
		b.all()
	}
	os.RemoveAll(dir)
	if b.err != nil {
		log.Fatal(b.err)
	}
}

// A bench keeps its first error, and does nothing after it.
type bench struct {
	dir, binary, generator string
	rows                   *regexp.Regexp
	err                    error
}

func (b *bench) build() {
	os.Setenv("CGO_ENABLED", "0") // as in a release
	b.err = command{"go", "build", "-o", b.binary, "./cmd/nginxgen"}.run()
}

func (b *bench) all() {
	one, thousand, tenThousand := b.site(1), b.site(1000), b.site(10000)
	fmt.Print(tableHead)

	b.compare("`render`, 1,000 servers, against `nginx -t`", 11, b.render(thousand), b.load(thousand))
	b.compare("The same, from a directory with a file for each site", 11, b.render(b.bySite(thousand)), b.load(thousand))
	b.compare("One file, against `render --no-check`", 11, b.render(thousand), b.render(thousand, "--no-check"))
	b.compare("`render`, one server, against `nginx -t`", 101, b.render(one), b.load(one))
	b.compare("`render`, 10,000 servers, against 1,000", 5, b.render(tenThousand), b.render(thousand))
	b.compareMemory("Peak memory of the same", b.render(tenThousand), b.render(thousand))
	b.compare("10,000 locations in one server, against 1,000", 11,
		b.render(b.write("locations-10000.yaml", manyLocations(10000))), b.render(b.write("locations-1000.yaml", manyLocations(1000))))
	b.compare("100,000 lines in one parameter, against 10,000", 11,
		b.render(b.write("lines-100000.yaml", manyLines(100000))), b.render(b.write("lines-10000.yaml", manyLines(10000))))
	b.compare("`import`, 1,000 servers, against `render`", 5, command{b.binary, "import", b.rendered(thousand)}, b.render(thousand))
	b.compare("`apply` with nothing to change, against `render`", 11,
		command{b.binary, "apply", thousand, "--conf-dir", filepath.Join(b.dir, "conf"), "--no-reload"}, b.render(thousand))
	data := b.output("cat", thousand)
	b.compare("`diff`, one of 1,000 servers changed, against `render`", 5,
		b.diff(b.write("one-changed.yaml", strings.Replace(data, "expires: ", "expires: 9h #", 1)), thousand), b.render(thousand))
	inHTTP := func(name, value string) command {
		return b.diff(b.write(name+".yaml", data+fmt.Sprintf("nginx::http_cfg_append: {%s: %s}\n", name, value)), thousand)
	}
	b.compare("The same, with an `add_header` in `http` that every server gets", 5, inHTTP("add_header", "X-Edge on"), b.render(thousand))
	b.compare("The same, with a `deny` in `http` that every server inherits", 3, inHTTP("deny", "192.0.2.7"), b.render(thousand))
	fleet, hostByHost := b.fleet(1000)
	b.compare("A fleet of 1,000 hosts, against `render` once a host", 1, fleet, hostByHost)
	largeFleet, _ := b.fleet(5000)
	b.compareMemory("Peak memory of 5,000 hosts, against 1,000", largeFleet, fleet)
	changed := b.write("host-changed.yaml", strings.Replace(hostSite(10), "/srv/0", "/srv/new", 1))
	diffOf := func(fleet command) command { return b.diff(changed, fleet[2], fleet[3:5]...) }
	b.compare("`diff`, 1,000 hosts that all change, against `render`", 3, diffOf(fleet), fleet)
	b.compareMemory("Its peak memory for 5,000 hosts, against 1,000", diffOf(largeFleet), diffOf(fleet))
}

func (b *bench) write(name, text string) string {
	path := filepath.Join(b.dir, name)
	if b.err == nil {
		b.err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if b.err == nil {
		b.err = os.WriteFile(path, []byte(text), 0o644)
	}
	return path
}

func (b *bench) output(c ...string) string {
	var text []byte
	if b.err == nil {
		text, b.err = exec.Command(c[0], c[1:]...).Output()
	}
	return string(text)
}

// site writes the data for n servers, with nginx's own files kept in b.dir.
func (b *bench) site(n int) string {
	data := site(n)
	if b.generator != "" {
		data = b.output(b.generator, strconv.Itoa(n))
	}
	confined := strings.ReplaceAll("nginx::pid: DIR/nginx.pid\nnginx::log_dir: DIR\nnginx::include_modules_enabled: false\n", "DIR", b.dir)
	return b.write(fmt.Sprintf("site-%d.yaml", n), confined+data)
}

// bySite writes some data again as a directory. The nth entry of each large hash goes in the nth file.
func (b *bench) bySite(input string) (dir string) {
	dir, files := filepath.Base(input)+".d", map[int][]value.Entry{}
	for _, e := range value.Parse(&source.File{Text: b.output("cat", input)}, &report.Report{}).Pairs() {
		if !decode.HoldsDeclarations(e.Key.Text) {
			files[0] = append(files[0], e)
			continue
		}
		for i, declaration := range e.Value.Pairs() {
			files[i] = append(files[i], value.Entry{Key: e.Key, Value: value.NewHash([]value.Entry{declaration}, source.Pos{})})
		}
	}
	for i, entries := range files {
		text, err := value.YAML(value.NewHash(entries, source.Pos{}), value.Comments{})
		b.err = cmp.Or(b.err, err)
		b.write(filepath.Join(dir, fmt.Sprint(i, ".yaml")), string(text))
	}
	return filepath.Join(b.dir, dir)
}

// fleet writes the facts of n hosts, and returns two ways to write each one's tree.
func (b *bench) fleet(n int) (together command, apart sequence) {
	data, facts, out := b.write("host.yaml", hostSite(10)), fmt.Sprint("facts-", n), filepath.Join(b.dir, "trees")
	for i := range n {
		host := fmt.Sprint("host", i)
		file := b.write(filepath.Join(facts, host+".yaml"), hostFacts(i))
		apart = append(apart, b.render(data, "--facts", file, "--out", filepath.Join(out, host)))
	}
	return b.render(data, "--facts", filepath.Join(b.dir, facts), "--out", out), apart
}

func (b *bench) render(input string, flags ...string) command {
	return append(command{b.binary, "render", input}, flags...)
}

func (b *bench) diff(input, base string, flags ...string) command {
	return append(command{b.binary, "diff", input, "--base-input", base}, flags...)
}

func (b *bench) rendered(input string) string {
	return b.write(filepath.Base(input)+".conf", b.output(b.render(input)...))
}

func (b *bench) load(input string) command {
	return command{"nginx", "-t", "-q", "-c", b.rendered(input)}
}

func (b *bench) compare(name string, rounds int, measured, against job) {
	if !b.rows.MatchString(name) {
		return
	}
	var times []time.Duration
	if b.err == nil {
		times, b.err = sideBySide(rounds, measured, against)
	}
	if b.err == nil {
		row(name, "ms", times[0].Seconds()*1000, times[1].Seconds()*1000)
	}
}

func (b *bench) compareMemory(name string, measured, against command) {
	if !b.rows.MatchString(name) {
		return
	}
	var peaks [2]float64
	for i, c := range []command{measured, against} {
		if b.err == nil {
			peaks[i], b.err = peakMegabytes(c)
		}
	}
	if b.err == nil {
		row(name, "MB", peaks[0], peaks[1])
	}
}

const tableHead = "| Measure | Result | Against | Ratio |\n| --- | --- | --- | --- |\n"

func row(name, unit string, measured, against float64) {
	fmt.Printf("| %s | %.1f %s | %.1f %s | %.2f |\n", name, measured, unit, against, unit, measured/against)
}
