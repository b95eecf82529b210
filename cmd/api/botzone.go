package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/cmd/internal/arenacmd"
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/ai/outside"
)

func botzoneCommand() *cobra.Command {
	var server outside.Server
	command := &cobra.Command{
		Use:   "botzone BOT",
		Short: "Be a Botzone program that plays as a built-in bot",
		Long: "Be a Botzone program that plays as a built-in bot: " + strings.Join(bot.Names(), ", ") + ".\n\n" +
			"It reads requests of either Botzone game from standard input, and plays by that game's rules.",
		Example: "  api arena 'botzone:api botzone strong' easy",
		Args:    cobra.ExactArgs(1),
	}
	rules := arenacmd.AddRulesFlags(command.Flags(), "that of the first request")
	command.Flags().BoolVar(&server.Plain, "plain", false, "exit after one answer, and do not ask to keep running")
	server.Rules = func(game engine.Rules, protocol outside.Protocol) (engine.Rules, error) {
		preset := ""
		if game == engine.OneDeck() {
			preset = protocol.Preset()
		}
		chosen, err := rules.Read(preset)
		return chosen, cmp.Or(err, outside.CheckRules(chosen))
	}
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if server.Bot, err = bot.New(args[0]); err != nil {
			return err
		}
		// A read of standard input cannot be interrupted.
		served := make(chan error, 1)
		go func() { served <- server.Serve(command.InOrStdin(), command.OutOrStdout()) }()
		select {
		case err = <-served:
		case <-command.Context().Done():
			err = command.Context().Err()
		}
		return stopped(command.Context(), err)
	}
	return command
}
