package store

import (
	"go/constant"
	"go/types"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/models"
)

func TestEveryKindOfPlayHasItsColumn(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes}, reflect.TypeFor[engine.Kind]().PkgPath())
	require.NoError(t, err)
	source := loaded[0].Types
	var declared []engine.Kind
	for _, name := range source.Scope().Names() {
		if kind, ok := source.Scope().Lookup(name).(*types.Const); ok && kind.Type() == source.Scope().Lookup("Kind").Type() {
			declared = append(declared, engine.Kind(constant.StringVal(kind.Val())))
		}
	}
	assert.ElementsMatch(t, declared, Kinds)

	for _, column := range playColumns {
		var total models.SeatTotal
		*column.in(&total) = 1
		field := schemaOf[models.SeatTotal]().LookUpField(string(column.kind))
		require.NotNil(t, field, column.kind)
		assert.EqualValues(t, 1, reflect.ValueOf(total).FieldByName(field.Name).Int(), column.kind)
	}
}
