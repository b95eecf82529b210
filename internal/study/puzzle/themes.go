package puzzle

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// solution is the line of best play from a puzzle's start. Its first move is the key.
type solution struct {
	line []turn
	// choices are the player's turns in it.
	choices []choice
}

type choice struct {
	turn
	winning []engine.Play
}

func (s *search) solve(p *engine.Position) *solution {
	found := &solution{line: s.line(p)}
	for _, made := range found.line {
		if made.Turn == player {
			found.choices = append(found.choices, choice{made, s.winningPlays(&made.Position)})
		}
	}
	return found
}

var themes = []struct {
	name  string
	holds func(*solution, *choice) bool
}{
	{"landlord", func(_ *solution, key *choice) bool { return key.Landlord == player }},
	{"farmer", func(_ *solution, key *choice) bool { return key.Landlord != player }},
	{"split", splitsARank},
	{"break_bomb", breaksABomb},
	{"high_first", leadsTheTop},
	{"chain", func(_ *solution, key *choice) bool { return key.play.Chain > 1 }},
	{"kicker", needsItsKickers},
	{"lose_lead", losesTheLead},
	{"hold_back", holdsBack},
	{"bomb", playsABomb},
	{"partner_out", func(s *solution, _ *choice) bool { return s.line[len(s.line)-1].Turn != player }},
}

// Themes returns the names of all themes.
func Themes() (names []string) {
	for _, theme := range themes {
		names = append(names, theme.name)
	}
	return names
}

func (s *solution) themes() (names []string) {
	for _, theme := range themes {
		if theme.holds(s, &s.choices[0]) {
			names = append(names, theme.name)
		}
	}
	return names
}

func anyRank(holds func(engine.Rank) bool) bool {
	for rank := range engine.Rank(engine.NumRanks) {
		if holds(rank) {
			return true
		}
	}
	return false
}

// splitsARank leaves out chains, which do that as a matter of course.
func splitsARank(_ *solution, key *choice) bool {
	return key.play.Chain == 1 && anyRank(func(rank engine.Rank) bool {
		return key.play.Counts.Of(rank) > 0 && key.play.Counts.Of(rank) < key.Hands[player].Of(rank)
	})
}

func breaksABomb(_ *solution, key *choice) bool {
	hand, rocket := key.Hands[player], key.Rules.Rocket().Counts
	left := hand - key.play.Counts
	return key.play.Type != engine.Bomb && (hand.Contains(rocket) && !left.Contains(rocket) ||
		anyRank(func(rank engine.Rank) bool { return hand.Of(rank) >= 4 && left.Of(rank) < 4 }))
}

func leadsTheTop(_ *solution, key *choice) bool {
	return key.play.Chain == 1 && !anyRank(func(rank engine.Rank) bool { return rank > key.play.Rank && key.Hands[player].Of(rank) > 0 })
}

func needsItsKickers(_ *solution, key *choice) bool {
	return slices.ContainsFunc(key.AppendPlays(nil), func(other engine.Play) bool {
		return other.Kind() == key.play.Kind() && other.Body() == key.play.Body() && !slices.Contains(key.winning, other)
	})
}

func losesTheLead(s *solution, _ *choice) bool {
	second := 1 + slices.IndexFunc(s.line[1:], func(made turn) bool { return made.ToBeat.IsPass() })
	return !withPlayer(&s.line[second].Position, s.line[second].Turn)
}

func holdsBack(s *solution, _ *choice) bool {
	return slices.ContainsFunc(s.choices, func(c choice) bool {
		return c.play.IsPass() && len(c.winning) == 1 && len(c.AppendPlays(nil)) > 1 && !withPlayer(&c.Position, c.ToBeatSeat)
	})
}

func playsABomb(s *solution, _ *choice) bool {
	return slices.ContainsFunc(s.choices, func(c choice) bool { return c.play.Type == engine.Bomb })
}
