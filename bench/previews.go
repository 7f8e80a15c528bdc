package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
)

var pagesResult = regexp.MustCompile(`(?s)Pages/Read\s+\d+\s+(\d+) ns/op\s+([\d.]+) B-past-head.*Pages/html.Parse\s+\d+\s+(\d+) ns/op`)

// previews runs the preview package's benchmark on one core, so that its time is CPU time.
func (b *bench) previews(ctx context.Context) error {
	if os.Getenv("KIOSQUE_CORPUS") == "" {
		b.row("Previews\tnot measured: KIOSQUE_CORPUS is not set")
		return nil
	}
	output, err := exec.CommandContext(ctx, "go", "test", "./preview", "-run=^$", "-bench=Pages", "-cpu=1", "-benchtime=5x").CombinedOutput()
	found := pagesResult.FindStringSubmatch(string(output))
	if err != nil || found == nil {
		return fmt.Errorf("go test gave no result:\n%s", output)
	}
	var figures [3]float64
	for i := range figures {
		figures[i], _ = strconv.ParseFloat(found[i+1], 64) // digits, by the pattern
	}
	heads, past, whole := figures[0], figures[1], figures[2]
	b.row("Previews\tHeads\thtml.Parse\tRatio\tMost read past a head")
	b.row("All the corpus's pages\t%.0f ms\t%.0f ms\t%.1f×\t%.1f KiB", heads/1e6, whole/1e6, whole/heads, past/1024)
	return nil
}
