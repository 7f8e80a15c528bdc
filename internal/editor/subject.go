package editor

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

// SubjectParts names some of a subject's stories and articles. An article brings its whole story.
type SubjectParts struct {
	Stories  []int64 `json:"stories,omitempty" maxItems:"1000" doc:"Their ids."`
	Articles []int64 `json:"articles,omitempty" maxItems:"1000" doc:"Their ids. One that is in a story brings that story."`
}

// RenameSubject gives a subject a name. An empty one gives it back the name that its articles suggest.
func (e Editor) RenameSubject(ctx context.Context, id int64, name, reason string) error {
	name, err := bounded("the name", name, maxName)
	if err != nil {
		return err
	}
	return e.changeSubject(ctx, id, func(e txEditor, id int64) error {
		former, err := newsdb.ChosenSubjectName(ctx, e.tx, id)
		if err != nil || former == name {
			return err
		}
		if err := newsdb.NameSubject(ctx, e.tx, id, name); err != nil {
			return err
		}
		return e.record("rename subject", subjectLabel(id), fmt.Sprintf("%q to %q", former, name), reason)
	})
}

// MergeSubjects folds a subject into another, to which its id then redirects. It undoes a split between them.
func (e Editor) MergeSubjects(ctx context.Context, from, into int64, reason string) error {
	return e.changeSubject(ctx, from, func(e txEditor, current int64) error {
		target, err := newsdb.CurrentSubject(ctx, e.tx, into)
		if err != nil {
			return err
		}
		if current == target {
			return press.Conflictf("%d and %d are already the same subject", from, into)
		}
		moved, err := newsdb.SubjectMembers(ctx, e.tx, current)
		if err != nil {
			return err
		}
		if err := newsdb.MergeSubject(ctx, e.tx, current, target); err != nil {
			return err
		}
		return e.record("merge subject", subjectLabel(current), fmt.Sprintf("%s into subject %d", describeParts(moved), target), reason)
	})
}

// SplitSubject moves some of a subject's parts to a new subject, and returns its id. Grouping never
// joins the two again, though either may still grow.
func (e Editor) SplitSubject(ctx context.Context, id int64, parts SubjectParts, reason string) (created int64, err error) {
	if n := len(parts.Stories) + len(parts.Articles); n == 0 || n > maxMovedArticles {
		return 0, press.Invalidf("choose from 1 to %d stories or articles", maxMovedArticles)
	}
	err = e.changeSubject(ctx, id, func(e txEditor, id int64) error {
		members, err := newsdb.SubjectMembers(ctx, e.tx, id)
		if err != nil {
			return err
		}
		moved, err := parts.among(members, id)
		if err != nil {
			return err
		}
		if countShown(moved) == countShown(members) {
			return press.Invalidf("a split must leave at least one article in subject %d", id)
		}
		articles := make([]int64, len(moved))
		for i, member := range moved {
			articles[i] = member.ArticleID
		}
		if created, err = newsdb.SplitSubject(ctx, e.tx, id, articles); err != nil {
			return err
		}
		return e.record("split subject", subjectLabel(id), fmt.Sprintf("%s to subject %d", describeParts(moved), created), reason)
	})
	return created, err
}

// among returns the members of a subject that make up the parts, all of which it must show.
func (parts SubjectParts) among(members []newsdb.Member, subject int64) ([]newsdb.Member, error) {
	stories, articles := map[int64]bool{}, map[int64]bool{}
	for _, id := range parts.Stories {
		if id == 0 || !slices.ContainsFunc(members, func(m newsdb.Member) bool { return m.StoryID == id && !m.Hidden }) {
			return nil, press.Invalidf("story %d is not in subject %d", id, subject)
		}
		stories[id] = true
	}
	for _, id := range parts.Articles {
		i := slices.IndexFunc(members, func(m newsdb.Member) bool { return m.ArticleID == id && !m.Hidden })
		if i < 0 {
			return nil, press.Invalidf("article %d is not in subject %d", id, subject)
		}
		articles[id], stories[members[i].StoryID] = true, members[i].StoryID != 0
	}
	return slices.DeleteFunc(slices.Clone(members), func(m newsdb.Member) bool { return !stories[m.StoryID] && !articles[m.ArticleID] }), nil
}

func countShown(members []newsdb.Member) (n int) {
	for _, member := range members {
		if !member.Hidden {
			n++
		}
	}
	return n
}

// describeParts names the stories and the lone articles that some members make up, so that their move can be undone.
func describeParts(members []newsdb.Member) string {
	var stories, articles []int64
	for _, member := range members {
		if member.StoryID != 0 {
			stories = append(stories, member.StoryID)
		} else {
			articles = append(articles, member.ArticleID)
		}
	}
	return fmt.Sprintf("stories %s and articles %s", listIDs(stories), listIDs(articles))
}

// changeSubject runs a change on the id that a subject has once it is its turn.
func (e Editor) changeSubject(ctx context.Context, id int64, apply func(e txEditor, current int64) error) error {
	return e.changeGroups(ctx, func(e txEditor) error {
		current, err := newsdb.CurrentSubject(ctx, e.tx, id)
		if err != nil {
			return err
		}
		return apply(e, current)
	})
}

func subjectLabel(id int64) string { return fmt.Sprint("subject ", id) }
