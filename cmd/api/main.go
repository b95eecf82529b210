// Command api is the Dou Dizhu server, and the tools for its database.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills at once
	if err := rootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	var db string
	root := serveCommand(&db)
	root.Version = version()
	root.SilenceUsage, root.SilenceErrors = true, true
	root.CompletionOptions.DisableDefaultCmd = true
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error { return readEnvironment(command.Flags()) }
	root.PersistentFlags().StringVar(&db, "db", "doudizhu.db", "the SQLite file, or a postgres:// URL")
	root.AddCommand(verifyCommand(&db), exportCommand(&db), importCommand(&db), backupCommand(&db), copyCommand(&db))
	return root
}

// readEnvironment sets each flag that was not given from its variable:
// DOUDIZHU_ABANDON_AFTER for --abandon-after.
func readEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "DOUDIZHU_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := strings.TrimSpace(os.Getenv(name))
		if _, cobras := flag.Annotations[cobra.FlagSetByCobraAnnotation]; cobras || flag.Changed || value == "" || err != nil {
			return
		}
		if setErr := flags.Set(flag.Name, value); setErr != nil {
			err = fmt.Errorf("%s: %w", name, setErr)
		}
	})
	return err
}
