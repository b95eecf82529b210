package player

import (
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"

	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/models"
)

func TestAnAccountIsFoundByTheNameThatWasTyped(t *testing.T) {
	var lost []string
	for char := range rune(0x20000) {
		if !unicode.IsGraphic(char) && !unicode.Is(unicode.Cf, char) || unicode.In(char, unicode.Unified_Ideograph) || char >= '가' && char <= '힣' {
			continue
		}
		for _, typed := range []string{"a" + string(char) + "b", "e " + string(char)} {
			var account models.Player
			if setAccountName(&account, typed) != nil {
				continue
			}
			if cleaned, _ := wire.CleanName("name", typed); nameKey(cleaned) != account.NameKey.V {
				lost = append(lost, typed)
			}
		}
	}
	assert.Empty(t, lost)
}
