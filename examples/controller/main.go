// Controller is a small router for a platform's apps. It reads them as JSON, leaves out each whose
// settings are refused, and shows what a new token for their backends would change.
//
//	go run ./examples/controller < examples/controller/apps.json
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/reports"
	"github.com/nginxgen/nginxgen/schema"
)

// An App is what a tenant gives. Its directives may be an array or a hash, and are not trusted.
type App struct {
	Domain  string         `json:"domain"`
	Backend string         `json:"backend"`
	Prepend schema.Variant `json:"custom_cfg_prepend"`
}

// A Router turns apps into nginx's configuration.
type Router struct {
	Apps []App
	// Token is sent to every backend.
	Token string
	// Host holds the settings of the machine.
	Host schema.Config
}

func (r *Router) input() nginxgen.Input {
	config := r.Host
	for _, app := range r.Apps {
		config.Servers = append(config.Servers, schema.Server{
			Title:                    app.Domain,
			Proxy:                    schema.Set("http://" + app.Backend),
			ProxyAddHeader:           schema.Secret(schema.Pairs{{Key: "X-Router-Token", Value: r.Token}}),
			LocationCustomCfgPrepend: app.Prepend.Only("location", "return", "expires", "add_header"),
		})
	}
	return nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromConfig(config)}}
}

// withoutBadApps tries something until it works, and each time leaves out the apps that it blames.
func withoutBadApps[T any](r *Router, log io.Writer, try func(nginxgen.Input) (T, error)) (T, error) {
	for {
		result, err := try(r.input())
		mistakes, _ := errors.AsType[diag.List](err)
		before := len(r.Apps)
		for _, d := range mistakes {
			if d.Severity == diag.Error && d.Server != "" {
				fmt.Fprintf(log, "Leaving out %s: %s\n", d.Server, d.Message)
				r.Apps = slices.DeleteFunc(r.Apps, func(app App) bool { return app.Domain == d.Server })
			}
		}
		if len(r.Apps) == before {
			return result, err
		}
	}
}

// Apply puts the apps that are sound in place.
func (r *Router) Apply(ctx context.Context, log io.Writer, options nginxgen.DeployOptions) (*nginxgen.Deployment, error) {
	return withoutBadApps(r, log, func(in nginxgen.Input) (*nginxgen.Deployment, error) { return nginxgen.Apply(ctx, in, options) })
}

func run(apps io.Reader, out io.Writer) error {
	router := &Router{Token: "old-token"}
	if err := json.NewDecoder(apps).Decode(&router.Apps); err != nil {
		return err
	}
	before, err := withoutBadApps(router, out, nginxgen.Compile)
	if err != nil {
		return err
	}
	router.Token = "new-token"
	comparison, err := nginxgen.Diff(context.Background(), before, router.input())
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, reports.Comparison(comparison, false))
	return err
}

func main() {
	if err := run(os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
