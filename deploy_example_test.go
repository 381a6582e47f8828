//go:build unix

package nginxgen_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/nginxgen/nginxgen"
)

func ExamplePlan() {
	dir, err := os.MkdirTemp("", "nginx")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	in := nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile("fixtures/site.yaml")}, ConfDir: dir}
	plan, err := nginxgen.Plan(context.Background(), in, nginxgen.DeployOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range plan.Changes {
		fmt.Println(change.Action, change.Path)
	}
	fmt.Println("reload:", plan.Reload)
	// Output:
	// added conf.d/api-upstream.conf
	// added mime.types
	// added nginx.conf
	// added sites-available/shop.example.com.conf
	// added sites-enabled/shop.example.com.conf
	// reload: needed
}

func ExampleApply() {
	in, options, remove := sandbox("example.com")
	defer remove()
	for range 2 {
		done, err := nginxgen.Apply(context.Background(), in, options)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(len(done.Changes), "changes, reload:", done.Reload)
	}
	// Output:
	// 3 changes, reload: not-running
	// 0 changes, reload: unneeded
}

func ExampleRollback() {
	ctx := context.Background()
	in, options, remove := sandbox("example.com")
	defer remove()
	for _, name := range []string{"example.com", "mistake.example.com"} {
		in.FactValues["site"] = name
		if _, err := nginxgen.Apply(ctx, in, options); err != nil {
			log.Fatal(err)
		}
	}
	done, err := nginxgen.Rollback(ctx, nginxgen.Input{ConfDir: in.ConfDir}, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(done.Changes[0].Diff)
	// Output:
	// --- a/sites-available/site.conf
	// +++ b/sites-available/site.conf
	// @@ -1,4 +1,4 @@
	//  server {
	//    listen 80;
	// -  server_name mistake.example.com;
	// +  server_name example.com;
	//  }
}

// sandbox returns a site in a temporary directory. The program true stands in for
// nginx, so that the examples run anywhere.
func sandbox(name string) (in nginxgen.Input, options nginxgen.DeployOptions, remove func()) {
	dir, err := os.MkdirTemp("", "nginx")
	if err != nil {
		log.Fatal(err)
	}
	const site = `
nginxgen::defaults: none
nginx::nginx_servers: {site: {server_name: '%{facts.site}'}}
`
	in = nginxgen.Input{
		Sources:    []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(site))},
		FactValues: map[string]string{"site": name},
		ConfDir:    dir,
	}
	return in, nginxgen.DeployOptions{Nginx: "true"}, func() { os.RemoveAll(dir) }
}
