package handlers

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/doudizhu/doudizhu/internal/phrase"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/store"
)

const maxQuery = 4 << 10

// checkQuery refuses a parameter that the route does not take, since a misspelt
// filter or wait would otherwise seem to work. "_" is free, for defeating caches.
func checkQuery(allowed []string, handler handler) handler {
	return func(c *gin.Context) (any, error) {
		raw := c.Request.URL.RawQuery
		if len(raw) > maxQuery {
			return nil, problem.New(problem.BadRequest, "query_too_long", "most", maxQuery, "has", len(raw))
		}
		values, err := url.ParseQuery(raw)
		if err != nil {
			return nil, problem.New(problem.BadRequest, "query_encoding")
		}
		for name, given := range values {
			if name != "_" && !slices.Contains(allowed, name) {
				return nil, problem.New(problem.BadRequest, "unknown_parameter", "field", name, "allowed", append([]string{}, allowed...))
			}
			if len(given) > 1 && name != "include" {
				return nil, problem.New(problem.BadRequest, "parameter_twice", "field", name)
			}
		}
		return handler(c)
	}
}

// query reads a request's parameters, and keeps the first refusal for the end.
// An empty parameter is one left out.
type query struct {
	c   *gin.Context
	err error
}

func (q *query) refuse(field string, reason phrase.Reason, params ...any) {
	q.keep(problem.New(problem.BadRequest, reason, append(params, "field", field)...))
}

func (q *query) keep(err error) {
	if q.err == nil {
		q.err = err
	}
}

func (q *query) text(name string) string { return strings.TrimSpace(q.c.Query(name)) }

// pathID refuses an id of the wrong form as one that nothing has.
func (q *query) pathID(notFound error) string {
	id := fold(q.c.Param("id"))
	if !store.IsID(id) {
		q.keep(notFound)
	}
	return id
}

func (q *query) number(name string, least, most int) *int {
	text := q.text(name)
	if text == "" {
		return nil
	}
	number, err := strconv.Atoi(text)
	if err != nil || number < least || number > most {
		q.refuse(name, "not_a_number_in_range", "least", least, "most", most, "given", text)
		return nil
	}
	return &number
}

func (q *query) word(name string, allowed ...string) string {
	word := fold(q.c.Query(name))
	if word != "" && !slices.Contains(allowed, word) {
		q.refuse(name, "unknown_word", "allowed", allowed, "given", word)
	}
	return word
}

func (q *query) flag(name string) *bool {
	text := q.text(name)
	if text == "" {
		return nil
	}
	flag, err := strconv.ParseBool(fold(text))
	if err != nil {
		q.refuse(name, "unknown_word", "allowed", []string{"true", "false"}, "given", text)
	}
	return &flag
}

func fold(word string) string { return strings.ToLower(strings.TrimSpace(word)) }
