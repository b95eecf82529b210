package handlers

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"
)

// jsonText is JSON being written. Each method returns it longer by what
// encoding/json would write.
type jsonText []byte

func (t jsonText) raw(text string) jsonText { return append(t, text...) }

// encoded takes a value that can always be encoded.
func (t jsonText) encoded(value any) jsonText {
	if err := json.NewEncoder(&t).Encode(value); err != nil {
		panic(err)
	}
	return t[:len(t)-len("\n")]
}

func (t *jsonText) Write(text []byte) (int, error) {
	*t = append(*t, text...)
	return len(text), nil
}

func (t jsonText) flag(flag bool) jsonText { return strconv.AppendBool(t, flag) }

// number is quickest for cards, of which a view has over a hundred.
func (t jsonText) number(number int) jsonText {
	switch {
	case number < 0 || number > 99:
		return t.wideNumber(int64(number))
	case number > 9:
		return append(t, '0'+byte(number/10), '0'+byte(number%10))
	}
	return append(t, '0'+byte(number))
}

func (t jsonText) wideNumber(number int64) jsonText { return strconv.AppendInt(t, number, 10) }

func (t jsonText) numbers(numbers []int) jsonText {
	return listOf(t, numbers, func(t jsonText, number *int) jsonText { return t.number(*number) })
}

// text leaves all escaping to encoding/json.
func (t jsonText) text(text string) jsonText {
	for _, char := range []byte(text) {
		if !standsForItself[char] {
			return t.encoded(text)
		}
	}
	return t.raw(`"`).raw(text).raw(`"`)
}

var standsForItself = func() (table [256]bool) {
	for char := ' '; char <= '~'; char++ {
		table[char] = !strings.ContainsRune(`"\<>&`, char)
	}
	return table
}()

func (t jsonText) time(at time.Time) jsonText {
	return jsonText(at.AppendFormat(t.raw(`"`), time.RFC3339Nano)).raw(`"`)
}

func orNull[T any](t jsonText, value *T, write func(jsonText, T) jsonText) jsonText {
	if value == nil {
		return t.raw("null")
	}
	return write(t, *value)
}

func listOf[T any](t jsonText, items []T, write func(jsonText, *T) jsonText) jsonText {
	if items == nil {
		return t.raw("null")
	}
	t = t.raw("[")
	for i := range items {
		if i > 0 {
			t = t.raw(",")
		}
		t = write(t, &items[i])
	}
	return t.raw("]")
}
