package main

import "github.com/nginxgen/nginxgen/internal/manual"

type schemaCommand struct{}

func (*schemaCommand) Help() string { return examples("nginxgen schema > nginxgen.schema.json") }

func (*schemaCommand) Run(c *console) error { return writeJSON(c.stdout, manual.JSONSchema()) }
