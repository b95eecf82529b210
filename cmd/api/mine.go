package main

import (
	"errors"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/store"
	"github.com/doudizhu/doudizhu/internal/study/puzzle"
	"github.com/doudizhu/doudizhu/models"
)

type mineOptions struct {
	rules, seed string
	play, most  int
	print       bool
}

func mineCommand(db *string) *cobra.Command {
	var options mineOptions
	command := &cobra.Command{
		Use:   "mine",
		Short: "Add puzzles from the bots' games in the database, or from games that it lets them play",
		Long: "Add puzzles from the database's finished games: those among bots alone, and the public ones with a bot.\n" +
			"It uses one core, may run beside a server, and adds no puzzle twice.",
		Example: "  api mine\n  api mine --play 10000 --seed monday",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return stopped(command.Context(), options.run(command, *db))
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.rules, "rules", "", "only this game: two-deck or one-deck")
	flags.IntVar(&options.play, "play", 0, "in place of the database's games, let strong bots play this many of each game, which are not kept")
	flags.StringVar(&options.seed, "seed", "1", "what the games of --play are shuffled from")
	flags.IntVar(&options.most, "most", 0, "stop at this many new puzzles of each game; 0 for no limit")
	flags.BoolVar(&options.print, "print", false, "write the puzzles as JSON Lines, and add none")
	return command
}

// games checks all input, so that a mistake leaves no database behind.
func (o *mineOptions) games(command *cobra.Command) ([]engine.Rules, error) {
	rules, err := engine.NewRules(o.rules, engine.Options{})
	switch {
	case err != nil:
		return nil, err
	case o.most < 0 || o.play < 0 || o.play > arena.MaxDeals:
		return nil, fmt.Errorf("--play must be 0 to %d, and --most cannot be negative", arena.MaxDeals)
	case o.play == 0 && command.Flags().Changed("seed"):
		return nil, errors.New("--seed needs --play")
	}
	if err := (&arena.Series{Rules: rules, Deals: arena.MinDeals, Seed: o.seed}).Check(); err != nil || o.rules != "" {
		return []engine.Rules{rules}, err
	}
	return engine.Games(), nil
}

func (o *mineOptions) run(command *cobra.Command, address string) (err error) {
	games, err := o.games(command)
	if err != nil {
		return err
	}
	var db *store.Store
	if o.play == 0 {
		db, err = store.OpenExisting(command.Context(), address)
	} else if !o.print {
		db, err = store.Open(command.Context(), address)
	}
	if db != nil {
		defer func() { err = errors.Join(err, db.Close()) }()
	}
	if err == nil && !o.print {
		err = puzzle.Stock(command.Context(), db)
	}
	for i := 0; i < len(games) && err == nil; i++ {
		err = o.mine(command, db, games[i])
	}
	return err
}

func (o *mineOptions) mine(command *cobra.Command, db *store.Store, rules engine.Rules) error {
	ctx, bar := command.Context(), newProgress(command, "mining "+rules.Name(), int64(o.play))
	games := o.playedGames(rules)
	if o.play == 0 {
		games = puzzle.BotsGames(ctx, db, rules, bar.reportingTo(command.ErrOrStderr(), "").Report)
	}
	keep := func(found *models.Puzzle) (int, error) { return db.AddPuzzles(ctx, *found) }
	if o.print {
		keep = printer(command)
	}
	var read, added int
	for game, err := range games {
		var found *models.Puzzle
		if err = errors.Join(err, ctx.Err()); err == nil {
			found, err = puzzle.Mine(ctx, game)
		}
		kept := 0
		if found != nil {
			kept, err = keep(found)
		}
		if err != nil {
			return bar.end(err)
		}
		bar.add(1)
		if read, added = read+1, added+kept; o.most > 0 && added == o.most {
			break
		}
	}
	_ = bar.end(nil)
	fmt.Fprintf(command.ErrOrStderr(), "%s: %d new puzzles from %d games\n", rules.Name(), added, read)
	if read == 0 {
		fmt.Fprintln(command.ErrOrStderr(), "the database has no such games of bots; --play 10000 lets them play some")
	}
	return nil
}

func (o *mineOptions) playedGames(rules engine.Rules) iter.Seq2[*engine.Game, error] {
	return func(yield func(*engine.Game, error) bool) {
		for number := range o.play {
			if !yield(arena.SelfPlay(engine.Setup{Rules: rules, Seed: fmt.Sprint(o.seed, "/", number), Bid: 1}, "strong")) {
				return
			}
		}
	}
}

// printer returns what writes each puzzle once, and counts it then.
func printer(command *cobra.Command) func(*models.Puzzle) (int, error) {
	printed := map[string]bool{}
	return func(found *models.Puzzle) (int, error) {
		if printed[found.ID] {
			return 0, nil
		}
		printed[found.ID] = true
		_, err := command.OutOrStdout().Write(puzzle.Line(found))
		return 1, err
	}
}
