package main

import (
	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/cmd/internal/arenacmd"
)

func arenaCommand() *cobra.Command {
	command := arenacmd.Match("api arena")
	// It reads no variables, or DOUDIZHU_DB would fill a server's database with bots' games.
	command.PersistentPreRun = func(*cobra.Command, []string) {}
	return command
}
