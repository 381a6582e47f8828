//go:build !unix

package deploy

import "os/exec"

func endWithChildren(*exec.Cmd) {}
