package main

import (
	"context"

	"github.com/nginxgen/nginxgen"
)

type factsCommand struct {
	nginxFlag
}

type nginxFlag struct {
	Nginx string `placeholder:"PATH" predictor:"file" help:"The nginx executable (default: the one on PATH)."`
}

func (*factsCommand) Help() string { return examples("nginxgen facts > facts/web01.example.com.yaml") }

func (f *factsCommand) Run(c *console) error {
	return c.print(string(nginxgen.LocalFacts(context.Background(), f.Nginx)))
}
