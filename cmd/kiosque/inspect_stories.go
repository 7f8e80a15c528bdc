package main

import (
	"context"
	"io"
	"strconv"
	"time"

	"github.com/kiosque/kiosque/internal/news/headline"
	"github.com/kiosque/kiosque/internal/news/naming"
	"github.com/kiosque/kiosque/internal/news/replay"
	"github.com/kiosque/kiosque/internal/press"
)

type inspectedFront struct {
	At    press.Time `json:"at"`
	Leads []int64    `json:"leads"`
}

func (inspectCommand) stories(ctx context.Context, a *app, file io.Reader) error {
	lines, err := replay.Read(file, time.Now().UTC().Truncate(time.Second))
	if err != nil {
		return err
	}
	replayed, err := replay.Run(ctx, lines)
	if err != nil {
		return err
	}
	stories := partition(replayed.Articles, func(a headline.Article) int64 { return a.Story })
	subjects := partition(replayed.Articles, func(a headline.Article) int64 { return a.Subject })
	result := struct {
		Stories  []int64          `json:"stories"`
		Subjects []int64          `json:"subjects"`
		Fronts   []inspectedFront `json:"fronts"`
	}{numberGroups(stories, len(lines)), numberGroups(subjects, len(lines)), []inspectedFront{}}
	var lastLeads []headline.Article
	for _, page := range replayed.Fronts {
		shown := inspectedFront{press.Time{Time: page.At}, []int64{}}
		lastLeads = nil
		for _, entry := range page.Entries {
			shown.Leads, lastLeads = append(shown.Leads, entry.Lead.ID), append(lastLeads, entry.Lead)
		}
		result.Fronts = append(result.Fronts, shown)
	}
	return show(a.out, result, func(s *sheet) {
		list := func(articles []headline.Article) {
			for _, a := range articles {
				s.row("", "story "+strconv.FormatInt(result.Stories[a.ID-1], 10), "line "+strconv.FormatInt(a.ID, 10), lines[a.ID-1].Outlet, a.Title)
			}
		}
		s.line("%s, %s", plural(len(lines), "article"), plural(len(result.Fronts), "arrival"))
		if len(lastLeads) > 0 {
			s.heading("The last front page")
			list(lastLeads)
		}
		for _, subject := range subjects {
			if len(subject) > 1 {
				s.heading("Subject " + strconv.FormatInt(subject[0].ID, 10) + ": " + naming.Of(subject).Text)
				for _, story := range partition(subject, func(a headline.Article) int64 { return a.Story }) {
					list(story)
				}
			}
		}
	})
}

// partition returns the groups in the order of their first articles. An article that is in none makes its own.
func partition(articles []headline.Article, groupOf func(headline.Article) int64) [][]headline.Article {
	var groups [][]headline.Article
	places := map[int64]int{}
	for _, a := range articles {
		place, known := places[groupOf(a)]
		if !known || groupOf(a) == 0 {
			place, groups = len(groups), append(groups, nil)
			places[groupOf(a)] = place
		}
		groups[place] = append(groups[place], a)
	}
	return groups
}

// numberGroups gives each article its group's number, which is the place of the group's first article, from 1.
func numberGroups(groups [][]headline.Article, articles int) []int64 {
	numbers := make([]int64, articles)
	for _, group := range groups {
		for _, a := range group {
			numbers[a.ID-1] = group[0].ID
		}
	}
	return numbers
}
