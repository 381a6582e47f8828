package nginxgen_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func ExampleCompile() {
	result, err := nginxgen.Compile(nginxgen.Input{
		Sources: []nginxgen.Source{nginxgen.FromFile("fixtures/site.yaml")},
		Only:    "upstream",
	})
	if err != nil {
		log.Fatal(err)
	}
	text, err := result.Text()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// # upstream api
	// upstream api {
	//     server 192.0.2.11:3000;
	//     server 192.0.2.12:3000;
	//     least_conn;
	// }
}

func ExampleCompile_diagnostics() {
	data := []byte("nginx::nginx_servers:\n  example.com:\n    www_roto: /srv/www\n")
	_, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", data)}})
	if list, ok := errors.AsType[diag.List](err); ok {
		list.Print(os.Stdout, false)
	}
	// Output:
	// site.yaml:3:5: error: server "example.com" has no parameter www_roto [unknown-parameter]
	//   3 |     www_roto: /srv/www
	//     |     ^^^^^^^^
	//   Did you mean www_root?
}

func ExampleRenderLocation() {
	text, _, err := nginxgen.RenderLocation(schema.Location{
		Title:                    "/foo",
		IndexFiles:               schema.List(),
		LocationCustomCfgPrepend: schema.Directives(schema.Line("location /foo/bar {return 404;}")),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// # location /foo
	// location /foo {
	//     location /foo/bar {
	//         return 404;
	//     }
	// }
}

func ExampleResult_Text() {
	config := schema.Config{
		Settings: schema.Settings{Defaults: schema.Set("none")},
		Servers:  []schema.Server{{Title: "example.com", WWWRoot: schema.Set("/srv/www")}},
	}
	result, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromConfig(config)}})
	if err != nil {
		log.Fatal(err)
	}
	text, err := result.Text()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// # Written by nginxgen. Do not edit: change its input, and run it again.
	//
	// events {
	// }
	//
	// http {
	//     # server example.com
	//     server {
	//         listen 80;
	//         server_name example.com;
	//         root /srv/www;
	//     }
	// }
}

func ExampleResult_Files() {
	result, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile("fixtures/site.yaml")}})
	if err != nil {
		log.Fatal(err)
	}
	files, err := result.Files()
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		if file.Link != "" {
			fmt.Println(file.Path, "->", file.Link)
		} else {
			fmt.Println(file.Path, file.Mode)
		}
	}
	// Output:
	// conf.d/api-upstream.conf -rw-r--r--
	// mime.types -rw-r--r--
	// nginx.conf -rw-r--r--
	// sites-available/shop.example.com.conf -rw-r--r--
	// sites-enabled/shop.example.com.conf -> ../sites-available/shop.example.com.conf
}

func ExampleResult_WriteDir() {
	result, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile("fixtures/site.yaml")}})
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "nginx")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	for range 2 {
		changes, err := result.WriteDir(dir)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(len(changes), "changes")
	}
	// Output:
	// 5 changes
	// 0 changes
}

func ExampleLookup() {
	datum, err := nginxgen.Lookup(nginxgen.Input{
		Hiera: "fixtures/control-repo/hiera.yaml",
		Facts: nginxgen.FromFile("fixtures/control-repo/facts/web01.example.com.yaml"),
	}, "nginx::client_max_body_size")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", datum.YAML(nginxgen.DatumOptions{}))
	// Output: 10m
}

func ExampleCompileFleet() {
	in := nginxgen.Input{
		FS:         os.DirFS("fixtures/control-repo"),
		Sources:    []nginxgen.Source{nginxgen.FromFile("manifests/site.pp")},
		Hiera:      "hiera.yaml",
		ModulePath: []string{"site-modules"},
		Facts:      nginxgen.FromFile("facts"),
	}
	_, err := nginxgen.CompileFleet(context.Background(), in, func(host nginxgen.Host) error {
		fmt.Println(host.Name, host.Result != nil)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Unordered output:
	// lb01.example.com true
	// web01.example.com true
	// web02.example.com true
}

func ExampleLocalFacts() {
	datum, err := nginxgen.Lookup(nginxgen.Input{
		Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte("nginx::worker_processes: '%{facts.processors.count}'"))},
		Facts:   nginxgen.FromBytes("facts.yaml", nginxgen.LocalFacts(context.Background(), "")),
	}, "nginx::worker_processes")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(datum.Found)
	// Output: true
}

