package tournament

import "github.com/doudizhu/doudizhu/models"

const (
	maxBoards, maxRounds = 1000, 50
	// maxGames bounds what one tournament stores, and the work of its standings.
	maxGames = 50_000
	// maxEntries counts those who were removed too, since their rows stay.
	maxEntries = 10_000
	// maxListed entrants come with a new tournament.
	maxListed = 200

	maxTurnSeconds = 7 * 24 * 60 * 60
	maxBotPauseMS  = 60_000
	maxDays        = 366
)

func allBoards(t *models.Tournament) int { return t.Boards * t.Rounds }

func maxEntrants(t *models.Tournament) int {
	switch t.Format {
	case models.Duel:
		most := 32
		for most*(most-1)*allBoards(t) > maxGames {
			most--
		}
		return most
	case models.Duplicate:
		return min(200, 3*(maxGames/allBoards(t)))
	}
	return min(5000, maxGames/allBoards(t))
}

var leastEntrants = map[string]int{models.Duel: 2, models.Duplicate: 1, models.Solo: 0}
