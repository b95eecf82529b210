package nn_test

import (
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/dev/widened"
)

func init() { nn.InstallWidened = widened.Install }
