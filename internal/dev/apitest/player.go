package apitest

import (
	"net/http"

	"github.com/doudizhu/doudizhu/internal/wire"
)

// Password is that of every account that [Client.Account] makes.
const Password = "correct horse battery"

// Guest makes a guest. name may be "".
func (c *Client) Guest(name string) wire.SignedIn {
	c.t.Helper()
	return Read[wire.SignedIn](c.Post("/players", "", map[string]any{"name": name}), http.StatusCreated)
}

// Account makes an account.
func (c *Client) Account(name string) wire.SignedIn {
	c.t.Helper()
	return Read[wire.SignedIn](c.Post("/players", "", map[string]any{"name": name, "password": Password}), http.StatusCreated)
}
