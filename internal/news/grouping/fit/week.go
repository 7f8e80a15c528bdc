package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/news/replay"
)

var levels = [...]grouping.Level{grouping.Stories, grouping.Subjects}

// labels are the numbers of an article's story and subject, by level.
type labels [len(levels)]int

type week struct {
	lines  []replay.Line
	labels map[int64]labels // by line, from 1
}

func readWeeks(files []string) ([]week, error) {
	weeks := make([]week, len(files))
	for i, name := range files {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if weeks[i], err = parseWeek(content); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return weeks, nil
}

func parseWeek(content []byte) (week, error) {
	lines, err := replay.Read(bytes.NewReader(content), time.Now())
	if err != nil {
		return week{}, err
	}
	w, decoder := week{lines, map[int64]labels{}}, json.NewDecoder(bytes.NewReader(content))
	for i := range int64(len(lines)) {
		var line struct{ Story, Subject *int }
		if err := decoder.Decode(&line); err != nil {
			return week{}, fmt.Errorf("the labels of article %d: %w", i+1, err)
		}
		if line.Story != nil && line.Subject != nil {
			w.labels[i+1] = labels{*line.Story, *line.Subject}
		}
	}
	if len(w.labels) == 0 {
		return week{}, fmt.Errorf("none of its %d lines has a story and a subject", len(lines))
	}
	return w, nil
}

// replay groups the week whole, then by titles alone, and adds what it compared to the examples.
func (w week) replay(ctx context.Context, model grouping.Model, learnt *examples) (score weekScore, err error) {
	titles := slices.Clone(w.lines)
	for i := range titles {
		titles[i].Description = ""
	}
	for input, lines := range [...][]replay.Line{wholeArticles: w.lines, titlesAlone: titles} {
		engine := grouping.New(model)
		engine.Observe = learnt.collector(w.labels)
		articles, err := replay.Group(ctx, engine, lines)
		if err != nil {
			return score, err
		}
		var placed [len(levels)][]placement
		for _, a := range articles {
			if want, labelled := w.labels[a.ID]; labelled {
				for level, got := range [...]int64{a.Story, a.Subject} {
					placed[level] = append(placed[level], placement{want[level], got})
				}
			}
		}
		for _, level := range levels {
			score[input][level] = agreementOf(placed[level])
		}
	}
	return score, nil
}
