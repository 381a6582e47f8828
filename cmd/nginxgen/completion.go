package main

import (
	"os"

	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"github.com/nginxgen/nginxgen/internal/manual"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (*completionCommand) Help() string {
	return examples("source <(nginxgen completion bash)", "nginxgen completion fish | source")
}

// Run prints a script that has the shell ask nginxgen itself, through COMP_LINE.
func (k *completionCommand) Run(c *console) error {
	const bash = "complete -o default -C nginxgen nginxgen\n"
	return c.print(map[string]string{
		"bash": bash,
		"zsh":  "autoload -U +X bashcompinit && bashcompinit\n" + bash,
		"fish": "complete -c nginxgen -f -a '(COMP_LINE=(commandline -cp) nginxgen)'\n",
	}[k.Shell])
}

// answerShell prints completions and exits, if it is a shell that asks.
func answerShell() {
	if os.Getenv("COMP_LINE") != "" {
		kongplete.Complete(newParser(), kongplete.WithPredictors(map[string]complete.Predictor{
			"file":  complete.PredictFiles("*"),
			"topic": complete.PredictSet(manual.Topics()...),
		}))
	}
}
