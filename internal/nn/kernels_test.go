package nn

import "testing"

func onEachPath(t *testing.T, test func(*testing.T)) { t.Run("portable", test) }
