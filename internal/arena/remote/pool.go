package remote

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/doudizhu/doudizhu/internal/ai/outside"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/rating"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// giveUpWithin is how long an interrupted client tries to withdraw its seek.
const giveUpWithin = 2 * time.Second

// PlayPool seeks and plays so many games, or without end for 0. With no token it
// plays as a new guest, whose games are not rated.
func (c *Client) PlayPool(ctx context.Context, wish wire.NewSeek, games int) error {
	if pool := rating.PoolNamed(strings.ToLower(strings.TrimSpace(wish.Pool))); pool != nil {
		if err := outside.CheckRules(pool.Rules); err != nil {
			return err
		}
	}
	token := c.config.Token
	if token == "" {
		guest, err := fetch[wire.SignedIn](ctx, c, create("/players", "", wire.NewPlayer{Name: c.config.Name, Bot: true}))
		if err != nil {
			return err
		}
		token = guest.Token
	}
	for played := 0; played < games || games == 0; played++ {
		id, err := c.seek(ctx, wish, token)
		if err == nil {
			err = c.playSeat(ctx, id, token)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// seek returns the game that it was seated in.
func (c *Client) seek(ctx context.Context, wish wire.NewSeek, token string) (string, error) {
	seek, err := fetch[wire.Seek](ctx, c, create("/seeks", token, wish))
	for err == nil && seek.GameID == nil {
		path := "/seeks/" + url.PathEscape(seek.ID)
		seek, err = fetch[wire.Seek](ctx, c, get(path+"?"+longPoll, token))
		if refused(err, problem.NotFound) {
			// It lapsed in an outage. Or another client with this token replaced it, and the two must not race.
			time.Sleep(longestPause)
			seek, err = fetch[wire.Seek](ctx, c, create("/seeks", token, wish))
		} else if ctx.Err() != nil {
			// Else others could be seated with nobody until it lapses.
			brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), giveUpWithin)
			_ = c.try(brief, request{method: http.MethodDelete, path: path, token: token}, nil)
			cancel()
		}
	}
	if err != nil {
		return "", err
	}
	return *seek.GameID, nil
}
