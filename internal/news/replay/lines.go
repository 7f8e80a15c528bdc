package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/text"
)

const maxLineBytes = 1 << 20

// Line is an article in a file.
type Line struct {
	Outlet, Title, Description, Link string
	SeenAt                           time.Time
}

// Read reads JSON Lines, and skips blank ones. A line with no time arrives with the one before it,
// or else with the first that has a time, or else now.
func Read(file io.Reader, now time.Time) ([]Line, error) {
	var lines []Line
	scanner := bufio.NewScanner(file)
	scanner.Buffer(nil, maxLineBytes)
	number := 1
	for ; scanner.Scan(); number++ {
		raw := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\ufeff")))
		if len(raw) == 0 {
			continue
		}
		if len(lines) == grouping.MaxArticles {
			return nil, fmt.Errorf("more than %d articles", grouping.MaxArticles)
		}
		line, err := parseLine(raw)
		if err != nil {
			return nil, fmt.Errorf("line %d %w", number, err)
		}
		lines = append(lines, line)
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than 1 MiB", number)
	}
	if first := slices.IndexFunc(lines, func(line Line) bool { return !line.SeenAt.IsZero() }); first >= 0 {
		now = lines[first].SeenAt
	}
	for i := range lines {
		now = cmp.Or(lines[i].SeenAt, now)
		lines[i].SeenAt = now
	}
	return lines, scanner.Err()
}

func parseLine(raw []byte) (Line, error) {
	var given struct {
		Outlet, Title, Description, Link string
		SeenAt                           string `json:"seen_at"`
	}
	if err := json.Unmarshal(raw, &given); err != nil {
		return Line{}, fmt.Errorf("is not a JSON object with an outlet, a title and a description: %w", err)
	}
	line := Line{Outlet: given.Outlet, Title: text.Clean(given.Title), Description: text.Clean(given.Description), Link: given.Link}
	if given.SeenAt == "" {
		return line, nil
	}
	seenAt, err := time.Parse(time.RFC3339, given.SeenAt)
	if err != nil {
		return Line{}, fmt.Errorf("has the seen_at %.40q, which is not a time such as 2026-01-31T08:00:00Z", given.SeenAt)
	}
	line.SeenAt = seenAt.UTC()
	return line, nil
}
