package page

import (
	"fmt"
	"maps"
	"slices"
	"text/template/parse"
)

// Audit lists what would fail in one language only, or on one branch of a template only: a message
// that a language lacks or gives other placeholders, and an unknown key in the navigation or
// written out in a template. Keys that a template computes are beyond it.
func (s *Set) Audit() []string {
	var faults []string
	for _, edition := range s.editions {
		for _, other := range s.editions {
			faults = append(faults, edition.locale.differences(other.locale)...)
		}
		for _, key := range s.usedKeys(edition) {
			if !edition.locale.Has(key) {
				faults = append(faults, fmt.Sprintf("%s lacks %q", edition.locale.Language, key))
			}
		}
	}
	slices.Sort(faults)
	return slices.Compact(faults)
}

func (l *Locale) differences(other *Locale) []string {
	var faults []string
	for _, key := range slices.Sorted(maps.Keys(other.messages)) {
		if l.messages[key] == "" {
			faults = append(faults, fmt.Sprintf("%s lacks %q", l.Language, key))
		} else if other.Has(key) && !slices.Equal(placeholders(l.messages[key]), placeholders(other.messages[key])) {
			faults = append(faults, fmt.Sprintf("the placeholders of %q differ between languages", key))
		}
	}
	return faults
}

func placeholders(message string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(message, -1))))
}

func (s *Set) usedKeys(edition edition) []string {
	var keys []string
	for _, link := range slices.Concat(s.config.Nav, s.config.Footer) {
		keys = append(keys, link.Label)
	}
	for _, page := range edition.pages {
		for _, definition := range page.Templates() {
			keys = append(keys, keysIn(definition.Tree.Root)...)
		}
	}
	return keys
}

// keysIn returns the literal keys that are given to t under a node.
func keysIn(node parse.Node) []string {
	switch node := node.(type) {
	case *parse.ListNode:
		if node != nil {
			return keysInAll(node.Nodes...)
		}
	case *parse.PipeNode:
		if node != nil {
			return keysInAll(node.Cmds...)
		}
	case *parse.ActionNode:
		return keysIn(node.Pipe)
	case *parse.TemplateNode:
		return keysIn(node.Pipe)
	case *parse.IfNode:
		return keysInAll[parse.Node](node.Pipe, node.List, node.ElseList)
	case *parse.RangeNode:
		return keysInAll[parse.Node](node.Pipe, node.List, node.ElseList)
	case *parse.WithNode:
		return keysInAll[parse.Node](node.Pipe, node.List, node.ElseList)
	case *parse.CommandNode:
		keys := keysInAll(node.Args...)
		if len(node.Args) > 1 && node.Args[0].String() == "t" {
			if key, ok := node.Args[1].(*parse.StringNode); ok {
				keys = append(keys, key.Text)
			}
		}
		return keys
	}
	return nil
}

func keysInAll[N parse.Node](nodes ...N) []string {
	var keys []string
	for _, node := range nodes {
		keys = append(keys, keysIn(node)...)
	}
	return keys
}
