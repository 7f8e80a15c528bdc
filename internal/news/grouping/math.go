package grouping

import "math"

func sqrt(x float32) float32   { return float32(math.Sqrt(float64(max(x, 0)))) }
func log(x float32) float32    { return float32(math.Log(float64(x))) }
func pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }
func abs(x float32) float32    { return max(x, -x) }

// ratio is 0 where a division is undefined.
func ratio(a, b float32) float32 {
	if b <= 0 {
		return 0
	}
	return a / b
}

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
