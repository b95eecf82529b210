package load

import (
	"context"
	"crypto/rand"
	"net/http"

	"github.com/doudizhu/doudizhu/internal/jsonio"
)

const passwordsAtOnce = 100

// floodWithPasswords keeps the server hashing until ctx ends. It takes new addresses, since
// one client could ask for only a few hashes at once, and for none while it holds uploads.
func (g *glutton) floodWithPasswords(ctx context.Context) error {
	return atOnce(passwordsAtOnce, func() (err error) {
		for c := g.server.connect(ctx, ""); err == nil; {
			c.from = g.server.newClient()
			err = g.signUpAndIn(c)
		}
		if ctx.Err() != nil {
			return nil //nolint:nilerr // ending the flood closes its connections
		}
		return err
	})
}

// signUpAndIn costs the server three hashes.
func (g *glutton) signUpAndIn(c *conn) error {
	name := rand.Text()
	for _, try := range []struct {
		path, password string
		status         int
	}{
		{"/api/v1/players", "the right one", http.StatusCreated},
		{"/api/v1/sessions", "the right one", http.StatusCreated},
		{"/api/v1/sessions", "a wrong one", http.StatusUnauthorized},
	} {
		account := jsonio.Bytes(map[string]string{"name": name, "password": try.password})
		if _, err := c.expect(try.status, request{path: try.path, body: account}); err != nil {
			return err
		}
		g.note(func() { g.passwords++ })
	}
	return nil
}
