package handlers

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/table"
)

// fill gives every field a value by its type, so that a new field is tested unasked.
func fill(random *rand.Rand, value reflect.Value) {
	if random.IntN(5) == 0 {
		return
	}
	switch value.Kind() {
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Int, reflect.Int64:
		value.SetInt([]int64{1, -1}[random.IntN(2)] * random.Int64() >> random.IntN(64))
	case reflect.String:
		pieces := []string{"a", "Z9", " ", "地主", "\u2028", "😀", "\xff", string(rune(random.IntN(128))), string(rune(random.IntN(128)))}
		for range random.IntN(4) {
			value.SetString(value.String() + pieces[random.IntN(len(pieces))])
		}
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(random, value.Elem())
	case reflect.Slice:
		length := random.IntN(4)
		value.Set(reflect.MakeSlice(value.Type(), length, length))
		for i := range length {
			fill(random, value.Index(i))
		}
	case reflect.Struct:
		if value.Type() == reflect.TypeFor[time.Time]() {
			value.Set(reflect.ValueOf(time.UnixMicro(random.Int64N(1e13) * []int64{1, 1000}[random.IntN(2)]).UTC()))
			return
		}
		for i := range value.NumField() {
			fill(random, value.Field(i))
		}
	default:
		panic("a view now holds a " + value.Type().String())
	}
}

func TestAViewIsWrittenAsEncodingJSONWritesIt(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 3000 {
		var view table.View
		fill(random, reflect.ValueOf(&view).Elem())
		want, err := json.Marshal(&view)
		require.NoError(t, err)
		require.Equal(t, "before "+string(want), string(jsonText("before ").value(&view)))
	}
}
