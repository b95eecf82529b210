package handlers

import (
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/doudizhu/doudizhu/internal/store"
)

const (
	gamesToAPage = 50
	largestPage  = 1000
)

var pageParameters = []string{"limit", "cursor"}

// A cursor is two parts, encoded so that clients leave it alone: a game's time
// and id, or an offset and offsetMark.
const offsetMark = "items"

func writeCursor(number int64, mark string) *string {
	return new(base64.RawURLEncoding.EncodeToString([]byte(strconv.FormatInt(number, 10) + ":" + mark)))
}

// cursor returns zero values for the start of a list.
func (q *query) cursor(fits func(number int64, mark string) bool) (number int64, mark string) {
	cursor := q.text("cursor")
	if cursor == "" {
		return 0, ""
	}
	text, decodeErr := base64.RawURLEncoding.DecodeString(cursor)
	digits, mark, _ := strings.Cut(string(text), ":")
	number, parseErr := strconv.ParseInt(digits, 10, 64)
	if decodeErr != nil || parseErr != nil || !fits(number, mark) {
		q.refuse("cursor", "bad_cursor")
		return 0, ""
	}
	return number, mark
}

func (q *query) limit(usual, most int) int {
	if limit := q.number("limit", 1, most); limit != nil {
		return *limit
	}
	return usual
}

func (q *query) gameCursor() store.Cursor {
	createdAt, id := q.cursor(func(_ int64, mark string) bool { return store.IsID(mark) })
	return store.Cursor{CreatedAt: createdAt, ID: id}
}

// span is one page of a list that is computed whole.
type span struct{ offset, limit int }

func (q *query) span() span {
	offset, _ := q.cursor(func(offset int64, mark string) bool { return mark == offsetMark && offset > 0 && offset < 1<<30 })
	return span{int(offset), q.limit(largestPage, largestPage)}
}

func cut[T any](items []T, page span) (data []T, nextCursor *string) {
	data = items[min(page.offset, len(items)):]
	if len(data) > page.limit {
		return data[:page.limit], writeCursor(int64(page.offset+page.limit), offsetMark)
	}
	return data, nil
}
