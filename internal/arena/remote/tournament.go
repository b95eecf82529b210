package remote

import (
	"context"
	"errors"
	"net/url"

	"golang.org/x/sync/errgroup"

	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

// PlayTournament joins a tournament, and plays until it has no game left there. For a
// token that has entered already, joining answers that entry.
func (c *Client) PlayTournament(ctx context.Context, id string) error {
	path, entry := "/tournaments/"+url.PathEscape(id), wire.NewEntry{}
	if c.config.Token == "" {
		entry.Name = c.config.Name
	}
	if entry.Name == "" && c.config.Token == "" {
		return errors.New("a tournament needs --name or --token")
	}
	announced, err := fetch[wire.Tournament](ctx, c, get(path+"?limit=1", c.config.Token))
	if err != nil {
		return err
	}
	if _, err := rulesOf(announced.Rules, announced.Options); err != nil {
		return err
	}
	entered, err := fetch[wire.Entered](ctx, c, create(path+"/join", c.config.Token, entry))
	if err != nil {
		return err
	}
	if c.config.Token == "" {
		c.print(c.config.Notes, "joined as entrant %d; to come back, add --token %s", entered.Entrant, plain(entered.Token))
	}
	// It waits for a game only once it knows that it has one to come.
	for query := ""; ; {
		next, err := call[wire.NextGame](ctx, c, get(path+"/next"+query, entered.Token))
		if err != nil {
			return err
		}
		if next != nil {
			if err := c.playSeats(ctx, next); err != nil {
				return err
			}
			query = ""
			continue
		}
		seen, err := fetch[wire.Tournament](ctx, c, get(path+"?limit=1", entered.Token))
		switch {
		case err != nil:
			return err
		case seen.You == nil:
			return errors.New("the token has no entry in the tournament")
		case seen.State == models.Finished || seen.State == models.Running && seen.You.BoardsLeft == 0:
			return nil
		}
		query = "?" + longPoll
	}
}

// playSeats plays each of the entrant's seats apart, so that no process sees two hands.
func (c *Client) playSeats(ctx context.Context, next *wire.NextGame) error {
	seats, ctx := errgroup.WithContext(ctx)
	for _, token := range next.Tokens {
		if token != nil {
			seats.Go(func() error { return c.playSeat(ctx, next.GameID, *token) })
		}
	}
	return seats.Wait()
}
