package limit

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestABudgetAllowsItsLimitAndNoMore(t *testing.T) {
	b := NewBudget(10)
	assert.True(t, b.Spend(10))
	assert.False(t, b.IsSpent())
	assert.False(t, b.Spend(1))
	assert.True(t, b.IsSpent())
}