func ExampleParseConf() {
	_, err := nginxgen.ParseConf(nginxgen.Conf{Source: nginxgen.FromBytes("site.conf", []byte("server { gzip yes; }"))})
	if first, ok := errors.AsType[diag.Diagnostic](err); ok {
		fmt.Println(first.Position, first.Code)
	}
	// Output: site.conf:1:10 wrong-value
}

func ExampleImport() {
	imported, err := nginxgen.Import(nginxgen.Conf{Source: nginxgen.FromBytes("site.conf", []byte(`
		server {
			listen 80;
			server_name example.com;
			location /api/ { proxy_pass http://127.0.0.1:3000; }
		}`))})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(imported.YAML))
	// Output:
	// nginxgen::order: written
	// nginxgen::defaults: none
	// nginxgen::manage_main_file: false
	// nginx::nginx_servers:
	//   example.com:
	//     listen: [80]
	//     locations:
	//       /api/:
	//         proxy: http://127.0.0.1:3000
}

func ExampleResult_Route() {
	result, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile("fixtures/site.yaml")}})
	if err != nil {
		log.Fatal(err)
	}
	route, err := result.Route(routing.Request{URL: "https://shop.example.com/api/users"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(route.Location.Title, route.Outcome.Upstream, route.Outcome.URI)
	// Output: api api /api/users
}

func ExampleResult_WithDirectives() {
	result, err := nginxgen.ParseConf(nginxgen.Conf{Source: nginxgen.FromBytes("site.conf", []byte("# A shop.\nserver { gzip on; }"))})
	if err != nil {
		log.Fatal(err)
	}
	body := result.Directives()
	body[1].Find("gzip").Args[0] = "yes"
	changed, err := result.WithDirectives(body)
	if err != nil {
		log.Fatal(err)
	}
	text, _ := changed.Text()
	_, err = changed.Check()
	fmt.Print(text, err)
	// Output:
	// # A shop.
	// server {
	//     gzip yes;
	// }
	// site.conf:2:10: error: gzip cannot be "yes" [wrong-value]
}

func ExampleResult_Route_alternatives() {
	site := nginxgen.FromBytes("site.conf", []byte("server { root /srv/www; try_files $uri =404; }"))
	result, err := nginxgen.ParseConf(nginxgen.Conf{Source: site})
	if err != nil {
		log.Fatal(err)
	}
	route, err := result.Route(routing.Request{URL: "http://example.com/logo.png"})
	if err != nil {
		log.Fatal(err)
	}
	for _, alternative := range route.Alternatives {
		fmt.Printf("If %s: %s\n", alternative.When, alternative.Outcome)
	}
	// Output:
	// If /srv/www/logo.png is a file: the file /srv/www/logo.png
	// If /srv/www/logo.png is not a file: 404: try_files found nothing
}

func ExampleResult_Directives() {
	result, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(
		"nginx::nginx_servers:\n  example.com:\n    proxy: http://127.0.0.1:3000\n"))}})
	if err != nil {
		log.Fatal(err)
	}
	directive.Walk(result.Directives(), func(d *directive.Directive) {
		if d.Name == "proxy_pass" {
			fmt.Println(d.Position(), d)
		}
	})
	// Output: site.yaml:3:12 proxy_pass http://127.0.0.1:3000
}

func ExampleUnite() {
	shop := nginxgen.FromBytes("shop.yaml", []byte("nginx::nginx_servers: {shop.example.com: {www_root: /srv/shop}}"))
	blog := nginxgen.FromBytes("blog.yaml", []byte("nginx::nginx_servers: {blog.example.com: {www_root: /srv/blog}}"))
	result, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.Unite(shop, blog)}, Only: "server"})
	if err != nil {
		log.Fatal(err)
	}
	for _, server := range result.Directives() {
		fmt.Println(server.Find("server_name").Args)
	}
	// Output:
	// [blog.example.com]
	// [shop.example.com]
}
