package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/stories"
	"github.com/kiosque/kiosque/internal/text"
)

const maxHeadlineBytes = 1 << 20

// stories numbers each line's story. A story's number is the place of its first article, from 1.
func (inspectCommand) stories(ctx context.Context, a *app, file io.Reader) error {
	headlines, err := readHeadlines(file)
	if err != nil {
		return err
	}
	groupings, err := stories.Group(ctx, headlines, nil)
	if err != nil {
		return err
	}
	result := struct {
		Stories []int64 `json:"stories"`
	}{make([]int64, len(headlines))}
	for i, headline := range headlines {
		result.Stories[i] = headline.ID
	}
	for _, story := range groupings {
		for _, id := range story.Joining {
			result.Stories[id-1] = story.Joining[0]
		}
	}
	return show(a.out, result, func(s *sheet) {
		s.line("%s; groups of two or more: %d", plural(len(headlines), "article"), len(groupings))
		for _, story := range groupings {
			s.heading(headlines[story.Lead-1].Title)
			for _, id := range story.Joining {
				s.row("", strconv.FormatInt(id, 10), headlines[id-1].Outlet, headlines[id-1].Title)
			}
		}
	})
}

// readHeadlines reads JSON Lines, and skips blank ones.
func readHeadlines(file io.Reader) ([]news.Headline, error) {
	var headlines []news.Headline
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxHeadlineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		if len(headlines) == stories.MaxHeadlines {
			return nil, fmt.Errorf("more than %d articles", stories.MaxHeadlines)
		}
		var article struct{ Outlet, Title, Description string }
		if err := json.Unmarshal(line, &article); err != nil {
			return nil, fmt.Errorf("line %d is not a JSON object with an outlet, a title and a description: %w", number, err)
		}
		headlines = append(headlines, news.Headline{
			ID: int64(len(headlines) + 1), Outlet: article.Outlet, Title: text.Clean(article.Title), Description: text.Clean(article.Description),
		})
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than 1 MiB", number)
	}
	return headlines, lines.Err()
}
