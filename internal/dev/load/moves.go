package load

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

func (r *run) measureMoves(ctx context.Context) ([]Figure, error) {
	db := filepath.Join(r.folder, "games.db")
	server, err := r.startServer(ctx, db)
	if err != nil {
		return nil, err
	}
	defer server.stop()
	echo, err := r.start(ctx, r.Echo)
	if err != nil {
		return nil, err
	}
	defer echo.stop()
	players, echoers := r.playersOf(ctx, server), r.echoersOf(ctx, echo)
	timings, err := alternate(r.Duration, driving(players), driving(echoers))
	if err != nil {
		return nil, err
	}

	// With every game over and the server stopped, the file holds whole games and no log.
	if err := each(players, func(_ int, p *player) error { return p.finish() }); err != nil {
		return nil, err
	}
	serverCPU, echoCPU := server.stop(), echo.stop()
	file, err := os.Stat(db)
	if err != nil {
		return nil, err
	}
	var games, moves, echoes int
	for i := range players {
		games, moves, echoes = games+players[i].games, moves+players[i].moves, echoes+echoers[i].sent
	}
	played, echoed := &timings[0], &timings[1]
	return []Figure{
		compare("moves a second", played.perSecond(), echoed.perSecond()),
		compareTimes("p50", played.percentile(0.5), echoed.percentile(0.5)),
		compareTimes("p99", played.percentile(0.99), echoed.percentile(0.99)),
		compare("server's CPU for a move, µs", microsEach(serverCPU, moves), microsEach(echoCPU, echoes)),
		count("games played", games),
		count("moves in a game", moves/games),
		count("bytes on disk for a game", int(file.Size())/games),
	}, nil
}

func microsEach(total time.Duration, among int) float64 {
	return float64(total.Microseconds()) / float64(among)
}
