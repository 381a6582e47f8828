// Package nginx runs and signals the real nginx.
package nginx

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A Binary is an nginx executable.
type Binary struct{ Path string }

// Find returns the nginx at a path or, if that is empty, the one on PATH or in the
// directories that only root has there.
func Find(path string) (Binary, error) {
	if path != "" {
		found, err := exec.LookPath(path)
		return Binary{found}, err
	}
	for _, candidate := range []string{"nginx", "/usr/sbin/nginx", "/usr/local/sbin/nginx"} {
		if found, err := exec.LookPath(candidate); err == nil {
			return Binary{found}, nil
		}
	}
	return Binary{}, errors.New("nginx is not on PATH; give its path with --nginx")
}

// A Build is what nginx -V says.
type Build struct {
	Version string
	// Options are those given to configure, such as "prefix" and "pid-path".
	Options map[string]string
}

// Build asks nginx how it was built.
func (b Binary) Build(ctx context.Context) (Build, error) {
	output, err := b.command(ctx, "-V").CombinedOutput()
	build := Build{Options: map[string]string{}}
	for word := range strings.FieldsSeq(string(output)) {
		if option, ok := strings.CutPrefix(word, "--"); ok {
			name, setting, _ := strings.Cut(option, "=")
			build.Options[name] = setting
		} else if _, version, ok := strings.Cut(word, "/"); ok && build.Version == "" {
			build.Version = version
		}
	}
	return build, err
}

// command runs nginx without the variable NGINX, which it would read as a list of sockets.
func (b Binary) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, b.Path, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "NGINX=") })
	return cmd
}
