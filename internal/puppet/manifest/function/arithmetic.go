package function

import (
	"math"
	"math/big"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// Arithmetic applies an operator to two numbers. It returns nil if there is no result.
func Arithmetic(op string, x, y *value.Value, pos source.Pos) *value.Value {
	switch {
	case (op == "/" || op == "%") && y.Float() == 0:
	case x.Is(value.Int) && y.Is(value.Int):
		if n := integerArithmetic(op, x.Int(), y.Int()); n.IsInt64() {
			return value.NewInt(n.Int64(), pos)
		}
	default:
		f, g := x.Float(), y.Float()
		if result, ok := map[string]float64{"+": f + g, "-": f - g, "*": f * g, "/": f / g}[op]; ok && !math.IsInf(result, 0) {
			return value.NewFloat(result, pos)
		}
	}
	return nil
}

// integerArithmetic rounds down, as Ruby does, and not toward zero.
func integerArithmetic(op string, a, b int64) *big.Int {
	x, y := big.NewInt(a), big.NewInt(b)
	switch op {
	case "+":
		return x.Add(x, y)
	case "-":
		return x.Sub(x, y)
	case "*":
		return x.Mul(x, y)
	case "<<", ">>":
		const wide = 128 // any more would overflow just the same
		places := uint(min(max(b, -b, 0), wide))
		if (op == "<<") == (b >= 0) {
			return x.Lsh(x, places)
		}
		return x.Rsh(x, places)
	}
	quotient, remainder := new(big.Int).QuoRem(x, y, new(big.Int))
	if remainder.Sign() != 0 && remainder.Sign() != y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, y)
	}
	if op == "/" {
		return quotient
	}
	return remainder
}
