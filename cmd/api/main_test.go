package main_test

import (
	"testing"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

func TestMain(m *testing.M) { apitest.RunWithBinary(m) }
