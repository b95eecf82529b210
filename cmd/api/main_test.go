package main_test

import (
	"testing"

	"github.com/doudizhu/doudizhu/internal/apitest"
)

func TestMain(m *testing.M) { apitest.RunWithBinary(m) }
